//! Splitting one line of text into fields.

use super::field::{Field, is_cell_symbol};

/// From this many tokens up, each is one cell. Fewer are runs such as `530 070 000`.
const SPELLED_OUT: usize = 6;

pub fn is_separator(symbol: char) -> bool {
    symbol.is_ascii_whitespace()
        || matches!(symbol, ',' | ';' | '|' | '!' | ':' | '/' | '&' | '=' | '+' | '\\')
        || matches!(symbol, '"' | '\'' | '`' | '[' | ']' | '(' | ')' | '{' | '}')
}

pub fn tokens(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|token| !token.is_empty())
}

/// The fields of a line that is one row of a grid.
pub fn fields(text: &str) -> Vec<Field> {
    delimited(text).or_else(|| spaced(text)).unwrap_or_else(|| loose(text))
}

/// Fields between delimiters, where an empty one may be a blank: CSV, TSV and Markdown.
pub fn delimited(text: &str) -> Option<Vec<Field>> {
    let count = |delimiter: u8| memchr::memchr_iter(delimiter, text.as_bytes()).count();
    // Commas come last, because they may be decimal commas.
    let delimiter = (*b"|;\t,").into_iter().find(|&delimiter| count(delimiter) >= 8);
    let delimiter = delimiter.or_else(|| (*b",;\t").into_iter().find(|&d| count(d) >= 3))?;
    let parts = match delimiter {
        b'|' => between_bars(text),
        _ if text.contains('"') => csv_fields(text, delimiter),
        _ => text.split(char::from(delimiter)).map(str::to_owned).collect(),
    };
    let cell = |part: &String| {
        let token = part.trim_matches(is_separator);
        // Markdown sets givens in bold.
        Field::from_token(
            token.strip_prefix("**").and_then(|t| t.strip_suffix("**")).unwrap_or(token),
        )
    };
    let fields: Vec<Field> = parts.iter().map(cell).collect();
    let holds_several_cells = |field: &Field| {
        let Field::Other(text) = field else { return false };
        tokens(text).count() > 1 && tokens(text).all(|token| token.chars().all(is_cell_symbol))
    };
    (!fields.iter().any(holds_several_cells)).then_some(fields)
}

fn csv_fields(text: &str, delimiter: u8) -> Vec<String> {
    let mut reader = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
    let (mut input, mut output, mut length) = (text.as_bytes(), vec![0; text.len() + 1], 0);
    let mut fields = Vec::new();
    loop {
        let (result, read, written) = reader.read_field(input, &mut output[length..]);
        (input, length) = (&input[read..], length + written);
        match result {
            csv_core::ReadFieldResult::InputEmpty => {}
            csv_core::ReadFieldResult::Field { .. } => {
                fields.push(String::from_utf8_lossy(&output[..length]).into_owned());
                length = 0;
            }
            _ => return fields,
        }
    }
}

fn between_bars(text: &str) -> Vec<String> {
    let mut parts: Vec<&str> = text.split('|').collect();
    let padded = parts[1..parts.len() - 1].iter().any(|part| part.contains(' '));
    let outer_bars = text.trim().starts_with('|') && text.trim().ends_with('|');
    if outer_bars && parts.len() > 9 {
        parts = parts[1..parts.len() - 1].to_vec();
    }
    if padded && (parts.len() > 9 || text.starts_with('|') && text.ends_with('|')) {
        // Where blanks are spaces, `||` is only a thicker line.
        parts.retain(|part| !part.is_empty());
    }
    parts.into_iter().map(str::to_owned).collect()
}

/// Three boxes between bars, where a blank is a space and only its position tells.
fn spaced(text: &str) -> Option<Vec<Field>> {
    let parts: Vec<&str> = text.split('|').take(6).collect();
    let (label, boxes) = match parts[..] {
        [left, middle, right] => ("", [left, middle, right]),
        [label, left, middle, right, _] if left.len() == middle.len() => {
            (label, [left, middle, right])
        }
        _ => return None,
    };
    let width = boxes[1].len();
    let mut cells = vec![Field::Gap; 9];
    for (index, part) in boxes.iter().enumerate() {
        for (offset, symbol) in part.char_indices().filter(|&(_, symbol)| symbol != ' ') {
            // The first box may lack its outer bar, so it is measured from the right.
            let offset =
                if index == 0 { (offset + width).checked_sub(part.len())? } else { offset };
            if !matches!(symbol, '1'..='9') || offset >= width || (width == 7 && offset % 2 == 0) {
                return None;
            }
            let cell = &mut cells[index * 3 + (2 * offset + 1) * 3 / (2 * width)];
            if std::mem::replace(cell, Field::from_char(symbol)) != Field::Gap {
                return None;
            }
        }
    }
    (width >= 3).then(|| tokens(label).map(Field::from_token).chain(cells).collect())
}

/// Tokens between any separators.
fn loose(text: &str) -> Vec<Field> {
    // Exponents lose their plus sign to the separators, and they say nothing.
    let text = &text.replace("e+00", "");
    // An item of a numbered list. Its number may yet be a cell, so the block decides that.
    if let Some((number, rest)) = text.trim_start().split_once(". ")
        && matches!(number.as_bytes(), [b'1'..=b'9'])
        && let groups @ 1..=9 = tokens(rest).count()
        && tokens(rest).all(|group| group.len() * groups == 9 && group.chars().all(is_cell_symbol))
    {
        return number
            .chars()
            .chain(tokens(rest).flat_map(str::chars))
            .map(Field::from_char)
            .collect();
    }
    let spelled_out = tokens(text).count() >= SPELLED_OUT;
    let mut fields = Vec::new();
    for token in tokens(text) {
        let cell_symbols = token.chars().filter(|&symbol| is_cell_symbol(symbol)).count();
        // A run with a typo is still a run, so that the typo gets its place named.
        if !spelled_out && cell_symbols * 3 >= token.chars().count() * 2 {
            fields.extend(token.chars().map(Field::from_char));
        } else if token.len() == 2 && token.ends_with('.') && tokens(text).any(|t| t == ".") {
            // Beside dots for blanks, `5.` is two cells that lost their space, not a float.
            fields.push(Field::Other(token.to_owned()));
        } else {
            fields.push(Field::from_token(token));
        }
    }
    fields
}
