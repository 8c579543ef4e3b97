//! A very fast Sudoku solver.

mod check;
mod format;
mod grid;
mod prose;
mod solver;
mod stop;

pub use check::{Check, Finding};
pub use format::{ParseError, ParseErrorKind, Puzzles, ReadError};
pub use grid::{Candidate, Cell, Conflict, Digit, Grid, OutOfRange, Unit, UnitKind};
pub use solver::{
    Impossible, Solution, VectorPath, count_many, count_many_until, hand_overs, solve_many,
    solve_many_until,
};
pub use stop::{Stop, Stopped};
