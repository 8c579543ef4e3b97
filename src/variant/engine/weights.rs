//! How much each cell has had to do with recent failures.

use super::digits::Digits;
use super::domains::{Cause, Cell, Change};
use super::model::Model;

/// Each failure counts this much more than the one before it.
const RECENCY: f32 = 1.005;
/// What a cell starts with for each rule on it, and as much again shared among the rule's cells.
const RULE_WEIGHT: f32 = 3.0;
/// Of a failure's blame, the place where it showed gets 1, the guess gets this much,
const BLAME_OF_GUESS: f32 = 2.0;
/// and the deductions that led from one to the other share this much.
const BLAME_OF_STEPS: f32 = 5.0;
/// Units are everywhere, so their part in a failure says less than a rule's.
const PART_OF_UNITS: f32 = 0.4;
/// Weights are scaled down before they can overflow, and never to 0.
const LARGEST_BUMP: f32 = 1e15;

pub struct Weights {
    of_cells: Vec<f32>,
    bump: f32,
    /// While a failure is traced: by cell, the digits whose loss it rests on, and its steps so far.
    needed: Vec<Digits>,
    steps: Vec<Cause>,
}

impl Weights {
    pub fn new(model: &Model) -> Self {
        let for_rule = |cells: usize| RULE_WEIGHT + RULE_WEIGHT / cells as f32;
        let for_links = |cell| 1.0 + model.links.of(cell as Cell).len() as f32 * for_rule(2);
        let mut of_cells: Vec<f32> = (0..model.start.len()).map(for_links).collect();
        for cells in model.constraints[..model.first_implied].iter().map(|it| &it.cells) {
            for &cell in cells {
                of_cells[usize::from(cell)] += for_rule(cells.len());
            }
        }
        let needed = vec![Digits::NONE; of_cells.len()];
        Self { of_cells, bump: 1.0, needed, steps: Vec::new() }
    }

    pub fn of_cells(&self) -> &[f32] {
        &self.of_cells
    }

    /// `changes` are those that led to the failure, from the guess on.
    pub fn blame(&mut self, model: &Model, failure: Cause, changes: &[Change]) {
        self.trace(model, failure, changes);
        self.share(model, failure, 1.0);
        for at in 0..self.steps.len() {
            self.share(model, self.steps[at], BLAME_OF_STEPS / self.steps.len() as f32);
        }
        if let Some(guess) = changes.first().filter(|first| !first.lost.is_empty()) {
            self.share(model, Cause::Cell(guess.cell), BLAME_OF_GUESS);
        }

        self.bump *= RECENCY;
        if self.bump > LARGEST_BUMP {
            for weight in &mut self.of_cells {
                *weight = (*weight / self.bump).max(1.0 / LARGEST_BUMP);
            }
            self.bump = 1.0;
        }
    }

    /// Finds the steps that the failure rests on, going back through the changes.
    fn trace(&mut self, model: &Model, failure: Cause, changes: &[Change]) {
        self.needed.fill(Digits::NONE);
        self.steps.clear();
        self.need(model, failure);
        let mut latest = Cause::Guess;
        for &Change { cell, lost, cause } in changes.iter().rev() {
            if self.needed[usize::from(cell)].meets(lost) && cause != latest {
                latest = cause;
                self.need(model, cause);
                self.steps.push(cause);
            }
        }
    }

    fn need(&mut self, model: &Model, cause: Cause) {
        let digits = match cause {
            Cause::Places { digit, .. } => Digits::only(digit.into()),
            _ => Digits::ANY,
        };
        for &cell in cells_of(model, &cause) {
            self.needed[usize::from(cell)] |= digits;
        }
    }

    /// Shares some blame among the cells of a cause.
    fn share(&mut self, model: &Model, cause: Cause, blame: f32) {
        let cells = cells_of(model, &cause);
        let is_unit = matches!(cause, Cause::Places { .. } | Cause::Subset(_));
        let part = if is_unit { PART_OF_UNITS } else { 1.0 };
        let share = blame * part * self.bump / cells.len() as f32;
        for &cell in cells {
            self.of_cells[usize::from(cell)] += share;
        }
    }
}

#[inline]
fn cells_of<'a>(model: &'a Model, cause: &'a Cause) -> &'a [Cell] {
    match cause {
        Cause::Guess => &[],
        Cause::Cell(cell) => std::slice::from_ref(cell),
        Cause::Places { unit, .. } | Cause::Subset(unit) => &model.units[usize::from(*unit)].cells,
        Cause::Constraint(number) => &model.constraints[*number as usize].cells,
    }
}
