//! A JSON array as one grid: nine rows, or 81 cells.

use std::borrow::Cow;

use serde_json::value::RawValue;

use crate::grid::Grid;
use crate::read::error::Cause;
use crate::read::field::{Field, grid_of, normalise};
use crate::read::text::line::SHORTEST_ROW;
use crate::read::text::row;
use crate::read::{CELLS, HALF, SIDE, work};

/// The items of an array that is known to be JSON.
pub fn items(array: &str) -> Vec<&str> {
    work::visit(array.len());
    let items: Vec<&RawValue> = serde_json::from_str(array).unwrap_or_default();
    items.into_iter().map(RawValue::get).collect()
}

/// The text of a value that is a string.
pub fn string(value: &str) -> Option<Cow<'_, str>> {
    let inside = value.strip_prefix('"')?.strip_suffix('"')?;
    if inside.contains('\\') {
        serde_json::from_str(value).ok().map(Cow::Owned)
    } else {
        Some(inside.into())
    }
}

pub fn read(items: &[&str]) -> Result<Grid, Cause> {
    let is_row = |item: &&str| {
        item.starts_with('[') || string(item).is_some_and(|text| text.len() >= SHORTEST_ROW)
    };
    if items.len() > HALF || !items.iter().any(is_row) {
        if items.len() != CELLS {
            return Err(Cause::ArrayLength(items.len()));
        }
        let cells: Vec<Field> = items.iter().copied().map(cell).collect();
        return grid_of(|index| &cells[index]);
    }
    let rows: Vec<Vec<Field>> = items.iter().copied().map(cells_of_row).collect();
    if rows.len() != SIDE {
        let width = Some(rows[0].len()).filter(|&width| rows.iter().all(|row| row.len() == width));
        return Err(Cause::GridSize { rows: rows.len(), width });
    }
    if let Some(row) = rows.iter().position(|row| row.len() != SIDE) {
        return Err(Cause::RowLength { row, cells: rows[row].len() });
    }
    grid_of(|index| &rows[index / SIDE][index % SIDE])
}

fn cells_of_row(value: &str) -> Vec<Field> {
    match string(value) {
        // Quotes frame the row, so in nine characters a space can only be a blank.
        Some(text) if text.len() == SIDE && text.chars().all(|c| matches!(c, ' ' | '1'..='9')) => {
            text.replace(' ', ".").chars().map(Field::from_char).collect()
        }
        Some(text) => row::fields(&normalise(&text)),
        None if value.starts_with('[') => items(value).into_iter().map(cell).collect(),
        None => vec![cell(value)],
    }
}

fn cell(value: &str) -> Field {
    match string(value) {
        Some(text) => Field::from_token(normalise(&text).trim()),
        None => Field::from_token(value),
    }
}
