//! Givens that repeat a digit in a unit.

use std::fmt;

use super::{Cell, Digit, Grid, Unit, UnitKind};
use crate::prose::listed;

/// A digit that is given more than once in one unit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// The repeated digit.
    pub digit: Digit,
    /// The unit that repeats it.
    pub unit: Unit,
    /// The cells that hold it, in reading order.
    pub cells: Vec<Cell>,
}

impl Grid {
    /// Whether any unit repeats a digit.
    pub(crate) fn has_conflicts(&self) -> bool {
        let mut seen = [0u16; 27];
        self.givens().any(|given| {
            let bit = 1 << given.digit.index();
            [UnitKind::Row, UnitKind::Column, UnitKind::Box].into_iter().any(|kind| {
                let digits = &mut seen[given.cell.unit(kind).id()];
                std::mem::replace(digits, *digits | bit) & bit != 0
            })
        })
    }

    /// One conflict for each unit and digit that repeats: rows, then columns, then boxes.
    pub fn conflicts(&self) -> Vec<Conflict> {
        let kinds = [UnitKind::Row, UnitKind::Column, UnitKind::Box];
        let mut conflicts = Vec::new();
        for unit in kinds.into_iter().flat_map(UnitKind::units) {
            let cells = (0..9).map(|position| unit.cell(position));
            let mut counts = [0; 9];
            cells.clone().filter_map(|cell| self.get(cell)).for_each(|d| counts[d.index()] += 1);
            for digit in Digit::all().filter(|digit| counts[digit.index()] > 1) {
                let cells = cells.clone().filter(|&cell| self.get(cell) == Some(digit)).collect();
                conflicts.push(Conflict { digit, unit, cells });
            }
        }
        conflicts
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} repeats {} at {}", self.unit, self.digit, listed(&self.cells, "and"))
    }
}
