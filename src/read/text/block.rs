//! Gathers the rows that belong together, and decides where one grid's rows end.

use super::{layout, stack};
use crate::read::error::Cause;
use crate::read::event::{Events, Reason, Span};
use crate::read::field::Field;
use crate::read::text::line::SHORTEST_ROW;
use crate::read::{CELLS, Record, SIDE};

use super::row::is_word;

/// Up to this many rows with nothing between them, their number decides how they are read.
/// A longer run is a stack, which is read as it comes, so that memory is bounded.
pub const LONGEST_BLOCK: usize = 4 * CELLS;
/// This many doubtful lines of one kind in a row are a grid of some sort, and not titles.
const MOST_TITLES: usize = 3;

/// What parts a row from the one before it, from the weakest to the strongest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    None,
    Blank,
    Comment,
    Title,
}

/// What the title above a grid says that it is.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Puzzle,
    Solution,
    /// The game so far, or its pencil marks.
    Progress,
}

impl Role {
    pub fn report(self, span: Span, record: Record, events: &mut Events) {
        match self {
            Self::Solution => events.solution(span, record),
            Self::Progress if events.any_record() => events.skip(span, Reason::Metadata),
            Self::Puzzle | Self::Progress => events.record(span, record),
        }
    }
}

pub struct Row {
    pub span: Span,
    pub fields: Vec<Field>,
    pub role: Role,
    /// It may be a title.
    pub doubtful: bool,
    gap_before: Gap,
    /// The lines between this row and the next, with the reason for the first.
    pub skipped_after: Option<(Span, Reason)>,
}

impl Row {
    fn is_sure(&self) -> bool {
        !self.doubtful && self.filler().is_none()
    }

    /// Empty fields, or one stroke nine times: a blank row, unless it is padding or a rule.
    pub fn filler(&self) -> Option<&Field> {
        let first = self.fields.first()?;
        let may_be_filler =
            matches!(first, Field::Empty | Field::Gap | Field::Blank(b'-' | b'_' | b'*'));
        (may_be_filler && self.fields.iter().all(|field| field == first)).then_some(first)
    }
}

/// Rows that have been read but not yet reported.
#[derive(Default)]
pub struct Block {
    rows: Vec<Row>,
    /// Some row is neither doubtful nor filler.
    has_sure_rows: bool,
    /// What has come since the last row.
    gap: Gap,
    pub next_role: Role,
    /// The rows are the rest of a stack, whose labels have been dealt with.
    in_stack: bool,
}

impl Block {
    pub fn has_sure_rows(&self) -> bool {
        self.has_sure_rows
    }

    pub fn push(&mut self, span: Span, fields: Vec<Field>, events: &mut Events) {
        self.push_row(span, fields, false, events);
    }

    /// Inside a grid it is a row. Otherwise it starts a block, whose number of rows will tell.
    pub fn push_doubtful(&mut self, span: Span, fields: Vec<Field>, events: &mut Events) {
        let has_word = |fields: &[Field]| fields.iter().any(is_word);
        let is_as_wide = self.rows.last().is_some_and(|last| last.fields.len() == fields.len());
        let goes_on = match self.rows.last() {
            None => true,
            Some(_) if self.has_sure_rows => !self.is_complete(&fields),
            Some(last) if last.doubtful => {
                self.gap <= Gap::Blank && !has_word(&fields) && !has_word(&last.fields)
            }
            // Only blank rows have come so far.
            Some(_) => self.gap == Gap::None && is_as_wide,
        };
        if !goes_on {
            self.finish(events);
        } else if self.has_sure_rows && has_word(&fields) && !is_as_wide {
            return self.skip(span, Reason::Title, Gap::Title, events);
        }
        self.push_row(span, fields, true, events);
    }

    fn push_row(
        &mut self,
        span: Span,
        mut fields: Vec<Field>,
        doubtful: bool,
        events: &mut Events,
    ) {
        if self.rows.len() == LONGEST_BLOCK {
            self.end_paragraph_if_parted(events);
        }
        if self.rows.len() == LONGEST_BLOCK {
            stack::report_some(&mut self.rows, !self.in_stack, events);
            self.in_stack = true;
        }
        // No row of any Sudoku has more fields.
        fields.truncate(CELLS);
        fields.shrink_to(CELLS);
        let role = match self.next_role {
            Role::Solution => std::mem::take(&mut self.next_role),
            lasting => lasting,
        };
        let gap_before = std::mem::take(&mut self.gap);
        let row = Row { span, fields, role, doubtful, gap_before, skipped_after: None };
        self.has_sure_rows |= row.is_sure();
        self.rows.push(row);
    }

    /// Whether the rows so far are whole grids, so that a line like `next` is not one of theirs.
    fn is_complete(&self, next: &[Field]) -> bool {
        let rows = self.body();
        let has_labels = rows.first().is_some_and(layout::may_be_labels);
        let may_be_last_row = next.iter().any(Field::is_written_cell) && !next.iter().any(is_word);
        match rows.len() % SIDE {
            0 => !(has_labels && may_be_last_row),
            1 if has_labels => rows.len() > 1,
            _ => rows.len() > SIDE && rows.iter().take(SIDE + 1).any(|row| row.filler().is_some()),
        }
    }

