//! Naked and hidden pairs, triplets and quads.

use super::subsets::Subsets;
use crate::grid::{Digit, Unit};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::position::Position;
use crate::logic::sets::{Candidates, Cells, Nine, scanned_units};
use crate::logic::technique::Technique;

/// As many digits as cells of a unit, which must go together.
#[derive(Clone, Copy)]
pub struct LockedSet {
    pub unit: Unit,
    pub cells: Cells,
    pub digits: Nine,
    /// The digits have no other places, as opposed to the cells having no other candidates.
    pub hidden: bool,
}

impl LockedSet {
    /// Shows `visit` each naked set, in scan order, until it returns something.
    pub fn find_naked<T>(
        position: &Position,
        size: usize,
        mut visit: impl FnMut(Self) -> Option<T>,
    ) -> Option<T> {
        scanned_units().filter(|&unit| position.empty_in(unit).len() >= 2 * size).find_map(|unit| {
            let digits = position.digits_along(unit);
            let subsets = Subsets::new(&digits, size, size);
            subsets.find(subsets.open_items(), |at, digits| {
                visit(Self { unit, cells: at.cells_of(unit), digits, hidden: false })
            })
        })
    }

    /// The same for hidden sets, in units that have more than `fewest_empty` empty cells.
    pub fn find_hidden<T>(
        position: &Position,
        size: usize,
        fewest_empty: usize,
        mut visit: impl FnMut(Self) -> Option<T>,
    ) -> Option<T> {
        scanned_units().filter(|&unit| position.empty_in(unit).len() > fewest_empty).find_map(
            |unit| {
                let subsets = Subsets::new(position.places(unit), size, size);
                subsets.find(subsets.open_items(), |digits, at| {
                    visit(Self { unit, cells: at.cells_of(unit), digits, hidden: true })
                })
            },
        )
    }

    pub fn removals(self, position: &Position) -> Candidates {
        if self.hidden {
            position.among(self.cells, Nine::ALL - self.digits)
        } else {
            position.among(Cells::of(self.unit) - self.cells, self.digits)
        }
    }
}

pub fn naked(position: &Position, size: usize) -> Option<Deduction> {
    let (technique, tenths) =
        [(Technique::NakedPair, 30), (Technique::NakedTriplet, 36), (Technique::NakedQuad, 50)]
            [size - 2];
    LockedSet::find_naked(position, size, |set| {
        Deduction::removing(technique, tenths, set.removals(position), Pattern::Set(set))
    })
}

pub fn hidden(position: &Position, size: usize) -> Option<Deduction> {
    let (technique, tenths) =
        [(Technique::HiddenPair, 34), (Technique::HiddenTriplet, 40), (Technique::HiddenQuad, 54)]
            [size - 2];
    LockedSet::find_hidden(position, size, 2 * size, |set| {
        Deduction::removing(technique, tenths, set.removals(position), Pattern::Set(set))
    })
}

/// The removals would leave a single in the same unit. The step places just that.
pub fn direct(position: &Position, size: usize) -> Option<Deduction> {
    let (technique, tenths) =
        [(Technique::DirectHiddenPair, 20), (Technique::DirectHiddenTriplet, 25)][size - 2];
    LockedSet::find_hidden(position, size, size, |set| {
        let single = (Nine::ALL - set.digits).digits().find_map(|digit: Digit| {
            let places = position.cells(digit) & Cells::of(set.unit);
            Some((places - set.cells).single().filter(|_| places.meets(set.cells))?.with(digit))
        })?;
        Some(Deduction::placing(technique, tenths, single, Pattern::Set(set)))
    })
}
