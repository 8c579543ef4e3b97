//! What the grammars need to know to tell a cell from a word, and a row from a whole puzzle.

use super::error::{Cause, ParseError};
use super::record::Record;
use crate::stop::Stop;
use crate::variant::{Alphabet, SIZES};

pub const CLASSIC_SIDE: usize = 9;
pub const CLASSIC_CELLS: usize = CLASSIC_SIDE * CLASSIC_SIDE;
pub const SMALLEST_SIDE: usize = *SIZES.start();
pub const LARGEST_SIDE: usize = *SIZES.end();

/// How often a puzzle's text may be wrapped in a string, a form or the like. Each layer is read
/// anew, so this bounds the time.
const MOST_WRAPPINGS: u8 = 3;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The cells in a row of the grid that is being read.
    pub side: usize,
    /// Whether letters are cells. They always are above 9×9.
    pub has_letters: bool,
    /// If not, the side is always 9, and rules are refused.
    pub takes_variants: bool,
    pub alphabet: Option<&'a Alphabet>,
    pub wrappings: u8,
    pub stop: Stop<'a>,
    /// The whole reader, for the grammars to call on the text of a string or a field.
    pub read_anew: fn(&str, Wrapped, Context<'_>) -> Record,
}

/// What some wrapped text is known to be.
#[derive(Clone, Copy, PartialEq)]
pub enum Wrapped {
    AnyForm,
    /// Brackets that are not JSON.
    SourceCode,
}

impl Context<'_> {
    pub fn sized(self, side: usize) -> Self {
        Self { side, has_letters: side > CLASSIC_SIDE, ..self }
    }

    /// The ways in which a grid of this side may be written: with digits, or else with letters.
    pub fn notations(self, side: usize) -> impl Iterator<Item = Self> {
        let usual = self.sized(side);
        let has_a_choice = self.takes_variants && self.alphabet.is_none() && !usual.has_letters;
        [usual].into_iter().chain(has_a_choice.then_some(Self { has_letters: true, ..usual }))
    }

    /// The context in which whatever may be a cell is one.
    pub fn widest(self) -> Self {
        self.sized(if self.takes_variants { LARGEST_SIDE } else { CLASSIC_SIDE })
    }

    pub fn cells(self) -> usize {
        self.side * self.side
    }

    /// More cells than this are an attempt at a whole puzzle, and not at a row.
    pub fn half(self) -> usize {
        self.cells() / 2
    }

    /// No text that is this short can be a puzzle, of whatever size may come.
    pub fn too_short(self) -> usize {
        if self.takes_variants { SMALLEST_SIDE * SMALLEST_SIDE - 1 } else { CLASSIC_CELLS / 2 }
    }

    /// Whether this letter stands for a digit.
    #[inline]
    pub fn is_letter(self, symbol: char) -> bool {
        match self.alphabet {
            Some(alphabet) => !symbol.is_ascii_digit() && alphabet.has(symbol),
            None if self.has_letters && symbol.is_ascii_alphabetic() => {
                usize::from(symbol.to_ascii_lowercase() as u8 - b'a') < self.side
            }
            None => false,
        }
    }

    /// Reads the one puzzle of a string, a field or an element.
    pub fn read_wrapped(self, text: &str, wrapped: Wrapped) -> Record {
        if self.wrappings >= MOST_WRAPPINGS {
            return Err(Cause::TooManyWrappings.into());
        }
        if text.len() < CLASSIC_SIDE {
            return Err(ParseError::from(Cause::NotAPuzzle(text.into())).unwrapped(text));
        }
        let inner = Self { wrappings: self.wrappings + 1, ..self.sized(CLASSIC_SIDE) };
        (self.read_anew)(text, wrapped, inner)
    }
}

/// The side of a grid that has this many cells.
pub fn side_of(cells: usize) -> Option<usize> {
    let side = cells.isqrt();
    (side * side == cells && SIZES.contains(&side)).then_some(side)
}

/// The side of the grid that comes nearest to having this many cells.
pub fn nearest_side(cells: usize) -> usize {
    ((cells as f64).sqrt().round() as usize).clamp(SMALLEST_SIDE, LARGEST_SIDE)
}
