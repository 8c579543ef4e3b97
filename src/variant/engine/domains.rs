//! The digits that each cell may still take, and how they came to that.

use super::digits::Digits;

/// A cell's number in reading order.
pub type Cell = u16;

/// The constraints cannot all be met.
pub struct Clash;

/// What has ruled some digits out, or has shown a contradiction.
#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    Guess,
    /// The digits of this cell.
    Cell(Cell),
    /// The places that a digit has in a unit.
    Places {
        unit: u8,
        digit: u8,
    },
    /// A naked or hidden subset of this unit.
    Subset(u8),
    Constraint(u32),
}

#[derive(Clone, Copy)]
pub struct Change {
    pub cell: Cell,
    pub lost: Digits,
    pub cause: Cause,
}

pub struct Domains {
    pub digits: Vec<Digits>,
    pub changes: Vec<Change>,
    /// What the next changes are put down to.
    pub cause: Cause,
    /// The digits that the latest propagator has found to be somewhere among its cells.
    pub required: Digits,
}

impl Domains {
    pub fn new(digits: &[Digits]) -> Self {
        let digits = digits.to_vec();
        Self { digits, changes: Vec::new(), cause: Cause::Guess, required: Digits::NONE }
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Digits {
        self.digits[usize::from(cell)]
    }

    #[inline]
    pub fn keep(&mut self, cell: Cell, allowed: Digits) -> Result<(), Clash> {
        let digits = &mut self.digits[usize::from(cell)];
        let lost = *digits - allowed;
        if lost.is_empty() {
            return Ok(());
        }
        let left = *digits & allowed;
        *digits = left;
        self.changes.push(Change { cell, lost, cause: self.cause });
        if left.is_empty() { Err(Clash) } else { Ok(()) }
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell, digits: Digits) -> Result<(), Clash> {
        self.keep(cell, Digits::ANY - digits)
    }
}
