//! Any relation between two cells, as a table.

use super::propagator::{LARGEST_SIZE, Propagator};
use crate::variant::engine::digits::Digits;
use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::peers::Peers;

#[derive(Clone)]
pub struct Pair {
    pub(super) cells: [Cell; 2],
    /// For each cell and each of its digits, the other cell's digits that go with it.
    pub(super) partners: [[Digits; LARGEST_SIZE + 1]; 2],
    /// A cell with more digits than this has a partner for each of the other's.
    most_excluded: u32,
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
        let excluded = |digit| partners.map(|side: [Digits; _]| (all - side[digit as usize]).len());
        Self { cells, partners, most_excluded: all.flat_map(excluded).max().unwrap_or(0) }
    }
}

impl Propagator for Pair {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_thorough(&self) -> bool {
        true
    }

    fn narrow(&self, domains: &mut Domains, _: &Peers) -> Result<(), Clash> {
        for side in [0, 1] {
            if domains.get(self.cells[side]).len() > self.most_excluded {
                continue;
            }
            let partners =
                domains.get(self.cells[side]).map(|digit| self.partners[side][digit as usize]);
            domains
                .keep(self.cells[1 - side], partners.fold(Digits::NONE, |all, some| all | some))?;
        }
        Ok(())
    }

    fn needs_gone(&self, cell: Cell, digit: u32, other: Cell) -> Digits {
        let partners = self.partners[usize::from(cell == self.cells[1])][digit as usize];
        if other == cell { Digits::NONE } else { partners }
    }
}
