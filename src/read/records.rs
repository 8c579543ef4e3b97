//! Records out of events, and a report of a failed or empty input.

use std::io::{self, Read};

use super::context::{CLASSIC_SIDE, Context, Wrapped};
use super::encoding::{Decoded, decoded};
use super::error::{Cause, ParseError, ReadError};
use super::event::{Entry, Event, Events, Reason};
use super::fast;
use super::origin::Origin;
use super::reader::Reader;
use super::record::{self, Record};
use super::regions;
use super::source::{CLASSIC_RECORD_LIMIT, Source, VARIANT_RECORD_LIMIT};
use crate::grid::Grid;
use crate::stop::{self, Stop, Stopped};
use crate::variant::{Alphabet, Puzzle};

/// How much input is read between two questions to a [`Stop`]: well under a millisecond's worth.
const POLL_BYTES: u64 = 4096;
/// How far past a record its layout or its rules are looked for.
const HOLD_BYTES: u64 = 16 << 10;

/// A puzzle or an error, or `None` at the end.
pub type Next<P> = Result<Option<Result<P, ReadError>>, Stopped>;

/// The one reader, under [`Puzzles`](super::Puzzles) and its twin for variants.
pub struct Records<R> {
    source: Source<Decoded<R>>,
    reader: Box<Reader>,
    events: Events,
    takes_variants: bool,
    alphabet: Option<Alphabet>,
    wrappings: u8,
    /// That of the last record that was handed out.
    origin: Option<Origin>,
    /// How much of the input the events so far account for.
    accounted: u64,
    next_poll: u64,
    first_title: Option<u64>,
    ended: bool,
}

impl<R: Read> Records<R> {
    /// Starts on 9×9 puzzles without rules.
    pub fn classic(input: R) -> Self {
        Self::with_source(Source::new(decoded(input, vec![0; 8192]), CLASSIC_RECORD_LIMIT))
    }

    /// Starts on puzzles of any size and rules.
    pub fn variants(input: R, alphabet: Option<&Alphabet>) -> Self {
        let source = Source::new(decoded(input, vec![0; 8192]), VARIANT_RECORD_LIMIT);
        Self { takes_variants: true, alphabet: alphabet.cloned(), ..Self::with_source(source) }
    }

    fn with_source(source: Source<Decoded<R>>) -> Self {
        Self {
            source,
            reader: Box::default(),
            events: Events::default(),
            takes_variants: false,
            alphabet: None,
            wrappings: 0,
            origin: None,
            accounted: 0,
            next_poll: POLL_BYTES,
            first_title: None,
            ended: false,
        }
    }

    /// Whether the next record may mean waiting for the input.
    #[inline]
    pub fn is_caught_up(&self) -> bool {
        !self.events.has_waiting_record() && self.plain_length().is_none()
    }

    /// What stood beside the last record.
    #[inline]
    pub fn take_origin(&mut self) -> Option<Origin> {
        self.origin.take()
    }

    /// The next record as a classic puzzle. After a stop, a later call goes on from there.
    #[inline]
    pub fn next_grid(&mut self, stop: Stop<'_>) -> Next<Grid> {
        match self.next_plain_line() {
            Some(grid) => Ok(Some(Ok(grid))),
            None => self.next_as(classic, stop),
        }
    }

    /// The next record. After a stop, the record that was being read is lost.
    pub fn next_puzzle(&mut self, stop: Stop<'_>) -> Next<Puzzle> {
        self.next_as(|record| record, stop)
    }

    #[inline]
    fn plain_length(&self) -> Option<usize> {
        let may_be_plain = !self.takes_variants && self.events.are_plain();
        self.reader.plain_length(self.source.buffered()).filter(|_| may_be_plain)
    }

    /// The shortcut for a file of bare lines, which makes no events.
    #[inline]
    fn next_plain_line(&mut self) -> Option<Grid> {
        let length = self.plain_length().filter(|_| self.events.is_empty())?;
        let grid = fast::line(self.source.buffered().first_chunk()?)?;
        self.accounted = self.source.take_line(length).end;
        self.events.expect_a_solution();
        self.origin = None;
        // Whatever blank lines or comments have arrived, `is_caught_up` must keep its word.
        while self.is_caught_up()
            && self.source.position().start < self.accounted + POLL_BYTES
            && self.reader.can_step_without_waiting(&self.source)
        {
            self.step(&|| false);
        }
        Some(grid)
    }

    fn next_as<P>(&mut self, kind: fn(Record) -> Result<P, ParseError>, stop: Stop<'_>) -> Next<P> {
        let record = self.next_record(stop)?.map(kind);
        // The last record of an input that failed was cut short by the failure.
        if !matches!(record, Some(Ok(_)))
            && !self.events.has_waiting_record()
            && self.source.buffered().is_empty()
            && let Some(failure) = self.source.failure.take()
        {
            self.ended = true;
            return Ok(Some(Err(failure.into())));
        }
        Ok(record.map(|record| record.map_err(ReadError::from)))
    }

