//! Which fields of nine rows are cells, and which are row labels or padding.

use super::block::Row;
use super::row::is_row_label;
use crate::read::error::Cause;
use crate::read::field::{Field, grid_of};
use crate::read::{Record, SIDE};

type Fields<'a> = [&'a [Field]; SIDE];

pub fn read(rows: [&Row; SIDE]) -> Record {
    let on_row = |row: usize, cause: Cause| cause.on_line(rows[row].span.line);
    let mut fields = rows.map(|row| &row.fields[..]);
    // Only the first field can be a label that looks like a blank.
    let has_written_blanks =
        fields.iter().any(|row| row.iter().skip(1).any(|field| matches!(field, Field::Blank(_))));
    // Where blanks have a symbol, spaces and trailing delimiters are not blanks.
    if has_written_blanks && let Some(row) = fields.iter().position(|row| row.contains(&Field::Gap))
    {
        let cells = fields[row].iter().filter(|field| field.is_written_cell()).count();
        return Err(on_row(row, Cause::RowLength { row, cells }));
    }
    drop_trailing_delimiters(&mut fields, has_written_blanks);
    drop_labels(&mut fields);

    let columns = cell_columns(&fields).map_err(|(row, cause)| on_row(row, cause))?;
    grid_of(|index| &fields[index / SIDE][columns[index % SIDE]]).map_err(|cause| match cause {
        Cause::BadCell { index, .. } | Cause::PencilMarks { index, .. } => {
            on_row(index / SIDE, cause)
        }
        _ => on_row(0, cause),
    })
}

fn drop_trailing_delimiters(rows: &mut Fields<'_>, has_written_blanks: bool) {
    let trimmed = rows.map(|row| {
        &row[..row.iter().rposition(|field| *field != Field::Empty).map_or(0, |last| last + 1)]
    });
    let has_empty_blanks = trimmed.iter().any(|row| row.contains(&Field::Empty));
    if !has_empty_blanks && (has_written_blanks || trimmed.iter().all(|row| row.len() >= SIDE)) {
        *rows = trimmed;
    }
}

/// Drops columns that hold letters or count the rows, as long as nine remain. A table may have an
/// index and labels on the left, and labels on the right.
fn drop_labels(rows: &mut Fields<'_>) {
    for on_left in [true, true, false] {
        let most_are_wide = rows.iter().filter(|row| row.len() > SIDE).count() > SIDE / 2;
        if !most_are_wide || rows.iter().any(|row| row.is_empty()) {
            return;
        }
        let column = rows.map(|row| if on_left { &row[0] } else { &row[row.len() - 1] });
        let counts = counts_up(column.into_iter(), 2) || counts_up(column.into_iter().rev(), 2);
        if counts || column.into_iter().all(is_row_label) {
            *rows = rows.map(|row| if on_left { &row[1..] } else { &row[..row.len() - 1] });
        }
    }
}

/// Whether these are nine consecutive numbers from 0 or 1, of which `missing` may be left empty.
pub fn counts_up<'a>(fields: impl Iterator<Item = &'a Field> + Clone, missing: usize) -> bool {
    let counts_from = |first: u8| {
        let in_place = |(field, number): (&Field, u8)| {
            *field == Field::Empty || field.is_written_cell() && field.value() == Ok(number)
        };
        fields.clone().zip(first..=first + SIDE as u8).all(in_place)
    };
    (counts_from(0) || counts_from(1))
        && fields.clone().count() == SIDE
        && fields.clone().filter(|field| **field == Field::Empty).count() <= missing
}

/// The nine columns, or the row to blame and why.
fn cell_columns(rows: &Fields<'_>) -> Result<[usize; SIDE], (usize, Cause)> {
    let width = rows[0].len();
    if rows.iter().any(|row| row.len() != width) {
        // If most rows agree on a width, the odd one out is the one to name.
        let is_usual =
            |width: &usize| rows.iter().filter(|row| row.len() == *width).count() > SIDE / 2;
        let usual = rows.iter().map(|row| row.len()).find(is_usual).unwrap_or(SIDE);
        let row = rows.iter().position(|row| row.len() != usual).unwrap_or(0);
        let cells = (rows[row].len() + SIDE).saturating_sub(usual.max(SIDE));
        return Err((row, Cause::RowLength { row, cells }));
    }
    if width == SIDE {
        return Ok(std::array::from_fn(|column| column));
    }
    let hollow: Vec<bool> =
        (0..width).map(|column| rows.iter().all(|row| row[column] == Field::Empty)).collect();
    nine_among(&hollow).ok_or_else(|| match width > SIDE && hollow.contains(&true) {
        true => (0, Cause::UnclearPadding("columns")),
        false => (0, Cause::RowLength { row: 0, cells: width }),
    })
}

/// Which nine of some rows or columns are the grid, when the `hollow` ones may be blank or may
/// be padding. `None` unless there is just one way to tell.
pub fn nine_among(hollow: &[bool]) -> Option<[usize; SIDE]> {
    /// No padding inside the grid, padding between the bands, or between all the rows.
    const SPACINGS: [[usize; SIDE]; 3] = [
        [0, 1, 2, 3, 4, 5, 6, 7, 8],
        [0, 1, 2, 4, 5, 6, 8, 9, 10],
        [0, 2, 4, 6, 8, 10, 12, 14, 16],
    ];
    let solid: Vec<usize> = (0..hollow.len()).filter(|&at| !hollow[at]).collect();
    if solid.len() >= SIDE {
        return solid.try_into().ok();
    }
    let placings = SPACINGS.iter().flat_map(|spacing| {
        let starts = 0..hollow.len().saturating_sub(spacing[SIDE - 1]);
        starts.map(|start| spacing.map(|offset| start + offset))
    });
    let mut readings = placings.filter(|nine| solid.iter().all(|at| nine.contains(at)));
    // An all-blank grid reads the same whichever way it is cut.
    readings.next().filter(|_| solid.is_empty() || readings.next().is_none())
}
