//! What the learner reasons about.

use crate::variant::engine::domains::Cell;

/// That a digit is placed in a cell, or that it is ruled out there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fact(u16);

impl Fact {
    /// Room for any digit, so that a candidate's number is made with a shift.
    pub const SLOTS: usize = 32;

    #[inline]
    pub fn placed(cell: Cell, digit: u32) -> Self {
        Self((cell * Self::SLOTS as u16 + digit as u16) * 2)
    }

    #[inline]
    pub fn ruled_out(cell: Cell, digit: u32) -> Self {
        Self::placed(cell, digit).opposite()
    }

    #[inline]
    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub fn candidate(self) -> usize {
        self.index() / 2
    }

    #[inline]
    pub fn cell(self) -> Cell {
        (self.candidate() / Self::SLOTS) as Cell
    }

    #[inline]
    pub fn digit(self) -> u32 {
        (self.candidate() % Self::SLOTS) as u32
    }

    #[inline]
    pub fn is_placement(self) -> bool {
        self.0 & 1 == 0
    }
}
