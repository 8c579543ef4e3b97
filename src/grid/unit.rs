//! Rows, columns and boxes.

use std::fmt;

use super::Cell;

/// What shape a unit has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum UnitKind {
    /// Nine cells across.
    Row,
    /// Nine cells down.
    Column,
    /// A 3×3 block. Boxes are numbered in reading order.
    Box,
}

impl UnitKind {
    /// `row`, `column` or `box`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
        }
    }

    /// The nine units of this kind.
    pub(crate) fn units(self) -> impl Iterator<Item = Unit> + Clone {
        (0..9).map(move |index| Unit::new(self, index))
    }
}

/// Nine cells that must hold each digit once. Prints as `row 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit {
    kind: UnitKind,
    index: u8,
}

impl Unit {
    pub(crate) const fn new(kind: UnitKind, index: usize) -> Self {
        debug_assert!(index < 9);
        Self { kind, index: index as u8 }
    }

    /// Row, column or box.
    pub const fn kind(self) -> UnitKind {
        self.kind
    }

    /// Which one of its kind, from 1 to 9.
    pub const fn number(self) -> u8 {
        self.index + 1
    }

    pub(crate) const fn index(self) -> usize {
        self.index as usize
    }

    /// From 0 to 26, for tables of all units.
    pub(crate) const fn id(self) -> usize {
        self.kind as usize * 9 + self.index()
    }

    /// The unit's cell at `position`, from 0 to 8 in reading order.
    pub(crate) const fn cell(self, position: usize) -> Cell {
        let index = self.index();
        Cell::from_index(match self.kind {
            UnitKind::Row => index * 9 + position,
            UnitKind::Column => position * 9 + index,
            UnitKind::Box => index / 3 * 27 + index % 3 * 3 + position / 3 * 9 + position % 3,
        })
    }
}

impl Cell {
    /// The row, column or box that holds this cell.
    pub(crate) const fn unit(self, kind: UnitKind) -> Unit {
        let (row, column) = (self.index() / 9, self.index() % 9);
        let index = match kind {
            UnitKind::Row => row,
            UnitKind::Column => column,
            UnitKind::Box => row / 3 * 3 + column / 3,
        };
        Unit::new(kind, index)
    }

    pub(crate) const fn sees(self, other: Self) -> bool {
        let same_box = self.unit(UnitKind::Box).index == other.unit(UnitKind::Box).index;
        let same_line = self.row() == other.row() || self.column() == other.column();
        self.index() != other.index() && (same_box || same_line)
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind.name(), self.number())
    }
}
