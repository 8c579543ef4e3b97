//! Locked candidates: a digit whose places in one unit all lie in another leaves the rest of that.

use arrayvec::ArrayVec;

use super::propagator::{LARGEST_SIZE, Propagator};
use crate::variant::engine::digits::Digits;
use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::peers::Peers;

pub struct Crossings {
    cells: Vec<Cell>,
    others: Vec<Crossing>,
}

struct Crossing {
    /// For each cell of the unit, all ones if the other unit has it too.
    is_shared: ArrayVec<Digits, LARGEST_SIZE>,
    /// The other unit's other cells.
    beyond: ArrayVec<Cell, LARGEST_SIZE>,
}

impl Crossings {
    /// One for each of `units` that shares two or more cells with some other.
    pub fn among(units: &[Vec<Cell>], cells: usize) -> impl Iterator<Item = Self> {
        let mut homes = vec![Vec::new(); cells];
        for (unit, at) in units.iter().zip(0..) {
            for &cell in unit.iter() {
                homes[usize::from(cell)].push(at);
            }
        }
        units.iter().filter_map(move |unit| {
            let mut shared = vec![0; units.len()];
            unit.iter()
                .flat_map(|&cell| &homes[usize::from(cell)])
                .for_each(|&at: &usize| shared[at] += 1);
            let crossed =
                units.iter().zip(shared).filter(|(_, shared)| (2..unit.len()).contains(shared));
            let others: Vec<_> = crossed
                .map(|(other, _)| Crossing {
                    is_shared: unit
                        .iter()
                        .map(|it| if other.contains(it) { Digits::ANY } else { Digits::NONE })
                        .collect(),
                    beyond: other.iter().copied().filter(|cell| !unit.contains(cell)).collect(),
                })
                .collect();
            (!others.is_empty()).then(|| Self { cells: unit.clone(), others })
        })
    }
}

impl Propagator for Crossings {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains, _: &Peers) -> Result<(), Clash> {
        let own: ArrayVec<Digits, LARGEST_SIZE> =
            self.cells.iter().map(|&cell| domains.get(cell)).collect();
        let open =
            own.iter().fold(Digits::NONE, |open, &digits| open | (digits - digits.if_fixed()));
        for Crossing { is_shared, beyond } in &self.others {
            let locked = own
                .iter()
                .zip(is_shared)
                .fold(open, |locked, (&digits, &is_shared)| locked - (digits - is_shared));
            if !locked.is_empty() {
                beyond.iter().try_for_each(|&cell| domains.remove(cell, locked))?;
            }
        }
        Ok(())
    }
}
