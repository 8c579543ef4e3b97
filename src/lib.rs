//! A very fast Sudoku solver, checker, rater and generator.
//!
//! ```
//! let text = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
//! let grid: kudo::Grid = text.parse()?;
//! match grid.solve() {
//!     Ok(solution) => println!("{solution}"),
//!     Err(why) => println!("Impossible: {why}"),
//! }
//! assert_eq!(grid.count_solutions(2), 1);
//! assert_eq!(grid.rate()?.score.difficulty(), kudo::Difficulty::Medium);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read a puzzle in any form | [`str::parse`], [`Grid::from_bytes`], or [`Puzzles`] for a stream |
//! | solve or count | [`Grid::solve`], [`Grid::count_solutions`], and [`solve_many`] or [`count_many`] |
//! | list every solution | [`Grid::solutions`] |
//! | find disguised repeats | [`Grid::canonical`] |
//! | prove it unique, or find its typo | [`Grid::check`] |
//! | rate, explain or hint | [`Grid::rate`], [`Grid::explain`], [`Grid::hint`], [`Grid::advise`] |
//! | do so for the very hardest puzzles | [`Grid::rate_nested`] and [`Grid::explain_nested`], with an [`Allowance`] |
//! | make puzzles | [`Generator`] |
//! | print them | [`Booklet`] |
//! | do the same for other sizes and rules | [`variant`] |
//! | mount the service in an axum application | `server::router`, with the feature `server` |
//!
//! Whatever can take long has an `_until` twin, which a [`Stop`] can end early. With
//! `default-features = false`, none of the server's or the command line's dependencies is built.

#[cfg(feature = "api")]
#[doc(hidden)]
pub mod api;
mod canonical;
mod check;
mod draw;
mod generate;
mod grid;
mod logic;
mod lz_string;
mod print;
mod prose;
mod read;
mod render;
mod serialize;
#[cfg(feature = "server")]
pub mod server;
mod solver;
mod stop;
pub mod variant;

pub use check::{Check, Finding};
pub use generate::{GenerationFailed, Generator, Level, Symmetry};
pub use grid::{Candidate, Cell, Conflict, Digit, Grid, OutOfRange, Unit, UnitKind};
pub use logic::{
    Advice, Allowance, Branch, Difficulty, Explanation, Goal, Hint, HintError, Link, Mistake,
    NotUnique, Progress, Rating, Score, Statement, Step, Technique,
};
pub use print::{Booklet, Entry, PageSize, Paper, PerPage, PrintError};
pub use read::{Origin, ParseError, ParseErrorKind, Puzzles, ReadError};
pub use solver::{
    Impossible, Solution, Solutions, VectorPath, count_many, count_many_until, hand_overs,
    solve_many, solve_many_until,
};
pub use stop::{Stop, Stopped};

#[cfg(test)]
#[allow(dead_code)]
#[path = "../tests/support"]
mod test_support {
    pub mod forms;
    pub mod oracle;
    pub mod random;
    pub mod rules;
    pub mod variants;
}
