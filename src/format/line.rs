//! What a line of text is, before the input has shown its layout.

use super::field::{Field, is_cell_symbol};
use super::row::{self, is_separator, tokens};

/// A line with this many cells is an attempt at a whole puzzle, not at a row.
pub const WHOLE_PUZZLE_CELLS: usize = 32;

pub enum Line {
    /// Nothing but spaces.
    Blank,
    /// A comment, or part of a frame.
    Decoration,
    /// Words: a title, a date or a table's header. In the middle of a grid, a row with a bad cell.
    Title(Vec<Field>),
    /// One or more rows of a grid.
    Rows(Vec<Vec<Field>>),
    /// A whole puzzle, good or bad.
    Whole,
}

pub fn is_comment(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with('#') || text.starts_with("//") || text.starts_with("```") && text.len() < 20
}

pub fn classify(text: &str) -> Line {
    if text.trim_matches(' ').is_empty() || text.trim().is_empty() && text.len() < 8 {
        return Line::Blank;
    }
    if is_comment(text) {
        return Line::Decoration;
    }
    let body = without_trimmings(text);
    let symbols = body.chars().filter(|&symbol| is_cell_symbol(symbol)).count();
    if is_rule(body, symbols) {
        return Line::Decoration;
    }
    if tokens(without_comment(text)).any(is_long_run) || rounded_run(body).is_some() {
        return Line::Whole;
    }
    let bracketed: Vec<&str> =
        body.split([']', '}', ')']).filter(|part| has_content(part)).collect();
    if bracketed.len() > 1 {
        let rows: Vec<_> =
            bracketed.iter().map(|part| row::fields(inside_brackets(part))).collect();
        if rows.iter().all(|fields| fields.len() > 3 && is_row(fields)) {
            return Line::Rows(rows);
        }
    }
    let fields = row::fields(body);
    let cells = fields.iter().filter(|field| field.value().is_ok()).count();
    let runs = tokens(body).filter(|token| token.chars().all(is_cell_symbol));
    let run_cells: usize = runs.map(str::len).sum();
    // Rows of floats or pencil marks have many symbols too, but about nine fields.
    let in_nines =
        run_cells >= 72 && fields.len() > 1 && tokens(body).all(|t| (7..=11).contains(&t.len()));
    let blanks = body.contains(['0', '.', '-', '_']);
    if is_column_numbers(&fields) || is_date(body) {
        Line::Title(fields)
    } else if cells >= WHOLE_PUZZLE_CELLS
        || (in_nines && cells == 0 && (blanks || !body.contains("123456789 123456789")))
        || (run_cells >= 72 && fields.len() > 16)
    {
        Line::Whole
    } else if is_row(&fields) {
        Line::Rows(vec![fields])
    } else if has_content(body) {
        Line::Title(fields)
    } else {
        Line::Decoration
    }
}

/// A token that is long enough, and enough like cells, to be meant as a whole puzzle.
pub fn is_long_run(token: &str) -> bool {
    let symbols = || token.chars().filter(|&symbol| is_cell_symbol(symbol)).count();
    token.len() >= WHOLE_PUZZLE_CELLS && symbols() * 4 >= token.chars().count() * 3
}

/// What a spreadsheet saves after it has taken a puzzle's digits for one number: `3.08501E+66`.
pub fn rounded_run(text: &str) -> Option<&str> {
    text.split([',', ';', '\t', '"', ' ']).find(|field| {
        field.contains("E+")
            && field.parse().is_ok_and(|number: f64| (1e40..1e81).contains(&number))
    })
}

pub fn without_comment(text: &str) -> &str {
    let start = [" #", "\t#", " //", ",//", " /* "].iter().filter_map(|mark| text.find(mark)).min();
    &text[..start.unwrap_or(text.len())]
}

/// The line without the `>` of a quoted message, or the dash before a row in YAML.
fn without_margin(text: &str) -> &str {
    let text = text.rsplit_once('>').map_or(text, |(margin, rest)| {
        if margin.chars().all(|symbol| matches!(symbol, '>' | ' ')) { rest } else { text }
    });
    let is_list = |item: &&str| item.rfind('[') == Some(0) && item.trim_end().ends_with(']');
    text.trim_start().strip_prefix("- ").filter(is_list).unwrap_or(text)
}

