//! Symbols, tokens, and the text of one cell.

use std::borrow::Cow;

use super::error::Cause;
use super::{CELLS, SIDE, work};
use crate::grid::Grid;

/// What stands where a cell may be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    /// 1 to 9.
    Digit(u8),
    /// A blank written with this symbol.
    Blank(u8),
    /// Nothing between two delimiters: a blank, or just padding round the grid.
    Empty,
    /// Spaces between frame lines.
    Gap,
    /// Not a cell.
    Other(String),
}

impl Field {
    /// A blank only in a grid that writes all its blanks so. Beside `0`, digits may count from 0.
    const MINUS_ONE: Self = Self::Blank(b'1');
    /// `null`, `None` and the like.
    const NULL: Self = Self::Blank(b'n');

    pub fn from_char(symbol: char) -> Self {
        match symbol {
            '1'..='9' => Self::Digit(symbol as u8 - b'0'),
            _ if is_cell_symbol(symbol) => Self::Blank(symbol as u8),
            _ => Self::Other(symbol.into()),
        }
    }

    /// Reads a token that stands for one cell.
    pub fn from_token(token: &str) -> Self {
        Self::cell(token).unwrap_or_else(|| Self::Other(token.to_owned()))
    }

    /// The cell that a token stands for, if any.
    pub fn cell(token: &str) -> Option<Self> {
        const NULL_WORDS: [&str; 6] = ["null", "none", "nil", "nan", "na", "<na>"];

        match token.as_bytes() {
            [] => Some(Self::Empty),
            [symbol] if is_cell_symbol(char::from(*symbol)) => {
                Some(Self::from_char(char::from(*symbol)))
            }
            [b'-', b'1', ..] if is_whole(&token[2..]) => Some(Self::MINUS_ONE),
            [digit @ b'0'..=b'9', ..] if is_whole(&token[1..]) => {
                Some(Self::from_char(char::from(*digit)))
            }
            _ if NULL_WORDS.iter().any(|word| word.eq_ignore_ascii_case(token)) => Some(Self::NULL),
            _ => None,
        }
    }

    /// The cell's value, or the text that is not one.
    pub fn value(&self) -> Result<u8, &str> {
        match self {
            Self::Digit(digit) => Ok(*digit),
            Self::Blank(_) | Self::Empty | Self::Gap => Ok(0),
            Self::Other(text) => Err(text),
        }
    }

    pub fn is_written_cell(&self) -> bool {
        matches!(self, Self::Digit(_) | Self::Blank(_))
    }

    /// Whether this is a number of several digits, as in pencil marks or a larger grid.
    pub fn is_long_number(&self) -> bool {
        matches!(self, Self::Other(text) if text.bytes().all(|byte| byte.is_ascii_digit()))
    }

    /// Whether this is neither a cell nor a number.
    pub fn is_text(&self) -> bool {
        matches!(self, Self::Other(_)) && !self.is_long_number()
    }
}

/// What follows the digit in `5.`, `5,0` and `5.000e+00`, which is how data tools write a 5.
fn is_whole(rest: &str) -> bool {
    let exponent = rest.strip_prefix(['.', ',']).map_or(rest, |rest| rest.trim_start_matches('0'));
    matches!(exponent, "" | "e+00" | "E+00" | "e0" | "E0" | "e+0" | "E+0")
}

/// The grid of 81 fields, or the first that is not a cell.
pub fn grid_of<'a>(field: impl Fn(usize) -> &'a Field) -> Result<Grid, Cause> {
    /// This many cells of several digits are no typos.
    const PENCIL_MARKS: usize = SIDE / 2;

    let fields = || (0..CELLS).map(&field);
    let mut values = [0; CELLS];
    for (index, value) in values.iter_mut().enumerate() {
        *value = field(index).value().map_err(|found| {
            let is_marks = |cell: &&Field| {
                cell.is_long_number() || cell.value().is_err_and(|text| text.starts_with('['))
            };
            if fields().filter(is_marks).count() >= PENCIL_MARKS {
                Cause::PencilMarks { index, found: found.into() }
            } else {
                Cause::BadCell { index, found: found.into() }
            }
        })?;
    }
    if let Some(index) = fields().position(|cell| *cell == Field::MINUS_ONE)
        && fields().any(|cell| cell.value() == Ok(0) && *cell != Field::MINUS_ONE)
    {
        return Err(Cause::BadCell { index, found: "-1".into() });
    }
    Ok(Grid::from_values(values))
}

/// A set of ASCII characters as a table, since every byte of the input is tested several times.
const fn ascii_set(mut members: &[u8]) -> [bool; 256] {
    let mut set = [false; 256];
    while let [member, rest @ ..] = members {
        set[*member as usize] = true;
        members = rest;
    }
    set
}

#[inline]
pub fn is_cell_symbol(symbol: char) -> bool {
    static CELL_SYMBOLS: [bool; 256] = ascii_set(b"0123456789._-*xX?");
    CELL_SYMBOLS.get(symbol as usize) == Some(&true)
}

pub fn count_cell_symbols(text: &str) -> usize {
    work::visit(text.len());
    text.bytes().filter(|&byte| is_cell_symbol(char::from(byte))).count()
}

pub fn is_all_cells(text: &str) -> bool {
    text.bytes().all(|byte| is_cell_symbol(char::from(byte)))
}

#[inline]
pub fn is_separator(symbol: char) -> bool {
    static SEPARATORS: [bool; 256] = ascii_set(b" \t\n\x0c\r,;|!:/&=+\\\"'`[](){}");
    SEPARATORS.get(symbol as usize) == Some(&true)
}

pub fn tokens(text: &str) -> impl Iterator<Item = &str> + Clone {
    // Separators are ASCII, so the text need not be decoded to find them.
    let is_between = |byte: u8| is_separator(char::from(byte));
    let mut rest = text;
    std::iter::from_fn(move || {
        let start = rest.bytes().position(|byte| !is_between(byte)).unwrap_or(rest.len());
        let length = rest[start..].bytes().position(is_between).unwrap_or(rest.len() - start);
        work::visit(start + length);
        let token;
        (token, rest) = rest[start..].split_at(length);
        (length > 0).then_some(token)
    })
}

/// Bytes as text. Old Windows editors save a code page whose upper half is nearly Latin-1.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    work::visit(bytes.len());
    match std::str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => bytes.iter().map(|&byte| char::from(byte)).collect(),
    }
}

/// Maps look-alike characters to the ASCII that they stand for.
pub fn normalise(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { Cow::Borrowed(text) } else { text.chars().filter_map(to_ascii).collect() }
}

fn to_ascii(symbol: char) -> Option<char> {
    Some(match symbol {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => return None,
        '！'..='～' => char::from((symbol as u32 - 0xfee0) as u8),
        '·' | '•' | '∙' | '⋅' | '・' | '․' | '□' => '.',
        '‐'..='―' | '−' => '-',
        '×' => 'x',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' | '‖' => '|',
        '─'..='╿' => '+',
        _ if symbol != '\t' && symbol.is_whitespace() => ' ',
        _ => symbol,
    })
}
