//! One puzzle a row, under a header. A record is a CSV row, which may run over several lines.

use std::borrow::Cow;
use std::sync::Arc;

use super::fields::{DELIMITERS, Fields};
use crate::read::cells::board_of;
use crate::read::context::{CLASSIC_CELLS, CLASSIC_SIDE, Context, Wrapped, side_of};
use crate::read::error::{Cause, ParseError};
use crate::read::event::{Entry, Events, Reason, Span};
use crate::read::field::{Field, count_cell_symbols, normalise};
use crate::read::links;
use crate::read::names::{RESULT_PREFIX, is_puzzle_column, mentions_solution};
use crate::read::origin::Origin;
use crate::read::record::Record;
use crate::read::rules::Clues;
use crate::read::source::CLASSIC_RECORD_LIMIT;
use crate::read::text::line::is_comment;
use crate::read::text::lines::{self, Lines};
use crate::read::text::{killers, one_line, row};

/// This many empty rows together are padding, whatever follows.
const MOST_EMPTY_ROWS: usize = 10_000;
/// A table with fewer columns may be a grid, and not a puzzle a row.
const FEWEST_CELL_COLUMNS: usize = 36;

pub struct Table {
    header: Arc<Fields>,
    /// How many columns come before those that Kudo has added, which hold no puzzles.
    own_columns: usize,
    delimiter: u8,
    /// The column that the header names as the puzzles'.
    puzzle_column: Option<usize>,
    /// Reads the rows that do not have the header's columns.
    lines: Lines,
    is_past_header: bool,
    /// A row whose last field is in quotes that have not yet closed.
    open_row: Option<(Span, String)>,
    /// Rows of empty fields, and the blank lines among them. They are records if another follows,
    /// and a spreadsheet's padding if not.
    empty_rows: Vec<(Span, bool)>,
}

impl Table {
    /// `None` if the line cannot be a header.
    pub fn from_header(line: &str) -> Option<Self> {
        let uses = |delimiter: &u8| memchr::memchr_iter(*delimiter, line.as_bytes()).count();
        let delimiter = DELIMITERS.into_iter().rev().max_by_key(uses)?;
        // A lone word is a title, unless it is written as programs write a name.
        if uses(&delimiter) == 0 && !matches!(line.trim_matches('"'), "puzzle" | "quizzes") {
            return None;
        }
        let header = Fields::split(line, delimiter);
        let names = || header.iter().map(str::trim);
        let puzzle_column = names().position(is_puzzle_column);
        let is_padded_title =
            header.len() > 2 && names().filter(|name| !name.is_empty()).count() < 2;
        let lines = Lines::with_solutions(names().any(mentions_solution));
        let own_columns = names().take_while(|name| !name.starts_with(RESULT_PREFIX)).count();
        let table = Self {
            own_columns: if own_columns == 0 { header.len() } else { own_columns },
            header: Arc::new(header),
            delimiter,
            puzzle_column,
            lines,
            is_past_header: false,
            open_row: None,
            empty_rows: Vec::new(),
        };
        (!is_padded_title).then_some(table)
    }

    pub fn is_named(&self) -> bool {
        self.puzzle_column.is_some()
    }

    pub fn width(&self) -> usize {
        self.header.len()
    }

    pub fn is_as_wide_as(&self, line: &str) -> bool {
        memchr::memchr_iter(self.delimiter, line.as_bytes()).count() + 1 == self.width()
    }

    /// Whether the line has the header's columns, and something like a puzzle in its place.
    pub fn has_puzzle_in(&self, line: &str, context: Context<'_>) -> bool {
        let shortest = if context.takes_variants { context.too_short() } else { CLASSIC_CELLS - 1 };
        if line.len() < shortest {
            return false;
        }
        let fields = Fields::split(line, self.delimiter);
        let is_puzzle = |field: &str| is_like_a_puzzle(field, context);
        fields.len() == self.width()
            && match self.puzzle_column.and_then(|column| fields.get(column)) {
                Some(field) => is_puzzle(field),
                None => {
                    self.width() > shortest.max(FEWEST_CELL_COLUMNS - 1)
                        || fields.iter().any(is_puzzle)
                }
            }
    }

    pub fn opens_a_quote(&self, line: &str) -> bool {
        self.is_named() && line.contains('"') && Fields::split(line, self.delimiter).is_open
    }

