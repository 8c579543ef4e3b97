//! How much trouble each cell has been, and so where to guess.

use super::digits::Digits;
use super::domains::Cell;
use super::domains::Domains;
use super::model::Model;

/// Each failure counts this much more than the one before it.
const RECENCY: f32 = 1.0002;
/// What a cell starts with for each rule on it, and as much again shared among the rule's cells.
const RULE_WEIGHT: f32 = 10.0;
/// Taken from a cell's number of digits, so that one with two is much preferred to one with three.
const DISCOUNT: f32 = 1.5;
/// What a digit with two places in a unit is worth, beside a cell with two digits.
const PAIR_OF_PLACES: f32 = 0.8;

pub struct Weights {
    of_cells: Vec<f32>,
    bump: f32,
}

impl Weights {
    pub fn new(model: &Model) -> Self {
        let mut of_cells = vec![1.0; model.start.len()];
        for cells in
            model.propagators[model.units.len()..model.first_slow].iter().map(|it| it.cells())
        {
            for &cell in cells.iter() {
                of_cells[usize::from(cell)] += RULE_WEIGHT + RULE_WEIGHT / cells.len() as f32;
            }
        }
        Self { of_cells, bump: 1.0 }
    }

    /// Shares one failure among `cells`.
    pub fn blame(&mut self, cells: &[Cell]) {
        let share = self.bump / cells.len() as f32;
        for &cell in cells.iter() {
            self.of_cells[usize::from(cell)] += share;
        }
    }

    pub fn age(&mut self) {
        self.bump *= RECENCY;
        if self.bump > 1e15 {
            for weight in self.of_cells.iter_mut() {
                *weight = (*weight / self.bump).max(1e-15);
            }
            self.bump = 1.0;
        }
    }

    /// A cell and a digit to try in it, unless every cell is fixed.
    pub fn guess(&self, model: &Model, domains: &Domains) -> Option<(Cell, Digits)> {
        let cell = self.most_troubled(domains)?;
        let digits = domains.get(cell);
        let to_beat =
            self.of_cells[usize::from(cell)] * (2.0 - DISCOUNT) / (digits.len() as f32 - DISCOUNT);
        let by_places =
            (digits.len() > 2).then(|| self.digit_with_two_places(model, domains, to_beat));
        Some(by_places.flatten().unwrap_or((cell, Digits::only(digits.lowest()))))
    }

    /// The open cell with the most weight for each of its digits.
    fn most_troubled(&self, domains: &Domains) -> Option<Cell> {
        // Positive floats sort as their bits do, and the lowest ten bits can be spared for the cell.
        // A fixed cell's score is negative. Without branches, this vectorises.
        let score = |(cell, (digits, weight)): (i32, (&Digits, &f32))| {
            (weight / (digits.len() as i32 as f32 - DISCOUNT)).to_bits() as i32 & !1023
                | (1023 - cell)
        };
        let best =
            (0..).zip(domains.digits.iter().zip(&self.of_cells)).map(score).fold(0, i32::max);
        (best != 0).then_some(1023 - (best & 1023) as Cell)
    }

    fn digit_with_two_places(
        &self,
        model: &Model,
        domains: &Domains,
        mut to_beat: f32,
    ) -> Option<(Cell, Digits)> {
        let weight = |cell: Cell| self.of_cells[usize::from(cell)];
        let mut best = None;
        for unit in &model.units {
            let [mut once, mut twice, mut thrice, mut heavy] = [Digits::NONE; 4];
            for &cell in unit {
                let digits = domains.get(cell);
                (thrice, twice, once) =
                    (thrice | (twice & digits), twice | (once & digits), once | digits);
                heavy |=
                    if weight(cell) * PAIR_OF_PLACES > to_beat { digits } else { Digits::NONE };
            }
            for digit in (twice - thrice) & heavy {
                let mut places = unit.iter().filter(|&&cell| domains.get(cell).has(digit));
                if let (Some(&one), Some(&other)) = (places.next(), places.next())
                    && let worth = (weight(one) + weight(other)) / 2.0 * PAIR_OF_PLACES
                    && worth > to_beat
                {
                    (to_beat, best) = (worth, Some((one, Digits::only(digit))));
                }
            }
        }
        best
    }
}
