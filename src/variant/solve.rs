//! Solving and counting.

use std::fmt;

use super::board::{Board, Place};
use super::engine;
use super::layout::{Group, boxes, columns, rows};
use super::model::{board_of, model_of, start_of};
use super::notes::Warning;
use super::puzzle::Puzzle;
use crate::grid::UnitKind;
use crate::prose::listed;
use crate::solver::{count_with_examples, smallest_solution};
use crate::stop::{self, Stop, Stopped};

/// A solved puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The full board.
    pub board: Board,
    /// Whether the puzzle has no other solution.
    pub is_unique: bool,
}

/// Why a puzzle has no solution. Either way it has been proved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Impossible {
    /// A row, a column or a box repeats a digit.
    #[error("{}", describe(.0))]
    DuplicateGivens(Vec<Conflict>),
    /// None does, yet the rules cannot all be met.
    #[error("no row, column or box repeats a digit, but the rules cannot all be met")]
    NoSolution,
}

fn describe(conflicts: &[Conflict]) -> String {
    const MOST_LISTED: usize = 10;

    let more = if conflicts.len() > MOST_LISTED { ", among others" } else { "" };
    listed(conflicts.iter().take(MOST_LISTED), "and") + more
}

/// A digit that is given more than once in a row, a column or a box.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// The repeated digit.
    pub digit: u8,
    /// What repeats it.
    pub unit: UnitKind,
    /// The cells that hold it, in reading order.
    pub cells: Vec<Place>,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {} repeats {} at {}", self.unit.name(), self.digit, listed(&self.cells, "and"))
    }
}

/// What [`Puzzle::check`] has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// The number of solutions, up to the limit.
    pub solutions: u64,
    /// `false` if counting stopped at the limit.
    pub exact: bool,
    /// The one that [`Puzzle::solve`] gives, or why there is none.
    pub solution: Result<Board, Impossible>,
    /// A different one, if there is one.
    pub other_solution: Option<Board>,
}

impl Puzzle {
    /// Solves the puzzle. Of several solutions it gives the same one every time, on every CPU,
    /// within a release. A large one can take very long: see [`Puzzle::solve_until`].
    pub fn solve(&self) -> Result<Solution, Impossible> {
        stop::never(|stop| self.solve_until(stop))
    }

    /// [`Puzzle::solve`], which `stop` can end early.
    pub fn solve_until(&self, stop: Stop<'_>) -> Result<Result<Solution, Impossible>, Stopped> {
        let Check { solution, solutions, .. } = self.check_until(2, stop)?;
        Ok(solution.map(|board| Solution { board, is_unique: solutions == 1 }))
    }

    /// Counts solutions up to `limit`, or up to 2 if that is less.
    pub fn check(&self, limit: u64) -> Check {
        stop::never(|stop| self.check_until(limit, stop))
    }

    /// [`Puzzle::check`], which `stop` can end early.
    pub fn check_until(&self, limit: u64, stop: Stop<'_>) -> Result<Check, Stopped> {
        let limit = limit.max(2);
        let conflicts = self.conflicts();
        let (solutions, examples) =
            if conflicts.is_empty() { self.count(limit, stop)? } else { (0, Vec::new()) };
        let why_none = if conflicts.is_empty() {
            Impossible::NoSolution
        } else {
            Impossible::DuplicateGivens(conflicts)
        };
        let mut examples = examples.into_iter();
        Ok(Check {
            solutions,
            exact: solutions < limit,
            solution: examples.next().ok_or(why_none),
            other_solution: examples.next(),
        })
    }

    /// The signs that its link held more than was applied. With the `check` of this puzzle, the
    /// link's own solution is compared too.
    pub fn warnings(&self, check: Option<&Check>) -> Vec<Warning> {
        let Some(notes) = &self.notes else { return Vec::new() };
        let mut warnings = Vec::from_iter(notes.has_drawings.then_some(Warning::DrawingsIgnored));
        if let Some((check, expected)) = check.zip(notes.solution.as_ref())
            && (check.solutions != 1 || check.solution.as_ref() != Ok(expected))
        {
            warnings.push(Warning::SolutionDiffers);
        }
        warnings
    }

    /// The count, and up to two solutions.
    fn count(&self, limit: u64, stop: Stop<'_>) -> Result<(u64, Vec<Board>), Stopped> {
        let Some(grid) = self.to_classic() else {
            let model = model_of(&self.layout(), self.rules(), stop)?;
            let (count, examples) =
                engine::count(&model, &start_of(&model, self.givens().digits()), limit, stop)?;
            return Ok((count, examples.iter().map(|solution| board_of(solution)).collect()));
        };
        let (count, mut examples) = count_with_examples(&grid, limit, stop)?;
        if let [one, other] = examples[..] {
            let smallest = smallest_solution(&grid, &one, stop)?;
            examples = vec![smallest, if one == smallest { other } else { one }];
        }
        Ok((count, examples.into_iter().map(Board::from).collect()))
    }

    /// Whether a row, a column or a box repeats a digit.
    pub(crate) fn has_conflicts(&self) -> bool {
        self.to_classic().map_or_else(|| !self.conflicts().is_empty(), |grid| grid.has_conflicts())
    }

    fn conflicts(&self) -> Vec<Conflict> {
        let size = self.size();
        let digits = &self.givens().digits;
        let boxes: Vec<Group> =
            self.layout().box_shapes.into_iter().flat_map(|shape| boxes(size, shape)).collect();
        let mut conflicts = Vec::new();
        for (unit, groups) in
            [(UnitKind::Row, rows(size)), (UnitKind::Column, columns(size)), (UnitKind::Box, boxes)]
        {
            for group in groups {
                let mut counts = vec![0; size + 1];
                for &cell in &group {
                    counts[usize::from(digits[cell])] += 1;
                }
                for digit in (1..=size as u8).filter(|&digit| counts[usize::from(digit)] > 1) {
                    let cells = group.iter().filter(|&&cell| digits[cell] == digit);
                    conflicts.push(Conflict {
                        digit,
                        unit,
                        cells: cells.map(|&cell| Place::of(cell, size)).collect(),
                    });
                }
            }
        }
        conflicts
    }
}
