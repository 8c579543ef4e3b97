//! Symbols, tokens, and the text of one cell.

use std::borrow::Cow;

use super::context::{CLASSIC_SIDE, Context, LARGEST_SIDE};
use super::work;

/// What stands where a cell may be.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    /// A number from 1. It may yet be too large for its grid.
    Digit(u8),
    /// Its digit depends on the alphabet of the whole grid.
    Letter(char),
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
    pub const MINUS_ONE: Self = Self::Blank(b'1');
    pub const ZERO: Self = Self::Blank(b'0');
    /// `null`, `None` and the like.
    const NULL: Self = Self::Blank(b'n');

    #[inline]
    pub fn from_char(symbol: char, context: Context<'_>) -> Self {
        match symbol {
            '1'..='9' => Self::Digit(symbol as u8 - b'0'),
            _ if context.is_letter(symbol) => Self::Letter(symbol),
            _ if is_cell_symbol(symbol, context) => Self::Blank(symbol as u8),
            _ => Self::Other(symbol.into()),
        }
    }

    /// Reads a token that stands for one cell.
    pub fn from_token(token: &str, context: Context<'_>) -> Self {
        Self::cell(token, context).unwrap_or_else(|| Self::Other(token.to_owned()))
    }

    /// The cell that a token stands for, if any.
    pub fn cell(token: &str, context: Context<'_>) -> Option<Self> {
        const NULL_WORDS: [&str; 6] = ["null", "none", "nil", "nan", "na", "<na>"];

        let mut symbols = token.chars();
        let Some(first) = symbols.next() else { return Some(Self::Empty) };
        let rest = symbols.as_str();
        match first {
            _ if rest.is_empty() => {
                is_cell_symbol(first, context).then(|| Self::from_char(first, context))
            }
            '-' if rest.strip_prefix('1').is_some_and(is_whole) => Some(Self::MINUS_ONE),
            '0'..='9' if is_whole(rest) => Some(Self::from_char(first, context)),
            _ if NULL_WORDS.iter().any(|word| word.eq_ignore_ascii_case(token)) => Some(Self::NULL),
            _ if context.side > CLASSIC_SIDE => Self::two_figures(token),
            _ => None,
        }
    }

    /// A cell of a large grid: `12`, `07`, `--`, or `1.2e+01` as numpy saves it.
    fn two_figures(token: &str) -> Option<Self> {
        if let [mark @ (b'.' | b'-' | b'_'), same] = token.as_bytes()
            && mark == same
        {
            return Some(Self::Blank(*mark));
        }
        let number = match token.split_at_checked(2)? {
            (figures, rest) if is_whole(rest) && !figures.starts_with('+') => {
                figures.parse().ok()?
            }
            _ if token.ends_with("01") && token.contains(['e', 'E']) => {
                let number: f32 = token.parse().ok()?;
                (number.fract() == 0.0).then_some(number as u8)?
            }
            _ => return None,
        };
        match number {
            0 => Some(Self::ZERO),
            _ => (usize::from(number) <= LARGEST_SIDE).then_some(Self::Digit(number)),
        }
    }

    /// The cell's number, with letters counting on from 10, or the text that is not a cell.
    pub fn value(&self) -> Result<u8, &str> {
        match self {
            Self::Digit(digit) => Ok(*digit),
            Self::Letter(letter) => Ok(letter.to_digit(36).map_or(u8::MAX, |number| number as u8)),
            Self::Blank(_) | Self::Empty | Self::Gap => Ok(0),
            Self::Other(text) => Err(text),
        }
    }

    pub fn is_written_cell(&self) -> bool {
        matches!(self, Self::Digit(_) | Self::Letter(_) | Self::Blank(_))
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
pub fn is_cell_symbol(symbol: char, context: Context<'_>) -> bool {
    static CELL_SYMBOLS: [bool; 256] = ascii_set(b"0123456789._-*xX?");
    CELL_SYMBOLS.get(symbol as usize) == Some(&true) || context.is_letter(symbol)
}

pub fn count_cell_symbols(text: &str, context: Context<'_>) -> usize {
    work::visit(text.len());
    text.chars().filter(|&symbol| is_cell_symbol(symbol, context)).count()
}

pub fn is_all_cells(text: &str, context: Context<'_>) -> bool {
    text.chars().all(|symbol| is_cell_symbol(symbol, context))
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

/// Maps look-alike characters to the ASCII that they stand for, and drops a forum's tags.
pub fn normalise(text: &str) -> Cow<'_, str> {
    const FORUM_TAGS: [&str; 6] = ["[code]", "[/code]", "[CODE]", "[/CODE]", "[pre]", "[/pre]"];
    /// Windows-1252 has the second where Unicode has the first.
    const ELLIPSES: [char; 2] = ['…', '\u{85}'];

    let mut text = Cow::Borrowed(text);
    if !text.is_ascii() {
        text = text.replace(ELLIPSES, "...").chars().filter_map(to_ascii).collect();
    }
    if text.contains(']') {
        for tag in FORUM_TAGS {
            if text.contains(tag) {
                text = text.replace(tag, "").into();
            }
        }
    }
    text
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
