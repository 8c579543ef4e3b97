//! A cell or a digit with one option left.

use crate::grid::{Digit, Unit, UnitKind};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::position::Position;
use crate::logic::sets::{Nine, scanned_units};
use crate::logic::technique::Technique;

pub fn full_house(position: &Position) -> Option<Deduction> {
    if !position.has_full_house() {
        return None;
    }
    let (unit, cell) = scanned_units()
        .find_map(|unit| Some((unit, unit.cell(position.empty_in(unit).single()?))))?;
    let digit = position.digits(cell).digits().next()?;
    Some(Deduction::placing(Technique::FullHouse, 10, cell.with(digit), Pattern::FullHouse(unit)))
}

pub fn hidden(position: &Position) -> Option<Deduction> {
    let unit = scanned_units().find(|&unit| Nine::any_single(position.places(unit)))?;
    hidden_in(position, unit).next()
}

pub fn naked(position: &Position) -> Option<Deduction> {
    all_naked(position).next()
}

/// Every single, the plainest first.
pub fn all(position: &Position) -> impl Iterator<Item = Deduction> {
    let hidden = scanned_units().flat_map(|unit| hidden_in(position, unit));
    full_house(position).into_iter().chain(hidden).chain(all_naked(position))
}

fn hidden_in(position: &Position, unit: Unit) -> impl Iterator<Item = Deduction> {
    let tenths = if unit.kind() == UnitKind::Box { 12 } else { 15 };
    Digit::all().zip(position.places(unit)).filter_map(move |(digit, places)| {
        let single = unit.cell(places.single()?).with(digit);
        Some(Deduction::placing(
            Technique::HiddenSingle,
            tenths,
            single,
            Pattern::HiddenSingle(unit),
        ))
    })
}

fn all_naked(position: &Position) -> impl Iterator<Item = Deduction> {
    position.empty.filter_map(|cell| {
        let single = cell.with(Digit::from_index(position.digits(cell).single()?));
        Some(Deduction::placing(Technique::NakedSingle, 23, single, Pattern::NakedSingle))
    })
}