/// The line without a comment, a margin, a `Row 1:` label, or the source code round a literal.
pub fn without_trimmings(text: &str) -> &str {
    let mut text = without_margin(without_comment(text));
    if let Some((label, rest)) = text.split_once([':', ')']) {
        let label = label.trim().to_ascii_lowercase();
        let name = label.strip_prefix("row").or_else(|| label.strip_prefix('r')).unwrap_or(&label);
        if name.trim().len() == 1
            && name.trim().chars().all(|symbol| symbol.is_ascii_alphanumeric())
        {
            text = rest;
        }
    }
    let has_cells = |text: &str| tokens(text).any(|token| token.chars().all(is_cell_symbol));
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

fn inside_brackets(part: &str) -> &str {
    part.rsplit(['[', '{', '(']).next().unwrap_or(part)
}

fn has_content(text: &str) -> bool {
    !text.chars().all(is_separator)
}

/// A horizontal line of a frame. Nine or 81 of one symbol may be blanks, and are not ruled out.
fn is_rule(text: &str, symbols: usize) -> bool {
    let drawn = text.contains(['-', '+', '=', '_', '*', '~']);
    let only_strokes =
        text.chars().all(|symbol| is_separator(symbol) || "-_*.~^#".contains(symbol));
    let mut cells = text.chars().filter(|&symbol| is_cell_symbol(symbol));
    let alike = cells.next().is_some_and(|first| cells.all(|symbol| symbol == first));
    drawn && only_strokes && !(matches!(symbols, 9 | 81) && alike && !text.contains(['+', '=']))
}

fn is_row(fields: &[Field]) -> bool {
    let count = |test: fn(&Field) -> bool| fields.iter().filter(|field| test(field)).count();
    let written = count(|field| field.is_written_cell() || field.is_long_number());
    let others = count(|field| field.value().is_err() && !field.is_long_number());
    // A spreadsheet pads its title with empty fields, which are no sign of a row.
    let is_year = |field: &Field| field.value().is_err_and(|text| text.len() > 3);
    let lone_number = written == 1 && fields.iter().any(is_year);
    let first = fields.iter().find(|field| **field != Field::Empty);
    let worded = first.is_some_and(is_word) || count(is_word) > 0 && written < 7;
    fields.len() >= 4 && others * 3 <= fields.len() && others <= 4 && !worded && !lone_number
}

fn is_word(field: &Field) -> bool {
    let letters = |text: &str| text.chars().filter(|symbol| symbol.is_alphabetic()).count();
    field.value().is_err_and(|text| letters(text) > 1) && !is_row_label(field)
}

/// `A`, `r1` or `Row 1`.
pub fn is_row_label(field: &Field) -> bool {
    let Field::Other(text) = field else { return false };
    let text = text.to_ascii_lowercase();
    let number = text.strip_prefix("row").or_else(|| text.strip_prefix('r')).map(str::trim);
    matches!(text.as_bytes(), [b'a'..=b'j'])
        || number
            .is_some_and(|n| matches!(n.trim_start_matches('_').as_bytes(), [] | [b'0'..=b'9']))
}

/// The header of a table that has a column for each cell: `0,1,2,…,80`.
fn is_column_numbers(fields: &[Field]) -> bool {
    let number = |field: &Field| match field.value() {
        Ok(value) => Some(usize::from(value)),
        Err(text) => text.parse().ok(),
    };
    let numbers = fields.iter().skip(1).map(number);
    fields.len() >= 81 && numbers.clone().zip(numbers.skip(1)).all(|(a, b)| a.map(|a| a + 1) == b)
}

/// `2024-03-04` or `04.03.2024`, perhaps with a time, which would otherwise pass for cells.
fn is_date(text: &str) -> bool {
    let text = text.trim_matches(is_separator);
    let shape: String =
        text.chars().take(11).map(|c| if c.is_ascii_digit() { '9' } else { c }).collect();
    let shape = shape.trim_end_matches([' ', 'T', ',', ';']).replace(['.', '/'], "-");
    matches!(&*shape, "9999-99-99" | "99-99-9999") || text.contains('/') && text.len() <= 10
}
