//! Grids that are written a row to a line: which rows and columns are cells, and which are
//! labels or padding.

use super::error::ParseError;
use super::field::Field;
use super::line::is_row_label;
use crate::grid::Grid;

pub struct Row {
    pub line: u64,
    pub fields: Vec<Field>,
}

impl Row {
    /// `1 2 … 9` or `0 1 … 8`: column labels, unless it is the puzzle's own row.
    fn may_be_labels(&self) -> bool {
        let written = self.fields.iter().filter(|field| field.is_written_cell());
        counts_up(written)
    }

    /// Empty fields, or one stroke nine times: a blank row, unless it is padding or a rule.
    fn filler(&self) -> Option<&Field> {
        let first = self.fields.first()?;
        let may_be_filler =
            matches!(first, Field::Empty | Field::Gap | Field::Blank(b'-' | b'_' | b'*'));
        (may_be_filler && self.fields.iter().all(|field| field == first)).then_some(first)
    }
}

/// Whether these are nine consecutive numbers from 0 or 1.
fn counts_up<'a>(fields: impl Iterator<Item = &'a Field> + Clone) -> bool {
    let values =
        || fields.clone().map(|field| field.value().ok().filter(|_| field.is_written_cell()));
    values().eq((1..=9).map(Some)) || values().eq((0..=8).map(Some))
}

/// Rows that have been read but do not yet make a grid.
#[derive(Default)]
pub struct Block {
    rows: Vec<Row>,
    /// Where the rows since the last blank line start.
    paragraph: usize,
}

/// Grids stacked with nothing between them are cut off after this many rows, to bound memory.
const MOST_ROWS: usize = 9 * 10 * 4;
/// No row of any Sudoku has more fields, so more need not be kept.
const MOST_FIELDS: usize = 100;

impl Block {
    pub fn push(&mut self, mut row: Row, found: &mut impl Extend<Result<Grid, ParseError>>) {
        if self.rows.len() == MOST_ROWS {
            self.finish(found);
        }
        row.fields.truncate(MOST_FIELDS);
        row.fields.shrink_to_fit();
        self.rows.push(row);
    }

    /// Whether a line with a word in it is shaped like the next row of an unfinished grid.
    pub fn is_continued_by(&self, fields: &[Field]) -> bool {
        let begun = self.rows.iter().any(|row| row.filler().is_none())
            || fields.first() == Some(&Field::Empty) && fields.iter().any(Field::is_written_cell);
        let as_wide = self.rows.last().is_some_and(|last| last.fields.len() == fields.len());
        begun
            && as_wide
            && (1..9).contains(&self.rows.len())
            && fields.iter().filter(|field| field.value().is_err()).count() <= 2
    }

    /// A blank line stands between bands as well as between grids, so the count of rows decides.
    pub fn end_paragraph(&mut self, found: &mut impl Extend<Result<Grid, ParseError>>) {
        let labels = usize::from(self.rows.first().is_some_and(Row::may_be_labels));
        let (earlier, latest) = (self.paragraph, self.rows.len() - self.paragraph);
        if earlier > labels
            && self.rows.len() > 9 + labels
            && (latest >= 8 || earlier == 8 + labels)
        {
            // The earlier rows were a grid that came up short. They must not borrow from this one.
            let latest = self.rows.split_off(earlier);
            self.finish(found);
            self.rows = latest;
        }
        self.paragraph = self.rows.len();
        let last_row_to_come = labels == 1 && latest == 1 && self.rows.len() == 9;
        if self.rows.len() >= 9 && !last_row_to_come {
            self.finish(found);
        }
    }

    pub fn finish(&mut self, found: &mut impl Extend<Result<Grid, ParseError>>) {
        let mut rows = std::mem::take(self).rows;
        // A short number by itself is a count or a title.
        if rows.first().is_some_and(|row| {
            row.fields.len() <= 7 && row.fields.iter().all(Field::is_written_cell)
        }) && (rows.len() == 1 || rows.len() > 9 && rows[1].fields.len() >= 9)
        {
            rows.remove(0);
        }
        if rows.is_empty() || rows.len() < 9 && rows.iter().all(|row| row.filler().is_some()) {
            return;
        }
        match grid_rows(rows) {
            Ok(mut rows) => found.extend(rows.chunks_mut(9).map(read_grid)),
            Err(error) => found.extend([Err(error)]),
        }
    }
}

