//! What rules are written in, and how that becomes a [`Model`].

use std::collections::{BTreeMap, HashMap};

use super::agenda::Watch;
use super::digits::Digits;
use super::domains::Cell;
use super::grouping::Grouper;
use super::links::Links;
use super::model::{Classes, Constraint, Model};
use super::peers::Peers;
use super::propagators::{Combinations, Equation, Linear, Pair, Propagator, Sum, Weighted};
use super::units::{Home, Unit, homes};
use crate::stop::{Stop, Stopped, poll};

/// A cage with more combinations than this is held to bounds instead.
const MOST_COMBINATIONS: usize = 600;
/// There may be hundreds of units. Beyond this many, they are only cells that must differ.
const MOST_UNITS: usize = u128::BITS as usize;
/// No sum of digits is anywhere near this, and it leaves room for arithmetic.
const LARGEST_TOTAL: i64 = 1 << 16;

pub struct Builder {
    pub size: usize,
    pub start: Vec<Digits>,
    pub peers: Peers,
    pub units: Vec<Vec<Cell>>,
    pub equations: Vec<Equation>,
    pub pairs: Vec<Pair>,
    pub propagators: Vec<Box<dyn Propagator>>,
    /// Those that only speed the search up.
    pub implied: Vec<Box<dyn Propagator>>,
    classes: Vec<Classes>,
    sums: Vec<Linear>,
    measures: HashMap<(&'static str, Vec<usize>), u32>,
}

pub fn to_cells(cells: &[usize]) -> Vec<Cell> {
    cells.iter().map(|&cell| cell as Cell).collect()
}

impl Builder {
    pub fn new(size: usize) -> Self {
        Self {
            size,
            start: vec![Digits::between(1, size as i32); size * size],
            peers: Peers::new(size * size),
            units: Vec::new(),
            equations: Vec::new(),
            propagators: Vec::new(),
            implied: Vec::new(),
            classes: Vec::new(),
            sums: Vec::new(),
            pairs: Vec::new(),
            measures: HashMap::new(),
        }
    }

    pub fn all_digits(&self) -> Digits {
        Digits::between(1, self.size as i32)
    }

    pub fn restrict(&mut self, cell: usize, digits: Digits) {
        self.start[cell] &= digits;
    }

    pub fn mark_impossible(&mut self) {
        self.restrict(0, Digits::NONE);
    }

    pub fn must_differ(&mut self, cells: &[usize]) {
        if cells.len() > self.size {
            return self.mark_impossible();
        }
        let cells = to_cells(cells);
        self.peers.add_group(&cells);
        if cells.len() == self.size {
            self.units.push(cells);
        }
    }

    pub fn all_differ(&self, cells: &[Cell]) -> bool {
        let differs_from_later = |(at, &cell): (usize, &Cell)| {
            cells[at + 1..].iter().all(|&it| self.peers.differ(cell, it))
        };
        cells.len() <= self.size && cells.iter().enumerate().all(differs_from_later)
    }

    pub fn grouper(&self) -> Grouper<'_> {
        Grouper { size: self.size, peers: &self.peers, units: &self.units }
    }

    pub fn relate(&mut self, [one, other]: [usize; 2], holds: impl Fn(u32, u32) -> bool) {
        let doubles: Digits = self.all_digits().filter(|&digit| holds(digit, digit)).collect();
        if one == other {
            return self.restrict(one, doubles);
        }
        let cells = [one as Cell, other as Cell];
        if doubles.is_empty() {
            self.peers.add_group(&cells);
        }
        let differ = self.peers.differ(cells[0], cells[1]);
        let pair = Pair::new(cells, self.all_digits(), |a, b| holds(a, b) && !(differ && a == b));
        self.pairs.push(pair);
    }

    /// Relates every two cells that are `distance` apart along a line.
    pub fn along(&mut self, line: &[usize], distance: usize, holds: impl Fn(u32, u32) -> bool) {
        for (&one, &other) in line.iter().zip(line.iter().skip(distance)) {
            self.relate([one, other], &holds);
        }
    }

    /// The cells of `plus`, less those of `minus`, come to `total`.
    pub fn add_up(&mut self, plus: &[usize], minus: &[usize], total: u32) {
        let terms = plus.iter().map(|&cell| (cell, 1)).chain(minus.iter().map(|&cell| (cell, -1)));
        self.weigh(terms, total.into());
    }

