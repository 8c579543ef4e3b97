//! The next thing to tell a player.

use super::allowance::Allowance;
use super::ladder::{Ladder, NO_CEILING};
use super::next_digit;
use super::position::Position;
use super::rate::{NotUnique, unique_solution};
use super::sets::Nine;
use super::words::Step;
use crate::grid::{Candidate, Cell, Digit, Grid};
use crate::stop::{self, Stop, Stopped};

/// How far a player has got. The default is a player who has not started.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The player's grid. Givens that it leaves out count as filled in.
    pub position: Grid,
    marks: [Nine; 81],
}

impl Default for Progress {
    fn default() -> Self {
        Self { position: Grid::default(), marks: [Nine::NONE; _] }
    }
}

impl Progress {
    /// The digits pencilled into `cell`, ascending. None means that it is not marked.
    pub fn marks(&self, cell: Cell) -> impl Iterator<Item = Digit> + use<> {
        self.marks[cell.index()].digits()
    }

    /// Replaces the pencil marks of `cell`.
    pub fn set_marks(&mut self, cell: Cell, digits: impl IntoIterator<Item = Digit>) {
        self.marks[cell.index()] = digits.into_iter().map(Digit::index).collect();
    }
}

/// What [`Grid::hint`] has to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The player has gone wrong in these cells, in reading order.
    Mistakes(Vec<(Cell, Mistake)>),
    /// The easiest step, and the progress after it.
    Step(Box<Step>, Progress),
    /// No known technique applies, so here is a digit of the solution, and the progress after it.
    Beyond(Candidate, Progress),
    /// The grid is full and right.
    Solved,
}

/// How far a hint should go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// The one next step of the rating's path, which may only remove candidates.
    #[default]
    Step,
    /// One more digit, by the fewest and plainest steps that are found. Any single comes first.
    Digit,
}

impl Goal {
    /// Every goal.
    pub const ALL: &[Self] = &[Self::Step, Self::Digit];

    /// `step` or `digit`.
    pub fn name(self) -> &'static str {
        ["step", "digit"][self as usize]
    }
}

/// What [`Grid::advise`] has to say.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The steps that the hint's own step builds on, in order.
    pub lead_up: Vec<Step>,
    /// The last step and the progress after all of them, or why there is no step.
    pub hint: Hint,
}

impl From<Hint> for Advice {
    fn from(hint: Hint) -> Self {
        Self { lead_up: Vec::new(), hint }
    }
}

/// What is wrong in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// Its digit is not the solution's.
    WrongDigit,
    /// Its pencil marks lack the solution's digit.
    MissingCandidate,
}

/// Why there is no hint.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HintError {
    /// The puzzle does not have exactly one solution.
    #[error(transparent)]
    NotUnique(#[from] NotUnique),
    /// The player's grid has another digit where the puzzle has this given.
    #[error("the position changes the given {} at {}", .0.digit, .0.cell)]
    ChangedGiven(Candidate),
}

impl Grid {
    /// A hint on this puzzle for a player who has got as far as `progress`.
    pub fn hint(&self, progress: &Progress) -> Result<Hint, HintError> {
        stop::never(|stop| self.hint_until(progress, stop))
    }

    /// [`Grid::hint`], which `stop` can end early.
    pub fn hint_until(
        &self,
        progress: &Progress,
        stop: Stop<'_>,
    ) -> Result<Result<Hint, HintError>, Stopped> {
        Ok(self
            .advise_until(progress, Goal::Step, Allowance::NONE, stop)?
            .map(|advice| advice.hint))
    }

    /// A hint that goes as far as `goal`, with nested chains as far as `allowance` goes.
    pub fn advise(
        &self,
        progress: &Progress,
        goal: Goal,
        allowance: Allowance<'_>,
    ) -> Result<Advice, HintError> {
        stop::never(|stop| self.advise_until(progress, goal, allowance, stop))
    }

    /// [`Grid::advise`], which `stop` can end early.
    pub fn advise_until(
        &self,
        progress: &Progress,
        goal: Goal,
        allowance: Allowance<'_>,
        stop: Stop<'_>,
    ) -> Result<Result<Advice, HintError>, Stopped> {
        let mut filled = progress.position;
        for given in self.givens() {
            if filled.get(given.cell).is_some_and(|digit| digit != given.digit) {
                return Ok(Err(HintError::ChangedGiven(given)));
            }
            filled.set(given.cell, Some(given.digit));
        }
        match unique_solution(self, stop)? {
            Ok(solution) => {
                advise(&filled, &progress.marks, &solution, goal, allowance, stop).map(Ok)
            }
            Err(why) => Ok(Err(why.into())),
        }
    }
}

fn advise(
    filled: &Grid,
    marks: &[Nine; 81],
    solution: &Grid,
    goal: Goal,
    allowance: Allowance<'_>,
    stop: Stop<'_>,
) -> Result<Advice, Stopped> {
    let is_struck_out = |Candidate { cell, digit }: Candidate| {
        !marks[cell.index()].is_empty() && !marks[cell.index()].has(digit.index())
    };
    let mistake = |right: Candidate| match filled.get(right.cell) {
        Some(digit) => (digit != right.digit).then_some((right.cell, Mistake::WrongDigit)),
        None => is_struck_out(right).then_some((right.cell, Mistake::MissingCandidate)),
    };
    let mistakes: Vec<_> = solution.givens().filter_map(mistake).collect();
    if !mistakes.is_empty() {
        return Ok(Hint::Mistakes(mistakes).into());
    }

    let mut position = Position::new(filled);
    let struck_out: Vec<_> =
        position.candidates().filter(|&candidate| is_struck_out(candidate)).collect();
    for candidate in struck_out {
        position.remove(candidate);
    }
    let open = solution.givens().filter(|right| position.empty.has(right.cell));
    let Some(revealed) = open.min_by_key(|right| position.digits(right.cell).len()) else {
        return Ok(Hint::Solved.into());
    };

    let after = |position: Position| Progress { position: position.grid, marks: position.by_cell };
    let mut ladder = Ladder::new(allowance);
    let deductions = match goal {
        Goal::Step => Vec::from_iter(ladder.next_step(&position, NO_CEILING, stop)?),
        Goal::Digit => next_digit::steps(&position, &mut ladder, stop)?,
    };
    let mut lead_up = Vec::new();
    for deduction in deductions {
        lead_up.push(Step::new(&position, &deduction));
        deduction.apply(&mut position);
    }
    let hint = match lead_up.pop() {
        Some(step) => Hint::Step(Box::new(step), after(position)),
        None => {
            position.place(revealed);
            Hint::Beyond(revealed, after(position))
        }
    };
    Ok(Advice { lead_up, hint })
}