/// Drops labels and filler, to leave a multiple of nine rows.
fn grid_rows(mut rows: Vec<Row>) -> Result<Vec<Row>, ParseError> {
    let first_line = rows[0].line;
    let solid = || rows.iter().filter(|row| row.filler().is_none()).flat_map(|row| &row.fields);
    let mut blanks: Vec<Field> = Vec::new();
    for field in solid().filter(|field| field.value() == Ok(0)) {
        if !blanks.contains(field) {
            blanks.push(field.clone());
        }
    }
    // Filler that is not written the way this grid writes its blanks cannot be a blank row.
    rows.retain(|row| {
        row.filler().is_none_or(|filler| blanks.is_empty() || blanks.contains(filler))
    });

    let heading =
        rows.iter().position(|row| row.filler().is_none()).filter(|&at| rows[at].may_be_labels());
    if let Some(heading) = heading {
        let width = |row: &Row| row.fields.len();
        let narrower = rows.len() > heading + 2
            && rows[heading + 1..][..2].iter().all(|row| width(row) > width(&rows[heading]));
        let cornered = width(&rows[heading]) > 9
            && !rows[heading].fields[0].is_written_cell()
            && !is_row_label(&rows[heading].fields[0]);
        let one_too_many = rows.len() - heading >= 10
            && rows.iter().filter(|row| row.filler().is_none()).count() % 9 == 1;
        let repeated_below = rows.len() == 11 && rows[10].may_be_labels();
        if narrower
            || cornered && rows.len() != 9
            || rows.len() == 10
            || one_too_many
            || repeated_below
        {
            rows.drain(..=heading);
            rows.truncate(if repeated_below { 9 } else { usize::MAX });
        }
    }

    let hollow: Vec<bool> = rows.iter().map(|row| row.filler().is_some()).collect();
    let between_grids = |at: usize| at % 10 == 9;
    let kept: Vec<usize> = if rows.len() >= 19
        && (rows.len() + 1) % 10 <= 1
        && (9..rows.len()).step_by(10).all(|at| hollow[at])
    {
        (0..rows.len()).filter(|&at| !between_grids(at)).collect()
    } else if let Some(nine) = nine_among(&hollow) {
        nine
    } else if !rows.is_empty() && rows.len().is_multiple_of(9) {
        (0..rows.len()).collect()
    } else {
        let width = rows.first().map(|row| row.fields.len());
        let width = width.filter(|&width| rows.iter().all(|row| row.fields.len() == width));
        let error = ParseError::bad_size(rows.len(), width);
        let unclear = rows.len() > 9 && hollow.iter().filter(|&&hollow| !hollow).count() < 9;
        let error = if unclear {
            error.prefixed("it is not clear which empty rows are part of the puzzle: ")
        } else {
            error
        };
        return Err(error.on_line(first_line));
    };
    Ok(rows
        .into_iter()
        .enumerate()
        .filter(|(at, _)| kept.binary_search(at).is_ok())
        .map(|(_, row)| row)
        .collect())
}

/// Which nine of some rows or columns are the grid, when the `hollow` ones may be blank or may
/// be padding. `None` unless there is just one way to tell.
fn nine_among(hollow: &[bool]) -> Option<Vec<usize>> {
    /// No padding inside the grid, padding between the bands, or between all the rows.
    const SPACINGS: [[usize; 9]; 3] = [
        [0, 1, 2, 3, 4, 5, 6, 7, 8],
        [0, 1, 2, 4, 5, 6, 8, 9, 10],
        [0, 2, 4, 6, 8, 10, 12, 14, 16],
    ];
    let solid: Vec<usize> = (0..hollow.len()).filter(|&at| !hollow[at]).collect();
    if solid.len() == 9 {
        return Some(solid);
    }
    let mut readings = Vec::new();
    for spacing in SPACINGS {
        for start in 0..hollow.len().saturating_sub(spacing[8]) {
            let nine: Vec<usize> = spacing.iter().map(|offset| start + offset).collect();
            if solid.len() < 9 && solid.iter().all(|at| nine.contains(at)) {
                readings.push(nine);
            }
        }
    }
    // An all-blank grid reads the same whichever way it is cut.
    (readings.len() == 1 || solid.is_empty()).then(|| readings.pop()).flatten()
}

