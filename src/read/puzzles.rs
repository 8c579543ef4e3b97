//! The public reader: records out of events, and a report of a failed or empty input.

use std::io::{self, Read};

use super::encoding::{Decoded, decoded};
use super::error::{Cause, ParseError, ReadError};
use super::event::{Event, Events, Reason};
use super::origin::Origin;
use super::reader::Reader;
use super::source::Source;
use super::{Record, fast};
use crate::grid::Grid;
use crate::stop::{self, Stop, Stopped};

/// How much input is read between two questions to a [`Stop`]: well under a millisecond's worth.
const POLL_BYTES: u64 = 4096;

/// Reads the puzzles of a file or stream, in order, in constant memory and linear time.
///
/// It tells the form by the content: lines, grids, CSV, JSON, NDJSON, XML and more, in UTF-8 or
/// UTF-16. A bad record gives an error in its place, and reading goes on. An input without any
/// record gives one error of the kind [`NoPuzzle`](super::ParseErrorKind::NoPuzzle). The input is
/// buffered here.
///
/// ```
/// let file = format!("# two puzzles and a typo\n{0}\n{0}5\n{0}\n", ".".repeat(81));
/// let records: Vec<_> = kudo::Puzzles::new(file.as_bytes()).collect();
/// assert!(records[0].is_ok() && records[2].is_ok());
/// assert_eq!(records[1].as_ref().unwrap_err().to_string(), "line 3 has 82 cells, expected 81");
/// ```
pub struct Puzzles<R> {
    source: Source<Decoded<R>>,
    reader: Box<Reader>,
    events: Events,
    /// How much of the input the events so far account for.
    accounted: u64,
    next_poll: u64,
    first_title: Option<u64>,
    ended: bool,
}

impl<R: Read> Puzzles<R> {
    /// Starts on `input`. Nothing is read until the first puzzle is asked for.
    pub fn new(input: R) -> Self {
        Self::with_source(Source::new(decoded(input, vec![0; 8192])), 0)
    }

    fn with_source(source: Source<Decoded<R>>, wrappings: u8) -> Self {
        Self {
            source,
            reader: Box::new(Reader::new(wrappings)),
            events: Events::default(),
            accounted: 0,
            next_poll: POLL_BYTES,
            first_title: None,
            ended: false,
        }
    }

    /// Whether all that has arrived so far has been handed out, so that the next puzzle may mean
    /// waiting for the input. A caller that gathers puzzles into batches should stop here.
    pub fn is_caught_up(&self) -> bool {
        !self.events.has_waiting_record()
            && self.reader.plain_length(self.source.buffered()).is_none()
    }

    /// The `id` and the other columns of the last record that was read, if it has any.
    ///
    /// ```
    /// let file = format!("id,puzzle\nA7,{}\n", ".".repeat(81));
    /// let mut puzzles = kudo::Puzzles::new(file.as_bytes());
    /// assert!(puzzles.next().unwrap().is_ok());
    /// assert_eq!(puzzles.take_origin().unwrap().id_json().unwrap(), "\"A7\"");
    /// ```
    #[inline]
    pub fn take_origin(&mut self) -> Option<Origin> {
        self.events.last_origin.take()
    }

    /// [`Iterator::next`], which `stop` can end early. A later call goes on from there.
    #[inline]
    pub fn next_until(
        &mut self,
        stop: Stop<'_>,
    ) -> Result<Option<Result<Grid, ReadError>>, Stopped> {
        match self.next_plain_line() {
            Some(grid) => Ok(Some(Ok(grid))),
            None => self.next_in_any_form(stop),
        }
    }

    /// The shortcut for a file of bare lines, which makes no events.
    #[inline]
    fn next_plain_line(&mut self) -> Option<Grid> {
        let arrived = self.source.buffered();
        let length = self.reader.plain_length(arrived).filter(|_| self.events.is_empty())?;
        let grid = fast::line(arrived.first_chunk()?)?;
        self.accounted = self.source.take_line(length).end;
        self.events.expect_a_solution();
        if self.is_caught_up() {
            self.read_what_has_arrived();
        }
        Some(grid)
    }

