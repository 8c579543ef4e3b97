//! The lines in which two Sudoku programs save a game. Only their givens are the puzzle.

use crate::grid::Grid;
use crate::read::error::Cause;
use crate::read::field::{Field, grid_of};
use crate::read::{CELLS, HALF};

/// `None` if the text is in neither form.
pub fn read(text: &str) -> Option<Result<Grid, Cause>> {
    let cells = hodoku(text).or_else(|| open_sudoku(text).map(Ok))?;
    Some(cells.and_then(|cells| match cells.len() {
        CELLS => grid_of(|index| &cells[index]),
        count => Err(Cause::LineLength(count)),
    }))
}

/// `:technique:digits:cells:struck candidates:…`, where `+` marks a digit that the player placed.
fn hodoku(text: &str) -> Option<Result<Vec<Field>, Cause>> {
    let mut parts = text.strip_prefix(':')?.split(':').skip(2);
    let (cells, struck) = (parts.next().filter(|cells| cells.len() > HALF)?, parts.next()?.trim());
    if !struck.is_empty() {
        return Some(Err(Cause::StruckCandidates(struck.into())));
    }
    let mut symbols = cells.chars();
    let mut fields = Vec::new();
    while let Some(symbol) = symbols.next() {
        let is_placed = symbol == '+' && symbols.next().is_some_and(|digit| digit.is_ascii_digit());
        fields.push(if is_placed { Field::Empty } else { Field::from_char(symbol) });
    }
    Some(Ok(fields))
}

/// `version: 1`, and then `value|notes|editable|` for each cell. Later versions have more notes.
fn open_sudoku(text: &str) -> Option<Vec<Field>> {
    let (_, cells) = text.strip_prefix("version: ")?.split_once(char::is_whitespace)?;
    let parts: Vec<&str> = cells.trim().strip_suffix('|')?.split('|').collect();
    let given = |cell: &[&str]| match cell {
        [_, .., "1"] => Field::Empty,
        [value, .., "0"] => Field::from_token(value),
        other => Field::Other(other.join("|")),
    };
    Some(parts.chunks((parts.len() / CELLS).max(3)).map(given).collect())
}
