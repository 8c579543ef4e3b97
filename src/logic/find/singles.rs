//! A cell or a digit with one option left.

use crate::grid::{Digit, UnitKind};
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
    let digit = position.places(unit).iter().position(|places| places.len() == 1)?;
    let single = unit.cell(position.places(unit)[digit].first()?).with(Digit::from_index(digit));
    let tenths = if unit.kind() == UnitKind::Box { 12 } else { 15 };
    Some(Deduction::placing(Technique::HiddenSingle, tenths, single, Pattern::HiddenSingle(unit)))
}

pub fn naked(position: &Position) -> Option<Deduction> {
    let only_digit = |cell| Some((cell, position.digits(cell).single()?));
    let (cell, digit) = position.empty.into_iter().find_map(only_digit)?;
    Some(Deduction::placing(
        Technique::NakedSingle,
        23,
        cell.with(Digit::from_index(digit)),
        Pattern::NakedSingle,
    ))
}
