//! What a line of text is, judged by itself.

use super::{killers, row};
use crate::read::context::{CLASSIC_CELLS, CLASSIC_SIDE, Context, LARGEST_SIDE, SMALLEST_SIDE};
use crate::read::field::{
    Field, count_cell_symbols, is_all_cells, is_cell_symbol, is_separator, tokens,
};
use crate::read::links;

pub enum Line {
    Blank,
    Comment,
    /// Strokes or brackets, and nothing else.
    Frame,
    /// A title, a date or a header. In the middle of a grid, it may be a row with a bad cell.
    Words(Vec<Field>),
    /// A title or a damaged row. The rows round it decide.
    Doubtful(Vec<Field>),
    /// One or more rows of a grid.
    Rows(Vec<Vec<Field>>),
    /// A whole puzzle, good or bad.
    Whole,
}

/// Three rows' cells. A longer run is no row and no id.
fn band(context: Context<'_>) -> usize {
    3 * context.side
}

pub fn classify(text: &str, context: Context<'_>) -> Line {
    // Enough tabs are a row of blanks from a spreadsheet.
    if text.trim().is_empty() && text.matches('\t').count() < context.side - 1 {
        return Line::Blank;
    }
    if is_comment(text) {
        return Line::Comment;
    }
    if text.len() < SMALLEST_SIDE.min(context.side - 1) {
        return if has_content(text) { Line::Words(Vec::new()) } else { Line::Frame };
    }
    if killers::is_killer(text) || links::is_link(text) || links::refusal(text).is_some() {
        return Line::Whole;
    }
    let body = without_trimmings(text, context);
    if is_rule(body, context) {
        return Line::Frame;
    }
    let is_long = |token| is_long_run(token, context);
    if text.len() >= band(context) && tokens(without_comment(text)).any(is_long)
        || has_rounded_run(body, context)
    {
        return Line::Whole;
    }
    if let Some(rows) = bracketed_rows(body, context) {
        return Line::Rows(rows);
    }
    let fields = row::fields(body, context);
    if is_column_numbers(&fields, context) || is_date(body) {
        return Line::Words(fields);
    }
    if body.len() <= context.half() {
        return row_or_words(body, fields, context);
    }
    if is_whole_puzzle(body, &fields, context) {
        return Line::Whole;
    }
    let line = row_or_words(body, fields, context);
    // However it is damaged, half a puzzle is no title.
    let is_half = || cells_in_runs(body, context) > context.half().max(CLASSIC_CELLS / 2);
    if matches!(line, Line::Words(_)) && is_half() && has_givens(body) && !has_words(body, context)
    {
        return Line::Whole;
    }
    line
}

fn cells_in_runs(text: &str, context: Context<'_>) -> usize {
    tokens(text).filter(|token| is_all_cells(token, context)).map(str::len).sum()
}

fn has_words(text: &str, context: Context<'_>) -> bool {
    text.bytes().filter(u8::is_ascii_alphabetic).count() * 2 > count_cell_symbols(text, context)
}

fn has_givens(text: &str) -> bool {
    text.bytes().any(|byte| matches!(byte, b'1'..=b'9'))
}

pub fn is_comment(text: &str) -> bool {
    let text = text.trim_start();
    let is_fence = text.starts_with("```")
        && text.bytes().filter(|byte| b"0123456789._-".contains(byte)).count() < CLASSIC_SIDE;
    text.starts_with('#') && !has_hashes_for_blanks(text) || text.starts_with("//") || is_fence
}

/// `##3#2#6##` is no comment.
fn has_hashes_for_blanks(text: &str) -> bool {
    let symbols = || text.bytes().filter(|&byte| byte != b' ');
    text.len() <= 2 * CLASSIC_CELLS
        && symbols().all(|byte| matches!(byte, b'#' | b'1'..=b'9'))
        && matches!(symbols().count(), CLASSIC_SIDE | CLASSIC_CELLS)
        && symbols().any(|byte| byte != b'#')
        && symbols().skip(1).any(|byte| byte == b'#')
}

/// A token that is meant as a whole puzzle, whatever is wrong with it.
pub fn is_long_run(token: &str, context: Context<'_>) -> bool {
    if token.len() <= band(context) || is_hash(token) && token.len() != context.cells() {
        return false;
    }
    // A jigsaw's layout may follow its givens at once, in any symbols.
    if token.len() == 2 * context.cells()
        && token.get(..context.cells()).is_some_and(|givens| is_long_run(givens, context))
    {
        return true;
    }
    let length = token.chars().count();
    let has_givens = has_givens(token);
    let mostly_cells = count_cell_symbols(token, context) * 4 >= length * 3;
    // Without a given, a shorter run is a leader of dots or a stroke.
    mostly_cells && (has_givens || length >= context.cells() - context.side)
        || has_givens && has_one_strange_symbol(token, context)
}

/// An id in hexadecimal, which by chance may be mostly digits. SHA-256 has the longest.
fn is_hash(token: &str) -> bool {
    token.len() <= 64
        && token.contains(char::is_alphabetic)
        && token.chars().all(|symbol| symbol.is_ascii_hexdigit() || symbol == '-')
}

