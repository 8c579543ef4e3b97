//! A sum in which some cells count more than once.

use std::collections::BTreeMap;

use super::propagator::Propagator;
use crate::variant::engine::digits::{Digits, Extremes};
use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::peers::Peers;

/// No digit can move further.
const ANY_ROOM: i64 = 32;

#[derive(Clone)]
pub struct Weighted {
    /// No cell is listed twice, and no weight is 0.
    pub cells: Vec<Cell>,
    pub weights: Vec<i64>,
    pub total: i64,
    /// Cells of one weight that all differ. Each cell is in one.
    groups: Vec<(i64, Vec<Cell>)>,
}

impl Weighted {
    pub fn new(weights: &BTreeMap<Cell, i64>, total: i64, peers: &Peers) -> Self {
        let mut left: Vec<Cell> = weights.keys().copied().collect();
        let mut groups = Vec::new();
        while let Some(&first) = left.first() {
            let weight = weights[&first];
            // The largest group is that of some unit, which a second cell is enough to find.
            let group_with = |second: Cell| {
                let mut group = vec![first];
                for cell in [second].into_iter().chain(left.iter().copied()) {
                    if weights[&cell] == weight && group.iter().all(|&it| peers.differ(cell, it)) {
                        group.push(cell);
                    }
                }
                group
            };
            let seconds = left.iter().copied().filter(|&cell| peers.differ(first, cell));
            let group = seconds.map(group_with).max_by_key(Vec::len).unwrap_or(vec![first]);
            left.retain(|cell| !group.contains(cell));
            groups.push((weight, group));
        }
        Self {
            cells: weights.keys().copied().collect(),
            weights: weights.values().copied().collect(),
            total,
            groups,
        }
    }

    /// The least and the most that a group's digits come to, before its weight.
    fn extremes(group: &[Cell], domains: &Domains) -> (Extremes, i64) {
        let mut extremes = Extremes::default();
        let mut fixed = 0;
        for digits in group.iter().map(|&cell| domains.get(cell)) {
            if digits.is_open() {
                extremes.add(digits);
            } else {
                fixed += i64::from(digits.lowest());
            }
        }
        (extremes, fixed)
    }

    /// Holds each group to what the others leave it, given that its digits differ.
    fn bound_groups(&self, domains: &mut Domains) -> Result<(), Clash> {
        let mut over = self.total;
        let mut under = -self.total;
        for (weight, group) in &self.groups {
            let (extremes, fixed) = Self::extremes(group, domains);
            let ends = [extremes.least_sum, extremes.greatest_sum]
                .map(|sum| (fixed + i64::from(sum)) * weight);
            over -= ends[usize::from(*weight < 0)];
            under += ends[usize::from(*weight > 0)];
        }
        if over < 0 || under < 0 {
            return Err(Clash);
        }
        for (weight, group) in &self.groups {
            let [rise, fall] = if *weight > 0 { [over, under] } else { [under, over] }
                .map(|room| (room / weight.abs()).min(ANY_ROOM) as i32);
            let allowed = Self::extremes(group, domains).0.within(rise, fall);
            for &cell in group {
                if domains.get(cell).is_open() {
                    domains.keep(cell, allowed)?;
                }
            }
        }
        Ok(())
    }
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
            if !room.contains(&low) || !room.contains(&high) {
                domains.keep(cell, domains.get(cell).filter(fits).collect())?;
            }
        }
        self.bound_groups(domains)
    }
}
