//! A puzzle as constraints: cells that must differ, and propagators.

use super::Cell;
use super::digits::Digits;
use super::domains::Watch;
use super::peers::Peers;
use super::propagators::{Combinations, Crossings, Pair, Propagator, Sum, Unit};
use crate::stop::{Stop, Stopped, poll};

/// A cage with more combinations than this is held to bounds instead.
const MOST_COMBINATIONS: usize = 600;
/// Crossings are looked for among this many times N units, since there may be hundreds.
const CROSSED_UNITS: usize = 6;

pub struct Model {
    pub size: usize,
    pub start: Vec<Digits>,
    pub peers: Peers,
    /// The same, as a list for each cell.
    pub peer_lists: Vec<Vec<Cell>>,
    /// Groups of N cells that must differ. Each has one of the first propagators.
    pub units: Vec<Vec<Cell>>,
    /// The quick ones, and from `first_slow` those that wait until the quick ones are done.
    pub propagators: Vec<Box<dyn Propagator>>,
    /// How many words of an agenda the quick ones take.
    pub quick_words: usize,
    pub first_slow: usize,
    /// For each cell, the propagators that read it.
    pub watches: Vec<Vec<Watch>>,
    /// Whether some propagator reads many cells at once, as a sum does.
    pub has_wide_rules: bool,
}

impl Model {
    /// The propagator with this number in an agenda.
    #[inline]
    pub fn propagator(&self, number: usize) -> &dyn Propagator {
        let slow = number.checked_sub(self.quick_words * 64);
        &*self.propagators[slow.map_or(number, |slow| self.first_slow + slow)]
    }

    pub fn agenda_size(&self) -> usize {
        self.quick_words * 64 + self.propagators.len() - self.first_slow
    }
}

/// The cells of `plus`, less those of `minus`, come to `total`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Equation {
    pub plus: Vec<Cell>,
    pub minus: Vec<Cell>,
    pub total: i32,
}

/// What rules are written in.
pub struct Builder {
    pub size: usize,
    pub start: Vec<Digits>,
    pub peers: Peers,
    pub units: Vec<Vec<Cell>>,
    pub equations: Vec<Equation>,
    pub propagators: Vec<Box<dyn Propagator>>,
    pub has_wide_rules: bool,
}

impl Builder {
    pub fn new(size: usize) -> Self {
        let (start, peers) =
            (vec![Digits::between(1, size as i32); size * size], Peers::new(size * size));
        Self {
            size,
            start,
            peers,
            units: Vec::new(),
            equations: Vec::new(),
            propagators: Vec::new(),
            has_wide_rules: false,
        }
    }

    pub fn all_digits(&self) -> Digits {
        Digits::between(1, self.size as i32)
    }

    pub fn restrict(&mut self, cell: Cell, digits: Digits) {
        self.start[usize::from(cell)] &= digits;
    }

    pub fn must_differ(&mut self, cells: &[Cell]) {
        if cells.len() > self.size {
            return self.restrict(cells[0], Digits::NONE);
        }
        self.peers.add_group(cells);
        if cells.len() == self.size {
            self.units.push(cells.to_vec());
        }
    }

    pub fn all_differ(&self, cells: &[Cell]) -> bool {
        let differs_from_later = |(at, &cell): (usize, &Cell)| {
            cells[at + 1..].iter().all(|&it| self.peers.differ(cell, it))
        };
        cells.len() <= self.size && cells.iter().enumerate().all(differs_from_later)
    }

    pub fn relate(&mut self, one: Cell, other: Cell, holds: impl Fn(u32, u32) -> bool) {
        let doubles: Digits = self.all_digits().filter(|&digit| holds(digit, digit)).collect();
        if one == other {
            return self.restrict(one, doubles);
        }
        if doubles.is_empty() {
            self.peers.add_group(&[one, other]);
        }
        let differ = self.peers.differ(one, other);
        let pair =
            Pair::new([one, other], self.all_digits(), |a, b| holds(a, b) && !(differ && a == b));
        self.propagators.push(Box::new(pair));
    }

    pub fn add_up(&mut self, plus: &[Cell], minus: &[Cell], total: u32) {
        // No sum is anywhere near this, and it leaves room for arithmetic.
        let total = total.min(1 << 16) as i32;
        self.equations.push(Equation { plus: plus.to_vec(), minus: minus.to_vec(), total });
    }

    pub fn finish(mut self, stop: Stop<'_>) -> Result<Model, Stopped> {
        let all = self.all_digits();
        let mut propagators: Vec<Box<dyn Propagator>> = Vec::new();
        propagators.extend(self.units.iter().map(|cells| Box::new(Unit::new(cells, all)) as _));
        propagators.append(&mut self.propagators);
        for equation in &self.equations {
            poll(stop)?;
            propagators.push(self.propagator_for(equation));
        }
        let first_slow = propagators.len();
        let crossed = &self.units[..self.units.len().min(CROSSED_UNITS * self.size)];
        propagators.extend(Crossings::among(crossed, self.start.len()).map(|it| Box::new(it) as _));

        let quick_words = first_slow.div_ceil(64);
        let mut watches: Vec<Vec<Watch>> = vec![Vec::new(); self.start.len()];
        for (propagator, number) in
            propagators.iter().zip((0..first_slow).chain(quick_words * 64..))
        {
            for &cell in propagator.cells() {
                match watches[usize::from(cell)].last_mut() {
                    Some((word, bits)) if *word == number / 64 => *bits |= 1 << (number % 64),
                    _ => watches[usize::from(cell)].push((number / 64, 1 << (number % 64))),
                }
            }
        }
        let Self { size, start, peers, units, .. } = self;
        let peer_lists =
            (0..start.len() as Cell).map(|cell| peers.seeing_all(&[cell]).collect()).collect();
        let has_wide_rules = self.has_wide_rules || !self.equations.is_empty();
        Ok(Model {
            size,
            start,
            peers,
            peer_lists,
            units,
            propagators,
            quick_words,
            first_slow,
            watches,
            has_wide_rules,
        })
    }

    /// Cells that all differ are a cage, whatever rule their sum has come from.
    fn propagator_for(&self, equation: &Equation) -> Box<dyn Propagator> {
        let Equation { plus, minus, total } = equation;
        let is_cage = minus.is_empty() && self.all_differ(plus);
        let sum = u32::try_from(*total).ok().filter(|_| is_cage);
        match sum.and_then(|sum| {
            self.all_digits().combinations(plus.len() as u32, sum, MOST_COMBINATIONS)
        }) {
            Some(sets) => Box::new(Combinations::new(plus, sets)),
            None => Box::new(Sum::new(equation, self.size, &self.peers)),
        }
    }
}
