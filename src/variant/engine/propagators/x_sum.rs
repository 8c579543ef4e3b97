//! The first X digits of a line have a given sum, where X is the first of them.

use arrayvec::ArrayVec;

use super::filling::Filling;
use super::propagator::{LARGEST_SIZE, Propagator};
use crate::variant::engine::digits::Digits;
use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::peers::Peers;

pub struct XSum {
    cells: Vec<Cell>,
    /// For each X from 1, the cells that follow the first.
    fillings: Vec<Filling>,
}

impl XSum {
    pub fn new(cells: Vec<Cell>, sum: u32) -> Self {
        let all = Digits::between(1, cells.len() as i32);
        let filling = |x| Filling::new(all - Digits::only(x), x - 1, i64::from(sum) - i64::from(x));
        Self { cells, fillings: all.map(filling).collect() }
    }
}

impl Propagator for XSum {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains, _: &Peers) -> Result<(), Clash> {
        let line: ArrayVec<Digits, LARGEST_SIZE> =
            self.cells.iter().map(|&cell| domains.get(cell)).collect();
        let mut usable = [Digits::NONE; LARGEST_SIZE];
        for x in line[0] {
            let end = x as usize;
            let shares = self.fillings[end - 1].shares(&line[1..end], line[end..].iter());
            let Some((inside, outside)) = shares else { continue };
            usable[0] |= Digits::only(x);
            for (at, usable) in usable.iter_mut().enumerate().skip(1) {
                *usable |= if at < end { inside } else { outside };
            }
        }
        self.cells.iter().zip(usable).try_for_each(|(&cell, usable)| domains.keep(cell, usable))
    }
}
