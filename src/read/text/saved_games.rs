//! The lines in which two Sudoku programs save a game. Only their givens are the puzzle.

use crate::read::cells::board_of;
use crate::read::context::{CLASSIC_CELLS as CELLS, CLASSIC_SIDE, Context};
use crate::read::error::Cause;
use crate::read::field::Field;
use crate::variant::Board;

/// `None` if the text is in neither form. Both programs know only 9×9.
pub fn read(text: &str, context: Context<'_>) -> Option<Result<Board, Cause>> {
    let context = context.sized(CLASSIC_SIDE);
    let cells = hodoku(text, context).or_else(|| open_sudoku(text, context).map(Ok))?;
    Some(cells.and_then(|cells| match cells.len() {
        CELLS => board_of(|index| &cells[index], context),
        count => Err(Cause::LineLength(count)),
    }))
}

/// `:technique:digits:cells:struck candidates:…`, where `+` marks a digit that the player placed.
fn hodoku(text: &str, context: Context<'_>) -> Option<Result<Vec<Field>, Cause>> {
    let mut parts = text.strip_prefix(':')?.split(':').skip(2);
    let cells = parts.next().filter(|cells| cells.len() > CELLS / 2)?;
    let struck = parts.next()?.trim();
    if !struck.is_empty() {
        return Some(Err(Cause::StruckCandidates(struck.into())));
    }
    let mut symbols = cells.chars();
    let mut fields = Vec::new();
    while let Some(symbol) = symbols.next() {
        let is_placed = symbol == '+' && symbols.next().is_some_and(|digit| digit.is_ascii_digit());
        fields.push(if is_placed { Field::Empty } else { Field::from_char(symbol, context) });
    }
    Some(Ok(fields))
}

/// `version: 1`, and then `value|notes|editable|` for each cell. Later versions have more notes.
fn open_sudoku(text: &str, context: Context<'_>) -> Option<Vec<Field>> {
    let (_, cells) = text.strip_prefix("version: ")?.split_once(char::is_whitespace)?;
    let parts: Vec<&str> = cells.trim().strip_suffix('|')?.split('|').collect();
    let given = |cell: &[&str]| match cell {
        [_, .., "1"] => Field::Empty,
        [value, .., "0"] => Field::from_token(value, context),
        other => Field::Other(other.join("|")),
    };
    Some(parts.chunks((parts.len() / CELLS).max(3)).map(given).collect())
}
