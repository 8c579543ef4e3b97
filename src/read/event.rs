//! The account that a grammar gives of its input.

use std::collections::VecDeque;

use super::error::ParseError;
use super::origin::Origin;
use super::record::{Record, is_solved};
use super::regions::jigsaw_of;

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
#[derive(Debug)]
pub enum Event {
    Record(Span, Entry),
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
    /// What goes with a puzzle: its solution, its rules, a game in progress, or other keys.
    Metadata,
}

impl Event {
    pub fn span(&self) -> Span {
        let (Self::Record(span, _) | Self::Skipped(span, _)) = self;
        *span
    }
}

/// A record, and what stood beside it.
#[derive(Debug)]
pub struct Entry(pub Record, pub Option<Origin>);

impl From<Record> for Entry {
    fn from(record: Record) -> Self {
        Self(record, None)
    }
}

/// The events that have not yet been handed out. What follows a record may still change it here.
#[derive(Default)]
pub struct Events {
    queue: VecDeque<Event>,
    /// How many of them are records.
    waiting: usize,
    any_record: bool,
    /// Puzzles whose solution may yet follow.
    unanswered: u64,
    /// Some puzzle has had its layout in a record beside it, so the next may have too.
    pub has_layouts: bool,
    /// Why rules that came before the first record cannot be applied. It goes for every record.
    pub opening_rules: Option<ParseError>,
}

impl Events {
    #[inline]
    pub fn record(&mut self, span: Span, entry: impl Into<Entry>) {
        let Entry(record, origin) = entry.into();
        if origin.is_none()
            && let Some(last) = self.last_record()
            && let Some(jigsaw) = jigsaw_of(last, &record)
        {
            *last = Ok(jigsaw);
            self.has_layouts = true;
            return self.skip(span, Reason::Metadata);
        }
        self.any_record = true;
        self.waiting += 1;
        self.unanswered += u64::from(!is_solved(&record));
        let record = match &self.opening_rules {
            Some(refusal) => Err(refusal.clone()),
            None => record.map_err(|error| error.or_on_line(span.line)),
        };
        self.queue.push_back(Event::Record(span, Entry(record, origin)));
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
        if self.unanswered > 0 && is_solved(&record) {
            self.unanswered -= 1;
            self.skip(span, Reason::Metadata);
        } else {
            self.record(span, record);
        }
    }

    /// A line of rules that cannot be applied takes the place of the puzzle that it goes with.
    pub fn refuse_rules(&mut self, span: Span, refusal: ParseError) {
        let refusal = refusal.or_on_line(span.line);
        if !self.any_record {
            self.opening_rules.get_or_insert(refusal);
        } else if let Some(last) = self.last_record() {
            if !last.as_ref().is_err_and(ParseError::is_about_rules) {
                *last = Err(refusal);
            }
        } else {
            return self.record(span, Err(refusal));
        }
        self.skip(span, Reason::Metadata);
    }

    pub fn skip(&mut self, span: Span, reason: Reason) {
        match self.queue.back_mut() {
            Some(Event::Skipped(last, same)) if *same == reason && last.end == span.start => {
                last.end = span.end;
            }
            _ => self.queue.push_back(Event::Skipped(span, reason)),
        }
    }

    /// The latest record, unless it has been handed out.
    fn last_record(&mut self) -> Option<&mut Record> {
        if self.waiting == 0 {
            return None;
        }
        self.queue.iter_mut().rev().find_map(|event| match event {
            Event::Record(_, Entry(record, _)) => Some(record),
            Event::Skipped(..) => None,
        })
    }

    /// The next event, if it is a record and no other has come after it.
    #[inline]
    pub fn lone_record(&self) -> Option<(Span, &Record)> {
        match self.queue.front() {
            Some(Event::Record(span, Entry(record, _))) if self.waiting == 1 => {
                Some((*span, record))
            }
            _ => None,
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Event> {
        let event = self.queue.pop_front()?;
        self.waiting -= usize::from(matches!(event, Event::Record(..)));
        Some(event)
    }

    /// For a record that took the shortcut.
    pub fn expect_a_solution(&mut self) {
        self.unanswered += 1;
    }

    /// Whether the next line can take the shortcut, as far as what came before it goes.
    #[inline]
    pub fn are_plain(&self) -> bool {
        !self.has_layouts && self.opening_rules.is_none()
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn has_waiting_record(&self) -> bool {
        self.waiting > 0
    }

    /// Whether there has been any record so far, good or bad.
    pub fn any_record(&self) -> bool {
        self.any_record
    }
}