    fn next_in_any_form(
        &mut self,
        stop: Stop<'_>,
    ) -> Result<Option<Result<Grid, ReadError>>, Stopped> {
        let record = self.next_record(stop)?;
        if let Some(Ok(grid)) = record {
            return Ok(Some(Ok(grid)));
        }
        // The last record of an input that failed was cut short by the failure.
        if !self.events.has_waiting_record()
            && self.source.buffered().is_empty()
            && let Some(failure) = self.source.failure.take()
        {
            self.ended = true;
            return Ok(Some(Err(failure.into())));
        }
        Ok(record.map(|record| record.map_err(ReadError::from)))
    }

    /// Reads an input that must hold exactly one puzzle.
    pub(super) fn only_record(mut self) -> Record {
        let mut next = || stop::never(|stop| self.next_record(stop));
        let first = next().unwrap_or_else(|| Err(Cause::NoPuzzle { first_title: None }.into()))?;
        match next() {
            None => Ok(first),
            Some(Ok(_)) => Err(Cause::SeveralPuzzles.into()),
            Some(Err(error)) => Err(error.after_the_puzzle()),
        }
    }

    #[inline]
    fn next_record(&mut self, stop: Stop<'_>) -> Result<Option<Record>, Stopped> {
        let record = loop {
            match self.next_event(stop)? {
                Some(Event::Puzzle(_, grid)) => break Ok(grid),
                Some(Event::Invalid(_, error)) => break Err(error),
                Some(Event::Skipped(span, Reason::Title)) => {
                    self.first_title.get_or_insert(span.line);
                }
                Some(Event::Skipped(..)) => {}
                None => return Ok(self.end().map(Err)),
            }
        };
        self.read_what_has_arrived();
        Ok(Some(record))
    }

    #[inline]
    pub(super) fn next_event(&mut self, stop: Stop<'_>) -> Result<Option<Event>, Stopped> {
        loop {
            if self.source.position().start >= self.next_poll {
                self.next_poll = self.source.position().start + POLL_BYTES;
                stop::poll(stop)?;
            }
            if let Some(event) = self.events.pop() {
                debug_assert_eq!(event.span().start, self.accounted, "a gap before {event:?}");
                self.accounted = event.span().end;
                return Ok(Some(event));
            }
            if self.reader.is_finished() {
                return Ok(None);
            }
            self.reader.step(&mut self.source, &mut self.events);
        }
    }

    /// Looks for the next record without waiting, which is what keeps `is_caught_up` true to its
    /// word whatever blank lines, comments or half lines have arrived.
    fn read_what_has_arrived(&mut self) {
        while self.is_caught_up()
            && self.source.position().start < self.accounted + POLL_BYTES
            && self.reader.can_step_without_waiting(&self.source)
        {
            self.reader.step(&mut self.source, &mut self.events);
        }
    }

    /// The error of an input without any record, once.
    fn end(&mut self) -> Option<ParseError> {
        let is_first_end = !std::mem::replace(&mut self.ended, true);
        let is_empty = is_first_end && !self.events.any_record();
        is_empty.then(|| Cause::NoPuzzle { first_title: self.first_title }.into())
    }
}

impl Puzzles<io::Empty> {
    /// Starts on text that has come out of `wrappings` strings or the like.
    pub(super) fn wrapped(text: &str, wrappings: u8) -> Self {
        Self::with_source(Source::of_text(decoded(io::empty(), vec![0; 4]), text), wrappings)
    }
}

impl<R: Read> Iterator for Puzzles<R> {
    type Item = Result<Grid, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        stop::never(|stop| self.next_until(stop))
    }
}

impl<R> std::fmt::Debug for Puzzles<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Puzzles").finish_non_exhaustive()
    }
}