/// Whether all that is not a cell is the same symbol: a blank that is not known here, such as `o`.
fn has_one_strange_symbol(text: &str, context: Context<'_>) -> bool {
    let mut strange =
        text.chars().filter(|&symbol| !is_cell_symbol(symbol, context) && !is_separator(symbol));
    strange.next().is_some_and(|first| strange.all(|symbol| symbol == first))
}

/// What a spreadsheet saves after it has taken a puzzle's digits for one number: `3.08501E+66`.
pub fn rounded_runs<'a>(text: &'a str, context: Context<'a>) -> impl Iterator<Item = &'a str> {
    let powers = match context.takes_variants {
        true => 3 * SMALLEST_SIDE..LARGEST_SIDE * LARGEST_SIDE,
        false => context.half()..context.cells(),
    };
    text.split([',', ';', '\t', '"', ' ', '|']).filter(move |field| {
        let exponent = field.split_once("E+").or_else(|| field.split_once("e+"));
        exponent.is_some_and(|(digits, power)| {
            is_all_cells(digits, context)
                && power.parse().is_ok_and(|power| powers.contains(&power))
        })
    })
}

pub fn has_rounded_run(text: &str, context: Context<'_>) -> bool {
    text.contains('+') && rounded_runs(text, context).next().is_some()
}

/// Whether the line is `count` symbols of any kind, in groups of one size.
fn is_symbols_in_even_groups(text: &str, count: usize) -> bool {
    let mut sizes = tokens(text).map(|token| token.chars().count());
    let Some(size) = sizes.next() else { return false };
    count.is_multiple_of(size) && sizes.take(count).eq(std::iter::repeat_n(size, count / size - 1))
}

fn is_whole_puzzle(text: &str, fields: &[Field], context: Context<'_>) -> bool {
    let cells = fields.iter().filter(|field| field.value().is_ok()).count();
    let side = context.side;
    let in_runs = cells_in_runs(text, context);
    // A row of floats or of pencil marks has as many symbols, but no blanks among them.
    let in_rows = cells == 0
        && tokens(text).all(|token| token.len().abs_diff(side) <= 2)
        && (text.contains(['0', '.', '-', '_']) || !text.contains("123456789 123456789"));
    let in_small_groups =
        fields.len() >= 2 * side - 1 && tokens(text).all(|token| token.len() <= band(context));
    let in_other_symbols = side >= CLASSIC_SIDE
        && in_runs < context.cells()
        && is_symbols_in_even_groups(text, context.cells());
    cells > context.half().max(2 * side + 1)
        || in_runs >= context.cells() - side && (in_rows || in_small_groups)
        || in_other_symbols
}

fn row_or_words(text: &str, fields: Vec<Field>, context: Context<'_>) -> Line {
    let count = |test: fn(&Field) -> bool| fields.iter().filter(|field| test(field)).count();
    let written = count(|field| field.is_written_cell() || field.is_long_number());
    let texts = count(Field::is_text);
    let words = count(row::is_word);
    // A spreadsheet pads its title with empty fields, which are no sign of a row.
    let is_year = |field: &Field| field.value().is_err_and(|text| text.len() >= SMALLEST_SIDE);
    let is_padded_title = written <= 1 && (words > 0 || fields.iter().any(is_year));
    let is_mostly_cells = fields.len() >= SMALLEST_SIDE && texts * 3 <= fields.len();

    if is_mostly_cells && !is_padded_title {
        // A short number may be a count, and a line with a word may give a size or a time.
        let is_short = fields.len() < context.side - 1 && written == fields.len();
        if is_short || words > 0 { Line::Doubtful(fields) } else { Line::Rows(vec![fields]) }
    } else if is_symbols_in_even_groups(text, context.side) {
        let symbols =
            tokens(text).flat_map(str::chars).map(|it| Field::from_char(it, context)).collect();
        // A short word has too few letters to show that they are all alike.
        if has_one_strange_symbol(text, context)
            && (context.side >= CLASSIC_SIDE || has_givens(text))
        {
            Line::Rows(vec![symbols])
        } else {
            Line::Doubtful(symbols)
        }
    } else if has_content(text) {
        Line::Words(fields)
    } else {
        Line::Frame
    }
}

/// The rows of `[[1, 2, …], [3, 4, …], …]`, if the line has several.
fn bracketed_rows(text: &str, context: Context<'_>) -> Option<Vec<Vec<Field>>> {
    text.find([']', '}', ')'])?;
    let insides = text.split([']', '}', ')']).filter_map(|part| {
        let inside = part.rsplit(['[', '{', '(']).next()?;
        (has_content(inside) || inside.len() >= context.side - 1 && inside.contains(','))
            .then_some(inside)
    });
    let as_row = |inside| match row_or_words(inside, row::fields(inside, context), context) {
        Line::Rows(mut rows) => rows.pop(),
        Line::Doubtful(fields) => Some(fields),
        _ => None,
    };
    insides.clone().nth(1)?;
    insides.map(as_row).collect()
}

