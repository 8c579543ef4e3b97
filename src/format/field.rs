//! The text of one cell.

use std::borrow::Cow;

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
    pub fn from_char(symbol: char) -> Self {
        match symbol {
            '1'..='9' => Self::Digit(symbol as u8 - b'0'),
            _ if is_cell_symbol(symbol) => Self::Blank(symbol as u8),
            _ => Self::Other(symbol.into()),
        }
    }

    /// Reads a token that stands for one cell.
    pub fn from_token(token: &str) -> Self {
        const BLANK_WORDS: [&str; 6] = ["null", "none", "nil", "nan", "na", "<na>"];

        let mut symbols = token.chars();
        match (symbols.next(), symbols.next()) {
            (None, _) => Self::Empty,
            (Some(symbol), None) => Self::from_char(symbol),
            _ if BLANK_WORDS.iter().any(|word| word.eq_ignore_ascii_case(token)) => {
                Self::Blank(b'n')
            }
            (Some(digit @ '0'..='9'), Some('.' | ',')) if is_zero_fraction(symbols.as_str()) => {
                Self::from_char(digit)
            }
            (Some(digit @ '0'..='9'), Some('e' | 'E')) if is_zero_fraction(&token[1..]) => {
                Self::from_char(digit)
            }
            _ => Self::Other(token.to_owned()),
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
}

/// What follows the point in `5.`, `5.0` and `5.000e+00`, which is how data tools write a 5.
fn is_zero_fraction(fraction: &str) -> bool {
    matches!(fraction.trim_start_matches('0'), "" | "e+00" | "E+00" | "e0" | "E0" | "e+0" | "E+0")
}

pub fn is_cell_symbol(symbol: char) -> bool {
    matches!(symbol, '0'..='9' | '.' | '_' | '-' | '*' | 'x' | 'X' | '?')
}

/// Decodes a line, and maps look-alike characters to the ASCII that they stand for.
pub fn normalise(line: &[u8]) -> Cow<'_, str> {
    match std::str::from_utf8(line) {
        Ok(text) if text.is_ascii() => Cow::Borrowed(text),
        Ok(text) => text.chars().filter_map(to_ascii).collect(),
        // Old Windows editors save a code page whose upper half is nearly Latin-1.
        Err(_) => line.iter().map(|&byte| char::from(byte)).filter_map(to_ascii).collect(),
    }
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
