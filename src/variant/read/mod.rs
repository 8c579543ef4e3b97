//! Bytes to puzzles: JSON, text and f-puzzles links. `docs/variants.md` describes what is read.

mod fpuzzles;
mod json;
mod lz_string;
mod text;

use std::str::FromStr;

use super::{Alphabet, Board, Error, Puzzle};
use crate::grid::Grid;

impl Puzzle {
    /// Reads one puzzle: an object with `size`, `puzzle` and `rules`, a bare array, a line or a grid
    /// of text, or an f-puzzles link, payload or object. Without `alphabet`, a text's symbols must
    /// leave no doubt about which of the usual ones it is in.
    pub fn from_bytes(bytes: &[u8], alphabet: Option<&Alphabet>) -> Result<Self, Error> {
        let text = text_of(bytes);
        if text.starts_with('{') && json::is_valid(&text).is_ok() {
            return json::object(&text, alphabet);
        }
        if let Some(payload) = fpuzzles::payload_in(&text) {
            return fpuzzles::from_payload(&payload);
        }
        if let Some(grid) = Grid::from_bytes(bytes).ok().filter(|_| alphabet.is_none()) {
            return Ok(Board::from(grid).into());
        }
        match json::is_valid(&text) {
            Ok(()) if text.starts_with(['[', '"']) => json::board(&text, alphabet),
            Err(broken) if text.starts_with('{') => Err(broken),
            _ => text::board(&text, alphabet),
        }
        .map(Self::from)
    }
}

/// As [`Puzzle::from_bytes`], without an alphabet.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_bytes(text.as_bytes(), None)
    }
}

/// The input as text, in whatever encoding it came, without comments and Markdown's fences.
pub fn text_of(bytes: &[u8]) -> String {
    let is_comment =
        |line: &str| ["#", "//", "```"].iter().any(|mark| line.trim_start().starts_with(mark));
    let whole = crate::read::whole_text(bytes);
    let text: String =
        whole.split_inclusive(['\n', '\r']).filter(|line| !is_comment(line)).collect();
    // Tabs at the ends of a spreadsheet's rows stand between its cells.
    let is_json = text.trim_start().starts_with(['{', '[']);
    if is_json { text.trim() } else { text.trim_matches([' ', '\n', '\r', '\x1a']) }.to_owned()
}

/// Cuts a text into those of its puzzles: the items of a list, lines, or blocks between blank lines.
#[cfg(feature = "api")]
pub fn records<'a>(
    text: &'a str,
    alphabet: Option<&Alphabet>,
) -> Box<dyn Iterator<Item = &'a str> + 'a> {
    /// No puzzle as text is longer.
    const LONGEST_GRID: usize = 16 << 10;

    if let Some(items) = json::items(text) {
        return items;
    }
    let reads = |text: &str| {
        text.len() < LONGEST_GRID && Puzzle::from_bytes(text.as_bytes(), alphabet).is_ok()
    };
    let is_json = text.starts_with(['{', '[']);
    if is_json && json::is_valid(text).is_ok()
        || !is_json && fpuzzles::payload_in(text).is_some()
        || reads(text)
    {
        return Box::new([text].into_iter());
    }
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_whole = |line: &str| {
        json::is_valid(line).is_ok() && line.starts_with('{')
            || fpuzzles::payload_in(line).is_some()
            || reads(line)
    };
    if lines.clone().take(3).any(is_whole) {
        return Box::new(lines);
    }
    let blank_line = if text.contains("\r\n") { "\r\n\r\n" } else { "\n\n" };
    let blocks = text.split(blank_line).map(str::trim).filter(|block| !block.is_empty());
    if blocks.clone().take(3).any(reads) { Box::new(blocks) } else { Box::new([text].into_iter()) }
}
