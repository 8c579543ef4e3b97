//! Reading and writing puzzles. `docs/formats.md` describes what is read.
//!
//! Reading goes in three steps: `source` decodes the bytes, `text` or `xml` finds the records,
//! and `json`, `one_line` or `block` finds the cells of each. `fast` skips all that for the
//! two forms that most callers send.

mod block;
mod error;
mod fast;
mod field;
mod json;
mod json_split;
mod line;
mod one_line;
mod puzzles;
mod row;
mod source;
mod text;
mod write;
mod xml;

use std::str::FromStr;

pub use error::{ParseError, ParseErrorKind, ReadError};
pub use puzzles::Puzzles;

use crate::grid::Grid;

type Record = Result<Grid, ParseError>;

/// The names under which a JSON object, a form or an XML document may hold its puzzle.
const PUZZLE_KEYS: [&str; 4] = ["puzzle", "board", "grid", "sudoku"];

fn is_puzzle_key(key: &str) -> bool {
    PUZZLE_KEYS.iter().any(|known| known.eq_ignore_ascii_case(key))
}

impl Grid {
    /// Reads exactly one puzzle, in any form and encoding that [`Puzzles`] reads.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ParseError> {
        read_one(bytes, 0)
    }
}

/// Reads exactly one puzzle, in any form that [`Puzzles`] reads.
impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::from_bytes(text.as_bytes())
    }
}

/// Reads one puzzle that has been unwrapped `depth` times from a string, a form or the like.
fn read_one(bytes: &[u8], depth: u8) -> Result<Grid, ParseError> {
    if let Some(grid) = fast::read(bytes) {
        return Ok(grid);
    }
    if depth > 3 {
        return Err(ParseError::new("the puzzle is wrapped in too many layers of quoting"));
    }
    let mut puzzles = Puzzles::nested(bytes, depth);
    let first = puzzles.next_record().unwrap_or_else(|| Err(ParseError::no_puzzle()))?;
    match puzzles.next_record() {
        None => Ok(first),
        Some(Ok(_)) => Err(ParseError::new("there are several puzzles, expected one")
            .of_kind(ParseErrorKind::SeveralPuzzles)),
        Some(Err(error)) => Err(error.prefixed("after the puzzle, ")),
    }
}
