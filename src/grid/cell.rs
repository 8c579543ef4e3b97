//! Cells, digits, and a digit in a cell.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One of the 81 cells. Cells sort in reading order and print as `r1c5`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell at a row and a column, each from 1 to 9.
    pub fn new(row: u8, column: u8) -> Option<Self> {
        let on_board = (1..=9).contains(&row) && (1..=9).contains(&column);
        on_board.then(|| Self((row - 1) * 9 + column - 1))
    }

    /// Every cell, in reading order.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..81).map(Self)
    }

    /// The row, from 1 to 9.
    pub const fn row(self) -> u8 {
        self.0 / 9 + 1
    }

    /// The column, from 1 to 9.
    pub const fn column(self) -> u8 {
        self.0 % 9 + 1
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < 81);
        Self(index as u8)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn with(self, digit: Digit) -> Candidate {
        Candidate { cell: self, digit }
    }
}

/// A digit from 1 to 9.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

impl Digit {
    /// The digit, if `value` is from 1 to 9.
    pub fn new(value: u8) -> Option<Self> {
        (1..=9).contains(&value).then(|| Self(value - 1))
    }

    /// The digit as a number.
    pub const fn get(self) -> u8 {
        self.0 + 1
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..9).map(Self)
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < 9);
        Self(index as u8)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A digit in a cell: a given, a placement or a pencil mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Candidate {
    /// Where.
    #[serde(flatten)]
    pub cell: Cell,
    /// What.
    pub digit: Digit,
}

impl Candidate {
    pub(crate) const COUNT: usize = 729;

    pub(crate) const fn from_index(index: usize) -> Self {
        Cell::from_index(index / 9).with(Digit::from_index(index % 9))
    }

    pub(crate) const fn index(self) -> usize {
        self.cell.index() * 9 + self.digit.index()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row(), self.column())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl fmt::Debug for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Prints as `r1c5=6`.
impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.cell, self.digit)
    }
}
