//! A sum in which some cells count more than once.

use std::collections::BTreeMap;

use super::propagator::Propagator;
use crate::variant::engine::digits::{Digits, Extremes};
use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::grouping::Grouper;
use crate::variant::engine::peers::Peers;

/// No digit can move further.
const ANY_ROOM: i64 = 32;

/// The digits of some cells, each times its weight, come to `total`.
#[derive(Clone)]
pub struct Linear {
    /// No cell is listed twice, and no weight is 0.
    pub cells: Vec<Cell>,
    pub weights: Vec<i64>,
    pub total: i64,
}

pub struct Weighted {
    sum: Linear,
    /// Cells of one weight that all differ. Each cell is in one.
    groups: Vec<(i64, Vec<Cell>)>,
}

impl Weighted {
    pub fn new(sum: Linear, grouper: Grouper<'_>) -> Self {
        let mut by_weight: BTreeMap<i64, Vec<Cell>> = BTreeMap::new();
        for (&cell, &weight) in sum.cells.iter().zip(&sum.weights) {
            by_weight.entry(weight).or_default().push(cell);
        }
        let mut groups = Vec::new();
        for (weight, cells) in by_weight {
            groups.extend(grouper.best(&cells).into_iter().map(|group| (weight, group)));
        }
        Self { sum, groups }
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
        let mut over = self.sum.total;
        let mut under = -self.sum.total;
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
        &self.sum.cells
    }

    fn narrow(&self, domains: &mut Domains, _: &Peers) -> Result<(), Clash> {
        let terms = || self.sum.cells.iter().copied().zip(self.sum.weights.iter().copied());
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
            let rest = self.sum.total - (least - own(one) - own(other));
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
            let room = self.sum.total - (greatest - high)..=self.sum.total - (least - low);
            let fits = |digit: &u32| room.contains(&(i64::from(*digit) * weight));
            if !room.contains(&low) || !room.contains(&high) {
                domains.keep(cell, domains.get(cell).filter(fits).collect())?;
            }
        }
        self.bound_groups(domains)
    }
}
