//! The row that lacks a bracket, in an array that is written with a row to a line.

use super::split::count_cells;
use crate::read::context::{Context, LARGEST_SIDE, SMALLEST_SIDE};
use crate::read::error::Cause;
use crate::read::event::Events;
use crate::read::field::decode;
use crate::read::source::AnySource;

pub struct BrokenRow {
    /// Counted from the array's first line, which is 0.
    line: usize,
    missing: char,
    pub is_last: bool,
    /// Where the array's lines end.
    end: usize,
}

impl BrokenRow {
    /// Reports the whole array as one error.
    pub fn refuse(self, source: &mut AnySource<'_>, events: &mut Events) {
        let span = source.take_bytes(self.end);
        let line = span.line + self.line as u64;
        events.record(span, Err(Cause::RowBracket(self.missing).on_line(line)));
    }
}

struct Line {
    is_row: bool,
    opened: usize,
    closed: usize,
}

/// `None` unless just one bracket is missing from the array at the start of `text`.
pub fn row_without_bracket(text: &[u8], context: Context<'_>) -> Option<BrokenRow> {
    let mut lines = Vec::new();
    let mut end = 0;
    for line in text.split_inclusive(|&byte| byte == b'\n').take(LARGEST_SIDE + 2) {
        if line.contains(&b'{') {
            return None;
        }
        let opened = count(line, b'[');
        let closed = count(line, b']');
        let cells = count_cells(&decode(line), context.widest());
        let is_row = cells >= SMALLEST_SIDE;
        if cells > LARGEST_SIDE + 1 || !is_row && opened + closed != 1 {
            break;
        }
        end += line.len();
        lines.push(Line { is_row, opened, closed });
        if lines.len() > 1 && (closed > 1 || !is_row) {
            break;
        }
    }
    let imbalance = count(&text[..end], b'[').abs_diff(count(&text[..end], b']'));
    if lines.len() < SMALLEST_SIDE || imbalance != 1 {
        return None;
    }
    let mut broken = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        // The array's own brackets stand on its first and last lines, with a row or without.
        let expected = |is_outer: bool| usize::from(line.is_row) + usize::from(is_outer);
        let is_last = at + 1 == lines.len();
        if line.opened < expected(at == 0) {
            broken.push(BrokenRow { line: at, missing: '[', is_last, end });
        } else if line.closed < expected(is_last) {
            broken.push(BrokenRow { line: at, missing: ']', is_last, end });
        }
    }
    broken.pop().filter(|_| broken.is_empty())
}

fn count(text: &[u8], bracket: u8) -> usize {
    text.iter().filter(|&&byte| byte == bracket).count()
}
