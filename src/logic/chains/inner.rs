//! What an inner search finds, in a form that holds whatever the real position is.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use foldhash::quality::{FixedState, FoldHasher};

use super::{Rule, Statement};
use crate::grid::{Candidate, Cell, Digit, Unit};
use crate::logic::position::Position;
use crate::logic::sets::Cells;

/// Some options that a step takes to be all there are. Those of them that the outer run has
/// removed are the step's reasons.
#[derive(Clone, Copy)]
pub enum Gap {
    Cell(Cell),
    Places(Unit, Digit),
}

impl Gap {
    #[inline]
    pub fn behind(statement: Statement, rule: Rule) -> Option<Self> {
        match rule {
            Rule::LastDigit(_) => Some(Self::Cell(statement.candidate.cell)),
            Rule::LastPlace(unit, _) => Some(Self::Places(unit, statement.candidate.digit)),
            _ => None,
        }
    }

    /// Shows `visit` the options that `real` has and `reduced` lacks.
    #[inline]
    pub fn visit(self, real: &Position, reduced: &Position, mut visit: impl FnMut(Candidate)) {
        match self {
            Self::Cell(cell) => (real.digits(cell) - reduced.digits(cell))
                .digits()
                .for_each(|digit| visit(cell.with(digit))),
            Self::Places(unit, digit) => {
                let lost = (real.cells(digit) - reduced.cells(digit)) & Cells::of(unit);
                for cell in lost {
                    visit(cell.with(digit));
                }
            }
        }
    }
}

/// The steps of one inner search, the best first.
#[derive(Default)]
pub struct InnerSteps {
    steps: Vec<(Cost, Range<u32>, Range<u32>)>,
    removals: Vec<Candidate>,
    gaps: Vec<Gap>,
}

/// What an inner step adds to the complexity of a step that uses it.
#[derive(Clone, Copy)]
pub struct Cost {
    pub complexity: usize,
    /// A hash of its statements. Steps that share it are paid for once.
    pub identity: u64,
}

impl InnerSteps {
    /// Each step's cost, removals and gaps.
    pub fn iter(&self) -> impl Iterator<Item = (Cost, &[Candidate], &[Gap])> {
        let wide = |range: &Range<u32>| range.start as usize..range.end as usize;
        self.steps.iter().map(move |(cost, removals, gaps)| {
            (*cost, &self.removals[wide(removals)], &self.gaps[wide(gaps)])
        })
    }

    pub fn start(&mut self) -> Draft<'_> {
        Draft {
            first_gap: self.gaps.len(),
            steps: self,
            identity: FixedState::default().build_hasher(),
        }
    }

    pub fn heap_bytes(&self) -> usize {
        self.steps.capacity() * size_of::<(Cost, Range<u32>, Range<u32>)>()
            + self.removals.capacity() * size_of::<Candidate>()
            + self.gaps.capacity() * size_of::<Gap>()
    }
}

/// A step that is being added.
pub struct Draft<'a> {
    steps: &'a mut InnerSteps,
    first_gap: usize,
    identity: FoldHasher<'static>,
}

impl Draft<'_> {
    /// Adds a branch: its statements, breadth first from the last.
    #[inline]
    pub fn list(&mut self, is_cycle: bool, listing: impl ExactSizeIterator<Item = Statement>) {
        (is_cycle, listing.len()).hash(&mut self.identity);
        for statement in listing {
            self.identity.write_u16(statement.index() as u16);
        }
    }

    #[inline]
    pub fn rests_on(&mut self, gap: Option<Gap>) {
        self.steps.gaps.extend(gap);
    }

    /// A step that proves a candidate removes only the others of its cell.
    pub fn conclude(self, position: &Position, conclusion: Statement, complexity: usize) {
        let Candidate { cell, digit } = conclusion.candidate;
        let removed =
            position.digits(cell).digits().filter(|&other| (other == digit) != conclusion.on);
        self.remove(removed.map(|digit| cell.with(digit)), complexity);
    }

    pub fn remove(self, removed: impl IntoIterator<Item = Candidate>, complexity: usize) {
        let InnerSteps { steps, removals, gaps } = self.steps;
        let first_removal = removals.len() as u32;
        removals.extend(removed);
        let cost = Cost { complexity, identity: self.identity.finish() };
        steps.push((
            cost,
            first_removal..removals.len() as u32,
            self.first_gap as u32..gaps.len() as u32,
        ));
    }
}
