//! Cells that all differ, and hold one of some sets of digits: a cage or a renban.

use arrayvec::ArrayVec;

use super::propagator::{LARGEST_SIZE, Propagator};
use crate::variant::engine::digits::Digits;
use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::peers::Peers;

type PerCell = ArrayVec<Digits, LARGEST_SIZE>;

pub struct Combinations {
    cells: Vec<Cell>,
    sets: Vec<Digits>,
}

impl Combinations {
    pub fn new(cells: &[Cell], sets: Vec<Digits>) -> Self {
        Self { cells: cells.to_vec(), sets }
    }
}

impl Propagator for Combinations {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_thorough(&self) -> bool {
        true
    }

    fn narrow(&self, domains: &mut Domains, peers: &Peers) -> Result<(), Clash> {
        let (mut open, mut options) = (ArrayVec::<Cell, LARGEST_SIZE>::new(), PerCell::new());
        let [mut fixed, mut available] = [Digits::NONE; 2];
        for &cell in &self.cells {
            let digits = domains.get(cell);
            available |= digits;
            if digits.is_open() {
                open.push(cell);
                options.push(digits);
            } else {
                fixed |= digits;
            }
        }
        let mut usable = [Digits::NONE; LARGEST_SIZE];
        let mut required = Digits::ANY;
        let mut places = [Digits::NONE; LARGEST_SIZE];
        for &set in self.sets.iter().filter(|&&set| fixed.is_within(set) & set.is_within(available))
        {
            if place_singles(set - fixed, &options, &mut places[..options.len()]) {
                required &= set - fixed;
                usable
                    .iter_mut()
                    .zip(&places[..options.len()])
                    .for_each(|(usable, &places)| *usable |= places);
                if required.is_empty()
                    && options.iter().zip(&usable).all(|(all, usable)| all == usable)
                {
                    return Ok(());
                }
            }
        }
        if required == Digits::ANY {
            return Err(Clash);
        }
        open.iter().zip(usable).try_for_each(|(&cell, usable)| domains.keep(cell, usable))?;

        // A digit that the cage must have leaves every cell that sees all its places.
        for digit in required {
            let places = open.iter().zip(usable).filter(|(_, usable)| usable.has(digit));
            let places: ArrayVec<Cell, LARGEST_SIZE> = places.map(|(&cell, _)| cell).collect();
            peers
                .seeing_all(&places)
                .try_for_each(|cell| domains.remove(cell, Digits::only(digit)))?;
        }
        Ok(())
    }
}

/// Where the digits of `set` can go, as far as singles show. `false` if they cannot all be placed.
#[inline]
fn place_singles(set: Digits, options: &[Digits], places: &mut [Digits]) -> bool {
    for (places, &options) in places.iter_mut().zip(options) {
        *places = options & set;
    }
    loop {
        let ([mut once, mut twice, mut taken], mut is_broken) = ([Digits::NONE; 3], false);
        for &digits in &*places {
            is_broken |= digits.is_empty() | taken.meets(digits.if_fixed());
            twice |= once & digits;
            once |= digits;
            taken |= digits.if_fixed();
        }
        if is_broken || once != set {
            return false;
        }
        let hidden = once - twice - taken;
        if hidden.is_empty() && !taken.meets(twice) {
            return true;
        }
        for digits in places.iter_mut().filter(|digits| digits.is_open()) {
            *digits =
                if digits.meets(hidden) { (*digits & hidden).if_fixed() } else { *digits - taken };
        }
    }
}
