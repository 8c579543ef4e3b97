//! Puzzles in XML: in a `data` attribute, as OpenSudoku has them, or under a puzzle's name.

use std::io::{Read, Take};

use quick_xml::events::{BytesStart, Event};

use super::error::ParseError;
use super::source::{RECORD_LIMIT, Source};
use super::{is_puzzle_key, read_one};
use crate::grid::Grid;

const DEEPEST: usize = 64;

pub struct Xml<R> {
    reader: quick_xml::Reader<Take<Source<R>>>,
    buffer: Vec<u8>,
    /// For each open element, whether its text is a puzzle.
    open: Vec<bool>,
    finished: bool,
}

impl<R: Read> Xml<R> {
    pub fn new(source: Source<R>) -> Self {
        let reader = quick_xml::Reader::from_reader(source.take(0));
        Self { reader, buffer: Vec::new(), open: Vec::new(), finished: false }
    }

    pub fn source(&mut self) -> &mut Source<R> {
        self.reader.get_mut().get_mut()
    }

    pub fn next_record(&mut self, depth: u8) -> Option<Result<Grid, ParseError>> {
        while !self.finished {
            let line = self.source().line();
            match self.next_text() {
                Ok(None) => {}
                Ok(Some(text)) => {
                    let grid = read_one(text.as_bytes(), depth + 1);
                    return Some(grid.map_err(|error| error.unwrapped().on_line(line)));
                }
                Err(cause) => {
                    self.finished = true;
                    return Some(Err(
                        ParseError::new(format!("the XML is broken: {cause}")).on_line(line)
                    ));
                }
            }
        }
        None
    }

    /// Reads one event, and returns its text if that is meant as a puzzle.
    fn next_text(&mut self) -> Result<Option<String>, String> {
        self.buffer.clear();
        self.reader.get_mut().set_limit(RECORD_LIMIT as u64);
        let event = self.reader.read_event_into(&mut self.buffer);
        if self.reader.get_ref().limit() == 0 {
            return Err(format!("a tag or text is longer than {} KiB", RECORD_LIMIT / 1024));
        }
        let text = match event.map_err(brief)? {
            Event::Empty(tag) => return puzzle_attribute(&tag),
            Event::Start(_) if self.open.len() == DEEPEST => {
                return Err("it is nested too deeply".to_owned());
            }
            Event::Start(tag) => {
                let (name, attribute) = (tag.local_name(), puzzle_attribute(&tag)?);
                let named =
                    is_puzzle_key(name.as_ref()) || matches!(name.as_ref(), "game" | "data");
                self.open.push(named && attribute.is_none());
                return Ok(attribute);
            }
            Event::End(_) => {
                self.open.pop();
                return Ok(None);
            }
            Event::Eof if !self.open.is_empty() => {
                return Err("it ends inside an element".to_owned());
            }
            Event::Eof => {
                self.finished = true;
                return Ok(None);
            }
            Event::Text(text) => text.to_string(),
            Event::CData(text) => text.to_string(),
            _ => return Ok(None),
        };
        Ok(Some(text).filter(|text| self.open.last() == Some(&true) && !text.trim().is_empty()))
    }
}

fn puzzle_attribute(tag: &BytesStart<'_>) -> Result<Option<String>, String> {
    // The check for repeated attributes takes quadratic time.
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(brief)?;
        let key = attribute.key.local_name();
        if key.as_ref() == "data" || is_puzzle_key(key.as_ref()) && attribute.value.len() > 20 {
            return Ok(Some(attribute.value.into_owned()));
        }
    }
    Ok(None)
}

/// The parser's message, which may quote the input, made short and printable.
fn brief(error: impl ToString) -> String {
    error.to_string().chars().filter(|symbol| !symbol.is_control()).take(120).collect()
}
