//! The board and its vocabulary.
//!
//! A *unit* is a row, a column or a box. A *given* is a digit that the puzzle starts with.
//! A *candidate* is a digit in a cell. Two cells *see* each other when they share a unit.

mod cell;
mod conflict;
mod unit;

pub use cell::{Candidate, Cell, Digit};
pub use conflict::Conflict;
pub use unit::{Unit, UnitKind};

/// A 9×9 grid in which every cell is blank or holds a digit.
///
/// Only the shape is checked, so a grid may repeat a digit in a unit: see [`Grid::conflicts`].
/// The default grid is all blank.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Grid([u8; 81]);

/// A number above 9 stood where a cell belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cell} is {value}, expected 0 to 9")]
#[non_exhaustive]
pub struct OutOfRange {
    /// Where it stood.
    pub cell: Cell,
    /// The number.
    pub value: u8,
}

impl Grid {
    /// Wraps values that the caller knows to be 0 to 9.
    pub(crate) fn from_values(values: [u8; 81]) -> Self {
        debug_assert!(values.iter().all(|&value| value <= 9));
        Self(values)
    }

    /// The cells in reading order, 0 for a blank.
    pub(crate) fn values(&self) -> &[u8; 81] {
        &self.0
    }

    /// The digit in `cell`, or `None` for a blank.
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.0[cell.index()])
    }

    /// Writes a digit into `cell`, or blanks it.
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        self.0[cell.index()] = digit.map_or(0, Digit::get);
    }

    /// A copy with `cell` changed.
    pub(crate) fn with(mut self, cell: Cell, digit: Option<Digit>) -> Self {
        self.set(cell, digit);
        self
    }

    /// The filled cells in reading order.
    pub fn givens(&self) -> impl Iterator<Item = Candidate> + use<> {
        let grid = *self;
        Cell::all().filter_map(move |cell| Some(cell.with(grid.get(cell)?)))
    }

    pub(crate) fn given_count(&self) -> usize {
        self.0.iter().filter(|&&value| value != 0).count()
    }

    /// The nine rows, with 0 for a blank.
    pub fn rows(&self) -> [[u8; 9]; 9] {
        std::array::from_fn(|row| self.0.as_chunks().0[row])
    }
}

impl Default for Grid {
    fn default() -> Self {
        Self([0; 81])
    }
}

impl TryFrom<[[u8; 9]; 9]> for Grid {
    type Error = OutOfRange;

    fn try_from(rows: [[u8; 9]; 9]) -> Result<Self, OutOfRange> {
        let mut values = [0; 81];
        values.copy_from_slice(rows.as_flattened());
        match Cell::all().zip(values).find(|&(_, value)| value > 9) {
            Some((cell, value)) => Err(OutOfRange { cell, value }),
            None => Ok(Self(values)),
        }
    }
}
