//! A line whose two ends say which digits the cells between them may take.

use super::propagator::Propagator;
use crate::variant::engine::digits::Digits;
use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::peers::Peers;

pub struct Ends<F> {
    pub cells: Vec<Cell>,
    /// Given the lower end and the higher: the inner digits, or `None` if those cannot be the ends.
    pub inner: F,
}

impl<F: Fn(i32, i32) -> Option<Digits>> Propagator for Ends<F> {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains, _: &Peers) -> Result<(), Clash> {
        let [first, middle @ .., last] = &self.cells[..] else { return Ok(()) };
        let [mut for_first, mut for_middle, mut for_last] = [Digits::NONE; 3];
        for one in domains.get(*first) {
            for other in domains.get(*last) {
                let inner = (self.inner)(one.min(other) as i32, one.max(other) as i32);
                let fits = |inner: &Digits| middle.iter().all(|&it| domains.get(it).meets(*inner));
                if let Some(inner) = inner.filter(fits) {
                    for_first |= Digits::only(one);
                    for_middle |= inner;
                    for_last |= Digits::only(other);
                }
            }
        }
        domains.keep(*first, for_first)?;
        domains.keep(*last, for_last)?;
        middle.iter().try_for_each(|&cell| domains.keep(cell, for_middle))
    }
}
