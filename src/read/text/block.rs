//! Gathers the rows that belong together, and decides where one grid's rows end.

use super::row::is_word;
use super::rows::{Gap, Role, Row, report, titles};
use super::{layout, stack};
use crate::read::context::{CLASSIC_SIDE, Context, SMALLEST_SIDE};
use crate::read::error::Cause;
use crate::read::event::{Events, Reason, Span};
use crate::read::field::Field;

/// Up to this many grids' rows with nothing between them, their number decides how they are read.
/// A longer run is a stack, which is read as it comes, so that memory is bounded.
const MOST_GRIDS: usize = 36;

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

/// Where the block's records go, and how its rows are read.
pub struct Output<'e, 'c> {
    pub events: &'e mut Events,
    pub context: Context<'c>,
}

impl Block {
    pub fn has_rows(&self) -> bool {
        !self.rows.is_empty()
    }

    pub fn has_sure_rows(&self) -> bool {
        self.has_sure_rows
    }

    pub fn push(&mut self, span: Span, fields: Vec<Field>, output: &mut Output<'_, '_>) {
        self.push_row(span, fields, false, output);
    }

    /// Inside a grid it is a row. Otherwise it starts a block, whose number of rows will tell.
    pub fn push_doubtful(&mut self, span: Span, fields: Vec<Field>, output: &mut Output<'_, '_>) {
        let has_word = |fields: &[Field]| fields.iter().any(is_word);
        let is_as_wide = self.rows.last().is_some_and(|last| last.fields.len() == fields.len());
        let goes_on = match self.rows.last() {
            None => true,
            Some(_) if self.has_sure_rows => !self.is_complete(&fields, output.context.side),
            Some(last) if last.doubtful => {
                self.gap <= Gap::Blank && !has_word(&fields) && !has_word(&last.fields)
            }
            // Only blank rows have come so far.
            Some(_) => self.gap == Gap::None && is_as_wide,
        };
        if !goes_on {
            self.finish(output);
        } else if self.has_sure_rows && has_word(&fields) && !is_as_wide {
            return self.skip(span, Reason::Title, Gap::Title, output);
        }
        self.push_row(span, fields, true, output);
    }

