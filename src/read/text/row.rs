//! Splitting one line of text into fields.

use crate::read::csv::fields as csv;
use crate::read::field::{Field, count_cell_symbols, is_all_cells, is_separator, tokens};
use crate::read::text::line::SHORTEST_ROW;
use crate::read::{CELLS, SIDE};

/// From this many tokens up, each is one cell. Fewer are runs such as `530 070 000`.
const SPELLED_OUT: usize = 2 * SIDE / 3;
/// Pencil marks, the longest way to write a puzzle, have this many. More need not be kept.
const MOST_FIELDS: usize = CELLS * SIDE + 1;

/// The fields of a line that is one row of a grid.
pub fn fields(text: &str) -> Vec<Field> {
    delimited(text)
        .or_else(|| spaced(text))
        .or_else(|| numbered(text))
        .unwrap_or_else(|| loose(text))
}

/// Fields between delimiters, where an empty one may be a blank: CSV, TSV and Markdown.
pub fn delimited(text: &str) -> Option<Vec<Field>> {
    // Commas come last, because they may be decimal commas.
    const DELIMITERS: [u8; 4] = *b"|;\t,";

    let mut counts = [0; DELIMITERS.len()];
    for byte in text.bytes() {
        for (count, delimiter) in counts.iter_mut().zip(DELIMITERS) {
            *count += usize::from(byte == delimiter);
        }
    }
    let of_a_full_row = (0..4).find(|&at| counts[at] >= SIDE - 1);
    // A few bars part boxes, and not cells.
    let of_a_short_row = || (1..4).rev().find(|&at| counts[at] >= SHORTEST_ROW - 1);
    let delimiter = DELIMITERS[of_a_full_row.or_else(of_a_short_row)?];

    let fields: Vec<Field> = match delimiter {
        b'|' => between_bars(text).into_iter().map(cell).collect(),
        _ if text.contains('"') => csv::Fields::split(text, delimiter).iter().map(cell).collect(),
        _ => text.split(char::from(delimiter)).take(MOST_FIELDS).map(cell).collect(),
    };
    let holds_several_cells = |field: &Field| {
        field
            .value()
            .is_err_and(|text| tokens(text).nth(1).is_some() && tokens(text).all(is_all_cells))
    };
    (!fields.iter().any(holds_several_cells)).then_some(fields)
}

pub fn cell(part: &str) -> Field {
    let token = part.trim_matches(is_separator);
    // Markdown sets givens in bold.
    Field::from_token(
        token.strip_prefix("**").and_then(|rest| rest.strip_suffix("**")).unwrap_or(token),
    )
}

fn between_bars(text: &str) -> Vec<&str> {
    let mut parts: Vec<&str> = text.split('|').take(MOST_FIELDS).collect();
    let padded = parts[1..parts.len() - 1].iter().any(|part| part.contains(' '));
    let outer_bars = text.trim().starts_with('|') && text.trim().ends_with('|');
    if outer_bars && parts.len() > SIDE {
        parts.pop();
        parts.remove(0);
    }
    if padded && (parts.len() > SIDE || text.starts_with('|') && text.ends_with('|')) {
        // Where blanks are spaces, `||` is only a thicker line.
        parts.retain(|part| !part.is_empty());
    }
    parts
}

/// Three boxes between bars, where a blank is a space and only its position tells.
fn spaced(text: &str) -> Option<Vec<Field>> {
    /// ` 5 3 1 `, in which every other character is a space.
    const USUAL_WIDTH: usize = 7;

    text.find('|')?;
    let parts: Vec<&str> = text.split('|').take(6).collect();
    let (label, boxes) = match parts[..] {
        [left, middle, right] => ("", [left, middle, right]),
        [label, left, middle, right, _] if left.len() == middle.len() => {
            (label, [left, middle, right])
        }
        _ => return None,
    };
    let width = boxes[1].len();
    let mut cells = vec![Field::Gap; SIDE];
    for (index, part) in boxes.iter().enumerate() {
        for (offset, symbol) in part.char_indices().filter(|&(_, symbol)| symbol != ' ') {
            // The first box may lack its outer bar, so it is measured from the right.
            let offset =
                if index == 0 { (offset + width).checked_sub(part.len())? } else { offset };
            let between_cells = width == USUAL_WIDTH && offset % 2 == 0;
            if !matches!(symbol, '1'..='9') || offset >= width || between_cells {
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

/// `4. 530070000`, an item of a list. Its number may yet be a cell, so the layout decides that.
fn numbered(text: &str) -> Option<Vec<Field>> {
    let (number, rest) = text.trim_start().split_at_checked(1)?;
    let groups = tokens(rest.strip_prefix(". ")?);
    let count = groups.clone().count();
    let is_row =
        count > 0 && groups.clone().all(|group| group.len() * count == SIDE && is_all_cells(group));
    let symbols = number.chars().chain(groups.flat_map(str::chars));
    (is_row && matches!(number.as_bytes(), [b'1'..=b'9']))
        .then(|| symbols.map(Field::from_char).collect())
}

/// Tokens between any separators.
fn loose(text: &str) -> Vec<Field> {
    if text.contains("e+00") {
        // Exponents would lose their plus sign to the separators, and they say nothing.
        return loose_tokens(&text.replace("e+00", ""));
    }
    loose_tokens(text)
}

fn loose_tokens(text: &str) -> Vec<Field> {
    let spelled_out = tokens(text).nth(SPELLED_OUT - 1).is_some();
    let blanks_are_dots = tokens(text).any(|token| token == ".");
    let mut fields = Vec::with_capacity(SIDE);
    for token in tokens(text).take(MOST_FIELDS) {
        // A run with a typo is still a run, so that the typo gets its place named.
        if !spelled_out && count_cell_symbols(token) * 3 >= token.chars().count() * 2 {
            fields.extend(token.chars().take(MOST_FIELDS).map(Field::from_char));
        } else if blanks_are_dots && token.len() == 2 && token.ends_with('.') {
            // `5.` is then two cells that lost their space, not a float.
            fields.push(Field::Other(token.to_owned()));
        } else {
            fields.push(Field::from_token(token));
        }
    }
    fields
}

pub fn is_word(field: &Field) -> bool {
    let has_letters =
        |text: &str| text.chars().filter(|symbol| symbol.is_alphabetic()).nth(1).is_some();
    field.value().is_err_and(has_letters) && !is_row_label(field)
}

/// `A`, `r1` or `Row 1`.
pub fn is_row_label(field: &Field) -> bool {
    let Field::Other(text) = field else { return false };
    let number = without_row_word(text);
    matches!(text.as_bytes(), [b'a'..=b'j' | b'A'..=b'J'])
        || number.len() < text.len() && matches!(number.as_bytes(), [] | [b'0'..=b'9'])
}

/// `1` for `Row 1`, `row_1` and `r1`.
pub fn without_row_word(label: &str) -> &str {
    let after = |word: &str| {
        let (start, rest) = label.split_at_checked(word.len())?;
        start.eq_ignore_ascii_case(word).then(|| rest.trim_start_matches([' ', '_']))
    };
    after("row").or_else(|| after("r")).unwrap_or(label)
}
