//! Splitting one line of text into fields.

use crate::read::context::{CLASSIC_SIDE, Context, SMALLEST_SIDE};
use crate::read::csv::fields::Fields;
use crate::read::field::{Field, count_cell_symbols, is_all_cells, is_separator, tokens};

/// Pencil marks, the longest way to write a puzzle, have this many. More need not be kept.
fn most_fields(context: Context<'_>) -> usize {
    context.cells() * CLASSIC_SIDE + 1
}

/// The fields of a line that is one row of a grid.
pub fn fields(text: &str, context: Context<'_>) -> Vec<Field> {
    delimited(text, context)
        .or_else(|| spaced(text, context))
        .or_else(|| numbered(text, context))
        .unwrap_or_else(|| loose(text, context))
}

/// Fields between delimiters, where an empty one may be a blank: CSV, TSV and Markdown.
pub fn delimited(text: &str, context: Context<'_>) -> Option<Vec<Field>> {
    // Commas come last, because they may be decimal commas.
    const DELIMITERS: [u8; 4] = *b"|;\t,";

    let mut counts = [0; DELIMITERS.len()];
    for byte in text.bytes() {
        for (count, delimiter) in counts.iter_mut().zip(DELIMITERS) {
            *count += usize::from(byte == delimiter);
        }
    }
    // The two boxes of a framed 4×4 have as many bars as its cells would have between them.
    if counts[0] == 3 && text.split('|').nth(1).is_some_and(|part| !matches!(part.len(), 1 | 3)) {
        counts[0] = 0;
    }
    let of_a_full_row = (0..4).find(|&at| counts[at] >= context.side - 1);
    // A few bars part boxes, and not cells.
    let of_a_short_row = || (1..4).rev().find(|&at| counts[at] >= SMALLEST_SIDE - 1);
    let delimiter = DELIMITERS[of_a_full_row.or_else(of_a_short_row)?];

    let cell = |part| cell(part, context);
    let fields: Vec<Field> = match delimiter {
        b'|' => between_bars(text, context).into_iter().map(cell).collect(),
        _ if text.contains('"') => {
            Fields::split(text, delimiter).iter().map(|part| self::cell(part, context)).collect()
        }
        _ => text.split(char::from(delimiter)).take(most_fields(context)).map(cell).collect(),
    };
    let is_cells = |token: &str| is_all_cells(token, context);
    let holds_several_cells = |field: &Field| {
        field.value().is_err_and(|text| tokens(text).nth(1).is_some() && tokens(text).all(is_cells))
    };
    (!fields.iter().any(holds_several_cells)).then_some(fields)
}

pub fn cell(part: &str, context: Context<'_>) -> Field {
    let token = part.trim_matches(is_separator);
    // Markdown sets givens in bold.
    let plain = token.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    Field::from_token(plain.unwrap_or(token), context)
}

fn between_bars<'a>(text: &'a str, context: Context<'_>) -> Vec<&'a str> {
    let mut parts: Vec<&str> = text.split('|').take(most_fields(context)).collect();
    let padded = parts[1..parts.len() - 1].iter().any(|part| part.contains(' '));
    let outer_bars = text.trim().starts_with('|') && text.trim().ends_with('|');
    if outer_bars && parts.len() > context.side {
        parts.pop();
        parts.remove(0);
    }
    if padded && (parts.len() > context.side || text.starts_with('|') && text.ends_with('|')) {
        // Where blanks are spaces, `||` is only a thicker line.
        parts.retain(|part| !part.is_empty());
    }
    parts
}

/// Boxes between bars, where a blank is a space and only its position tells.
fn spaced(text: &str, context: Context<'_>) -> Option<Vec<Field>> {
    text.find('|')?;
    let side = context.side;
    let parts: Vec<&str> = text.split('|').take(side + 2).collect();
    let is_framed = parts.len() > 3 && parts[1].len() == parts[2].len() && {
        let is_outside =
            |part: &str| part.len() < parts[1].len() || !part.contains(char::is_alphanumeric);
        side == CLASSIC_SIDE
            || parts[0].len() != parts[1].len()
                && tokens(parts[0]).nth(1).is_none()
                && is_outside(parts[parts.len() - 1])
    };
    let (label, boxes) =
        if is_framed { (parts[0], &parts[1..parts.len() - 1]) } else { ("", &parts[..]) };
    let in_a_box = side / boxes.len();
    if in_a_box < 2 || in_a_box * boxes.len() != side {
        return None;
    }
    let width = if boxes.len() > 2 || is_framed { boxes[1].len() } else { boxes[0].len() + 1 };
    // Only a 9×9 is known by its number of boxes alone. For the others, the cells must be evenly set.
    let is_even = (0..=2).any(|margin| (width + margin) % in_a_box == 1);
    if width < in_a_box || side != CLASSIC_SIDE && !is_even {
        return None;
    }
    let mut cells = vec![Field::Gap; side];
    for (index, part) in boxes.iter().enumerate() {
        for (offset, token) in marks_in(part, side > CLASSIC_SIDE && width >= 3 * in_a_box) {
            // The first box may lack its outer bar, so it is measured from the right.
            let offset =
                if index == 0 { (offset + width).checked_sub(part.len())? } else { offset };
            // In ` 5 3 1 `, every other character is a space.
            let between_cells = width == 2 * in_a_box + 1 && offset % 2 == 0;
            let field = Field::cell(token, context).filter(|field| field.value() != Ok(0))?;
            if offset + token.len() > width || between_cells {
                return None;
            }
            let cell = index * in_a_box + (2 * offset + token.len()) * in_a_box / (2 * width);
            if std::mem::replace(&mut cells[cell], field) != Field::Gap {
                return None;
            }
        }
    }
    Some(tokens(label).map(|token| Field::from_token(token, context)).chain(cells).collect())
}

