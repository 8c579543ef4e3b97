//! The digits between the lowest and the highest of a line have a given sum.

use arrayvec::ArrayVec;

use super::super::digits::Extremes;
use super::{Cell, Clash, Digits, Domains, LARGEST_SIZE, Peers, Propagator};

/// A filling with more combinations than this is held to bounds instead.
const MOST_COMBINATIONS: usize = 64;

pub struct Sandwich {
    cells: Vec<Cell>,
    sum: u32,
    /// The digits that are neither the lowest nor the highest.
    middling: Digits,
    /// For each length of the filling, its sets of digits, unless there are too many.
    fillings: Vec<Option<Vec<Digits>>>,
}

impl Sandwich {
    pub fn new(cells: Vec<Cell>, sum: u32) -> Self {
        let middling = Digits::between(2, cells.len() as i32 - 1);
        let fillings = (0..=middling.len())
            .map(|length| middling.combinations(length, sum, MOST_COMBINATIONS))
            .collect();
        Self { cells, sum, middling, fillings }
    }

    /// The digits that can be used inside the crusts and outside them, if they can stand here.
    fn shares(&self, line: &[Digits], left: usize, right: usize) -> Option<(Digits, Digits)> {
        let (inside, outside) =
            (&line[left + 1..right], line[..left].iter().chain(&line[right + 1..]));
        let Some(sets) = &self.fillings[inside.len()] else {
            let mut extremes = Extremes::default();
            inside.iter().for_each(|&digits| extremes.add(digits & self.middling));
            let (over, under) =
                (self.sum as i32 - extremes.least_sum, extremes.greatest_sum - self.sum as i32);
            return (over >= 0 && under >= 0)
                .then(|| (extremes.within(over, under) & self.middling, self.middling));
        };
        let fitting = sets.iter().filter(|&&set| {
            can_fill(inside.iter(), set) && can_fill(outside.clone(), self.middling - set)
        });
        fitting
            .map(|&set| (set, self.middling - set))
            .reduce(|all, one| (all.0 | one.0, all.1 | one.1))
    }
}

/// Whether each cell has some digit of `set`, and each digit some cell.
fn can_fill<'a>(mut cells: impl Iterator<Item = &'a Digits>, set: Digits) -> bool {
    let available =
        cells.try_fold(Digits::NONE, |all, &digits| digits.meets(set).then_some(all | digits));
    available.is_some_and(|available| set.is_within(available))
}

impl Propagator for Sandwich {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains, _: &Peers) -> Result<(), Clash> {
        let line: ArrayVec<Digits, LARGEST_SIZE> =
            self.cells.iter().map(|&cell| domains.get(cell)).collect();
        let (size, mut usable) = (line.len(), [Digits::NONE; LARGEST_SIZE]);
        let other_crust = |digits: Digits| (digits - self.middling).taken_from(size as i32 + 1);
        for left in (0..size).filter(|&left| !line[left].is_within(self.middling)) {
            for right in left + 1..size {
                let crusts = line[right] & other_crust(line[left]);
                let Some((inside, outside)) =
                    (!crusts.is_empty()).then(|| self.shares(&line, left, right)).flatten()
                else {
                    continue;
                };
                for (at, usable) in usable[..size].iter_mut().enumerate() {
                    *usable |= match at {
                        _ if at == left => other_crust(crusts),
                        _ if at == right => crusts,
                        _ if (left..right).contains(&at) => inside,
                        _ => outside,
                    };
                }
            }
        }
        self.cells.iter().zip(usable).try_for_each(|(&cell, usable)| domains.keep(cell, usable))
    }
}
