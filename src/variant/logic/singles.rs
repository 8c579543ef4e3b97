//! A cell with one candidate, and a digit with one place.

use super::facts::Facts;
use super::finding::{Finding, Pattern, unit_reasons};
use super::position::Position;
use super::step::Technique;
use crate::variant::engine::Digits;

pub fn naked(position: &Position) -> Option<Finding> {
    let mut single = None;
    for (cell, digits) in position.candidates.iter().enumerate().filter(|(_, it)| !it.is_open()) {
        if digits.is_empty() {
            return Some(Finding::contradiction(Pattern::NoCandidate, &[cell], Vec::new()));
        }
        if single.is_none() && !position.is_filled[cell] {
            single = Some(cell);
        }
    }
    single.map(|cell| {
        placing(Technique::NakedSingle, Pattern::NakedSingle, cell, position.candidates[cell])
    })
}

fn placing(technique: Technique, pattern: Pattern, cell: usize, digits: Digits) -> Finding {
    Finding {
        place: Some((cell, digits.lowest())),
        cells: vec![cell],
        digits,
        ..Finding::new(technique, 1, pattern)
    }
}

/// Boxes come first, since that is where people look first.
pub fn hidden(facts: &Facts<'_>, position: &Position) -> Option<Finding> {
    for unit in (2 * facts.size..facts.units.len()).chain(0..2 * facts.size) {
        let [mut once, mut twice, mut open] = [Digits::NONE; 3];
        for &cell in facts.unit(unit) {
            twice |= once & position.candidates[cell];
            once |= position.candidates[cell];
            open |= position.open(cell);
        }
        if once != facts.all {
            let finding = Finding::contradiction(
                Pattern::NoPlace { unit },
                facts.unit(unit),
                unit_reasons([unit]),
            );
            return Some(Finding { digits: Digits::only((facts.all - once).lowest()), ..finding });
        }
        if let Some(digit) = (open - twice).map(Digits::only).next() {
            let cell = position.places(facts.unit(unit), digit)[0];
            let finding =
                placing(Technique::HiddenSingle, Pattern::HiddenSingle { unit }, cell, digit);
            return Some(Finding { reasons: unit_reasons([unit]), ..finding });
        }
    }
    None
}
