//! The bivalue universal grave.
//!
//! Were every empty cell bivalue, with every digit twice or not at all in every unit, solutions
//! would come in pairs. So one of the *extras* that stand in the way of that must be true.

use super::subsets::Subsets;
use crate::grid::{Digit, Unit};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::position::Position;
use crate::logic::sets::{Candidates, Cells, Nine, scanned_units};
use crate::logic::technique::Technique;

pub struct Bug {
    pub extras: Candidates,
    pub escape: Escape,
}

#[derive(Clone, Copy)]
pub enum Escape {
    /// Type 1: all the extras are in one cell.
    OneCell,
    /// Type 2: all the extras are one digit.
    OneDigit,
    /// Type 4: the two cells with extras are this digit's only places in a unit.
    Locked(Digit),
    /// Type 3: the extras make a naked set with these cells.
    NakedSet { unit: Unit, cells: Cells, digits: Nine },
}

pub fn first(position: &Position) -> Option<Deduction> {
    let extras = extras(position)?;
    let cells: Cells = extras.iter().map(|extra| extra.cell).collect();
    let digits: Nine = extras.iter().map(|extra| extra.digit.index()).collect();
    let step = |tenths, removals, escape| {
        Deduction::removing(Technique::Bug, tenths, removals, Pattern::Bug(Bug { extras, escape }))
    };

    if cells.len() == 1 {
        return step(56, position.among(cells, Nine::ALL - digits), Escape::OneCell);
    }
    let one_digit = || {
        step(
            57,
            position.among(cells.seeing_all(), Some(digits).filter(|digits| digits.len() == 1)?),
            Escape::OneDigit,
        )
    };
    let locked = || {
        cells.common_units().next().filter(|_| cells.len() == 2)?;
        let shared = cells
            .fold(Nine::ALL - digits, |shared, cell| shared & position.digits(cell))
            .single()?;
        let mut removals = position.among(cells, Nine::ALL.without(shared));
        for digit in Digit::all() {
            removals[digit] = removals[digit] - extras[digit];
        }
        step(57, removals, Escape::Locked(Digit::from_index(shared)))
    };
    let naked_set = |(size, unit): (usize, Unit)| {
        let along = position.digits_along(unit);
        let subsets = Subsets::new(&along, size - 1, size);
        subsets.find(subsets.open_items() - cells.positions_in(unit), |at, set| {
            let others =
                Some(at.cells_of(unit)).filter(|_| digits.len() > 1 && digits.is_within(set))?;
            let escape = Escape::NakedSet { unit, cells: others, digits: set };
            step(56 + size as u8, position.among(Cells::of(unit) - cells - others, set), escape)
        })
    };
    let mut sets = (2..=6).flat_map(|size| cells.common_units().map(move |unit| (size, unit)));
    one_digit().or_else(locked).or_else(|| sets.find_map(naked_set))
}

/// The candidates without which the position would be a grave, if there are such.
fn extras(position: &Position) -> Option<Candidates> {
    let crowded = position.cells_with(3..=9);
    let mut extras = Candidates::default();
    let mut unclear = Candidates::default();
    let mut digits = Nine::NONE;
    for (unit, digit) in irregular(position) {
        let suspects = position.cells(digit) & Cells::of(unit) & crowded;
        match suspects.len() {
            0 => return None,
            1 => extras[digit] |= suspects,
            _ => unclear[digit] |= suspects,
        }
        digits = digits.with(digit.index());
    }
    if digits.len() == 1 {
        for extra in unclear.iter() {
            extras.add(extra);
        }
    }
    let mut grave = position.clone();
    for extra in extras.iter() {
        grave.remove(extra);
    }
    let is_grave = grave.cells_with(2..=2) == grave.empty && irregular(&grave).next().is_none();
    (is_grave && !extras.is_empty()).then_some(extras)
}

fn irregular(position: &Position) -> impl Iterator<Item = (Unit, Digit)> {
    let pairs = scanned_units().flat_map(|unit| Digit::all().map(move |digit| (unit, digit)));
    pairs.filter(|&(unit, digit)| !matches!(position.places(unit)[digit.index()].len(), 0 | 2))
}
