//! A step as data: what it changes, and the pattern that justifies it.

use super::chains::Proof;
use super::find::{Bug, Fish, Intersection, LockedSet, StrongLinks, UniqueLoop, Wing};
use super::position::Position;
use super::sets::{Candidates, Cells};
use super::technique::{Score, Technique};
use crate::grid::{Candidate, Unit};

pub struct Deduction {
    pub technique: Technique,
    pub score: Score,
    pub effect: Effect,
    pub pattern: Pattern,
}

#[derive(Clone, Copy)]
pub enum Effect {
    Place(Candidate),
    Remove(Candidates),
}

pub enum Pattern {
    FullHouse(Unit),
    HiddenSingle(Unit),
    NakedSingle,
    /// In its direct form, with the unit that it leaves a single in.
    Intersection(Intersection, Option<Unit>),
    Set(LockedSet),
    Fish(Fish),
    StrongLinks(StrongLinks),
    /// An XY-wing or XYZ-wing: the pivot, and the two cells that it sees.
    Pivot(crate::grid::Cell, Cells),
    Wing(Wing),
    UniqueLoop(UniqueLoop),
    Bug(Bug),
    Aligned {
        cells: Cells,
        blockers: Cells,
    },
    Chain(Proof),
}

impl Deduction {
    pub fn placing(
        technique: Technique,
        tenths: u8,
        candidate: Candidate,
        pattern: Pattern,
    ) -> Self {
        Self {
            technique,
            score: Score::from_tenths(tenths),
            effect: Effect::Place(candidate),
            pattern,
        }
    }

    /// `None` if there is nothing to remove.
    pub fn removing(
        technique: Technique,
        tenths: u8,
        removals: Candidates,
        pattern: Pattern,
    ) -> Option<Self> {
        let score = Score::from_tenths(tenths);
        let effect = Effect::Remove(removals);
        (!removals.is_empty()).then_some(Self { technique, score, effect, pattern })
    }

    pub fn apply(&self, position: &mut Position) {
        match &self.effect {
            Effect::Place(candidate) => position.place(*candidate),
            Effect::Remove(removals) => {
                removals.iter().for_each(|candidate| position.remove(candidate))
            }
        }
    }
}

/// Keeps the offer with the lowest rank, and the earliest among equals.
pub struct Best<R, T>(Option<(R, T)>);

impl<R: Ord, T> Best<R, T> {
    pub fn new() -> Self {
        Self(None)
    }

    pub fn rank(&self) -> Option<&R> {
        self.0.as_ref().map(|(rank, _)| rank)
    }

    /// `make` is called only if the rank is good enough, and may still decline.
    pub fn offer(&mut self, rank: R, make: impl FnOnce() -> Option<T>) {
        if self.rank().is_none_or(|best| rank < *best)
            && let Some(item) = make()
        {
            self.0 = Some((rank, item));
        }
    }

    pub fn take(self) -> Option<T> {
        self.0.map(|(_, item)| item)
    }
}
