//! Cells that add up to a total, some of them taken away: sums, arrows, innies and outies.

use arrayvec::ArrayVec;

use super::propagator::{LARGEST_SIZE, Propagator};
use crate::variant::engine::digits::{Digits, Extremes};
use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::grouping::Grouper;
use crate::variant::engine::peers::Peers;

/// With this few cells open, every way to fill them is tried.
const MOST_TRIED: usize = 3;

/// The cells of `plus`, less those of `minus`, come to `total`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Equation {
    pub plus: Vec<Cell>,
    pub minus: Vec<Cell>,
    pub total: i32,
}

/// A cell that is taken away counts as N + 1 less its digit, so that all of them add.
pub struct Sum {
    cells: Vec<Cell>,
    /// Each cell is in one.
    groups: Vec<Group>,
    total: i32,
    /// N + 1.
    mirror: i32,
}

/// Cells of one sign that all differ.
struct Group {
    cells: Vec<Cell>,
    is_mirrored: bool,
}

/// An open cell, and what it may add.
#[derive(Clone, Copy)]
struct Term {
    cell: Cell,
    is_mirrored: bool,
    values: Digits,
}

impl Sum {
    pub fn new(Equation { plus, minus, total }: &Equation, grouper: Grouper<'_>) -> Self {
        let mut groups = Vec::new();
        for (cells, is_mirrored) in [(plus, false), (minus, true)] {
            groups
                .extend(grouper.best(cells).into_iter().map(|cells| Group { cells, is_mirrored }));
        }
        let mirror = grouper.size as i32 + 1;
        Self {
            cells: [&plus[..], minus].concat(),
            groups,
            total: total + mirror * minus.len() as i32,
            mirror,
        }
    }

    /// From digits to values, or back.
    #[inline]
    fn turned(&self, digits: Digits, is_mirrored: bool) -> Digits {
        if is_mirrored { digits.taken_from(self.mirror) } else { digits }
    }

    #[inline]
    fn terms<'a>(
        &'a self,
        group: &'a Group,
        domains: &'a Domains,
    ) -> impl Iterator<Item = Term> + 'a {
        let is_mirrored = group.is_mirrored;
        group.cells.iter().map(move |&cell| Term {
            cell,
            is_mirrored,
            values: self.turned(domains.get(cell), is_mirrored),
        })
    }

    #[inline]
    fn keep(&self, domains: &mut Domains, term: Term, values: Digits) -> Result<(), Clash> {
        domains.keep(term.cell, self.turned(values, term.is_mirrored))
    }

    /// Keeps just the values that some way of making `total` uses.
    fn try_all(
        &self,
        open: &[Term],
        total: i32,
        domains: &mut Domains,
        peers: &Peers,
    ) -> Result<(), Clash> {
        let differ = |one: Term, other: Term| {
            one.is_mirrored == other.is_mirrored && peers.differ(one.cell, other.cell)
        };
        let pair = |one: Digits, other: Digits, total: i32, differ: bool| {
            let half = if differ && total % 2 == 0 {
                Digits::between(total / 2, total / 2)
            } else {
                Digits::NONE
            };
            let one = (one & other.taken_from(total)) - half;
            (one, one.taken_from(total))
        };
        let usable = match *open {
            [] => return if total == 0 { Ok(()) } else { Err(Clash) },
            [_] => [Digits::between(total, total); MOST_TRIED],
            [a, b] => {
                let (first, second) = pair(a.values, b.values, total, differ(a, b));
                [first, second, Digits::NONE]
            }
            [a, b, c, ..] => {
                let mut usable = [Digits::NONE; MOST_TRIED];
                let differs = [differ(a, b), differ(a, c), differ(b, c)];
                for value in a.values {
                    let beside = |term: Term, differs| {
                        if differs { term.values - Digits::only(value) } else { term.values }
                    };
                    let (second, third) = pair(
                        beside(b, differs[0]),
                        beside(c, differs[1]),
                        total - value as i32,
                        differs[2],
                    );
                    let first = if second.is_empty() { Digits::NONE } else { Digits::only(value) };
                    usable = [usable[0] | first, usable[1] | second, usable[2] | third];
                }
                usable
            }
        };
        open.iter().zip(usable).try_for_each(|(&term, usable)| self.keep(domains, term, usable))
    }

    /// `over` and `under` are how far the total is above its least, and below its greatest.
    fn bound(
        &self,
        group: &Group,
        over: i32,
        under: i32,
        domains: &mut Domains,
    ) -> Result<(), Clash> {
        let terms: ArrayVec<Term, LARGEST_SIZE> =
            self.terms(group, domains).filter(|it| it.values.is_open()).collect();
        let mut extremes = Extremes::default();
        let mut lowest = 0;
        let mut highest = 0;
        for Term { values, .. } in &terms {
            extremes.add(*values);
            (lowest, highest) =
                (lowest + values.lowest() as i32, highest + values.highest() as i32);
        }
        let shared = extremes.within(over, under);
        let rise = over + extremes.least_sum - lowest;
        let fall = under + highest - extremes.greatest_sum;
        terms.iter().try_for_each(|&term| {
            let own = Digits::between(
                term.values.highest() as i32 - fall,
                term.values.lowest() as i32 + rise,
            );
            self.keep(domains, term, shared & own)
        })
    }
}

impl Propagator for Sum {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains, peers: &Peers) -> Result<(), Clash> {
        let (mut open, mut is_few) = (ArrayVec::<Term, MOST_TRIED>::new(), true);
        let mut total = self.total;
        let mut least = 0;
        let mut greatest = 0;
        for group in &self.groups {
            let mut extremes = Extremes::default();
            for term in self.terms(group, domains) {
                if term.values.is_open() {
                    extremes.add(term.values);
                    is_few &= open.try_push(term).is_ok();
                } else {
                    total -= term.values.lowest() as i32;
                }
            }
            (least, greatest) = (least + extremes.least_sum, greatest + extremes.greatest_sum);
        }
        let over = total - least;
        let under = greatest - total;
        if over < 0 || under < 0 {
            return Err(Clash);
        }
        if is_few {
            return self.try_all(&open, total, domains, peers);
        }
        if over.min(under) >= self.mirror - 2 {
            return Ok(());
        }
        self.groups.iter().try_for_each(|group| self.bound(group, over, under, domains))
    }
}
