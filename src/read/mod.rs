//! Bytes to records. `docs/formats.md` describes what is read.
//!
//! `source` decodes the bytes, and `detect` picks the form once. A grammar from `strict` then
//! reads what a machine wrote, or `lenient` reads what a person pasted. Each accounts for every
//! byte with an [`Event`](event::Event). `fast` skips all that for the two commonest forms.

mod csv;
mod detect;
mod encoding;
mod error;
mod event;
mod fast;
mod field;
mod json;
mod names;
mod origin;
mod puzzles;
mod reader;
mod source;
#[cfg(test)]
mod tests;
mod text;
mod work;
mod xml;

use std::str::FromStr;

pub use error::{ParseError, ParseErrorKind, ReadError};
pub(crate) use field::normalise;
pub(crate) use json::members::of_object;
#[cfg(feature = "api")]
pub(crate) use json::members::{Member, members};
#[cfg(feature = "api")]
pub(crate) use names::{RESULT_PREFIX, is_puzzle_column};
pub(crate) use names::{holds_rules, is_puzzle_key, mentions_solution};
pub use origin::Origin;
pub use puzzles::Puzzles;

use crate::grid::Grid;
use error::Cause;

/// A puzzle, or why what stood in its place is not one.
type Record = Result<Grid, ParseError>;

/// Cells in a row, and rows in a grid.
const SIDE: usize = 9;
const CELLS: usize = SIDE * SIDE;
/// More cells than this are an attempt at a whole puzzle, and not at a row of any size of grid.
const HALF: usize = CELLS / 2;

/// How often a puzzle's text may be wrapped in a string, a form or the like. Each layer is read
/// anew, so this bounds the time.
const MOST_WRAPPINGS: u8 = 3;

impl Grid {
    /// Reads exactly one puzzle, in any form and encoding that [`Puzzles`] reads.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ParseError> {
        match fast::read(bytes) {
            Some(grid) => Ok(grid),
            None => Puzzles::new(bytes).only_record(),
        }
    }
}

/// Reads exactly one puzzle, in any form that [`Puzzles`] reads.
impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::from_bytes(text.as_bytes())
    }
}

/// All of an input as text, for a reader that has grammars of its own.
pub(crate) fn whole_text(bytes: &[u8]) -> String {
    String::from_utf8(encoding::to_utf8(bytes))
        .unwrap_or_else(|error| field::decode(error.as_bytes()).into_owned())
}

/// Reads the one puzzle of a string, a field or an element, which is inside `wrappings` others.
fn read_wrapped(text: &str, wrappings: u8) -> Record {
    if let Some(grid) = fast::read(text.as_bytes()) {
        return Ok(grid);
    }
    if wrappings >= MOST_WRAPPINGS {
        return Err(Cause::TooManyWrappings.into());
    }
    if text.len() < SIDE {
        return Err(ParseError::from(Cause::NotAPuzzle(text.into())).unwrapped(text));
    }
    Puzzles::wrapped(text, wrappings + 1).only_record().map_err(|error| error.unwrapped(text))
}

/// Whether `later` holds every given of `puzzle`, as its solution and a game in progress do.
fn extends(later: &Grid, puzzle: &Grid) -> bool {
    let mut pairs = puzzle.values().iter().zip(later.values());
    pairs.all(|(given, digit)| *given == 0 || given == digit)
}

fn is_full(grid: &Grid) -> bool {
    !grid.values().contains(&0)
}
