//! Any relation between two cells, as a table.

use super::propagator::{LARGEST_SIZE, Propagator};
use crate::variant::engine::digits::Digits;
use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::peers::Peers;

/// For each digit of one cell, the other cell's digits that go with it.
pub type Partners = [Digits; LARGEST_SIZE + 1];

pub struct Pair {
    pub cells: [Cell; 2],
    pub partners: [Partners; 2],
}

impl Pair {
    pub fn new(cells: [Cell; 2], all: Digits, holds: impl Fn(u32, u32) -> bool) -> Self {
        let mut partners = [[Digits::NONE; _]; 2];
        for one in all {
            for other in all.filter(|&other| holds(one, other)) {
                partners[0][one as usize] |= Digits::only(other);
                partners[1][other as usize] |= Digits::only(one);
            }
        }
        Self { cells, partners }
    }
}

impl Propagator for Pair {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains, _: &Peers) -> Result<(), Clash> {
        for side in [0, 1] {
            let partners =
                domains.get(self.cells[side]).map(|digit| self.partners[side][digit as usize]);
            domains
                .keep(self.cells[1 - side], partners.fold(Digits::NONE, |all, some| all | some))?;
        }
        Ok(())
    }
}
