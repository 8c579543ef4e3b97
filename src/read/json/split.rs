//! Where JSON values end, so that a list of any length is read an item at a time.
//!
//! Only brackets and strings are tracked here. That also splits lists that are source code
//! rather than JSON, and it lets one broken item leave the rest readable.

use crate::read::context::{CLASSIC_CELLS, CLASSIC_SIDE, Context, LARGEST_SIDE, side_of};
use crate::read::field::{Field, decode, is_all_cells, tokens};
use crate::read::links;
use crate::read::names::is_list_key;
use crate::read::source::AnySource;
use crate::read::work;

/// No grid has more items, even with a key for each. So many show whether a list holds puzzles.
pub const ITEMS_SAMPLED: usize = 2 * CLASSIC_CELLS;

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
    let mut depth = 0usize;
    let mut quote = None;
    let mut offset = start;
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
pub fn is_puzzle_sized(value: &[u8], context: Context<'_>) -> bool {
    if value.starts_with(b"{") && value.contains(&b':') {
        return true;
    }
    if value.len() <= context.too_short() {
        return false;
    }
    let text = decode(value);
    if !context.takes_variants {
        return count_cells(&text, context) > CLASSIC_CELLS / 2;
    }
    let is_row = |item: &str| item.len() >= 4 && is_all_cells(item, context.widest());
    let has_rows = text.starts_with('[')
        && (text[1..].contains('[') || text.split('"').skip(1).step_by(2).take(2).any(is_row));
    has_rows || count_cells(&text, context.widest()) > LARGEST_SIDE || links::is_link(&text)
}

/// Whether these are the items of a list of puzzles, and not the rows or the cells of one.
pub fn are_puzzles<T: AsRef<[u8]>>(items: &[T], context: Context<'_>) -> bool {
    if items.iter().any(|item| is_puzzle_sized(item.as_ref(), context)) {
        return true;
    }
    let Some(first) = items.first().filter(|_| context.takes_variants) else { return false };
    side_of(count_cells(&decode(first.as_ref()), context.widest())).is_some_and(|side| {
        // The words of a comment are items too.
        let rows = items.iter().map(|it| decode(it.as_ref())).filter(|it| it.len() >= side * side);
        let rows: Vec<_> = rows.take(side * side + 1).collect();
        are_small_puzzles(&rows, context.sized(side))
    })
}

/// Whether lines of sixteen cells are each a 4×4, and not the rows of a 16×16. Likewise for 5×5.
pub fn are_small_puzzles<T: AsRef<str>>(lines: &[T], small: Context<'_>) -> bool {
    let is_large = |token: &str| {
        let value = |symbol| Field::from_char(symbol, small.widest()).value().unwrap_or(0);
        let is_too_high = |value: u8| {
            (small.side + 1..=CLASSIC_SIDE).contains(&value.into())
                || usize::from(value) > CLASSIC_SIDE + small.side
        };
        token.len() == 2 && token.parse::<u8>().is_ok()
            || is_all_cells(token, small.widest())
                && token.replace(['x', 'X'], "").chars().map(value).any(is_too_high)
    };
    // A row repeats no digit, and nearly every puzzle does.
    let repeats = |line: &&T| {
        let given = |symbol: &char| symbol.is_alphanumeric() && !matches!(symbol, '0' | 'x' | 'X');
        let cells = tokens(line.as_ref()).filter(|token| is_all_cells(token, small.widest()));
        let mut givens: Vec<char> = cells.flat_map(str::chars).filter(given).collect();
        givens.sort_unstable();
        givens.windows(2).any(|pair| pair[0] == pair[1])
    };
    let large = lines.iter().filter(|line| tokens(line.as_ref()).any(is_large)).count();
    let repeating = lines.iter().filter(repeats).count();
    2 * large < lines.len()
        && (2 * repeating > lines.len() || large == 0 && lines.len() != small.cells())
        || lines.len() <= 2 && large < lines.len()
}

/// Whether `text` starts a list of puzzles, or an object with such a list under its usual name.
pub fn is_list_in(text: &[u8], context: Context<'_>) -> bool {
    let mut values = Vec::new();
    let mut offset = 1;
    while values.len() < ITEMS_SAMPLED {
        offset += text.iter().skip(offset).take_while(|&&byte| is_padding(byte)).count();
        let Some(end) = value_end_in(text, offset).filter(|_| !is_closer(text[offset])) else {
            break;
        };
        let value = &text[offset..end];
        let is_found = match text[0] {
            b'{' => is_list_key(decode(value).trim_matches('"')),
            _ => is_puzzle_sized(value, context),
        };
        if is_found {
            return true;
        }
        values.push(value);
        offset = end;
    }
    text[0] != b'{' && context.takes_variants && are_puzzles(&values, context)
}

/// About how many cells the text of a value has.
pub fn count_cells(value: &str, context: Context<'_>) -> usize {
    /// No way of indenting a row, or a classic puzzle, takes more. There is no need to count.
    const LONGEST: usize = CLASSIC_CELLS * CLASSIC_CELLS;

    if value.len() > LONGEST {
        return usize::MAX;
    }
    let cells_in = |token: &str| match Field::cell(token, context) {
        Some(_) => 1,
        // Two digits are one cell of a larger grid.
        None if is_all_cells(token, context) && token.len() > 2 => token.len(),
        None => usize::from(is_all_cells(token, context)),
    };
    let written: usize = tokens(value).map(cells_in).sum();
    // Blanks may be empty strings, or nothing at all.
    let commas = value.matches(',').count();
    written.max(commas + usize::from(context.takes_variants && commas > 0))
}