    pub fn read(&mut self, span: Span, line: &str, events: &mut Events, context: Context<'_>) {
        if !std::mem::replace(&mut self.is_past_header, true) {
            return events.skip(span, Reason::Header);
        }
        // A quote that was never closed must not swallow the rows below it.
        let closes_a_quote = line.matches('"').count() % 2 == 1;
        let is_too_long = |(_, row): &(Span, String)| row.len() + line.len() > CLASSIC_RECORD_LIMIT;
        if self.open_row.as_ref().is_some_and(|row| {
            is_too_long(row) || !closes_a_quote && self.has_puzzle_in(line, context)
        }) {
            self.finish(events, context);
        }
        if let Some((row_span, row)) = &mut self.open_row {
            *row_span = row_span.to(span);
            row.push('\n');
            row.push_str(line);
            if closes_a_quote {
                self.finish(events, context);
            }
            return;
        }

        let text = line.trim_matches([' ', '\x1a', '\u{feff}']);
        if lines::is_blank(text) {
            if self.empty_rows.len() == MOST_EMPTY_ROWS {
                self.finish(events, context);
            }
            let is_a_row = !text.is_empty() && self.is_as_wide_as(line);
            return self.empty_rows.push((span, is_a_row));
        }
        for (span, is_a_row) in self.empty_rows.drain(..) {
            match is_a_row {
                true => events.record(span, Err(Cause::NotAPuzzle("".into()).into())),
                false => events.skip(span, Reason::Blank),
            }
        }
        if is_comment(text) && !self.has_puzzle_in(line, context) && !self.opens_a_quote(line) {
            return events.skip(span, Reason::Comment);
        }
        if text.len() < "puzzle".len() && !text.contains(['"', self.delimiter.into()]) {
            return events.record(span, Err(Cause::NotAPuzzle(text.into()).into()));
        }
        let fields = Fields::split(line, self.delimiter);
        if fields == *self.header {
            // Files that were joined repeat it.
            events.skip(span, Reason::Header);
        } else if fields.is_open {
            self.open_row = Some((span, line.to_owned()));
        } else {
            events.record(span, self.entry(line, fields, context));
        }
    }

    pub fn finish(&mut self, events: &mut Events, context: Context<'_>) {
        for (span, _) in self.empty_rows.drain(..) {
            events.skip(span, Reason::Blank);
        }
        if let Some((span, row)) = self.open_row.take() {
            events.record(span, self.entry(&row, Fields::split(&row, self.delimiter), context));
        }
    }

    fn entry(&mut self, text: &str, fields: Fields, context: Context<'_>) -> Entry {
        Entry(self.read_row(text, &fields, context), Some(Origin::of_row(&self.header, fields)))
    }

    fn read_row(&mut self, text: &str, fields: &Fields, context: Context<'_>) -> Record {
        if fields.len() != self.width() {
            return self.lines.read_text(&normalise(text), context);
        }
        let record = self.givens(text, fields, context);
        let columns = self.header.iter().map(str::trim).zip(fields.iter()).take(self.own_columns);
        Clues::among(columns, context).apply(record, context)
    }

    fn givens(&mut self, text: &str, fields: &Fields, context: Context<'_>) -> Record {
        if let Some((cells, context)) = self.cell_columns(fields, context) {
            let board = board_of(|index| &cells[index], context);
            return Ok(board
                .map_err(|cause| ParseError::from(cause).of_side(context.side))?
                .into());
        }
        if let Some(field) = self.puzzle_column.and_then(|column| fields.get(column)) {
            let record = context.read_wrapped(unmarked(field), Wrapped::AnyForm);
            // The column may only number the puzzles, with the grids in another.
            if record.is_ok()
                || is_like_a_puzzle(field, context)
                || !one_line::has_unsolved_run(&self.own_text(text, fields), context)
            {
                return record;
            }
        }
        let whole = fields.iter().find(|field| links::is_link(field) || killers::is_killer(field));
        let text = whole.map_or_else(|| self.own_text(text, fields), Cow::Borrowed);
        self.lines.read_text(&normalise(&text), context)
    }

    /// A row without the columns that Kudo has added.
    fn own_text<'a>(&self, text: &'a str, fields: &Fields) -> Cow<'a, str> {
        if self.own_columns == self.width() {
            return text.into();
        }
        fields.iter().take(self.own_columns).map(unmarked).collect::<Vec<_>>().join(",").into()
    }

    /// The cells of a table that has a column for each, perhaps after an index.
    fn cell_columns<'a>(
        &self,
        fields: &Fields,
        context: Context<'a>,
    ) -> Option<(Vec<Field>, Context<'a>)> {
        if self.own_columns < FEWEST_CELL_COLUMNS {
            return None;
        }
        let first = self.header.get(0)?.trim().to_ascii_lowercase();
        let is_indexed =
            matches!(&*first, "" | "id" | "index" | "#" | "name") || is_puzzle_column(&first);
        // The cells may be followed by those of the solution.
        let half = side_of((self.own_columns - usize::from(is_indexed)) / 2);
        let side = if context.takes_variants {
            half.unwrap_or(self.own_columns.isqrt())
        } else {
            CLASSIC_SIDE
        };
        let context = context.sized(side_of(side * side)?);
        let count = context.cells();
        let skipped = usize::from(is_indexed && self.own_columns > count);
        let others = self.own_columns.checked_sub(skipped + count)?;
        // With more columns than that, only text shows that they are not cells.
        let mut rest = fields.iter().skip(skipped + count).take(others);
        let rest_is_not_cells =
            others == count || rest.all(|field| row::cell(field, context).is_text());
        let cell = |field| row::cell(&normalise(unmarked(field)), context);
        let cells = fields.iter().skip(skipped).take(count).map(cell);
        rest_is_not_cells.then(|| (cells.collect(), context))
    }
}

fn is_like_a_puzzle(field: &str, context: Context<'_>) -> bool {
    let is_a_variant = || {
        field.starts_with('{')
            || links::is_link(field)
            || killers::is_killer(field)
            || one_line::fitting_size(unmarked(field), context).is_some()
    };
    count_cell_symbols(field, context.sized(CLASSIC_SIDE)) > CLASSIC_CELLS / 2
        || context.takes_variants && is_a_variant()
}

/// A leading apostrophe keeps a spreadsheet from taking a field for a number or a formula.
fn unmarked(field: &str) -> &str {
    field.trim_start_matches('\'')
}
