//! A whole puzzle on one line, perhaps among ids, ratings and a solution.

use super::error::{ParseError, quoted};
use super::field::{Field, is_cell_symbol};
use super::line::{
    WHOLE_PUZZLE_CELLS, is_long_run, rounded_run, without_comment, without_trimmings,
};
use super::row::{self, tokens};
use super::{fast, is_puzzle_key};
use crate::grid::Grid;

/// What the header and the earlier lines have shown about the columns of a collection.
#[derive(Default)]
pub struct Columns {
    /// A header has named a puzzle column among others.
    pub named: bool,
    /// Solutions stand beside the puzzles, and must not be taken for them.
    solutions: bool,
    /// The header's width, if the table has a column for each cell.
    width: usize,
    /// That table starts with an index column.
    indexed: bool,
}

impl Columns {
    pub fn from_header(text: &str) -> Self {
        let text = text.to_ascii_lowercase();
        let names: Vec<&str> =
            text.split([',', ';', '\t', '|']).map(|name| name.trim_matches([' ', '"'])).collect();
        let is_puzzle = |name: &&str| {
            is_puzzle_key(name) || matches!(*name, "puzzles" | "quizzes" | "question")
        };
        let named =
            names.iter().any(is_puzzle) && names.iter().filter(|name| !name.is_empty()).count() > 1;
        Self {
            named,
            solutions: named
                && names.iter().any(|n| n.starts_with("solution") || n.starts_with("answer")),
            width: names.len(),
            indexed: matches!(names[0], "" | "id" | "index" | "#" | "name"),
        }
    }

    pub fn read(&mut self, text: &str, line: u64) -> Result<Grid, ParseError> {
        let text = without_comment(text);
        let mut runs =
            tokens(text).filter(|token| is_long_run(token) && !is_hash(token)).peekable();
        if runs.peek().is_some() {
            return self.choose_run(runs, line);
        }
        if let Some(number) = rounded_run(text) {
            let (number, advice) = (quoted(number), "format the column as text");
            let message = format!("a spreadsheet has rounded the puzzle to {number}: {advice}");
            return Err(ParseError::new(message).on_line(line));
        }
        let text = without_trimmings(text);
        // Rows that lost their line breaks have 73 fields. Only written blanks show where they ended.
        let has_a_field_a_cell = |fields: &Vec<Field>| {
            fields.len() > 73 || fields.len() == 73 && fields.contains(&Field::Empty)
        };
        match row::delimited(text).filter(has_a_field_a_cell) {
            Some(fields) if !text.trim_start_matches(['[', '{']).contains(['[', '{', '(']) => {
                from_fields(self.cell_columns(&fields), line)
            }
            _ => from_groups(text, line),
        }
    }

    /// Picks the puzzle from the long runs of a line: the others must be solutions.
    fn choose_run<'a>(
        &mut self,
        runs: impl Iterator<Item = &'a str>,
        line: u64,
    ) -> Result<Grid, ParseError> {
        let (mut puzzles, mut full, mut faults) = (Vec::new(), Vec::new(), Vec::new());
        for run in runs.take(4) {
            match from_run(run, line) {
                Ok(grid) if grid.values().contains(&0) => puzzles.push(grid),
                Ok(grid) => full.push(grid),
                Err(_) if run.len() >= 2 * 81 && ![256, 625, 729].contains(&run.len()) => {
                    return Err(ParseError::joined(line));
                }
                Err(fault) => faults.push((fault, run.find(['0', '.']).is_some_and(|at| at < 81))),
            }
        }
        let unsolved = puzzles.len() + faults.iter().filter(|(_, has_blanks)| *has_blanks).count();
        match (&puzzles[..], &full[..]) {
            _ if unsolved > 1 => Err(ParseError::joined(line)),
            ([puzzle], _) => {
                self.solutions |= !full.is_empty();
                Ok(*puzzle)
            }
            _ if !faults.is_empty() => Err(faults.swap_remove(0).0),
            (_, [_]) if self.solutions => {
                Err(ParseError::new(format!("line {line} has a solution but no puzzle"))
                    .at_line(line))
            }
            (_, [only]) => Ok(*only),
            (_, [puzzle, solution]) if self.solutions || puzzle == solution => Ok(*puzzle),
            _ => Err(ParseError::joined(line)),
        }
    }

    /// The 81 fields that are cells, if it is clear which.
    fn cell_columns<'a>(&self, mut fields: &'a [Field]) -> &'a [Field] {
        let is_text = |field: &Field| field.value().is_err() && !field.is_long_number();
        if fields.len() > 81 && (is_text(&fields[0]) || self.indexed && self.width == fields.len())
        {
            fields = &fields[1..];
        }
        // An empty last field is a stray delimiter, unless empty fields are how blanks are written.
        let stray = fields.iter().position(|field| *field == Field::Empty) == Some(81);
        match fields.split_at_checked(81) {
            Some((cells, rest))
                if rest.iter().all(|f| is_text(f) || stray && *f == Field::Empty) =>
            {
                cells
            }
            _ => fields,
        }
    }
}