/// What is written among spaces, with its offsets: words, or else single characters.
fn marks_in(text: &str, as_words: bool) -> impl Iterator<Item = (usize, &str)> {
    let marks = text.split_inclusive(move |symbol| symbol == ' ' || !as_words);
    let placed =
        marks.map(move |mark| (mark.as_ptr().addr() - text.as_ptr().addr(), mark.trim_end()));
    placed.filter(|(_, mark)| !mark.is_empty())
}

/// `4. 530070000`, an item of a list. Its number may yet be a cell, so the layout decides that.
fn numbered(text: &str, context: Context<'_>) -> Option<Vec<Field>> {
    let (number, rest) = text.trim_start().split_once(". ")?;
    let number = Field::cell(number, context).filter(|it| matches!(it, Field::Digit(_)))?;
    let groups = tokens(rest);
    let count = groups.clone().count();
    let is_group =
        |group: &str| group.len() * count == context.side && is_all_cells(group, context);
    let cells = groups.clone().flat_map(str::chars).map(|it| Field::from_char(it, context));
    (count > 0 && groups.clone().all(is_group)).then(|| [number].into_iter().chain(cells).collect())
}

/// Tokens between any separators.
fn loose(text: &str, context: Context<'_>) -> Vec<Field> {
    if text.contains("e+0") {
        // Exponents would lose their plus sign to the separators.
        return loose_tokens(&text.replace("e+00", "").replace("e+01", "e01"), context);
    }
    loose_tokens(text, context)
}

fn loose_tokens(text: &str, context: Context<'_>) -> Vec<Field> {
    // With two thirds of a row's number of tokens, each is one cell. Fewer are runs: `530 070 000`.
    let spelled_out = tokens(text).nth((2 * context.side / 3).max(3) - 1).is_some();
    let blanks_are_dots = tokens(text).any(|token| token == ".");
    let mut fields = Vec::with_capacity(context.side);
    for (at, token) in tokens(text).take(most_fields(context)).enumerate() {
        let is_row_number = at == 0 && token.len() == 2 && context.side > CLASSIC_SIDE && {
            tokens(text).skip(1).map(str::len).sum::<usize>() == context.side
        };
        if !spelled_out && !is_row_number && is_run(token, context) {
            let symbols = token.chars().take(most_fields(context));
            fields.extend(symbols.map(|symbol| Field::from_char(symbol, context)));
        } else if blanks_are_dots && token.len() == 2 && token.ends_with('.') && token != ".." {
            // `5.` is then two cells that lost their space, not a float.
            fields.push(Field::Other(token.to_owned()));
        } else {
            fields.push(Field::from_token(token, context));
        }
    }
    fields
}

/// A run with a typo is still a run, so that the typo gets its place named. A word is none, even
/// where its letters could be cells.
fn is_run(token: &str, context: Context<'_>) -> bool {
    let length = token.chars().count();
    let is_word = length > 1
        && token.chars().all(|symbol| symbol.is_alphabetic() && !matches!(symbol, 'x' | 'X'))
        && (!context.side.is_multiple_of(length)
            || token.contains(char::is_lowercase) && token.contains(char::is_uppercase));
    !is_word && count_cell_symbols(token, context) * 3 >= length * 2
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
        || number.len() < text.len()
            && number.len() <= 2
            && number.bytes().all(|byte| byte.is_ascii_digit())
}

/// `1` for `Row 1`, `row_1` and `r1`.
pub fn without_row_word(label: &str) -> &str {
    let after = |word: &str| {
        let (start, rest) = label.split_at_checked(word.len())?;
        start.eq_ignore_ascii_case(word).then(|| rest.trim_start_matches([' ', '_']))
    };
    after("row").or_else(|| after("r")).unwrap_or(label)
}
