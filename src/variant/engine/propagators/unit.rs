//! N cells that hold each digit once: hidden singles.

use super::propagator::Propagator;
use crate::variant::engine::digits::Digits;
use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::peers::Peers;

pub struct Unit {
    cells: Vec<Cell>,
    all: Digits,
}

impl Unit {
    pub fn new(cells: &[Cell], all: Digits) -> Self {
        Self { cells: cells.to_vec(), all }
    }
}

impl Propagator for Unit {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains, _: &Peers) -> Result<(), Clash> {
        let [mut once, mut twice, mut fixed] = [Digits::NONE; 3];
        for digits in self.cells.iter().map(|&cell| domains.get(cell)) {
            twice |= once & digits;
            once |= digits;
            fixed |= digits.if_fixed();
        }
        if once != self.all {
            return Err(Clash);
        }
        let hidden = once - twice - fixed;
        for &cell in self.cells.iter().filter(|_| !hidden.is_empty()) {
            match domains.get(cell) & hidden {
                Digits::NONE => {}
                own => domains.keep(cell, own.if_fixed())?,
            }
        }
        Ok(())
    }
}