/// An id in hexadecimal, which by chance may be mostly digits.
fn is_hash(token: &str) -> bool {
    token.len() <= 64
        && token.contains(char::is_alphabetic)
        && token.chars().all(|symbol| symbol.is_ascii_hexdigit() || symbol == '-')
}

fn from_run(run: &str, line: u64) -> Result<Grid, ParseError> {
    match run.as_bytes().try_into().ok().and_then(fast::line) {
        Some(grid) => Ok(grid),
        None => from_fields(&run.chars().map(Field::from_char).collect::<Vec<_>>(), line),
    }
}

fn from_fields(fields: &[Field], line: u64) -> Result<Grid, ParseError> {
    if fields.len() != 81 {
        return Err(ParseError::bad_length(&format!("line {line}"), fields.len()).at_line(line));
    }
    let mut values = [0; 81];
    for (index, field) in fields.iter().enumerate() {
        let bad_cell = |found| ParseError::bad_cell(index / 9, index % 9, found).on_line(line);
        values[index] = field.value().map_err(bad_cell)?;
    }
    Ok(Grid::from_values(values))
}

/// Cells in groups: `530 070 000 …`, `530070000/600195000/…`, or rows that lost their line breaks.
fn from_groups(text: &str, line: u64) -> Result<Grid, ParseError> {
    let text = &without_rules(text);
    let groups: Vec<&str> = tokens(text).collect();
    if groups.len() == 81 {
        check_row_marks(text, line, |row| tokens(row).count())?;
        return from_fields(&groups.into_iter().map(Field::from_token).collect::<Vec<_>>(), line);
    }
    let fields: Vec<Field> =
        groups.iter().flat_map(|group| group.chars()).map(Field::from_char).collect();
    let cells = fields.iter().filter(|field| field.is_written_cell()).count();
    if cells < WHOLE_PUZZLE_CELLS && cells < fields.len().max(1) {
        let found = quoted(text.trim());
        return Err(
            ParseError::new(format!("line {line} is {found}, expected 81 cells")).at_line(line)
        );
    }
    if cells >= 2 * 81 && groups.len() > 20 && groups.len() != 256 {
        return Err(ParseError::joined(line));
    }
    let grid = from_fields(&fields, line)?;
    check_row_marks(text, line, |row| tokens(row).map(str::len).sum())?;

    // 81 cells are not enough: a short row beside a long one has as many. Cut at the ends of the
    // rows, the groups must be all of one size.
    let (mut start, mut size) = (0, None);
    for group in groups {
        let end = start + group.len();
        while start < end {
            let piece = end.min(start / 9 * 9 + 9) - start;
            if *size.get_or_insert(piece) != piece {
                let (row, found) = (start / 9 + 1, quoted(group));
                let message =
                    format!("the cells do not fall into rows of nine: row {row} has {found}");
                return Err(ParseError::new(message).on_line(line));
            }
            start += piece;
        }
    }
    Ok(grid)
}

/// Where some mark cuts the line into nine parts, they are the rows, and each needs nine cells.
fn check_row_marks(text: &str, line: u64, cells: impl Fn(&str) -> usize) -> Result<(), ParseError> {
    for mark in ["/", ";", "|", ",", "]", "}", ")", "\t", "  ", " "] {
        let sizes: Vec<usize> =
            text.split(mark).map(&cells).filter(|&size| size > 0).take(10).collect();
        if let (9, Some(row)) = (sizes.len(), sizes.iter().position(|&size| size != 9)) {
            return Err(ParseError::bad_row(row, sizes[row]).on_line(line));
        }
    }
    Ok(())
}

/// Drops the rules of a frame that was joined into one line, unless dashes are its blanks.
fn without_rules(text: &str) -> String {
    let other_blanks =
        text.chars().any(|symbol| is_cell_symbol(symbol) && !matches!(symbol, '1'..='9' | '-'));
    if text.contains("---") && (other_blanks || text.contains("-+-")) {
        text.replace(['-', '+'], "")
    } else {
        text.to_owned()
    }
}
