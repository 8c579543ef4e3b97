//! Two sets of cells that hold the same digits, each as often: a jigsaw's leftovers.

use super::propagator::Propagator;
use crate::variant::engine::digits::Digits;
use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::peers::Peers;

pub struct SameDigits {
    /// One set, and then the other.
    pub cells: Vec<Cell>,
}

/// The digits that occur at least once, twice and three times.
fn tally(digits: impl Iterator<Item = Digits>) -> [Digits; 3] {
    digits.fold([Digits::NONE; 3], |[once, twice, thrice], digits| {
        [once | digits, twice | (once & digits), thrice | (twice & digits)]
    })
}

impl Propagator for SameDigits {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains, _: &Peers) -> Result<(), Clash> {
        let (first, second) = self.cells.split_at(self.cells.len() / 2);
        for (own, other) in [(first, second), (second, first)] {
            let offered = other.iter().fold(Digits::NONE, |all, &cell| all | domains.get(cell));
            let needed = tally(other.iter().map(|&cell| domains.get(cell).if_fixed()));
            let places = tally(own.iter().map(|&cell| domains.get(cell)));
            if (0..3).any(|times| !needed[times].is_within(places[times])) {
                return Err(Clash);
            }
            let in_every_place = (needed[0] - places[1]) | (needed[1] - places[2]);
            for &cell in own {
                let forced = domains.get(cell) & in_every_place;
                domains.keep(cell, if forced.is_empty() { offered } else { forced.if_fixed() })?;
            }
        }
        Ok(())
    }
}