fn read_grid(rows: &mut [Row]) -> Result<Grid, ParseError> {
    drop_stray_padding(rows);
    drop_labels(rows);
    let width = rows[0].fields.len();
    let uniform = rows.iter().all(|row| row.fields.len() == width);
    let hollow: Vec<bool> = (0..width)
        .map(|at| rows.iter().all(|row| row.fields.get(at) == Some(&Field::Empty)))
        .collect();
    let columns = match uniform.then(|| nine_among(&hollow)).flatten() {
        Some(columns) => columns,
        None if uniform && width > 9 && hollow.contains(&true) => {
            let error = ParseError::bad_size(9, Some(width));
            return Err(error
                .prefixed("it is not clear which empty columns are part of the puzzle: ")
                .on_line(rows[0].line));
        }
        None => {
            // If most rows agree on a width, the odd one out is the one to name.
            let usual = |row: &&Row| {
                rows.iter().filter(|other| other.fields.len() == row.fields.len()).count() > 4
            };
            let expected = rows
                .iter()
                .find(usual)
                .map(|row| row.fields.len())
                .filter(|_| !uniform)
                .unwrap_or(9);
            let at = rows.iter().position(|row| row.fields.len() != expected).unwrap_or(0);
            let cells = (rows[at].fields.len() + 9).saturating_sub(expected.max(9));
            return Err(ParseError::bad_row(at, cells).on_line(rows[at].line));
        }
    };

    let mut values = [0; 81];
    for (index, value) in values.iter_mut().enumerate() {
        let row = &rows[index / 9];
        *value = row.fields[columns[index % 9]].value().map_err(|found| {
            let error = ParseError::bad_cell(index / 9, index % 9, found).on_line(row.line);
            let marks =
                rows.iter().flat_map(|row| &row.fields).filter(|field| field.is_long_number());
            if marks.count() > 3 { error.among_pencil_marks() } else { error }
        })?;
    }
    Ok(Grid::from_values(values))
}

/// Where blanks have a symbol, spaces and trailing delimiters are not blanks.
fn drop_stray_padding(rows: &mut [Row]) {
    let symbol = rows
        .iter()
        .any(|row| row.fields.iter().skip(1).any(|field| matches!(field, Field::Blank(_))));
    let trimmed = |row: &Row| {
        row.fields.iter().rposition(|field| *field != Field::Empty).map_or(0, |last| last + 1)
    };
    let inner_empties = rows.iter().any(|row| row.fields[..trimmed(row)].contains(&Field::Empty));
    let full = rows.iter().all(|row| trimmed(row) >= 9);
    for row in rows {
        if !inner_empties && (symbol || full) {
            row.fields.truncate(trimmed(row));
        }
        row.fields.retain(|field| !symbol || *field != Field::Gap);
    }
}

/// Drops columns at either side that hold letters or count the rows, as long as nine remain.
fn drop_labels(rows: &mut [Row]) {
    for from_left in [true, true, false] {
        let edge = |row: &Row| if from_left { 0 } else { row.fields.len() - 1 };
        let wide = rows.iter().filter(|row| row.fields.len() > 9).count();
        if wide < 5 || rows.iter().any(|row| row.fields.is_empty()) {
            return;
        }
        let column = rows.iter().map(|row| &row.fields[edge(row)]);
        let counts_down = || counts_up(column.clone().rev());
        if column.clone().all(is_row_label) || counts_up(column.clone()) || counts_down() {
            for row in &mut *rows {
                row.fields.remove(edge(row));
            }
        }
    }
}
