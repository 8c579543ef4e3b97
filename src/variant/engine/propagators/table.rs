//! Cells that hold one of some listed rows of digits.

use super::propagator::{LARGEST_SIZE, Propagator};
use crate::variant::engine::digits::Digits;
use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::peers::Peers;

pub struct Table {
    /// At most as many as the largest board has digits.
    pub cells: Vec<Cell>,
    /// End to end.
    pub rows: Vec<u8>,
}

impl Propagator for Table {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_thorough(&self) -> bool {
        true
    }

    fn narrow(&self, domains: &mut Domains, _: &Peers) -> Result<(), Clash> {
        let mut usable = [Digits::NONE; LARGEST_SIZE];
        for row in self.rows.chunks(self.cells.len()) {
            if self.cells.iter().zip(row).all(|(&cell, &it)| domains.get(cell).has(it.into())) {
                for (usable, &digit) in usable.iter_mut().zip(row) {
                    *usable |= Digits::only(digit.into());
                }
            }
        }
        self.cells.iter().zip(usable).try_for_each(|(&cell, usable)| domains.keep(cell, usable))
    }
}
