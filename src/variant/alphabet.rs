//! The symbols that stand for digits in text.

use std::str::FromStr;

use super::Error;
use super::layout::SIZES;

/// The marks of a blank. `0` is one too, where it is no digit.
const BLANKS: [char; 5] = ['.', '-', '_', '*', '?'];

/// The symbols of the digits, in order. The default is `1` to `9`, and then `A` to `P`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alphabet(Vec<char>);

impl Alphabet {
    /// `0` to `9`, and then letters, as in hexadecimal.
    pub(crate) fn from_zero() -> Self {
        Self(('0'..='9').chain('A'..='O').collect())
    }

    pub(crate) fn letters() -> Self {
        Self(('A'..='Y').collect())
    }

    pub(super) fn symbol(&self, digit: u8) -> Option<char> {
        digit.checked_sub(1).map_or(Some('.'), |at| self.0.get(usize::from(at)).copied())
    }

    pub(crate) fn has(&self, symbol: char) -> bool {
        self.0.iter().any(|own| own.eq_ignore_ascii_case(&symbol))
    }

    /// The digit of a symbol in either case, or 0 for a blank.
    pub(crate) fn digit(&self, symbol: char) -> Option<u8> {
        let exact = self.0.iter().position(|&own| own == symbol);
        let place =
            exact.or_else(|| self.0.iter().position(|own| own.eq_ignore_ascii_case(&symbol)));
        place.map(|at| at as u8 + 1).or((symbol == '0' || BLANKS.contains(&symbol)).then_some(0))
    }
}

impl Default for Alphabet {
    fn default() -> Self {
        Self(('1'..='9').chain('A'..='P').collect())
    }
}

/// From 4 to 25 different letters or digits.
impl FromStr for Alphabet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let symbols: Vec<char> = text.chars().collect();
        let is_usable = |(at, symbol): (usize, &char)| {
            symbol.is_alphanumeric() && !symbols[..at].contains(symbol)
        };
        if SIZES.contains(&symbols.len()) && symbols.iter().enumerate().all(is_usable) {
            return Ok(Self(symbols));
        }
        Err(Error::malformed("expected 4 to 25 different letters or digits"))
    }
}