    fn push_row(
        &mut self,
        span: Span,
        mut fields: Vec<Field>,
        doubtful: bool,
        output: &mut Output<'_, '_>,
    ) {
        let context = output.context;
        if self.rows.len() == MOST_GRIDS * context.side {
            self.end_paragraph_if_parted(output);
        }
        if self.rows.len() == MOST_GRIDS * context.side {
            stack::report_some(&mut self.rows, !self.in_stack, output.events, context);
            self.in_stack = true;
        }
        // No row of any Sudoku has more fields.
        fields.truncate(CLASSIC_SIDE * context.side);
        fields.shrink_to(CLASSIC_SIDE * context.side);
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
    fn is_complete(&self, next: &[Field], side: usize) -> bool {
        let rows = self.body();
        let has_labels = rows.first().is_some_and(|row| layout::may_be_labels(row, side));
        let may_be_last_row = next.iter().any(Field::is_written_cell) && !next.iter().any(is_word);
        match rows.len() % side {
            0 => !(has_labels && may_be_last_row),
            1 if has_labels => rows.len() > 1,
            _ => rows.len() > side && rows.iter().take(side + 1).any(|row| row.filler().is_some()),
        }
    }

    /// Whether a line of words is shaped like the next row of an unfinished grid.
    pub fn is_continued_by(&self, fields: &[Field], side: usize) -> bool {
        let as_wide = self.rows.last().is_some_and(|last| last.fields.len() == fields.len());
        let few_faults = || fields.iter().filter(|field| field.value().is_err()).count() <= 2;
        let is_indented =
            fields.first() == Some(&Field::Empty) && fields.iter().any(Field::is_written_cell);
        as_wide
            && few_faults()
            && (is_indented || self.has_sure_rows)
            && !self.is_complete(fields, side)
    }

    /// The rows after any that may be titles.
    fn body(&self) -> &[Row] {
        &self.rows[titles(&self.rows)..]
    }

    pub fn skip(&mut self, span: Span, reason: Reason, gap: Gap, output: &mut Output<'_, '_>) {
        if self.gap == Gap::None && gap != Gap::None {
            self.end_paragraph(output);
        }
        if gap == Gap::Title && !self.has_sure_rows {
            self.finish(output);
        }
        self.gap = self.gap.max(gap);
        match self.rows.last_mut().map(|last| &mut last.skipped_after) {
            Some(Some((skipped, _))) => skipped.end = span.end,
            Some(nothing) => *nothing = Some((span, reason)),
            None => output.events.skip(span, reason),
        }
    }

    /// Reports the line as an error, which takes the place of the grid that it goes with.
    pub fn refuse(&mut self, span: Span, cause: Cause, output: &mut Output<'_, '_>) {
        let start = self.rows.first().map_or(span, |first| first.span);
        output.events.record(start.to(span), Err(cause.on_line(span.line)));
        *self = Self::default();
    }

    /// Gaps stand between bands as well as between grids, so the count of rows decides.
    fn end_paragraph(&mut self, output: &mut Output<'_, '_>) {
        self.end_paragraph_if_parted(output);
        let side = output.context.side;
        let rows = self.body();
        let latest = rows.len() - last_gap(rows).unwrap_or(0);
        // With a gap after every row, the labels may have been counted as one.
        let last_row_to_come =
            rows.len() == side && latest == 1 && layout::may_be_labels(&rows[0], side);
        let is_square = rows.len() >= SMALLEST_SIDE
            && !output.context.takes_variants
            && rows.iter().all(|row| row.fields.len() == rows.len());
        if rows.len() >= side && !last_row_to_come || is_square {
            self.finish(output);
        }
    }

    /// Reports earlier paragraphs that came up short. They must not borrow rows from the latest.
    fn end_paragraph_if_parted(&mut self, output: &mut Output<'_, '_>) {
        while let Some(split) = self.parting(output.context.side) {
            let rest = self.rows.split_off(split);
            self.report(output);
            self.has_sure_rows = rest.iter().any(Row::is_sure);
            self.rows = rest;
        }
    }

    fn parting(&self, side: usize) -> Option<usize> {
        let rows = self.body();
        if rows.len() < side {
            return None;
        }
        let labels = usize::from(layout::may_be_labels(&rows[0], side));
        let cells = &rows[labels..];
        let last = last_gap(cells)?;
        let latest = cells.len() - last;
        let gaps = || cells[1..].iter().map(|row| row.gap_before).filter(|&gap| gap != Gap::None);
        let strongest = gaps().max()?;
        let at = if cells.len() > side && (latest >= side - 1 || last == side - 1) {
            last
        } else if strongest == Gap::Title || gaps().any(|gap| gap != strongest) {
            // The bands of one grid are all parted alike, and never by a title.
            cells.iter().rposition(|row| row.gap_before == strongest)?
        } else {
            return None;
        };
        Some(self.rows.len() - cells.len() + at)
    }

    /// Reports the first grid, as if the rows went on for long.
    pub fn cut_first_of_stack(&mut self, output: &mut Output<'_, '_>) {
        stack::report_first(&self.rows, output.events, output.context);
    }

    /// Reports all the rows.
    pub fn finish(&mut self, output: &mut Output<'_, '_>) {
        if !self.rows.is_empty() {
            self.end_paragraph_if_parted(output);
            self.report(output);
        }
    }

    fn report(&mut self, output: &mut Output<'_, '_>) {
        if std::mem::take(&mut self.in_stack) {
            stack::report_all(&self.rows, output.events, output.context);
        } else {
            let readings = layout::read(&self.rows, titles(&self.rows), output.context);
            report(&self.rows, readings, output.events);
        }
        self.rows.clear();
        self.has_sure_rows = false;
    }
}

fn last_gap(rows: &[Row]) -> Option<usize> {
    rows.iter().rposition(|row| row.gap_before != Gap::None).filter(|&at| at > 0)
}
