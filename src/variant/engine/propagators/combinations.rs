//! Cells that all differ, and hold one of some sets of digits: a cage or a renban.

use wide::u32x4;

use super::propagator::{LARGEST_SIZE, Propagator};
use crate::variant::engine::digits::Digits;
use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::peers::Peers;

/// Nearly all cages have no more cells than this.
const SHORT: usize = 7;
/// The sets are sifted this many at a time.
const BATCH: usize = 16;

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

    fn narrow(&self, domains: &mut Domains, _: &Peers) -> Result<(), Clash> {
        match self.cells.len() {
            ..=SHORT => self.narrow_up_to::<SHORT>(domains),
            _ => self.narrow_up_to::<LARGEST_SIZE>(domains),
        }
    }
}

impl Combinations {
    /// There are at most `MOST` cells. Clearing arrays for 25 would take much of a small cage's time.
    #[inline]
    fn narrow_up_to<const MOST: usize>(&self, domains: &mut Domains) -> Result<(), Clash> {
        let mut open = [0; MOST];
        let mut options = [Digits::NONE; MOST];
        let mut count = 0;
        let mut fixed = Digits::NONE;
        let mut available = Digits::NONE;
        for &cell in &self.cells {
            let digits = domains.get(cell);
            open[count] = cell;
            options[count] = digits;
            count += usize::from(digits.is_open());
            available |= digits;
            fixed |= digits.if_fixed();
        }
        if count == 0 {
            return if self.sets.contains(&fixed) { Ok(()) } else { Err(Clash) };
        }
        let options = &options[..count];
        let mut usable = [u32x4::ZERO; MOST];
        let mut places = [u32x4::ZERO; MOST];
        let mut required = u32x4::MAX;
        for sets in self.sets.chunks(BATCH) {
            let mut fitting = [0; BATCH + 4];
            let mut found = 0;
            for &set in sets {
                fitting[found] = (set - fixed).0;
                found += usize::from(fixed.is_within(set) & set.is_within(available));
            }
            fitting[found] = 0;
            for &sets in &fitting.as_chunks().0[..found.div_ceil(4)] {
                let sets = u32x4::from_array(sets);
                let is_broken = place_singles(sets, options, &mut places[..count]);
                required &= sets | is_broken;
                for (usable, &places) in usable.iter_mut().zip(&places[..count]) {
                    *usable |= places & !is_broken;
                }
            }
        }
        for (&cell, usable) in open[..count].iter().zip(usable) {
            domains
                .keep(cell, Digits(usable.to_array().into_iter().fold(0, |all, it| all | it)))?;
        }
        domains.required = Digits(required.to_array().into_iter().fold(!0, |all, it| all & it));
        Ok(())
    }
}

/// Where the digits of each of four sets can go, as far as singles show. The result has all ones
/// for a set that cannot be placed.
#[inline]
fn place_singles(sets: u32x4, options: &[Digits], places: &mut [u32x4]) -> u32x4 {
    let is_empty = |digits: u32x4| digits.simd_eq(u32x4::ZERO);
    let if_fixed = |digits: u32x4| digits & is_empty(digits & (digits - u32x4::ONE));
    for (places, options) in places.iter_mut().zip(options) {
        *places = sets & u32x4::splat(options.0);
    }
    loop {
        let [mut once, mut twice, mut taken, mut faults] = [u32x4::ZERO; 4];
        for &digits in &*places {
            faults |= is_empty(digits) | (taken & if_fixed(digits));
            twice |= once & digits;
            once |= digits;
            taken |= if_fixed(digits);
        }
        let is_sound = is_empty(faults | (once ^ sets));
        let hidden = once & !(twice | taken);
        if is_empty(is_sound & (hidden | (taken & twice))).to_bitmask() == 0b1111 {
            return !is_sound;
        }
        for digits in places.iter_mut() {
            let own = *digits & hidden;
            *digits = if_fixed(own) | (is_empty(own) & (if_fixed(*digits) | (*digits & !taken)));
        }
    }
}
