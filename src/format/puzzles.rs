//! The public reader: it picks XML or text, and reports a failed or empty input.

use std::io::Read;

use super::Record;
use super::error::{ParseError, ReadError};
use super::source::Source;
use super::text::Text;
use super::xml::Xml;
use crate::grid::Grid;

/// Reads the puzzles of a file or stream, in order, in constant memory.
///
/// It tells the form by the content: lines, grids, CSV, JSON, NDJSON, XML and more, in UTF-8 or
/// UTF-16. A bad record gives an error in its place, and reading goes on. An input without any
/// record gives one error of the kind [`NoPuzzle`](super::ParseErrorKind::NoPuzzle). The input is buffered here.
///
/// ```
/// let file = format!("# two puzzles and a typo\n{0}\n{0}5\n{0}\n", ".".repeat(81));
/// let records: Vec<_> = kudo::Puzzles::new(file.as_bytes()).collect();
/// assert!(records[0].is_ok() && records[2].is_ok());
/// assert_eq!(records[1].as_ref().unwrap_err().to_string(), "line 3 has 82 cells, expected 81");
/// ```
pub struct Puzzles<R> {
    reader: Reader<R>,
    depth: u8,
    any_record: bool,
}

enum Reader<R> {
    Unopened(Option<Source<R>>),
    Text(Box<Text<R>>),
    Xml(Box<Xml<R>>),
}

impl<R: Read> Puzzles<R> {
    /// Starts on `input`. Nothing is read until the first puzzle is asked for.
    pub fn new(input: R) -> Self {
        Self::nested(input, 0)
    }

    pub(super) fn nested(input: R, depth: u8) -> Self {
        Self { reader: Reader::Unopened(Some(Source::new(input))), depth, any_record: false }
    }

    /// Whether all that has arrived so far has been handed out, so that the next puzzle means
    /// waiting for the input. A caller that gathers puzzles into batches should stop here.
    pub fn is_caught_up(&self) -> bool {
        matches!(&self.reader, Reader::Text(text) if text.is_caught_up())
    }

    #[inline]
    pub(super) fn next_record(&mut self) -> Option<Record> {
        loop {
            match &mut self.reader {
                Reader::Text(text) => return text.next_record(),
                Reader::Xml(xml) => return xml.next_record(self.depth),
                Reader::Unopened(source) => self.reader = open(source.take()?, self.depth),
            }
        }
    }
}

fn open<R: Read>(mut source: Source<R>, depth: u8) -> Reader<R> {
    let first = source.skip_while(0, |byte| byte.is_ascii_whitespace());
    if source.peek(first) == Some(b'<') {
        return Reader::Xml(Box::new(Xml::new(source)));
    }
    Reader::Text(Box::new(Text::new(source, depth)))
}

impl<R: Read> Iterator for Puzzles<R> {
    type Item = Result<Grid, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let record = self.next_record();
        let first = !std::mem::replace(&mut self.any_record, true);
        if let Some(Ok(grid)) = record {
            return Some(Ok(grid));
        }
        let failure = match &mut self.reader {
            Reader::Text(text) => text.source.failure.take(),
            Reader::Xml(xml) => xml.source().failure.take(),
            Reader::Unopened(_) => None,
        };
        if let Some(failure) = failure {
            self.reader = Reader::Unopened(None);
            return Some(Err(failure.into()));
        }
        let record = record.or_else(|| first.then(|| Err(ParseError::no_puzzle())))?;
        Some(record.map_err(ReadError::from))
    }
}

impl<R> std::fmt::Debug for Puzzles<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Puzzles").finish_non_exhaustive()
    }
}