    /// The digits of some cells, each times its weight, come to `total`. A cell may be listed twice.
    pub fn weigh(&mut self, terms: impl Iterator<Item = (usize, i64)>, total: i64) {
        let mut weights = BTreeMap::new();
        for (cell, weight) in terms {
            *weights.entry(cell as Cell).or_insert(0) += weight;
        }
        weights.retain(|_, weight| *weight != 0);
        if weights.is_empty() {
            if total != 0 {
                self.mark_impossible();
            }
            return;
        }
        let cells = weights.keys().copied().collect();
        let sum = Linear { cells, weights: weights.values().copied().collect(), total };
        self.sums.push(sum.clone());
        if weights.values().all(|weight| weight.abs() == 1) {
            let with = |sign| weights.keys().copied().filter(|it| weights[it] == sign).collect();
            let total = total.clamp(-LARGEST_TOTAL, LARGEST_TOTAL) as i32;
            self.equations.push(Equation { plus: with(1), minus: with(-1), total });
        } else {
            self.add(Weighted::new(sum, self.grouper()));
        }
    }

    /// Adds a propagator that reads many cells at once.
    pub fn add(&mut self, propagator: impl Propagator + 'static) {
        self.propagators.push(Box::new(propagator));
    }

    /// Suggests that the search decide these cells' classes before their digits.
    pub fn classify(&mut self, cells: &[usize], classes: Classes) {
        self.classes.resize(self.start.len(), Classes::default());
        for &cell in cells {
            self.classes[cell] = classes;
        }
    }

    /// Notes that `what`, taken of these cells, is `value`. It cannot also be something else.
    pub fn measure(&mut self, what: &'static str, cells: &[usize], value: u32) {
        if *self.measures.entry((what, cells.to_vec())).or_insert(value) != value {
            self.mark_impossible();
        }
    }

    pub fn finish(mut self, stop: Stop<'_>) -> Result<Model, Stopped> {
        let mut propagators = std::mem::take(&mut self.propagators);
        for equation in &self.equations {
            poll(stop)?;
            propagators.push(self.propagator_for(equation));
        }
        let first_implied = propagators.len();
        propagators.append(&mut self.implied);

        let Self { size, start, peers, units, pairs, classes, sums, .. } = self;
        let mut watches: Vec<Vec<Watch>> = vec![Vec::new(); start.len()];
        let mut constraints = Vec::new();
        for (number, propagator) in propagators.into_iter().enumerate() {
            for &cell in propagator.cells() {
                match watches[usize::from(cell)].last_mut() {
                    Some((word, bits)) if *word == number / 64 => *bits |= 1 << (number % 64),
                    _ => watches[usize::from(cell)].push((number / 64, 1 << (number % 64))),
                }
            }
            constraints.push(Constraint { cells: propagator.cells().to_vec(), propagator });
        }
        let links = Links::new(pairs, &peers, size, stop)?;
        let followed = units.into_iter().take(MOST_UNITS);
        let units: Vec<Unit> =
            followed.map(|cells| Unit::new(cells, &peers, &links.graph)).collect();
        let homes = homes(&units, start.len());
        let as_set = |homes: &Vec<Home>| homes.iter().fold(0, |set, home| set | 1 << home.unit);
        let unit_sets = homes.iter().map(as_set).collect();
        Ok(Model {
            size,
            start,
            peers,
            links,
            units,
            homes,
            unit_sets,
            constraints,
            first_implied,
            watches,
            classes,
            sums,
        })
    }

    /// Cells that all differ are a cage, whatever rule their sum has come from.
    pub fn propagator_for(&self, equation: &Equation) -> Box<dyn Propagator> {
        let Equation { plus, minus, total } = equation;
        let is_cage = minus.is_empty() && self.all_differ(plus);
        let sum = u32::try_from(*total).ok().filter(|_| is_cage);
        let sets = sum.and_then(|sum| {
            self.all_digits().combinations(plus.len() as u32, sum, MOST_COMBINATIONS)
        });
        match sets {
            Some(sets) => Box::new(Combinations::new(plus, sets)),
            None => Box::new(Sum::new(equation, self.grouper())),
        }
    }
}
