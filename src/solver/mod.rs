//! Solving and counting. `docs/solver.md` walks through the method.

mod band;
mod board;
mod branches;
mod cover;
mod dive;
mod filters;
mod guess;
mod lanes;
mod learner;
mod many;
mod matching;
mod path;
mod round;
mod search;
mod solutions;
#[cfg(test)]
mod tests;
mod trail;
mod vector;

use std::fmt;

pub use many::{count_many, count_many_until, solve_many, solve_many_until};
pub use path::VectorPath;
pub use search::hand_overs;
pub use solutions::Solutions;

use crate::grid::{Candidate, Conflict, Grid};
use crate::prose::listed;
use crate::stop::{self, Stop, Stopped};
use board::{Board, Spot};
use search::Search;

/// With this many givens a search is short in any order, so the one that defines the solution will do.
const CROWDED: usize = 28;

/// A solved puzzle. It prints as its grid does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    grid: Grid,
    unique: bool,
}

impl Solution {
    /// The full grid.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Whether the puzzle has no other solution.
    pub fn is_unique(&self) -> bool {
        self.unique
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.grid.fmt(f)
    }
}

/// Why a puzzle has no solution. Either way it has been proved: the solver never gives up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Impossible {
    /// A unit repeats a digit.
    #[error("{}", listed(.0, "and"))]
    DuplicateGivens(Vec<Conflict>),
    /// No unit repeats a digit, yet the grid cannot be completed.
    #[error("no digit is repeated, but the givens cannot be completed to a solution")]
    NoSolution,
}

impl Impossible {
    /// The reason for a grid that is known to have no solution.
    pub(crate) fn of(grid: &Grid) -> Self {
        let conflicts = grid.conflicts();
        if conflicts.is_empty() { Self::NoSolution } else { Self::DuplicateGivens(conflicts) }
    }
}

impl Grid {
    /// Solves the puzzle.
    ///
    /// A puzzle with several solutions always gets the same one, on every CPU and in every
    /// release: the smallest when read from the last cell backwards (r9c9, r9c8, … r1c1).
    pub fn solve(&self) -> Result<Solution, Impossible> {
        stop::never(|stop| solve(&mut Search::new(VectorPath::active(), stop), self))
    }

    /// Counts solutions, and stops at `limit`.
    pub fn count_solutions(&self, limit: u64) -> u64 {
        stop::never(|stop| self.count_solutions_until(limit, stop))
    }

    /// [`Grid::count_solutions`], which `stop` can end early.
    pub fn count_solutions_until(&self, limit: u64, stop: Stop<'_>) -> Result<u64, Stopped> {
        let mut search = Search::new(VectorPath::active(), stop);
        let mut witness = Board::ZERO;
        match limit {
            2 => search.count_to_two(Board::new(self), &mut witness),
            _ => search.count(Board::new(self), limit, |_| {}),
        }
    }

    /// The work that `solve` does, in guesses. For the trap hunt and its tests; not a promise.
    #[doc(hidden)]
    pub fn solving_effort(&self) -> u64 {
        stop::never(|stop| {
            let mut search = Search::new(VectorPath::active(), stop);
            solve(&mut search, self).map(|_| search.effort())
        })
    }
}

/// Any one solution, by way of the guarded search.
pub(crate) fn any_solution(grid: &Grid, stop: Stop<'_>) -> Result<Option<Grid>, Stopped> {
    Ok(Search::new(VectorPath::active(), stop).find(Board::new(grid))?.map(Board::to_grid))
}

/// Whether `grid` has a solution in which `excluded` is not true.
pub(crate) fn solvable_without(
    grid: &Grid,
    excluded: Candidate,
    stop: Stop<'_>,
) -> Result<bool, Stopped> {
    let mut board = Board::new(grid);
    board.remove(Spot::of(excluded.cell), excluded.digit);
    Ok(Search::new(VectorPath::active(), stop).find(board)?.is_some())
}

/// The number of solutions up to `limit`, and the first two of them that the search meets.
pub(crate) fn count_with_examples(
    grid: &Grid,
    limit: u64,
    stop: Stop<'_>,
) -> Result<(u64, Vec<Grid>), Stopped> {
    let mut examples = Vec::new();
    let count =
        Search::new(VectorPath::active(), stop).count(Board::new(grid), limit, |solution| {
            if examples.len() < 2 {
                examples.push(solution.to_grid());
            }
        })?;
    Ok((count, examples))
}

/// The candidates that are true in exactly one solution, so that each would make the puzzle
/// unique. There are none to be had from a grid with `limit` solutions or more.
pub(crate) fn deciding_candidates(
    grid: &Grid,
    limit: u64,
    stop: Stop<'_>,
) -> Result<Vec<Candidate>, Stopped> {
    let mut once = Board::ZERO;
    let mut twice = Board::ZERO;
    let tally = |solution: &Board| {
        for (at, &cells) in solution.digits().iter().enumerate() {
            twice.0[at] |= once.0[at] & cells;
            once.0[at] |= cells;
        }
    };
    if Search::new(VectorPath::active(), stop).count(Board::new(grid), limit, tally)? == limit {
        return Ok(Vec::new());
    }
    let all = (0..Candidate::COUNT).map(Candidate::from_index);
    Ok(all.filter(|&candidate| once.allows(candidate) && !twice.allows(candidate)).collect())
}

/// The solution that [`Grid::solve`] gives, from any other one.
pub(crate) fn smallest_solution(
    grid: &Grid,
    witness: &Grid,
    stop: Stop<'_>,
) -> Result<Grid, Stopped> {
    let mut search = Search::new(VectorPath::active(), stop);
    Ok(search.smallest(Board::new(grid), Board::new(witness))?.to_grid())
}

fn solve(search: &mut Search<'_>, grid: &Grid) -> Result<Result<Solution, Impossible>, Stopped> {
    let board = Board::new(grid);
    if grid.given_count() >= CROWDED
        && let Some((smallest, unique)) = search.smallest_at_once(board)
    {
        return Ok(Ok(Solution { grid: smallest.to_grid(), unique }));
    }
    let mut witness = Board::ZERO;
    let count = search.count_to_two(board, &mut witness)?;
    Ok(match count {
        0 => Err(Impossible::of(grid)),
        1 => Ok(Solution { grid: witness.to_grid(), unique: true }),
        _ => Ok(Solution { grid: search.smallest(board, witness)?.to_grid(), unique: false }),
    })
}