    /// Reads an input that must hold exactly one puzzle.
    pub fn only_record(mut self, stop: Stop<'_>) -> Result<Record, Stopped> {
        let first = match self.next_record(stop)? {
            Some(Ok(first)) => first,
            Some(error) => return Ok(error),
            None => return Ok(Err(Cause::NoPuzzle { first_title: None }.into())),
        };
        Ok(match self.next_record(stop)? {
            None => Ok(first),
            Some(Ok(_)) => Err(Cause::SeveralPuzzles.into()),
            Some(Err(error)) => Err(error.after_the_puzzle()),
        })
    }

    #[inline]
    fn next_record(&mut self, stop: Stop<'_>) -> Result<Option<Record>, Stopped> {
        loop {
            match self.next_event(stop)? {
                Some(Event::Record(_, Entry(record, origin))) => {
                    if record.as_ref().is_err_and(|error| *error.cause() == Cause::Stopped) {
                        return Err(Stopped);
                    }
                    self.origin = origin;
                    return Ok(Some(record));
                }
                Some(Event::Skipped(span, Reason::Title)) => {
                    self.first_title.get_or_insert(span.line);
                }
                Some(Event::Skipped(..)) => {}
                None => return Ok(self.end().map(Err)),
            }
        }
    }

    #[inline]
    pub(super) fn next_event(&mut self, stop: Stop<'_>) -> Result<Option<Event>, Stopped> {
        loop {
            if self.source.position().start >= self.next_poll {
                self.next_poll = self.source.position().start + POLL_BYTES;
                stop::poll(stop)?;
            }
            if !self.is_holding_back()
                && let Some(event) = self.events.pop()
            {
                debug_assert_eq!(event.span().start, self.accounted, "a gap before {event:?}");
                self.accounted = event.span().end;
                return Ok(Some(event));
            }
            if self.reader.is_finished() {
                return Ok(None);
            }
            self.step(stop);
        }
    }

    fn step(&mut self, stop: Stop<'_>) {
        let context = Context {
            side: CLASSIC_SIDE,
            has_letters: false,
            takes_variants: self.takes_variants,
            alphabet: self.alphabet.as_ref(),
            wrappings: self.wrappings,
            stop,
            read_anew,
        };
        self.reader.step(&mut self.source, &mut self.events, context);
    }

    /// A record waits for what follows it, which may be its layout or its rules. It does not wait
    /// for input that has not begun to arrive, unless the file has shown that it has layouts.
    #[inline]
    fn is_holding_back(&self) -> bool {
        let Some((span, record)) = self.events.lone_record() else { return false };
        if self.reader.is_finished() || self.source.position().start > span.end + HOLD_BYTES {
            return false;
        }
        let arrived = self.source.buffered();
        if let Some(length) = self.plain_length() {
            return regions::of_symbols(arrived[..length].trim_ascii_end()).is_some();
        }
        let lacks_rules = !record.as_ref().is_ok_and(|puzzle| !puzzle.rules().is_empty());
        self.reader.can_step_without_waiting(&self.source)
            || self.reader.is_inside_a_grid()
            || self.events.has_layouts && lacks_rules
            || str::from_utf8(arrived).is_ok_and(|last| regions::in_text(last).is_some())
    }

    /// The error of an input without any record, once.
    fn end(&mut self) -> Option<ParseError> {
        let is_first_end = !std::mem::replace(&mut self.ended, true);
        if !is_first_end || self.events.any_record() {
            return None;
        }
        let nothing = Cause::NoPuzzle { first_title: self.first_title };
        Some(self.events.opening_rules.take().unwrap_or(nothing.into()))
    }
}

/// What the classic routes take from a record: a plain 9×9.
pub fn classic(record: Record) -> Result<Grid, ParseError> {
    let puzzle = record.map_err(|error| error.of_side(CLASSIC_SIDE))?;
    puzzle.to_classic().ok_or_else(|| Cause::Variant("a jigsaw's givens with their layout").into())
}

fn read_anew(text: &str, wrapped: Wrapped, context: Context<'_>) -> Record {
    if context.alphabet.is_none()
        && let Some(grid) = fast::read(text.as_bytes())
    {
        return record::of_grid(grid);
    }
    let limit = if context.takes_variants { VARIANT_RECORD_LIMIT } else { CLASSIC_RECORD_LIMIT };
    let mut records = Records {
        takes_variants: context.takes_variants,
        alphabet: context.alphabet.cloned(),
        wrappings: context.wrappings,
        ..Records::with_source(Source::of_text(decoded(io::empty(), vec![0; 4]), text, limit))
    };
    if wrapped == Wrapped::SourceCode {
        records.reader.expect_grids();
    }
    let record = records.only_record(context.stop).unwrap_or(Err(Cause::Stopped.into()));
    record.map_err(|error| if wrapped == Wrapped::AnyForm { error.unwrapped(text) } else { error })
}
