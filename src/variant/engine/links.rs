//! All the rules about two cells, merged into one table for each pair.

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::{HashMap, HashMapExt};

use super::digits::Digits;
use super::domains::Cell;
use super::peers::Peers;
use super::propagators::{Pair, Partners};
use crate::stop::{Stop, Stopped, poll};

/// A set of digits is looked up in parts of this many, since 25 at once would not fit in memory.
const PART: usize = 5;
const PAIRS_PER_POLL: usize = 1024;

/// What one cell's digits leave to another cell.
pub struct Link {
    pub other: Cell,
    /// For each part of the digits and each set of them, the other cell's digits that go with any.
    partners: Rc<[[Digits; 1 << PART]]>,
}

impl Link {
    #[inline]
    pub fn partners(&self, digits: Digits) -> Digits {
        let mut rest = digits.0 as usize >> 1;
        let mut partners = Digits::NONE;
        for part in self.partners.iter() {
            partners |= part[rest % (1 << PART)];
            rest >>= PART;
        }
        partners
    }
}

pub struct Links {
    /// By cell, and then in order of the other cell.
    by_cell: Vec<Vec<Link>>,
    /// The same as a graph, in which a cell with any link is also linked to itself.
    pub graph: Peers,
}

impl Links {
    pub fn new(
        pairs: Vec<Pair>,
        peers: &Peers,
        size: usize,
        stop: Stop<'_>,
    ) -> Result<Self, Stopped> {
        let poll_now_and_then =
            |count: usize| if count.is_multiple_of(PAIRS_PER_POLL) { poll(stop) } else { Ok(()) };
        let mut merged: BTreeMap<[Cell; 2], Partners> = BTreeMap::new();
        for (Pair { cells: [one, other], partners }, count) in pairs.into_iter().zip(1..) {
            poll_now_and_then(count)?;
            for (cells, partners) in [[one, other], [other, one]].into_iter().zip(partners) {
                let so_far = merged.entry(cells).or_insert(partners);
                for (so_far, partners) in so_far.iter_mut().zip(partners) {
                    *so_far &= partners;
                }
            }
        }
        let mut by_cell: Vec<Vec<Link>> = (0..size * size).map(|_| Vec::new()).collect();
        let mut graph = Peers::new(size * size);
        // Most pairs have the same few relations.
        let mut tables = HashMap::new();
        for (([cell, other], mut partners), count) in merged.into_iter().zip(1..) {
            poll_now_and_then(count)?;
            if peers.differ(cell, other) {
                for (partners, digit) in partners.iter_mut().zip(0..) {
                    *partners = *partners - Digits::only(digit);
                }
            }
            let table = tables.entry(partners).or_insert_with(|| in_parts(&partners[1..=size]));
            by_cell[usize::from(cell)].push(Link { other, partners: Rc::clone(table) });
            graph.join(cell, other);
            graph.join(cell, cell);
        }
        Ok(Self { by_cell, graph })
    }

    pub fn is_empty(&self) -> bool {
        self.by_cell.iter().all(Vec::is_empty)
    }

    #[inline]
    pub fn of(&self, cell: Cell) -> &[Link] {
        &self.by_cell[usize::from(cell)]
    }

    /// The digits that `other` may take while `cell` holds `digit`. The two may be one cell.
    #[inline]
    pub fn partners(&self, cell: Cell, digit: u32, other: Cell) -> Digits {
        match self.of(cell).iter().find(|link| link.other == other) {
            Some(link) => link.partners(Digits::only(digit)),
            None if cell == other => Digits::only(digit),
            None => Digits::ANY,
        }
    }
}

fn in_parts(partners: &[Digits]) -> Rc<[[Digits; 1 << PART]]> {
    let table = |part: &[Digits]| {
        let mut table = [Digits::NONE; 1 << PART];
        for set in 1usize..1 << part.len() {
            table[set] = table[set & (set - 1)] | part[set.trailing_zeros() as usize];
        }
        table
    };
    partners.chunks(PART).map(table).collect()
}
