//! The account that a grammar gives of its input.

use std::collections::VecDeque;

use super::error::ParseError;
use super::origin::Origin;
use super::{Record, is_full};
use crate::grid::Grid;

/// A stretch of the decoded input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// The line on which it starts, from 1.
    pub line: u64,
    pub start: u64,
    pub end: u64,
}

impl Span {
    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }
}

/// The spans of an input's events cover it, in order and without gaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Puzzle(Span, Grid),
    Invalid(Span, ParseError),
    Skipped(Span, Reason),
}

/// Why some text is no record. There is no `Other`: what has no reason is an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Blank,
    Comment,
    /// The lines drawn round a grid, and empty rows that pad it.
    Frame,
    Title,
    /// The names or numbers of columns.
    Header,
    /// Brackets, commas and tags.
    Syntax,
    /// What goes with a puzzle: its solution, a game in progress, or other keys.
    Metadata,
}

impl Event {
    pub fn span(&self) -> Span {
        match self {
            Self::Puzzle(span, _) | Self::Invalid(span, _) | Self::Skipped(span, _) => *span,
        }
    }
}

/// A record, and what stood beside it.
pub struct Entry(pub Record, pub Option<Origin>);

impl From<Record> for Entry {
    fn from(record: Record) -> Self {
        Self(record, None)
    }
}

/// The events that have not yet been handed out.
#[derive(Default)]
pub struct Events {
    queue: VecDeque<Event>,
    /// One for each of them that is a record.
    origins: VecDeque<Option<Origin>>,
    /// That of the last record that was handed out.
    pub last_origin: Option<Origin>,
    any_record: bool,
    /// Puzzles whose solution may yet follow.
    unanswered: u64,
}

impl Events {
    #[inline]
    pub fn record(&mut self, span: Span, entry: impl Into<Entry>) {
        let Entry(record, origin) = entry.into();
        self.origins.push_back(origin);
        self.any_record = true;
        self.unanswered += u64::from(!record.as_ref().is_ok_and(is_full));
        self.queue.push_back(match record {
            Ok(grid) => Event::Puzzle(span, grid),
            Err(error) => Event::Invalid(span, error.or_on_line(span.line)),
        });
    }

    /// Records that share one line or value. The first accounts for all of its text.
    pub fn records(&mut self, mut span: Span, records: impl IntoIterator<Item: Into<Entry>>) {
        for record in records {
            self.record(span, record);
            span.start = span.end;
        }
        if span.start < span.end {
            self.skip(span, Reason::Metadata);
        }
    }

    /// What is labelled as a solution is skipped, if it is a full grid and a puzzle is waiting
    /// for one. A file of nothing but solutions is thus read.
    pub fn solution(&mut self, span: Span, record: Record) {
        if self.unanswered > 0 && record.as_ref().is_ok_and(is_full) {
            self.unanswered -= 1;
            self.skip(span, Reason::Metadata);
        } else {
            self.record(span, record);
        }
    }

    pub fn skip(&mut self, span: Span, reason: Reason) {
        match self.queue.back_mut() {
            Some(Event::Skipped(last, same)) if *same == reason && last.end == span.start => {
                last.end = span.end;
            }
            _ => self.queue.push_back(Event::Skipped(span, reason)),
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Event> {
        let event = self.queue.pop_front()?;
        if !matches!(event, Event::Skipped(..)) {
            self.last_origin = self.origins.pop_front().flatten();
        }
        Some(event)
    }

    /// For a record that took the shortcut.
    pub fn expect_a_solution(&mut self) {
        self.unanswered += 1;
        self.last_origin = None;
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn has_waiting_record(&self) -> bool {
        !self.origins.is_empty()
    }

    /// Whether there has been any record so far, good or bad.
    pub fn any_record(&self) -> bool {
        self.any_record
    }
}
