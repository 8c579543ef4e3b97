//! The rows of a block, and how they are accounted for.

use std::ops::Range;

use crate::read::event::{Events, Reason, Span};
use crate::read::field::Field;
use crate::read::record::Record;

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
    pub gap_before: Gap,
    /// The lines between this row and the next, with the reason for the first.
    pub skipped_after: Option<(Span, Reason)>,
}

impl Row {
    pub fn is_sure(&self) -> bool {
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

/// How many of the first rows may be titles.
pub fn titles(rows: &[Row]) -> usize {
    let doubtful = rows.iter().take(MOST_TITLES).take_while(|row| row.doubtful).count();
    if doubtful == MOST_TITLES { 0 } else { doubtful }
}

/// A record, and the rows from the first to the last that it was read from.
pub struct Reading {
    pub rows: Range<usize>,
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
        let first = &rows[range.start];
        let last = &rows[range.end - 1];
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
