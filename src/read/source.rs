//! The input as UTF-8 bytes, with bounded lookahead and a count of lines.

use std::io::{self, BufRead, Read};

use super::error::Cause;
use super::event::Span;
use super::work;

/// The longest line, JSON value or XML tag that is read. It bounds the reader's memory.
pub const CLASSIC_RECORD_LIMIT: usize = 128 << 10;
/// The longest lists of rules need this much.
pub const VARIANT_RECORD_LIMIT: usize = 1 << 20;
const FIRST_READ: usize = 8 << 10;

/// What grammars read from, whatever the type of the input.
pub type AnySource<'a> = Source<dyn Read + 'a>;

pub struct Source<R: ?Sized> {
    /// How far it looks ahead.
    pub limit: usize,
    buffer: Vec<u8>,
    /// What has been read but not consumed is `buffer[start..end]`.
    start: usize,
    end: usize,
    finished: bool,
    line: u64,
    consumed: u64,
    /// Set when the input has failed. The source then acts as if it had ended.
    pub failure: Option<io::Error>,
    input: R,
}

/// Where a line's text ends, and where the next line starts.
#[derive(Clone, Copy)]
pub struct LineEnd {
    pub text: usize,
    pub next: usize,
}

impl<R> Source<R> {
    pub fn new(input: R, limit: usize) -> Self {
        Self::with_buffer(input, Vec::new(), false, limit)
    }

    /// All of `text`, and nothing from `input`.
    pub fn of_text(input: R, text: &str, limit: usize) -> Self {
        Self::with_buffer(input, text.into(), true, limit)
    }

    fn with_buffer(input: R, buffer: Vec<u8>, finished: bool, limit: usize) -> Self {
        let end = buffer.len();
        Self { limit, buffer, start: 0, end, finished, line: 1, consumed: 0, failure: None, input }
    }
}

impl<R: Read + ?Sized> Source<R> {
    /// The empty span before the next byte.
    pub fn position(&self) -> Span {
        Span { line: self.line, start: self.consumed, end: self.consumed }
    }

    /// The bytes that have been read but not yet consumed.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Whether the input has ended, so that nothing can mean waiting.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// The byte `offset` ahead, or `None` past the end or past the limit.
    #[inline]
    pub fn peek(&mut self, offset: usize) -> Option<u8> {
        work::visit(1);
        if offset >= self.limit {
            return None;
        }
        while offset >= self.end - self.start && self.read_more() {}
        self.buffered().get(offset).copied()
    }

    /// The offset of the first byte from `offset` on that is not `skippable`.
    pub fn skip_while(&mut self, mut offset: usize, skippable: impl Fn(u8) -> bool) -> usize {
        while self.peek(offset).is_some_and(&skippable) {
            offset += 1;
        }
        offset
    }

    /// The end of the line that `from` is in: LF, CRLF or CR. `None` past the limit.
    pub fn line_end(&mut self, from: usize) -> Option<LineEnd> {
        let mut searched = from;
        let text = loop {
            let window = &self.buffered()[..self.buffered().len().min(self.limit)];
            if let Some(found) = memchr::memchr2(b'\n', b'\r', window.get(searched..)?) {
                break searched + found;
            }
            searched = window.len();
            if searched == self.limit {
                work::visit(searched - from);
                return None;
            }
            if !self.read_more() {
                return Some(LineEnd { text: searched, next: searched });
            }
        };
        work::visit(text - from);
        let is_crlf = self.buffered()[text] == b'\r' && self.peek(text + 1) == Some(b'\n');
        Some(LineEnd { text, next: text + 1 + usize::from(is_crlf) })
    }

    /// Whether there is more input than can be looked ahead at.
    pub fn reaches_the_limit(&mut self) -> bool {
        self.peek(self.limit - 1).is_some()
    }

    pub fn unclosed(&self) -> Cause {
        Cause::Unclosed(self.limit)
    }

    /// Whether the current line has all arrived.
    pub fn has_line(&self) -> bool {
        let buffered = self.buffered();
        memchr::memchr2(b'\n', b'\r', buffered)
            .is_some_and(|at| buffered[at] == b'\n' || at + 1 < buffered.len())
    }

    /// Consumes one whole line of this length, with its ending.
    #[inline]
    pub fn take_line(&mut self, length: usize) -> Span {
        self.advance(length, 1)
    }

    /// Consumes any number of lines, or part of one.
    pub fn take_bytes(&mut self, length: usize) -> Span {
        let lines = line_breaks(&self.buffered()[..length]);
        self.advance(length, lines)
    }

    #[inline]
    fn advance(&mut self, length: usize, lines: u64) -> Span {
        let span = Span { end: self.consumed + length as u64, ..self.position() };
        self.start += length;
        self.consumed = span.end;
        self.line += lines;
        span
    }

    fn read_more(&mut self) -> bool {
        if !self.finished && self.end == self.buffer.len() {
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= self.start;
            self.start = 0;
            // A pipe or a file is read in large pieces, but only a long record takes all the room.
            let most = (2 * CLASSIC_RECORD_LIMIT).max(2 * self.end).min(2 * self.limit);
            self.buffer.resize((self.buffer.len() * 4).clamp(FIRST_READ, most), 0);
        }
        while !self.finished {
            match self.input.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.finished = true,
                Ok(count) => {
                    self.end += count;
                    return true;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    self.failure = Some(error);
                    self.finished = true;
                }
            }
        }
        false
    }
}

/// Inside JSON and XML only LF counts, as it does for their parsers.
pub fn line_breaks(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}

impl<R: Read + ?Sized> Read for Source<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(into)?;
        self.consume(count);
        Ok(count)
    }
}

impl<R: Read + ?Sized> BufRead for Source<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.peek(0);
        Ok(self.buffered())
    }

    fn consume(&mut self, count: usize) {
        work::visit(count);
        self.take_bytes(count);
    }
}
