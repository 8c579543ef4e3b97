//! Chains: suppose that a candidate is true or false, and follow what that implies.

pub mod forcing;
mod plus;
mod run;
pub mod simple;

pub use run::Mode;

use super::deduction::{Deduction, Effect, Pattern};
use super::sets::Candidates;
use super::technique::{Score, Technique};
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

    /// The step that makes this so.
    fn conclude(self, technique: Technique, tenths: u8, proof: Proof) -> Deduction {
        let Candidate { cell, digit } = self.candidate;
        let removal = Effect::Remove(Candidates::of(digit, super::sets::Cells::only(cell)));
        let effect = if self.on { Effect::Place(self.candidate) } else { removal };
        Deduction {
            technique,
            score: Score::from_tenths(tenths),
            effect,
            pattern: Pattern::Chain(proof),
        }
    }
}

/// Why a statement holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    Assumed,
    /// This candidate is on, in the same cell or unit.
    Exclusion(Candidate),
    /// The cell's other candidates are off.
    LastDigit,
    /// The digit's other places in this unit are off.
    LastPlace(Unit),
    /// A pattern has appeared. The number is its place in the run's list of them.
    Pattern(u16),
}

/// A statement with its reasons.
#[derive(Clone)]
pub struct Inference {
    pub statement: Statement,
    pub rule: Rule,
    pub reasons: Vec<Statement>,
    /// For [`Rule::Pattern`]: which technique, and on what cells.
    pub pattern: Option<(Technique, super::sets::Cells)>,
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
    const RUNGS: [usize; 18] =
        [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024, 1536];
    RUNGS.iter().take_while(|&rung| complexity > rung + 2).count() as u8
}
