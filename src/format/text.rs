//! Finding the records of text and JSON, whatever their layout.

use std::collections::VecDeque;
use std::io::{BufRead, Read};

use super::block::{Block, Row};
use super::error::{ParseError, ParseErrorKind};
use super::field::normalise;
use super::json_split::{is_padding, is_puzzle_sized, list_start, value_end};
use super::line::{self, Line};
use super::one_line::Columns;
use super::source::{RECORD_LIMIT, Source};
use super::{Record, fast, is_puzzle_key, json, read_one};

/// What the input has shown itself to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// Anything may come next.
    Open,
    /// Titles and grids of several lines, where brackets are only decoration.
    Grids,
    /// Every line that is not blank or a comment is a record.
    Lines,
    /// Inside a JSON list of puzzles, which may itself be inside an object.
    List {
        in_object: bool,
    },
    Finished,
}

/// The reader of all but XML.
pub struct Text<R> {
    pub source: Source<R>,
    depth: u8,
    layout: Layout,
    block: Block,
    columns: Columns,
    found: VecDeque<Record>,
    /// Lines under a table's header that are bad records, if a table does follow.
    doubts: Vec<ParseError>,
    /// The current line is too long, and has been reported.
    skip_first: bool,
}

const MOST_DOUBTS: usize = 100;
const MOST_LINES_WITHOUT_A_RECORD: u64 = 10_000;

impl<R: Read> Text<R> {
    pub fn new(source: Source<R>, depth: u8) -> Self {
        let (block, columns, found, doubts) = Default::default();
        Self {
            source,
            depth,
            layout: Layout::Open,
            block,
            columns,
            found,
            doubts,
            skip_first: false,
        }
    }

    pub fn is_caught_up(&self) -> bool {
        self.found.is_empty() && self.source.buffered().is_empty()
    }

    #[inline]
    pub fn next_record(&mut self) -> Option<Record> {
        if self.layout == Layout::Lines
            && self.found.is_empty()
            && let Some((cells, after)) = self.source.buffered().split_first_chunk()
            && let Some(ending) =
                [&b"\n"[..], b"\r\n"].iter().find(|ending| after.starts_with(ending))
            && let Some(grid) = fast::line(cells)
        {
            self.source.skip_known_line(81 + ending.len());
            return Some(Ok(grid));
        }
        let mut steps = 0u64;
        while self.found.is_empty() && self.layout != Layout::Finished {
            self.advance();
            steps += 1;
            if steps == MOST_LINES_WITHOUT_A_RECORD && self.layout != Layout::Lines {
                let message =
                    format!("there is no puzzle in {steps} lines, so reading has stopped");
                let error = ParseError::new(message).of_kind(ParseErrorKind::NoPuzzle);
                self.give_up(error.on_line(self.source.line()));
            }
        }
        self.found.pop_front()
    }

    fn advance(&mut self) {
        if std::mem::take(&mut self.skip_first) {
            self.source.skip_line();
        }
        match self.layout {
            Layout::List { in_object } => self.read_list_item(in_object),
            _ if self.source.peek(0).is_none() => {
                self.end_block();
                self.found.extend(self.doubts.drain(..).map(Err));
                self.layout = Layout::Finished;
            }
            layout => {
                if layout != Layout::Open || !self.read_json_document() {
                    self.read_line();
                }
            }
        }
    }

    fn end_block(&mut self) {
        self.block.end_paragraph(&mut self.found);
        self.block.finish(&mut self.found);
    }

    fn give_up(&mut self, error: ParseError) {
        self.found.push_back(Err(error));
        self.source.abandon();
        self.layout = Layout::Finished;
    }

