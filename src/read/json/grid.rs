//! A JSON array as one grid: its rows, or all its cells.

use super::value::{items, string};
use crate::read::cells::board_of;
use crate::read::context::{CLASSIC_CELLS, Context, SMALLEST_SIDE, nearest_side};
use crate::read::error::{Cause, ParseError};
use crate::read::field::{Field, normalise};
use crate::read::text::row;
use crate::variant::{Board, SIZES};

pub fn read(list: &[&str], context: Context<'_>) -> Result<Board, ParseError> {
    let is_row = |item: &&str| {
        item.starts_with('[') || string(item).is_some_and(|text| text.len() >= SMALLEST_SIDE)
    };
    let is_flat = list.len() > CLASSIC_CELLS / 2 || !list.iter().any(is_row);
    let side = match context.takes_variants {
        false => context.side,
        true if is_flat => nearest_side(list.len()),
        true => usual_width(list).unwrap_or(list.len()).clamp(*SIZES.start(), *SIZES.end()),
    };
    // Numbers are never symbols of an alphabet.
    let has_strings = list.iter().any(|item| item.contains('"'));
    let context = Context { alphabet: context.alphabet.filter(|_| has_strings), ..context };
    let read = |context| if is_flat { of_cells(list, context) } else { of_rows(list, context) };
    let mut readings = context.notations(side).map(read);
    let first = readings.next().expect("every size has a notation");
    let board = first.or_else(|cause| readings.find(Result::is_ok).unwrap_or(Err(cause)));
    board.map_err(|cause| ParseError::from(cause).of_side(side))
}

/// The length that most of the rows have.
fn usual_width(rows: &[&str]) -> Option<usize> {
    let widths: Vec<usize> = rows.iter().map(|row| items(row).len()).collect();
    let is_usual = |width: &usize| 2 * widths.iter().filter(|it| *it == width).count() > rows.len();
    widths.iter().copied().find(is_usual).filter(|&width| width > 0)
}

fn of_cells(cells: &[&str], context: Context<'_>) -> Result<Board, Cause> {
    if cells.len() != context.cells() {
        return Err(Cause::ArrayLength(cells.len()));
    }
    let cells: Vec<Field> = cells.iter().map(|value| cell(value, context)).collect();
    board_of(|index| &cells[index], context)
}

fn of_rows(rows: &[&str], context: Context<'_>) -> Result<Board, Cause> {
    let side = context.side;
    let rows: Vec<Vec<Field>> = rows.iter().map(|row| cells_of_row(row, context)).collect();
    if rows.len() != side {
        let width = Some(rows[0].len()).filter(|&width| rows.iter().all(|row| row.len() == width));
        return Err(Cause::GridSize { rows: rows.len(), width });
    }
    if let Some(row) = rows.iter().position(|row| row.len() != side) {
        return Err(Cause::RowLength { row, cells: rows[row].len() });
    }
    board_of(|index| &rows[index / side][index % side], context)
}

fn cells_of_row(value: &str, context: Context<'_>) -> Vec<Field> {
    let is_given = |symbol| Field::from_char(symbol, context).value().is_ok_and(|it| it > 0);
    match string(value) {
        // Quotes frame the row, so with a character for each cell a space can only be a blank.
        Some(text)
            if text.len() == context.side && text.chars().all(|it| it == ' ' || is_given(it)) =>
        {
            text.replace(' ', ".").chars().map(|it| Field::from_char(it, context)).collect()
        }
        Some(text) => row::fields(&normalise(&text), context),
        None if value.starts_with('[') => items(value).iter().map(|it| cell(it, context)).collect(),
        None => vec![cell(value, context)],
    }
}

fn cell(value: &str, context: Context<'_>) -> Field {
    let field = match string(value) {
        Some(text) => Field::from_token(normalise(&text).trim(), context),
        None => Field::from_token(value, context),
    };
    // Beside `null`, a bare 0 is still a blank, and not the first digit of hexadecimal.
    if field == Field::ZERO && !value.starts_with('"') { Field::Empty } else { field }
}
