//! A puzzle's level, and the path behind it.

use std::collections::BTreeMap;

use super::finding::Finding;
use super::path::Reasoner;
use super::position::Position;
use super::step::{HIGHEST_LEVEL, Step, Technique};
use super::words::Teacher;
use crate::stop::{self, Stop, Stopped};
use crate::variant::board::{Board, Candidate};
use crate::variant::puzzle::Puzzle;
use crate::variant::solve::Impossible;

/// How hard a puzzle is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rating {
    /// That of its hardest step, from 1 to 5, when the easiest is always taken.
    pub level: u8,
    /// `false` if the techniques ran out. The level is then 5.
    pub exact: bool,
    /// The technique of its hardest step, if there was a step.
    pub hardest: Option<Technique>,
    /// How often each technique was used.
    pub techniques: Vec<(Technique, u32)>,
}

/// A rating, and the steps behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The rating.
    pub rating: Rating,
    /// In order. They solve the puzzle if the rating is exact.
    pub steps: Vec<Step>,
}

/// Why there is no rating, explanation or hint.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LogicError {
    /// The puzzle has no solution.
    #[error(transparent)]
    Impossible(#[from] Impossible),
    /// It has several.
    #[error("the puzzle has more than one solution, so logic cannot solve it")]
    MultipleSolutions,
    /// The player's board has another digit where the puzzle has this given.
    #[error("the position changes the given {} at {}", .0.digit, .0.place)]
    ChangedGiven(Candidate),
    /// The player's board has another size.
    #[error("the position is not the size of the puzzle")]
    WrongSize,
}

impl Puzzle {
    /// The level of a unique puzzle.
    pub fn rate(&self) -> Result<Rating, LogicError> {
        stop::never(|stop| self.rate_until(stop))
    }

    /// [`Puzzle::rate`], which `stop` can end early.
    pub fn rate_until(&self, stop: Stop<'_>) -> Result<Result<Rating, LogicError>, Stopped> {
        self.rate_with(stop, |_, _, _| {})
    }

    /// Every step from the givens to the solution, as far as the techniques go.
    pub fn explain(&self) -> Result<Explanation, LogicError> {
        stop::never(|stop| self.explain_until(stop))
    }

    /// [`Puzzle::explain`], which `stop` can end early.
    pub fn explain_until(
        &self,
        stop: Stop<'_>,
    ) -> Result<Result<Explanation, LogicError>, Stopped> {
        let mut steps = Vec::new();
        let rating = self.rate_with(stop, |reasoner, position, finding| {
            steps.push(Teacher { facts: &reasoner.facts, position }.step(finding));
        })?;
        Ok(rating.map(|rating| Explanation { rating, steps }))
    }

    pub(super) fn only_solution(
        &self,
        stop: Stop<'_>,
    ) -> Result<Result<Board, LogicError>, Stopped> {
        Ok(match self.solve_until(stop)? {
            Ok(solution) if solution.is_unique => Ok(solution.board),
            Ok(_) => Err(LogicError::MultipleSolutions),
            Err(why) => Err(why.into()),
        })
    }

    fn rate_with(
        &self,
        stop: Stop<'_>,
        mut visit: impl FnMut(&Reasoner<'_>, &Position, &Finding),
    ) -> Result<Result<Rating, LogicError>, Stopped> {
        let solution = match self.only_solution(stop)? {
            Ok(solution) => solution,
            Err(error) => return Ok(Err(error)),
        };
        let reasoner = Reasoner::new(self.layout(), self.rules(), stop)?;
        let mut uses = BTreeMap::new();
        let walk = reasoner.walk_with(
            self.givens().digits(),
            solution.digits(),
            HIGHEST_LEVEL,
            stop,
            |position, finding| {
                *uses.entry(finding.technique).or_insert(0) += 1;
                visit(&reasoner, position, finding);
            },
        )?;
        let exact = walk.unsolved.is_empty();
        let level = if exact { walk.level } else { HIGHEST_LEVEL };
        Ok(Ok(Rating {
            level,
            exact,
            hardest: walk.hardest,
            techniques: uses.into_iter().collect(),
        }))
    }
}