    /// Reads JSON that starts here, unless it is a single line's worth or not a puzzle at all.
    fn read_json_document(&mut self) -> bool {
        let start = self.source.skip_while(0, |byte| byte == b' ' || byte == b'\t');
        if !matches!(self.source.peek(start), Some(b'[' | b'{')) {
            return false;
        }
        if let Some(inside) = list_start(&mut self.source, start) {
            self.layout = Layout::List { in_object: self.source.peek(start) == Some(b'{') };
            self.source.consume(inside);
            return true;
        }
        if self.source.buffered()[start..].trim_ascii_end() == b"[]" {
            self.source.consume(start + 2);
            return true;
        }
        let line = self.source.line();
        let line_end = self.source.line_length().unwrap_or(RECORD_LIMIT);
        let Some(end) = value_end(&mut self.source, start) else {
            let next = self.source.skip_while(line_end, |byte| byte == b'\n' || byte == b'\r');
            let next_end = value_end(&mut self.source, next).unwrap_or(next);
            if is_puzzle_sized(&self.source.buffered()[next..next_end])
                && self.source.peek(next) != Some(b'"')
            {
                // Only the first line of NDJSON is broken.
                self.layout = Layout::Lines;
                return false;
            }
            self.give_up(unclosed(line));
            return true;
        };
        let sized = is_puzzle_sized(&self.source.buffered()[start..end]);
        let next = self.source.skip_while(end, |byte| byte == b' ' || byte == b'\t');
        if sized && end <= line_end {
            self.layout = Layout::Lines;
            return false;
        }
        let alone = |source: &mut Source<R>| {
            let rest = source.skip_while(next, |byte| byte.is_ascii_whitespace());
            source.peek(rest).is_none()
        };
        if !sized && !alone(&mut self.source) {
            self.layout = Layout::Grids;
            return false;
        }
        let record = read_value(&self.source.buffered()[start..end], line, self.depth);
        self.found.extend(record);
        self.source.consume(end);
        true
    }

    fn read_list_item(&mut self, in_object: bool) {
        while self.source.peek(0).is_some_and(is_padding) {
            self.source.consume(1);
        }
        let line = self.source.line();
        if self.source.peek(0) == Some(b']') {
            self.source.consume(1);
            self.layout = Layout::Open;
            if in_object {
                self.skip_other_members();
            }
        } else if let Some(end) = value_end(&mut self.source, 0) {
            let record = read_value(&self.source.buffered()[..end], line, self.depth);
            self.found.extend(record);
            self.source.consume(end);
        } else {
            self.give_up(unclosed(line));
        }
    }

    fn skip_other_members(&mut self) {
        loop {
            let start = self.source.skip_while(0, |byte| is_padding(byte) || byte == b':');
            if self.source.peek(start) == Some(b'}') {
                return self.source.consume(start + 1);
            }
            match value_end(&mut self.source, start) {
                Some(end) => self.source.consume(end),
                None => return self.give_up(unclosed(self.source.line())),
            }
        }
    }

    fn read_line(&mut self) {
        let line = self.source.line();
        let length = self.source.line_length();
        let bytes = &self.source.buffered()[..length.unwrap_or(RECORD_LIMIT)];
        if bytes.contains(&0) && (self.layout != Layout::Lines || length.is_none()) {
            let message = "this is not text: save it as UTF-8 text or CSV, or as UTF-16 with a byte-order mark";
            return self
                .give_up(ParseError::new(message).of_kind(ParseErrorKind::NoPuzzle).on_line(line));
        }
        match length {
            Some(length) if self.layout == Layout::Lines => self.read_record_line(length),
            Some(length) => self.read_unknown_line(length),
            None => {
                self.end_block();
                let cause = format!("a line may be {} KiB at most, and ", RECORD_LIMIT / 1024);
                self.found.push_back(Err(ParseError::joined(line).prefixed(&cause)));
                // It may never end, so it is reported before it is skipped.
                self.skip_first = true;
                return;
            }
        }
        self.source.skip_line();
    }

    fn read_record_line(&mut self, length: usize) {
        let (line, bytes) = (self.source.line(), &self.source.buffered()[..length]);
        let text = normalise(bytes);
        let text = text.trim_matches(['\x1a', ' ']);
        if line::is_comment(text)
            || text.chars().all(|symbol| " \t,;".contains(symbol)) && length < 80
        {
            return;
        }
        let is_string = text.starts_with('"') && serde_json::from_str::<String>(text).is_ok();
        let labelled = text.starts_with('[')
            && !text.trim_end_matches([',', ';']).ends_with(']')
            && text.contains(']');
        if is_string || text.starts_with(['[', '{']) && !labelled || text.starts_with("[[") {
            let value = text.trim_end_matches([',', ';']);
            self.found.extend(read_value(value.as_bytes(), line, self.depth));
        } else {
            self.found.push_back(self.columns.read(text, line));
        }
    }

