//! Whether a puzzle is sound and, if it is not, where to look.

use crate::grid::{Candidate, Conflict, Digit, Grid};
use crate::solver::{any_solution, count_with_examples, smallest_solution, solvable_without};
use crate::stop::{self, Stop, Stopped, poll};

/// What [`Grid::check`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// The solutions, counted up to the limit.
    pub solutions: u64,
    /// `false` if counting stopped at the limit, so that there may be more.
    pub exact: bool,
    /// The puzzle's status, with the evidence.
    pub finding: Finding,
}

/// A puzzle's status, with the evidence. Every list is in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// There is exactly one solution.
    #[non_exhaustive]
    Unique {
        /// That solution.
        solution: Grid,
        /// The givens of which any one can go with the puzzle still unique. A minimal puzzle has none.
        redundant: Vec<Candidate>,
    },
    /// There are several solutions.
    #[non_exhaustive]
    Multiple {
        /// The one that [`Grid::solve`] gives.
        solution: Grid,
        /// A different one, as proof.
        other_solution: Grid,
    },
    /// No unit repeats a digit, yet there is no solution.
    #[non_exhaustive]
    NoSolution {
        /// Givens that are impossible by themselves, and no longer so if any one of them goes.
        contradiction: Vec<Candidate>,
        /// Every given whose removal alone makes the puzzle solvable.
        suspects: Vec<Candidate>,
        /// Every change of one given's digit that makes the puzzle unique: the likely typo.
        corrections: Vec<Candidate>,
    },
    /// A unit repeats a digit.
    #[non_exhaustive]
    DuplicateGivens {
        /// Where.
        conflicts: Vec<Conflict>,
        /// Every change of one given's digit that makes the puzzle unique: the likely typo.
        corrections: Vec<Candidate>,
    },
}

impl Grid {
    /// Counts solutions up to `limit`, which is taken as 2 if it is less, and gathers the evidence.
    pub fn check(&self, limit: u64) -> Check {
        stop::never(|stop| self.check_until(limit, stop))
    }

    /// [`Grid::check`], which `stop` can end early.
    pub fn check_until(&self, limit: u64, stop: Stop<'_>) -> Result<Check, Stopped> {
        let limit = limit.max(2);
        let (solutions, examples) = count_with_examples(self, limit, stop)?;
        let finding = match examples[..] {
            [] => impossible(self, stop)?,
            [solution] => {
                let still_unique = |given: Candidate| {
                    Ok(!solvable_without(&self.with(given.cell, None), given, stop)?)
                };
                Finding::Unique { solution, redundant: those(self.givens(), still_unique, stop)? }
            }
            [first, second, ..] => {
                let solution = smallest_solution(self, &first, stop)?;
                let other_solution = if solution == first { second } else { first };
                Finding::Multiple { solution, other_solution }
            }
        };
        Ok(Check { solutions, exact: solutions < limit, finding })
    }
}

fn impossible(grid: &Grid, stop: Stop<'_>) -> Result<Finding, Stopped> {
    let conflicts = grid.conflicts();
    if !conflicts.is_empty() {
        let in_every_conflict = |given: &Candidate| {
            conflicts.iter().all(|conflict| conflict.cells.contains(&given.cell))
        };
        let corrections = corrections(grid, grid.givens().filter(in_every_conflict), stop)?;
        return Ok(Finding::DuplicateGivens { conflicts, corrections });
    }

    let mut core = *grid;
    for given in grid.givens() {
        poll(stop)?;
        if any_solution(&core.with(given.cell, None), stop)?.is_none() {
            core.set(given.cell, None);
        }
    }
    // Removing a given outside the core leaves the core, so every suspect is inside it.
    let frees = |given: Candidate| Ok(any_solution(&grid.with(given.cell, None), stop)?.is_some());
    let suspects = those(core.givens(), frees, stop)?;
    let corrections = corrections(grid, suspects.iter().copied(), stop)?;
    Ok(Finding::NoSolution { contradiction: core.givens().collect(), suspects, corrections })
}

fn corrections(
    grid: &Grid,
    suspects: impl Iterator<Item = Candidate>,
    stop: Stop<'_>,
) -> Result<Vec<Candidate>, Stopped> {
    let changes = suspects.flat_map(|given| {
        Digit::all()
            .filter(move |&digit| digit != given.digit)
            .map(move |digit| given.cell.with(digit))
    });
    let makes_unique = |change: Candidate| {
        Ok(grid.with(change.cell, Some(change.digit)).count_solutions_until(2, stop)? == 1)
    };
    those(changes, makes_unique, stop)
}

/// The candidates that pass `test`.
fn those(
    candidates: impl Iterator<Item = Candidate>,
    test: impl Fn(Candidate) -> Result<bool, Stopped>,
    stop: Stop<'_>,
) -> Result<Vec<Candidate>, Stopped> {
    let mut passed = Vec::new();
    for candidate in candidates {
        poll(stop)?;
        if test(candidate)? {
            passed.push(candidate);
        }
    }
    Ok(passed)
}
