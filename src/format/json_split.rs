//! Where JSON values start and end, so that a list of any length is read an item at a time.
//!
//! Only brackets and strings are tracked here. That also splits lists that are source code
//! rather than JSON, and it lets one broken item leave the rest readable.

use std::io::Read;

use super::source::Source;

const LIST_KEYS: [&[u8]; 4] = [b"\"puzzles\"", b"\"boards\"", b"\"grids\"", b"\"sudokus\""];

pub fn is_padding(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == b','
}

/// The offset just past the value at `start`, or `None` if it does not close in time.
pub fn value_end(source: &mut Source<impl Read>, start: usize) -> Option<usize> {
    let (mut depth, mut quote, mut offset) = (0usize, None, start);
    loop {
        let byte = source.peek(offset)?;
        offset += 1;
        match (quote, byte) {
            (Some(_), b'\\') => offset += 1,
            (Some(open), _) if byte == open => quote = None,
            (Some(_), _) => continue,
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'[' | b'{') => depth += 1,
            (None, b']' | b'}') if depth > 0 => depth -= 1,
            (None, _) if depth > 0 => continue,
            (None, _) => {
                return Some(source.skip_while(offset, |b| !is_padding(b) && !b"]}".contains(&b)));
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
    is_object || value.iter().filter(|byte| b"0123456789.,-_*xX".contains(byte)).count() >= 60
}

/// If the value at `start` is a list of puzzles, or an object round one, the offset just inside
/// that list.
pub fn list_start(source: &mut Source<impl Read>, start: usize) -> Option<usize> {
    let is_object = source.peek(start)? == b'{';
    let mut offset = start + 1;
    loop {
        offset = source.skip_while(offset, |byte| is_padding(byte) || byte == b':');
        if matches!(source.peek(offset)?, b']' | b'}') {
            return None;
        }
        let end = value_end(source, offset)?;
        let value = &source.buffered()[offset..end];
        if !is_object && is_puzzle_sized(value) {
            return Some(start + 1);
        }
        if is_object && LIST_KEYS.contains(&value) {
            let list = source.skip_while(end, |byte| byte.is_ascii_whitespace() || byte == b':');
            if source.peek(list) == Some(b'[') {
                return Some(list + 1);
            }
        }
        offset = end;
    }
}
