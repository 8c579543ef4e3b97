//! The digits between the lowest and the highest of a line have a given sum.

use arrayvec::ArrayVec;

use super::filling::Filling;
use super::propagator::{LARGEST_SIZE, Propagator};
use crate::variant::engine::digits::Digits;
use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::peers::Peers;

pub struct Sandwich {
    cells: Vec<Cell>,
    /// The digits that are neither the lowest nor the highest.
    middling: Digits,
    /// One for each length.
    fillings: Vec<Filling>,
}

impl Sandwich {
    pub fn new(cells: Vec<Cell>, sum: u32) -> Self {
        let middling = Digits::between(2, cells.len() as i32 - 1);
        let filling = |length| Filling::new(middling, length, sum.into());
        Self { cells, middling, fillings: (0..=middling.len()).map(filling).collect() }
    }

    /// The digits that can be used inside the crusts and outside them, if they can stand here.
    fn shares(&self, line: &[Digits], left: usize, right: usize) -> Option<(Digits, Digits)> {
        let inside = &line[left + 1..right];
        self.fillings[inside.len()].shares(inside, line[..left].iter().chain(&line[right + 1..]))
    }
}

impl Propagator for Sandwich {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains, _: &Peers) -> Result<(), Clash> {
        let line: ArrayVec<Digits, LARGEST_SIZE> =
            self.cells.iter().map(|&cell| domains.get(cell)).collect();
        let size = line.len();
        let mut usable = [Digits::NONE; LARGEST_SIZE];
        let other_crust = |digits: Digits| (digits - self.middling).taken_from(size as i32 + 1);
        for left in (0..size).filter(|&left| !line[left].is_within(self.middling)) {
            for right in left + 1..size {
                let crusts = line[right] & other_crust(line[left]);
                let Some((inside, outside)) =
                    (!crusts.is_empty()).then(|| self.shares(&line, left, right)).flatten()
                else {
                    continue;
                };
                for (at, usable) in usable[..size].iter_mut().enumerate() {
                    *usable |= match at {
                        _ if at == left => other_crust(crusts),
                        _ if at == right => crusts,
                        _ if (left..right).contains(&at) => inside,
                        _ => outside,
                    };
                }
            }
        }
        self.cells.iter().zip(usable).try_for_each(|(&cell, usable)| domains.keep(cell, usable))
    }
}