    fn read_unknown_line(&mut self, length: usize) {
        let line = self.source.line();
        if self.layout == Layout::Open && self.read_wrapped(length) {
            return;
        }
        let text = normalise(&self.source.buffered()[..length]);
        match line::classify(&text) {
            Line::Blank => self.block.end_paragraph(&mut self.found),
            Line::Decoration => {}
            Line::Title(fields) if self.block.is_continued_by(&fields) => {
                self.block.push(Row { line, fields }, &mut self.found)
            }
            Line::Title(_) if self.columns.named && self.doubts.len() < MOST_DOUBTS => {
                self.doubts.extend(self.columns.read(&text, line).err());
            }
            Line::Title(_) if self.columns.named => self.start_lines(length),
            Line::Title(_) => {
                self.columns = Columns::from_header(&text);
                self.end_block();
            }
            Line::Rows(rows) => {
                (self.layout, self.columns, self.doubts) =
                    (Layout::Grids, Columns::default(), Vec::new());
                for fields in rows {
                    self.block.push(Row { line, fields }, &mut self.found);
                }
            }
            Line::Whole => self.start_lines(length),
        }
    }

    fn start_lines(&mut self, length: usize) {
        self.end_block();
        self.found.extend(self.doubts.drain(..).map(Err));
        self.layout = Layout::Lines;
        self.read_record_line(length);
    }

    /// Reads a line that wraps a puzzle's text: an HTML form's body, or a JSON string with escapes.
    fn read_wrapped(&mut self, length: usize) -> bool {
        let bytes = &self.source.buffered()[..length];
        if bytes.starts_with(b"\"")
            && bytes.contains(&b'\\')
            && serde_json::from_slice::<String>(bytes).is_ok()
        {
            self.start_lines(length);
            return true;
        }
        let is_form = bytes.contains(&b'=')
            && form_urlencoded::parse(bytes).any(|(key, _)| is_puzzle_key(&key));
        if !is_form {
            return false;
        }
        let rest = self.source.skip_while(length, |byte| byte.is_ascii_whitespace());
        if self.source.peek(rest).is_some() {
            return false;
        }
        for (_, value) in form_urlencoded::parse(&self.source.buffered()[..length])
            .filter(|(key, _)| is_puzzle_key(key))
        {
            self.found.push_back(read_one(value.as_bytes(), self.depth + 1));
        }
        true
    }
}

fn unclosed(line: u64) -> ParseError {
    let limit = RECORD_LIMIT / 1024;
    ParseError::new(format!("a bracket or quote is never closed, or holds more than {limit} KiB"))
        .on_line(line)
}

/// Reads a bracketed value: as JSON if it is that, and otherwise as a literal from source code.
fn read_value(value: &[u8], line: u64, depth: u8) -> Option<Record> {
    let syntax = match json::read(value, depth) {
        Ok(record) => return record.map(|record| record.map_err(|error| error.on_line(line))),
        Err(syntax) => syntax,
    };
    let count = |brackets: &[u8]| value.iter().filter(|byte| brackets.contains(byte)).count();
    let is_json_object = value.starts_with(b"{") && value.windows(2).any(|pair| pair == b"\":");
    let has_a_tail = syntax.to_string().starts_with("trailing characters");
    if has_a_tail && value.windows(2).any(|pair| pair == b"}{" || pair == b"][") {
        return Some(Err(ParseError::joined(line)));
    }
    if is_json_object || count(b"[{") != count(b"]}") || !is_puzzle_sized(value) || depth > 3 {
        return Some(Err(json::syntax_error(&syntax, line)));
    }
    // The name in front keeps the literal from being taken for JSON again.
    let literal = [b"literal = ", value].concat();
    Some(read_one(&literal, depth + 1).map_err(|error| {
        if has_a_tail && error.row().is_none() {
            return json::syntax_error(&syntax, line);
        }
        let offset = error.line().map_or(0, |inner| inner - 1);
        error.unwrapped().on_line(line + offset)
    }))
}