pub fn without_comment(text: &str) -> &str {
    let bytes = text.as_bytes();
    let starts_a_comment = |&at: &usize| match (bytes[at - 1], &bytes[at..]) {
        (b' ' | b'\t', [b'#', ..]) => !has_hashes_for_blanks(text),
        (b' ' | b',', [b'/', b'/', ..]) | (b' ', [b'/', b'*', b' ', ..]) => true,
        _ => false,
    };
    let mut marks = memchr::memchr2_iter(b'#', b'/', bytes).filter(|&at| at > 0);
    marks.find(starts_a_comment).map_or(text, |at| &text[..at - 1])
}

/// The line without a comment, a margin, a `Row 1:` label, or the source code round a literal.
pub fn without_trimmings<'a>(text: &'a str, context: Context<'_>) -> &'a str {
    if !text.bytes().any(|byte| b"#/>:)[{".contains(&byte)) {
        return text;
    }
    let text = without_row_label(without_margin(without_comment(text)), context.side);
    let has_cells =
        |text: &str| tokens(text).any(|token| is_all_cells(token, context.sized(CLASSIC_SIDE)));
    let literal = match text.split_once('=') {
        Some((_, value)) if value.contains(['[', '{']) => value,
        _ => text,
    };
    let Some(opening) = literal.find(['[', '{']) else { return text };
    let closing = literal.rfind([']', '}']).filter(|&at| at > opening).unwrap_or(literal.len());
    if has_cells(&literal[..opening]) || has_cells(&literal[closing..]) {
        return text;
    }
    &literal[opening..closing]
}

/// The line without the `>` of a quoted message, or the dash before a row in YAML.
fn without_margin(text: &str) -> &str {
    let margin = text.len() - text.trim_start_matches(['>', ' ']).len();
    let text = text[..margin].rfind('>').map_or(text, |last| &text[last + 1..]);
    let is_list = |item: &&str| item.rfind('[') == Some(0) && item.trim_end().ends_with(']');
    text.trim_start().strip_prefix("- ").filter(is_list).unwrap_or(text)
}

fn without_row_label(text: &str, side: usize) -> &str {
    let Some((label, rest)) = text.split_once([':', ')']) else { return text };
    let name = row::without_row_word(label.trim());
    let is_label = match name.as_bytes() {
        [symbol] => symbol.is_ascii_alphanumeric(),
        [b'1' | b'2', figure] => figure.is_ascii_digit() && side > CLASSIC_SIDE,
        _ => false,
    };
    if is_label { rest } else { text }
}

fn has_content(text: &str) -> bool {
    !text.chars().all(is_separator)
}

/// A horizontal line of a frame. A row's or a grid's worth of one symbol may be blanks, and are not ruled out.
fn is_rule(text: &str, context: Context<'_>) -> bool {
    let only_strokes =
        text.chars().all(|symbol| is_separator(symbol) || "-_*.~^#".contains(symbol));
    if !only_strokes || !text.contains(['-', '+', '=', '_', '*', '~']) {
        return false;
    }
    let mut cells = text.chars().filter(|&symbol| is_cell_symbol(symbol, context));
    let alike = cells.next().is_some_and(|first| cells.all(|symbol| symbol == first));
    let count = count_cell_symbols(text, context);
    // Sixteen or twenty-five dashes are far more often a rule than a blank puzzle.
    let may_be_blanks = count == context.side || count == context.cells() && count >= CLASSIC_CELLS;
    !(may_be_blanks && alike && !text.contains(['+', '=']))
}

/// The header of a table that has a column for each cell: `0,1,2,…,80`.
fn is_column_numbers(fields: &[Field], context: Context<'_>) -> bool {
    let number = |field: &Field| match field.value() {
        Ok(value) => Some(usize::from(value)),
        Err(text) => text.parse().ok(),
    };
    let numbers = fields.iter().skip(1).take(context.cells() - 1).map(number);
    let follows = |(a, b): (Option<usize>, Option<usize>)| {
        a.is_some() && a.and_then(|a| a.checked_add(1)) == b
    };
    fields.len() >= context.cells() && numbers.clone().zip(numbers.skip(1)).all(follows)
}

/// `2024-03-04` or `04.03.2024`, perhaps with a time, which would otherwise pass for cells.
pub fn is_date(text: &str) -> bool {
    let text = text.trim_matches(is_separator).as_bytes();
    let fits = |shape: &[u8]| {
        let fits_shape = |(byte, expected): (&u8, &u8)| match expected {
            b'9' => byte.is_ascii_digit(),
            _ => b"-./".contains(byte),
        };
        text.len() >= shape.len()
            && text.iter().zip(shape).all(fits_shape)
            && text.get(shape.len()).is_none_or(|next| b" T,;".contains(next))
    };
    let is_short_date = text.contains(&b'/') && text.len() <= "99/99/9999".len();
    fits(b"9999-99-99") || fits(b"99-99-9999") || is_short_date
}
