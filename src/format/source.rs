//! The input as UTF-8 bytes, with bounded lookahead and a line count.

use std::io::{self, BufRead, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The longest line, JSON value or XML tag that is read. It bounds the reader's memory.
pub const RECORD_LIMIT: usize = 128 * 1024;
const FIRST_READ: usize = 1024;

pub struct Source<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    finished: bool,
    line: u64,
    /// Set when the input has failed. The source then acts as if it had ended.
    pub failure: Option<io::Error>,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        // A byte-order mark selects UTF-16. All else passes through untouched.
        let input =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self {
            input,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            finished: false,
            line: 1,
            failure: None,
        }
    }

    /// The number of the line that the next byte is on.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The bytes that have been read but not yet consumed.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The byte `offset` ahead, or `None` past the end or past [`RECORD_LIMIT`].
    #[inline]
    pub fn peek(&mut self, offset: usize) -> Option<u8> {
        while offset >= self.end - self.start && offset < RECORD_LIMIT && self.read_more() {}
        self.buffered().get(offset).copied().filter(|_| offset < RECORD_LIMIT)
    }

    /// The offset of the first byte from `offset` on that is not `skippable`.
    pub fn skip_while(&mut self, mut offset: usize, skippable: impl Fn(u8) -> bool) -> usize {
        while self.peek(offset).is_some_and(&skippable) {
            offset += 1;
        }
        offset
    }

    /// The length of the current line without its ending, or `None` past [`RECORD_LIMIT`].
    pub fn line_length(&mut self) -> Option<usize> {
        let mut searched = 0;
        loop {
            let window = &self.buffered()[..self.buffered().len().min(RECORD_LIMIT)];
            if let Some(found) = memchr::memchr2(b'\n', b'\r', &window[searched..]) {
                return Some(searched + found);
            }
            searched = window.len();
            if searched == RECORD_LIMIT {
                return None;
            }
            if !self.read_more() {
                return Some(searched);
            }
        }
    }

    /// Consumes the rest of the current line, however long, and its ending: LF, CRLF or CR.
    pub fn skip_line(&mut self) {
        let length = loop {
            match self.line_length() {
                Some(length) => break length,
                None => self.start += RECORD_LIMIT,
            }
        };
        self.start += length;
        let ending = match self.peek(0) {
            Some(b'\r') if self.peek(1) == Some(b'\n') => 2,
            Some(_) => 1,
            None => 0,
        };
        self.skip_known_line(ending);
    }

    /// Consumes `length` bytes that are known to end one line.
    #[inline]
    pub fn skip_known_line(&mut self, length: usize) {
        self.start += length;
        self.line += 1;
    }

    /// Gives up on the rest of the input.
    pub fn abandon(&mut self) {
        (self.start, self.finished) = (self.end, true);
    }

    fn read_more(&mut self) -> bool {
        if !self.finished && self.end == self.buffer.len() {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
            self.buffer.resize((self.buffer.len() * 4).clamp(FIRST_READ, 2 * RECORD_LIMIT), 0);
        }
        while !self.finished {
            match self.input.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.finished = true,
                Ok(count) => {
                    self.end += count;
                    return true;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.failure, self.finished) = (Some(error), true),
            }
        }
        false
    }
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(into)?;
        self.consume(count);
        Ok(count)
    }
}

impl<R: Read> BufRead for Source<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.peek(0);
        Ok(self.buffered())
    }

    fn consume(&mut self, count: usize) {
        self.line += memchr::memchr_iter(b'\n', &self.buffered()[..count]).count() as u64;
        self.start += count;
    }
}
