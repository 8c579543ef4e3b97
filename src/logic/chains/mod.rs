//! Chains: suppose that a candidate is true or false, and follow what that implies.
//!
//! `simple` finds single paths. `run` follows one assumption, and `forcing` compares runs. In a
//! nested search, a run that has stalled asks its `nest` for either kind of search again.

mod forcing;
mod inner;
mod mode;
mod nest;
mod path;
mod plus;
mod reach;
mod run;
mod searcher;
mod shortlist;
mod simple;

use std::sync::Arc;

pub use mode::{Mode, STAGES, Search};
pub use nest::Memo;
pub use searcher::Searcher;

use super::deduction::{Deduction, Effect};
use super::position::Position;
use super::sets::{Candidates, Cells};
use super::technique::Technique;
use crate::grid::{Candidate, Cell, Digit, Unit};

/// That a candidate is true (*on*) or false (*off*).
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Statement {
    /// Which candidate.
    #[serde(flatten)]
    pub candidate: Candidate,
    /// Whether it is true.
    pub on: bool,
}

impl Statement {
    const COUNT: usize = 2 * Candidate::COUNT;

    #[inline]
    fn on(candidate: Candidate) -> Self {
        Self { candidate, on: true }
    }

    #[inline]
    fn off(candidate: Candidate) -> Self {
        Self { candidate, on: false }
    }

    #[inline]
    fn opposite(self) -> Self {
        Self { on: !self.on, ..self }
    }

    #[inline]
    fn index(self) -> usize {
        self.candidate.index() * 2 + usize::from(self.on)
    }

    #[inline]
    fn from_index(index: u16) -> Self {
        Self { candidate: Candidate::from_index(usize::from(index / 2)), on: index % 2 == 1 }
    }

    /// The change that makes this so.
    fn effect(self) -> Effect {
        let Candidate { cell, digit } = self.candidate;
        let removal = Effect::Remove(Candidates::of(digit, Cells::only(cell)));
        if self.on { Effect::Place(self.candidate) } else { removal }
    }
}

/// Why a statement holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    Assumed,
    /// This candidate is on, in the same cell or unit.
    Exclusion(Candidate),
    /// The cell's other candidates are off, of which this was the last.
    LastDigit(Digit),
    /// The digit's other places in this unit are off, of which this cell was the last.
    LastPlace(Unit, Cell),
    /// A pattern or an inner step has appeared. The number is its place in the run's list of them.
    Supported(u16),
}

/// A statement with its reasons.
pub struct Inference {
    pub statement: Statement,
    pub rule: Rule,
    pub reasons: Vec<Statement>,
    /// For [`Rule::Supported`].
    pub cause: Option<Cause>,
}

impl Inference {
    fn new(statement: Statement, rule: Rule, reasons: Vec<Statement>) -> Self {
        Self { statement, rule, reasons, cause: None }
    }
}

#[derive(Clone)]
pub enum Cause {
    Pattern(Technique, Cells),
    /// An inner step, and what the outer run had left of the position.
    Step(Arc<Position>, Arc<Deduction>),
}

pub struct Proof {
    pub shape: Shape,
    /// Each starts with its assumption, and gives every reason before it is used.
    pub branches: Vec<Vec<Inference>>,
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// One branch, which comes back to its assumption.
    Cycle,
    /// A branch for the candidate on, and one for it off.
    Double,
    /// A branch for each candidate of the cell.
    Cell(Cell),
    /// A branch for each place of the digit in the unit.
    Region(Unit, Digit),
    /// One branch, whose last statement is the opposite of an earlier one.
    Contradiction,
}

/// What a chain of this complexity adds to its technique's value, in tenths.
fn length_bonus(complexity: usize) -> u8 {
    let rungs = (2..usize::BITS - 1).flat_map(|power| [1 << power, 3 << (power - 1)]);
    rungs.take_while(|rung: &usize| complexity > rung + 2).count() as u8
}
