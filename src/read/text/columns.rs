//! Which fields of a grid's rows are cells, and which are row labels or padding.

use super::row::is_row_label;
use super::rows::Row;
use crate::read::cells::board_of;
use crate::read::context::Context;
use crate::read::error::Cause;
use crate::read::field::Field;
use crate::read::record::Record;

type Fields<'a> = Vec<&'a [Field]>;

/// There are as many rows as the context's side.
pub fn read(rows: &[&Row], context: Context<'_>) -> Record {
    let side = context.side;
    let on_row = |row: usize, cause: Cause| cause.on_line(rows[row].span.line).of_side(side);
    let mut fields: Fields<'_> = rows.iter().map(|row| &row.fields[..]).collect();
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
    if is_smaller_with_labels(&fields) {
        return Err(on_row(0, Cause::GridSize { rows: side - 1, width: Some(side - 1) }));
    }
    drop_labels(&mut fields);

    let columns = cell_columns(&fields).map_err(|(row, cause)| on_row(row, cause))?;
    match board_of(|index| &fields[index / side][columns[index % side]], context) {
        Ok(board) => Ok(board.into()),
        Err(cause @ (Cause::BadCell { index, .. } | Cause::PencilMarks { index, .. })) => {
            Err(on_row(index / side, cause))
        }
        Err(cause) => Err(on_row(0, cause)),
    }
}

fn drop_trailing_delimiters(rows: &mut Fields<'_>, has_written_blanks: bool) {
    fn trim<'a>(row: &&'a [Field]) -> &'a [Field] {
        &row[..row.iter().rposition(|field| *field != Field::Empty).map_or(0, |last| last + 1)]
    }

    let trimmed: Fields<'_> = rows.iter().map(trim).collect();
    let has_empty_blanks = trimmed.iter().any(|row| row.contains(&Field::Empty));
    let are_long_enough = trimmed.iter().all(|row| row.len() >= rows.len());
    if !has_empty_blanks && (has_written_blanks || are_long_enough) {
        *rows = trimmed;
    }
}

/// Whether the first row and the first column count up from an empty corner, as pandas saves them.
fn is_smaller_with_labels(rows: &Fields<'_>) -> bool {
    let labels = rows.len() - 1;
    rows[0].first() == Some(&Field::Empty)
        && counts_up(rows[0][1..].iter(), labels, 0)
        && counts_up(rows[1..].iter().filter_map(|row| row.first()), labels, 0)
}

/// Drops columns that hold letters or count the rows, as long as enough remain. A table may have an
/// index and labels on the left, and labels on the right.
fn drop_labels(rows: &mut Fields<'_>) {
    /// A spreadsheet may have lost this many labels.
    const MOST_MISSING: usize = 2;

    let side = rows.len();
    for on_left in [true, true, false] {
        let most_are_wide = rows.iter().filter(|row| row.len() > side).count() > side / 2;
        if !most_are_wide || rows.iter().any(|row| row.is_empty()) {
            return;
        }
        let column = rows.iter().map(|row| if on_left { &row[0] } else { &row[row.len() - 1] });
        let missing = MOST_MISSING.min(side / 4);
        let counts = counts_up(column.clone(), side, missing)
            || counts_up(column.clone().rev(), side, missing);
        if counts || column.clone().all(is_row_label) {
            for row in rows.iter_mut() {
                *row = if on_left { &row[1..] } else { &row[..row.len() - 1] };
            }
        }
    }
}

/// Whether these are `count` labels in order from 0, 1 or A, of which `missing` may be left empty.
pub fn counts_up<'a>(
    fields: impl Iterator<Item = &'a Field> + Clone,
    count: usize,
    missing: usize,
) -> bool {
    const LETTER_A: u8 = 10;

    let counts_from = |first: u8| {
        let in_place = |(field, number): (&Field, u8)| {
            *field == Field::Empty || field.is_written_cell() && field.value() == Ok(number)
        };
        fields.clone().zip(first..=u8::MAX).all(in_place)
    };
    [0, 1, LETTER_A].into_iter().any(counts_from)
        && fields.clone().count() == count
        && fields.clone().filter(|field| **field == Field::Empty).count() <= missing
}

/// The columns of cells, or the row to blame and why.
fn cell_columns(rows: &Fields<'_>) -> Result<Vec<usize>, (usize, Cause)> {
    let side = rows.len();
    let width = rows[0].len();
    if rows.iter().any(|row| row.len() != width) {
        // If most rows agree on a width, the odd one out is the one to name.
        let is_usual =
            |width: &usize| rows.iter().filter(|row| row.len() == *width).count() > side / 2;
        let usual = rows.iter().map(|row| row.len()).find(is_usual).unwrap_or(side);
        let row = rows.iter().position(|row| row.len() != usual).unwrap_or(0);
        let cells = (rows[row].len() + side).saturating_sub(usual.max(side));
        return Err((row, Cause::RowLength { row, cells }));
    }
    if width == side {
        return Ok((0..side).collect());
    }
    let hollow: Vec<bool> =
        (0..width).map(|column| rows.iter().all(|row| row[column] == Field::Empty)).collect();
    grid_among(&hollow, side).ok_or_else(|| match width > side && hollow.contains(&true) {
        true => (0, Cause::UnclearPadding("columns")),
        false => (0, Cause::RowLength { row: 0, cells: width }),
    })
}

/// Which `side` of some rows or columns are the grid, when the `hollow` ones may be blank or may
/// be padding. `None` unless there is just one way to tell.
pub fn grid_among(hollow: &[bool], side: usize) -> Option<Vec<usize>> {
    let solid: Vec<usize> = (0..hollow.len()).filter(|&at| !hollow[at]).collect();
    if solid.len() >= side {
        return (solid.len() == side).then_some(solid);
    }
    // Padding may come after every line, after each box, or nowhere inside the grid.
    let runs = (1..=side).filter(|run| side.is_multiple_of(*run));
    let placings = runs.flat_map(|run| {
        let offset = move |line: usize| line + line / run;
        let starts = 0..hollow.len().saturating_sub(offset(side - 1));
        starts.map(move |start| (0..side).map(|line| start + offset(line)).collect::<Vec<_>>())
    });
    let mut readings = placings.filter(|lines| solid.iter().all(|at| lines.contains(at)));
    // An all-blank grid reads the same whichever way it is cut.
    readings.next().filter(|_| solid.is_empty() || readings.next().is_none())
}
