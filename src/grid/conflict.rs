//! Givens that repeat a digit in a unit.

use std::fmt;

use super::{Cell, Digit, Grid, Unit, UnitKind};
use crate::prose::listed;

/// A digit that is given more than once in one unit.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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
        // Bit 0 stands for the blanks, which may repeat.
        let mut columns = [0u16; 9];
        let mut repeats = 0;
        for band in self.values().as_chunks::<27>().0 {
            let mut boxes = [0u16; 3];
            for cells in band.as_chunks::<9>().0 {
                let mut row = 0;
                for (column, &value) in cells.iter().enumerate() {
                    let digit = 1 << (value & 15);
                    repeats |= digit & (row | columns[column] | boxes[column / 3]);
                    row |= digit;
                    columns[column] |= digit;
                    boxes[column / 3] |= digit;
                }
            }
        }
        repeats > 1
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
