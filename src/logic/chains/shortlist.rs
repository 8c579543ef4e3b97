//! The steps of one search that are worth keeping.

use super::Statement;
use crate::grid::{Candidate, Digit};
use crate::logic::position::Position;
use crate::logic::sets::{Candidates, Cells};

/// Lower is better. Among equals, the one that was found first wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// In twentieths, because the scale ranks a few values a hair below their like.
    pub value: u16,
    pub complexity: usize,
    pub kind: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    /// For a step of the rating's path.
    Best,
    /// For an inner search: the best step for each set of removals.
    All,
}

pub struct Shortlist<T> {
    keep: Keep,
    entries: Vec<Option<Entry<T>>>,
    /// For each candidate that some step removes alone, one more than the place of its entry.
    singles: [u16; Candidate::COUNT],
    sets: Vec<(Candidates, usize)>,
    offers: u32,
}

struct Entry<T> {
    rank: Rank,
    order: u32,
    step: T,
}

/// Where steps compete with each other.
#[derive(Clone, Copy)]
pub struct Slot(usize);

impl<T> Shortlist<T> {
    pub fn new(keep: Keep) -> Self {
        let entries = Vec::from_iter((keep == Keep::Best).then_some(None));
        Self { keep, entries, singles: [0; _], sets: Vec::new(), offers: 0 }
    }

    /// The rank that any step at all must beat.
    pub fn bound(&self) -> Option<Rank> {
        (self.keep == Keep::Best).then(|| self.rank(Slot(0))).flatten()
    }

    pub fn rank(&self, Slot(slot): Slot) -> Option<Rank> {
        self.entries[slot].as_ref().map(|entry| entry.rank)
    }

    #[inline]
    pub fn slot_to_conclude(&mut self, position: &Position, conclusion: Statement) -> Slot {
        let Candidate { cell, digit } = conclusion.candidate;
        let rivals = position.digits(cell).without(digit.index());
        match rivals.single() {
            _ if self.keep == Keep::Best => Slot(0),
            _ if !conclusion.on => self.slot_of_single(conclusion.candidate),
            Some(rival) => self.slot_of_single(cell.with(Digit::from_index(rival))),
            None => self.slot_to_remove(&Candidates::block(rivals, Cells::only(cell))),
        }
    }

    pub fn slot_to_remove(&mut self, removals: &Candidates) -> Slot {
        let mut each = removals.iter();
        match (each.next(), each.next()) {
            _ if self.keep == Keep::Best => Slot(0),
            (Some(only), None) => self.slot_of_single(only),
            _ => match self.sets.iter().find(|(set, _)| set == removals) {
                Some(&(_, slot)) => Slot(slot),
                None => {
                    self.sets.push((*removals, self.entries.len()));
                    self.entries.push(None);
                    Slot(self.entries.len() - 1)
                }
            },
        }
    }

    #[inline]
    fn slot_of_single(&mut self, removal: Candidate) -> Slot {
        let slot = &mut self.singles[removal.index()];
        if *slot == 0 {
            self.entries.push(None);
            *slot = self.entries.len() as u16;
        }
        Slot(usize::from(*slot) - 1)
    }

    /// `make` is called only if the rank is good enough.
    #[inline]
    pub fn offer(&mut self, slot: Slot, rank: Rank, make: impl FnOnce() -> T) {
        if self.rank(slot).is_none_or(|best| rank < best) {
            self.offers += 1;
            self.entries[slot.0] = Some(Entry { rank, order: self.offers, step: make() });
        }
    }

    /// The best first.
    pub fn into_ranked(self) -> impl Iterator<Item = (Rank, T)> {
        let mut entries: Vec<_> = self.entries.into_iter().flatten().collect();
        entries.sort_unstable_by_key(|entry| (entry.rank, entry.order));
        entries.into_iter().map(|entry| (entry.rank, entry.step))
    }
}
