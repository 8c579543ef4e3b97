//! Sums that follow from the rules: the innies and outies that players look for.
//!
//! Whole units have a known sum. Taking away the cages that lie mostly inside some of them leaves
//! an equation about the few cells that stick in or out.

use std::collections::BTreeSet;

use super::builder::{Builder, to_cells};
use super::domains::Cell;
use super::propagators::{Equation, SameDigits};
use crate::stop::{Stop, Stopped, poll};
use crate::variant::layout::{self, Layout};

/// A longer equation costs more to keep up than it saves,
const LONGEST: usize = 6;
/// unless its total is this many standard deviations from the mean.
const EXTREME_DEVIATIONS: f32 = 2.0;
/// The shortest are kept, up to this many times N.
const MOST_PER_SIZE: usize = 4;
/// The most cells that a leftover may have on each side.
const LONGEST_LEFTOVER: usize = 9;
const MOST_POOLS: usize = 4;

pub fn add_implied(builder: &mut Builder, layout: &Layout, stop: Stop<'_>) -> Result<(), Stopped> {
    add_leftovers(builder, layout);
    if builder.equations.is_empty() {
        return Ok(());
    }
    let size = builder.size;
    let mut derived = BTreeSet::new();
    for unit in &builder.units {
        poll(stop)?;
        let remainder = Remainder::of(size, unit.iter().map(|&cell| cell.into()));
        derived.extend(remainder.less(&builder.equations, false).equation(size - 1));
    }
    let mut short = BTreeSet::new();
    let mut extreme = BTreeSet::new();
    let groups = layout.main_groups();
    for area in layout::areas(layout) {
        poll(stop)?;
        let region: Vec<usize> = area.iter().flat_map(|&unit| &groups[unit]).copied().collect();
        let remainder = Remainder::of(size, region.into_iter()).less(&builder.equations, true);
        if let Some(equation) = remainder.equation(LONGEST) {
            short.insert(equation);
        } else if remainder.is_extreme(size) {
            extreme.extend(remainder.equation(2 * size));
        }
    }
    derived.extend(shortest(short, MOST_PER_SIZE * size));
    derived.extend(shortest(extreme, size));
    let sorted = |cells: &[Cell]| BTreeSet::from_iter(cells).into_iter().copied().collect();
    for Equation { plus, minus, total } in &builder.equations {
        derived.remove(&Equation { plus: sorted(plus), minus: sorted(minus), total: *total });
    }
    derived.extend(pooled(builder));
    builder.equations.extend(derived);
    Ok(())
}

fn shortest(equations: BTreeSet<Equation>, most: usize) -> impl Iterator<Item = Equation> {
    let mut equations = Vec::from_iter(equations);
    equations.sort_by_key(|it| it.plus.len() + it.minus.len());
    equations.into_iter().take(most)
}

/// A jigsaw's regions hold beyond some lines the digits that the lines hold beyond the regions. So
/// a cell that differs from all of one side differs from each of the other.
fn add_leftovers(builder: &mut Builder, layout: &Layout) {
    let mut seen = BTreeSet::new();
    let mut sides: Vec<[Vec<Cell>; 2]> = Vec::new();
    for leftover in layout::leftovers(layout, LONGEST_LEFTOVER) {
        let pair = [leftover.inside, leftover.outside].map(|cells| to_cells(&cells));
        if sides.len() < MOST_PER_SIZE * layout.size
            && seen.insert(BTreeSet::from_iter(pair.concat()))
        {
            sides.push(pair);
        }
    }
    let mut has_news = true;
    while std::mem::take(&mut has_news) {
        for (own, other) in sides.iter().flat_map(|[one, other]| [(one, other), (other, one)]) {
            if builder.all_differ(own) && !builder.all_differ(other) {
                builder.peers.add_group(other);
                has_news = true;
            }
            for outsider in Vec::from_iter(builder.peers.seeing_all(own)) {
                if other.contains(&outsider) {
                    return builder.mark_impossible();
                }
                for &cell in other {
                    has_news |= !builder.peers.differ(outsider, cell);
                    builder.peers.add_group(&[outsider, cell]);
                }
            }
        }
    }
    builder
        .implied
        .extend(sides.into_iter().map(|pair| Box::new(SameDigits { cells: pair.concat() }) as _));
}

