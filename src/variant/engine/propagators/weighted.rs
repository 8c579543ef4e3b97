//! A sum in which some cells count more than once.

use super::propagator::Propagator;
use crate::variant::engine::digits::Digits;
use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::peers::Peers;

pub struct Weighted {
    /// No cell is listed twice, and no weight is 0.
    pub cells: Vec<Cell>,
    pub weights: Vec<i64>,
    pub total: i64,
}

impl Propagator for Weighted {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains, _: &Peers) -> Result<(), Clash> {
        let terms = || self.cells.iter().copied().zip(self.weights.iter().copied());
        let range = |digits: Digits, weight: i64| {
            let ends = [digits.lowest(), digits.highest()].map(|digit| i64::from(digit) * weight);
            (ends[0].min(ends[1]), ends[0].max(ends[1]))
        };
        let mut least = 0;
        let mut greatest = 0;
        for (cell, weight) in terms() {
            let (low, high) = range(domains.get(cell), weight);
            least += low;
            greatest += high;
        }
        let mut open = terms().filter(|&(cell, _)| domains.get(cell).is_open());
        let only_two = match [open.next(), open.next(), open.next()] {
            [Some(one), Some(other), None] => Some([one, other]),
            _ => None,
        };
        if let Some([one, other]) = only_two {
            let own = |(cell, weight)| range(domains.get(cell), weight).0;
            let rest = self.total - (least - own(one) - own(other));
            for [(cell, weight), (partner, factor)] in [[one, other], [other, one]] {
                let has_a_partner = |digit: &u32| {
                    let rest = rest - i64::from(*digit) * weight;
                    domains.get(partner).any(|it| i64::from(it) * factor == rest)
                };
                domains.keep(cell, domains.get(cell).filter(has_a_partner).collect())?;
            }
            return Ok(());
        }
        for (cell, weight) in terms() {
            let (low, high) = range(domains.get(cell), weight);
            let room = self.total - (greatest - high)..=self.total - (least - low);
            let fits = |digit: &u32| room.contains(&(i64::from(*digit) * weight));
            domains.keep(cell, domains.get(cell).filter(fits).collect())?;
        }
        Ok(())
    }
}
