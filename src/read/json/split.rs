//! Where JSON values end, so that a list of any length is read an item at a time.
//!
//! Only brackets and strings are tracked here. That also splits lists that are source code
//! rather than JSON, and it lets one broken item leave the rest readable.

use crate::read::field::{Field, decode, is_all_cells, tokens};
use crate::read::source::AnySource;
use crate::read::{CELLS, HALF, SIDE, work};

/// What may stand between values.
pub fn is_padding(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b',' | b':')
}

pub fn is_closer(byte: u8) -> bool {
    matches!(byte, b']' | b'}')
}

/// The offset just past the value at `start`, or `None` if it does not close in time.
pub fn value_end(source: &mut AnySource<'_>, start: usize) -> Option<usize> {
    scan(|offset| source.peek(offset), start)
}

/// As [`value_end`], within `text`.
pub fn value_end_in(text: &[u8], start: usize) -> Option<usize> {
    scan(|offset| text.get(offset).copied().inspect(|_| work::visit(1)), start)
}

fn scan(mut peek: impl FnMut(usize) -> Option<u8>, start: usize) -> Option<usize> {
    let (mut depth, mut quote, mut offset) = (0usize, None, start);
    loop {
        let byte = peek(offset)?;
        offset += 1;
        match (quote, byte) {
            (Some(_), b'\\') => offset += 1,
            (Some(open), _) if byte == open => quote = None,
            // It was only an apostrophe.
            (Some(b'\''), b'\n') => quote = None,
            (Some(_), _) => continue,
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'[' | b'{') => depth += 1,
            (None, b']' | b'}') if depth > 0 => depth -= 1,
            (None, _) if depth > 0 => continue,
            (None, _) => {
                let is_in_word = |byte| !is_padding(byte) && !b"[]{}".contains(&byte);
                while peek(offset).is_some_and(is_in_word) {
                    offset += 1;
                }
            }
        }
        if depth == 0 && quote.is_none() {
            return Some(offset);
        }
    }
}

/// Whether `value` is large enough to be a puzzle rather than a row or a cell.
pub fn is_puzzle_sized(value: &[u8]) -> bool {
    let is_object = value.starts_with(b"{") && value.contains(&b':');
    is_object || value.len() > HALF && count_cells(&decode(value)) > HALF
}

/// About how many cells the text of a value has.
pub fn count_cells(value: &str) -> usize {
    /// No way of indenting one puzzle takes more, so there is no need to count.
    const LONGEST: usize = CELLS * SIDE * SIDE;

    if value.len() > LONGEST {
        return usize::MAX;
    }
    let cells_in = |token: &str| match Field::cell(token) {
        Some(_) => 1,
        // Two digits are one cell of a larger grid.
        None if is_all_cells(token) && token.len() > 2 => token.len(),
        None => usize::from(is_all_cells(token)),
    };
    let written: usize = tokens(value).map(cells_in).sum();
    // Blanks may be empty strings, or nothing at all.
    written.max(value.matches(',').count())
}