/// Long sums that share no cell, added together. Lines side by side may then ask more of a box than
/// its digits can give, which none of them shows alone.
fn pooled(builder: &Builder) -> Vec<Equation> {
    let is_long =
        |it: &&Equation| it.minus.is_empty() && it.plus.len() > 3 && !builder.all_differ(&it.plus);
    let mut left: Vec<&Equation> = builder.equations.iter().filter(is_long).collect();
    let mut pools = Vec::new();
    for _ in 0..MOST_POOLS {
        let mut is_pooled = vec![false; builder.start.len()];
        let mut total = 0;
        let before = left.len();
        left.retain(|it| {
            let overlaps = it.plus.iter().any(|&cell| is_pooled[usize::from(cell)]);
            if !overlaps {
                for &cell in it.plus.iter() {
                    is_pooled[usize::from(cell)] = true;
                }
                total += it.total;
            }
            overlaps
        });
        if before - left.len() > 1 {
            let plus = (0..).zip(is_pooled).filter_map(|(cell, it)| it.then_some(cell)).collect();
            pools.push(Equation { plus, minus: Vec::new(), total });
        }
    }
    pools
}

/// The cells, each taken so many times, come to `total`.
struct Remainder {
    times: Vec<i8>,
    total: i32,
}

impl Remainder {
    /// `cells` are those of some whole units.
    fn of(size: usize, cells: impl ExactSizeIterator<Item = usize>) -> Self {
        let mut times = vec![0; size * size];
        let total = (cells.len() * (size + 1) / 2) as i32;
        for cell in cells {
            times[cell] = 1;
        }
        Self { times, total }
    }

    /// Takes away each equation that makes it shorter.
    fn less(mut self, equations: &[Equation], may_stick_out: bool) -> Self {
        for Equation { plus, minus, total } in equations {
            let terms =
                || plus.iter().map(|&cell| (cell, 1)).chain(minus.iter().map(|&cell| (cell, -1)));
            let mut cancelled = 0;
            let mut fresh = 0;
            for (cell, sign) in terms() {
                cancelled += usize::from(self.times[usize::from(cell)] == sign);
                fresh += usize::from(self.times[usize::from(cell)] == 0);
            }
            let is_plain = cancelled + fresh == plus.len() + minus.len();
            if is_plain && cancelled > fresh && (may_stick_out || fresh == 0) {
                for (cell, sign) in terms() {
                    self.times[usize::from(cell)] -= sign;
                }
                self.total -= total;
            }
        }
        self
    }

    /// Whether the total is far from what so many random digits come to. Then it tells much even of
    /// many cells.
    fn is_extreme(&self, size: usize) -> bool {
        let count = self.times.iter().filter(|&&times| times != 0).count() as f32;
        let balance: i32 = self.times.iter().map(|&times| i32::from(times)).sum();
        let mean = balance as f32 * (size + 1) as f32 / 2.0;
        let variance = count * (size * size - 1) as f32 / 12.0;
        (self.total as f32 - mean).abs() >= EXTREME_DEVIATIONS * variance.sqrt()
    }

    /// `None` if it says nothing, or has more than `longest` cells.
    fn equation(&self, longest: usize) -> Option<Equation> {
        if self.times.iter().filter(|&&times| times != 0).count() > longest {
            return None;
        }
        let with = |sign: i8| {
            (0..)
                .zip(&self.times)
                .filter(|(_, times)| **times == sign)
                .map(|(cell, _)| cell)
                .collect()
        };
        let (plus, minus, total): (Vec<Cell>, Vec<Cell>, _) = (with(1), with(-1), self.total);
        // An equation and its negation are the same.
        let is_turned = (minus.len(), &minus) > (plus.len(), &plus);
        match (plus.is_empty() && minus.is_empty(), is_turned) {
            // Sums that do not add up are a cell that must be 0.
            (true, _) => (total != 0).then(|| Equation { plus: vec![0], minus, total: 0 }),
            (false, true) => Some(Equation { plus: minus, minus: plus, total: -total }),
            (false, false) => Some(Equation { plus, minus, total }),
        }
    }
}
