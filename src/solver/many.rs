//! Solving many puzzles at once.

use super::board::Board;
use super::lanes::Lanes;
use super::path::VectorPath;
use super::search::Search;
use super::vector::dispatch_wide;
use super::{Impossible, Solution};
use crate::grid::Grid;
use crate::stop::{self, Stop, Stopped, poll};

/// [`Grid::count_solutions`] for each grid, faster: every vector lane takes a puzzle.
///
/// It runs on the calling thread, and is at its best from a few hundred grids up.
pub fn count_many(grids: &[Grid], limit: u64) -> Vec<u64> {
    stop::never(|stop| count_many_until(grids, limit, stop))
}

/// [`count_many`], which `stop` can end early.
pub fn count_many_until(grids: &[Grid], limit: u64, stop: Stop<'_>) -> Result<Vec<u64>, Stopped> {
    count_on(VectorPath::active(), grids, limit, stop)
}

/// [`Grid::solve`] for each grid, faster: every vector lane takes a puzzle.
///
/// It runs on the calling thread, and is at its best from a few hundred grids up.
pub fn solve_many(grids: &[Grid]) -> Vec<Result<Solution, Impossible>> {
    stop::never(|stop| solve_many_until(grids, stop))
}

/// [`solve_many`], which `stop` can end early.
pub fn solve_many_until(
    grids: &[Grid],
    stop: Stop<'_>,
) -> Result<Vec<Result<Solution, Impossible>>, Stopped> {
    solve_on(VectorPath::active(), grids, stop)
}

pub(super) fn count_on(
    path: VectorPath,
    grids: &[Grid],
    limit: u64,
    stop: Stop<'_>,
) -> Result<Vec<u64>, Stopped> {
    if limit == 0 {
        return Ok(vec![0; grids.len()]);
    }
    let counts = dispatch_wide(path, Lanes { grids, limit, stop, on_solution: |_, _: &Board| {} })?;
    let finish = |(count, grid): (Option<u64>, &Grid)| match count {
        Some(count) => Ok(count),
        None => Search::new(path, stop).count(Board::new(grid), limit, |_| {}),
    };
    counts.into_iter().zip(grids).map(finish).collect()
}

pub(super) fn solve_on(
    path: VectorPath,
    grids: &[Grid],
    stop: Stop<'_>,
) -> Result<Vec<Result<Solution, Impossible>>, Stopped> {
    let mut firsts = vec![Grid::default(); grids.len()];
    let on_solution = |index: usize, board: &Board| firsts[index] = board.to_grid();
    let counts = dispatch_wide(path, Lanes { grids, limit: 2, stop, on_solution })?;

    let mut solutions = Vec::with_capacity(grids.len());
    for ((count, grid), first) in counts.into_iter().zip(grids).zip(firsts) {
        let mut search = Search::new(path, stop);
        solutions.push(match count {
            Some(0) => Err(Impossible::of(grid)),
            Some(1) => Ok(Solution { grid: first, unique: true }),
            Some(_) => {
                poll(stop)?;
                let smallest = search.smallest(Board::new(grid), Board::new(&first))?;
                Ok(Solution { grid: smallest.to_grid(), unique: false })
            }
            None => super::solve(&mut search, grid)?,
        });
    }
    Ok(solutions)
}