    /// Whether a line of words is shaped like the next row of an unfinished grid.
    pub fn is_continued_by(&self, fields: &[Field]) -> bool {
        let as_wide = self.rows.last().is_some_and(|last| last.fields.len() == fields.len());
        let few_faults = || fields.iter().filter(|field| field.value().is_err()).count() <= 2;
        let is_indented =
            fields.first() == Some(&Field::Empty) && fields.iter().any(Field::is_written_cell);
        as_wide && few_faults() && (is_indented || self.has_sure_rows) && !self.is_complete(fields)
    }

    /// The rows after any that may be titles.
    fn body(&self) -> &[Row] {
        &self.rows[titles(&self.rows)..]
    }

    pub fn skip(&mut self, span: Span, reason: Reason, gap: Gap, events: &mut Events) {
        if self.gap == Gap::None && gap != Gap::None {
            self.end_paragraph(events);
        }
        if gap == Gap::Title && !self.has_sure_rows {
            self.finish(events);
        }
        self.gap = self.gap.max(gap);
        match self.rows.last_mut().map(|last| &mut last.skipped_after) {
            Some(Some((skipped, _))) => skipped.end = span.end,
            Some(nothing) => *nothing = Some((span, reason)),
            None => events.skip(span, reason),
        }
    }

    /// Reports the line as an error, which takes the place of the grid that it goes with.
    pub fn refuse(&mut self, span: Span, cause: Cause, events: &mut Events) {
        let start = self.rows.first().map_or(span, |first| first.span);
        events.record(start.to(span), Err(cause.on_line(span.line)));
        *self = Self::default();
    }

    /// Gaps stand between bands as well as between grids, so the count of rows decides.
    fn end_paragraph(&mut self, events: &mut Events) {
        self.end_paragraph_if_parted(events);
        let rows = self.body();
        let latest = rows.len() - last_gap(rows).unwrap_or(0);
        // With a gap after every row, nine may be the labels and eight rows.
        let last_row_to_come = rows.len() == SIDE && latest == 1 && layout::may_be_labels(&rows[0]);
        let is_square =
            rows.len() >= SHORTEST_ROW && rows.iter().all(|row| row.fields.len() == rows.len());
        if rows.len() >= SIDE && !last_row_to_come || is_square {
            self.finish(events);
        }
    }

    /// Reports earlier paragraphs that came up short. They must not borrow rows from the latest.
    fn end_paragraph_if_parted(&mut self, events: &mut Events) {
        while let Some(split) = self.parting() {
            let rest = self.rows.split_off(split);
            self.report(events);
            self.has_sure_rows = rest.iter().any(Row::is_sure);
            self.rows = rest;
        }
    }

    fn parting(&self) -> Option<usize> {
        let rows = self.body();
        if rows.len() < SIDE {
            return None;
        }
        let labels = usize::from(layout::may_be_labels(&rows[0]));
        let cells = &rows[labels..];
        let last = last_gap(cells)?;
        let latest = cells.len() - last;
        let gaps = || cells[1..].iter().map(|row| row.gap_before).filter(|&gap| gap != Gap::None);
        let strongest = gaps().max()?;
        let at = if cells.len() > SIDE && (latest >= SIDE - 1 || last == SIDE - 1) {
            last
        } else if strongest == Gap::Title || gaps().any(|gap| gap != strongest) {
            // The bands of one grid are all parted alike, and never by a title.
            cells.iter().rposition(|row| row.gap_before == strongest)?
        } else {
            return None;
        };
        Some(self.rows.len() - cells.len() + at)
    }

    /// Reports all the rows.
    pub fn finish(&mut self, events: &mut Events) {
        if !self.rows.is_empty() {
            self.end_paragraph_if_parted(events);
            self.report(events);
        }
    }

    fn report(&mut self, events: &mut Events) {
        if std::mem::take(&mut self.in_stack) {
            stack::report_all(&self.rows, events);
        } else {
            report(&self.rows, layout::read(&self.rows, titles(&self.rows)), events);
        }
        self.rows.clear();
        self.has_sure_rows = false;
    }
}

/// How many of the first rows may be titles.
pub fn titles(rows: &[Row]) -> usize {
    let doubtful = rows.iter().take(MOST_TITLES).take_while(|row| row.doubtful).count();
    if doubtful == MOST_TITLES { 0 } else { doubtful }
}

fn last_gap(rows: &[Row]) -> Option<usize> {
    rows.iter().rposition(|row| row.gap_before != Gap::None).filter(|&at| at > 0)
}

/// A record, and the rows from the first to the last that it was read from.
pub struct Reading {
    pub rows: std::ops::Range<usize>,
    pub record: Record,
}

/// Accounts for `rows`. Those outside every reading are titles, labels or padding.
pub fn report(rows: &[Row], readings: Vec<Reading>, events: &mut Events) {
    let skip = |rows: &[Row], events: &mut Events| {
        for row in rows {
            let reason = match row.filler() {
                Some(_) => Reason::Frame,
                None if row.doubtful => Reason::Title,
                None => Reason::Header,
            };
            events.skip(row.span, reason);
            skip_after(row, events);
        }
    };
    let mut next = 0;
    for Reading { rows: range, record } in readings {
        skip(&rows[next..range.start], events);
        let (first, last) = (&rows[range.start], &rows[range.end - 1]);
        rows[next].role.report(first.span.to(last.span), record, events);
        skip_after(last, events);
        next = range.end;
    }
    skip(&rows[next..], events);
}

fn skip_after(row: &Row, events: &mut Events) {
    if let Some((span, reason)) = row.skipped_after {
        events.skip(span, reason);
    }
}
