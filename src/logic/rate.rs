//! Rating and explaining: take the easiest step, again and again.

use std::ops::RangeInclusive;

use super::allowance::Allowance;
use super::deduction::Deduction;
use super::ladder::{BEYOND, Ladder, NO_CEILING};
use super::position::Position;
use super::technique::{Score, Technique};
use super::words::Step;
use crate::grid::Grid;
use crate::solver::{Impossible, count_with_examples};
use crate::stop::{self, Stop, Stopped};

/// How hard a puzzle is, on the Sudoku Explainer scale.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Rating {
    /// The highest value of any step.
    pub score: Score,
    /// `false` if the techniques or the allowance ran out before the grid was full. The score is then a lower
    /// bound, of 9.5 or more.
    pub exact: bool,
    /// The technique of the first step with the highest value, if there was any step.
    pub hardest: Option<Technique>,
    /// How often each technique was used, in the order of [`Technique::ALL`].
    pub techniques: Vec<(Technique, u32)>,
}

/// A puzzle's rating, and the steps behind it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The rating.
    pub rating: Rating,
    /// The steps in order. They fill the grid if the rating is exact.
    pub steps: Vec<Step>,
}

/// Ratings and hints need a puzzle with exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotUnique {
    /// It has none.
    #[error(transparent)]
    Impossible(#[from] Impossible),
    /// It has several.
    #[error("the puzzle has more than one solution, so logic cannot solve it")]
    MultipleSolutions,
}

impl Grid {
    /// Rates the puzzle, exactly as it is given: permuting it can change a chain's length. It uses
    /// no nested chains, so the very hardest puzzles get a lower bound.
    pub fn rate(&self) -> Result<Rating, NotUnique> {
        self.rate_nested(Allowance::NONE)
    }

    /// [`Grid::rate`], which `stop` can end early.
    pub fn rate_until(&self, stop: Stop<'_>) -> Result<Result<Rating, NotUnique>, Stopped> {
        self.rate_nested_until(Allowance::NONE, stop)
    }

    /// [`Grid::rate`], with nested chains as far as `allowance` goes.
    pub fn rate_nested(&self, allowance: Allowance<'_>) -> Result<Rating, NotUnique> {
        stop::never(|stop| self.rate_nested_until(allowance, stop))
    }

    /// [`Grid::rate_nested`], which `stop` can end early.
    pub fn rate_nested_until(
        &self,
        allowance: Allowance<'_>,
        stop: Stop<'_>,
    ) -> Result<Result<Rating, NotUnique>, Stopped> {
        rating_of(self, allowance, stop, |_, _| {})
    }

    /// Rates the puzzle, and words every step. It uses no nested chains.
    pub fn explain(&self) -> Result<Explanation, NotUnique> {
        self.explain_nested(Allowance::NONE)
    }

    /// [`Grid::explain`], which `stop` can end early.
    pub fn explain_until(&self, stop: Stop<'_>) -> Result<Result<Explanation, NotUnique>, Stopped> {
        self.explain_nested_until(Allowance::NONE, stop)
    }

    /// [`Grid::explain`], with nested chains as far as `allowance` goes.
    pub fn explain_nested(&self, allowance: Allowance<'_>) -> Result<Explanation, NotUnique> {
        stop::never(|stop| self.explain_nested_until(allowance, stop))
    }

    /// [`Grid::explain_nested`], which `stop` can end early.
    pub fn explain_nested_until(
        &self,
        allowance: Allowance<'_>,
        stop: Stop<'_>,
    ) -> Result<Result<Explanation, NotUnique>, Stopped> {
        let mut steps = Vec::new();
        let word = |position: &_, deduction: &_| steps.push(Step::new(position, deduction));
        Ok(rating_of(self, allowance, stop, word)?.map(|rating| Explanation { rating, steps }))
    }
}

pub(super) fn unique_solution(
    grid: &Grid,
    stop: Stop<'_>,
) -> Result<Result<Grid, NotUnique>, Stopped> {
    Ok(match count_with_examples(grid, 2, stop)?.1[..] {
        [] => Err(Impossible::of(grid).into()),
        [solution] => Ok(solution),
        _ => Err(NotUnique::MultipleSolutions),
    })
}

fn rating_of(
    grid: &Grid,
    allowance: Allowance<'_>,
    stop: Stop<'_>,
    visit: impl FnMut(&Position, &Deduction),
) -> Result<Result<Rating, NotUnique>, Stopped> {
    if let Err(why) = unique_solution(grid, stop)? {
        return Ok(Err(why));
    }
    let mut ladder = Ladder::new(allowance);
    let (mut rating, _) = walk(grid, &mut ladder, NO_CEILING, stop, visit)?;
    if !rating.exact {
        rating.score = rating.score.max(ladder.lower_bound());
    }
    Ok(Ok(rating))
}

/// The rating of the steps that need no technique above `ceiling`, and the cells that they leave.
pub(crate) fn walk_below(
    grid: &Grid,
    ceiling: Score,
    stop: Stop<'_>,
) -> Result<(Rating, usize), Stopped> {
    walk(grid, &mut Ladder::new(Allowance::NONE), ceiling, stop, |_, _| {})
}

fn walk(
    grid: &Grid,
    ladder: &mut Ladder<'_>,
    ceiling: Score,
    stop: Stop<'_>,
    mut visit: impl FnMut(&Position, &Deduction),
) -> Result<(Rating, usize), Stopped> {
    let mut position = Position::new(grid);
    let mut score = Score::default();
    let mut hardest = None;
    let mut uses = [0; Technique::ALL.len()];
    while !position.empty.is_empty() {
        let Some(deduction) = ladder.next_step(&position, ceiling, stop)? else { break };
        visit(&position, &deduction);
        deduction.apply(&mut position);
        uses[deduction.technique as usize] += 1;
        if deduction.score > score {
            (score, hardest) = (deduction.score, Some(deduction.technique));
        }
    }
    let exact = position.empty.is_empty();
    let techniques =
        Technique::ALL.iter().copied().zip(uses).filter(|&(_, uses)| uses > 0).collect();
    Ok((Rating { score, exact, hardest, techniques }, position.empty.len()))
}

/// Whether a unique puzzle's rating is certainly in `range`. It stops as soon as that is clear.
pub(crate) fn rates_within(
    grid: &Grid,
    range: &RangeInclusive<Score>,
    stop: Stop<'_>,
) -> Result<bool, Stopped> {
    let (&least, &most) = (range.start(), range.end());
    let open_ended = most == NO_CEILING;
    // With no upper end, it is enough to learn that some step is not below the lower one.
    let ceiling =
        if open_ended { Score::from_tenths(least.tenths().saturating_sub(1)) } else { most };
    let mut position = Position::new(grid);
    let mut ladder = Ladder::new(Allowance::NONE);
    let mut score = Score::default();
    while !position.empty.is_empty() && score <= ceiling {
        let Some(deduction) = ladder.next_step(&position, ceiling, stop)? else {
            return Ok(open_ended && least <= BEYOND);
        };
        deduction.apply(&mut position);
        score = score.max(deduction.score);
    }
    Ok(range.contains(&score))
}
