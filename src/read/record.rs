//! What every grammar yields.

use super::error::ParseError;
use crate::grid::Grid;
use crate::variant::{Board, Puzzle};

/// A puzzle, or why what stood in its place is not one.
pub type Record = Result<Puzzle, ParseError>;

pub fn of_grid(grid: Grid) -> Record {
    Ok(Board::from(grid).into())
}

/// Whether `later` holds every given of `puzzle`, as its solution and a game in progress do.
pub fn extends(later: &Board, puzzle: &Board) -> bool {
    let mut pairs = puzzle.digits().iter().zip(later.digits());
    later.size() == puzzle.size() && pairs.all(|(given, digit)| *given == 0 || given == digit)
}

pub fn is_full(board: &Board) -> bool {
    !board.digits().contains(&0)
}

pub fn is_solved(record: &Record) -> bool {
    record.as_ref().is_ok_and(|puzzle| is_full(puzzle.givens()))
}
