//! Depth-first search, which guesses where the failures have been.

use super::deduce::Deducer;
use super::digits::Digits;
use super::domains::Cell;
use super::guess::guess;
use super::model::Model;
use super::places::Places;
use super::symmetry::Symmetry;
use super::weights::Weights;
use crate::stop::{Stop, Stopped};

/// How a dive ended.
pub enum DiveEnd {
    Solved,
    Impossible,
    /// Its failures are spent. Another dive with the same floor goes on from there.
    Paused,
}

/// A part of the search that is still to be done.
#[derive(Default)]
struct Branch {
    places: Places,
    /// The guess that is wrong here. Without one, nothing has been deduced from the digits.
    wrong: Option<(Cell, Digits)>,
    /// Its part of the whole search, if every guess cut that in half.
    share: f64,
}

pub struct Backtrack<'a> {
    model: &'a Model,
    deducer: Deducer<'a>,
    /// The first `open` are to be searched. The rest only keep their memory for the next.
    branches: Vec<Branch>,
    open: usize,
    weights: Weights,
    /// They show more guesses to be wrong, for as long as no solution has been found.
    pub symmetries: Vec<Symmetry>,
}

impl<'a> Backtrack<'a> {
    pub fn new(model: &'a Model, start: &[Digits], stop: Stop<'a>) -> Self {
        let deducer = Deducer::new(model, stop);
        let weights = Weights::new(model);
        let mut search =
            Self { model, deducer, branches: Vec::new(), open: 0, weights, symmetries: Vec::new() };
        search.open(start);
        search
    }

    pub fn open_branches(&self) -> usize {
        self.open
    }

    pub fn branch(&self, at: usize) -> Vec<Digits> {
        let Branch { places, wrong, .. } = &self.branches[at];
        let mut digits = places.digits.clone();
        if let Some((cell, digit)) = *wrong {
            digits[usize::from(cell)] &= Digits::ANY - digit;
        }
        digits
    }

    pub fn open(&mut self, digits: &[Digits]) {
        let at = self.push(None, 1.0);
        digits.clone_into(&mut self.branches[at].places.digits);
    }

    pub fn close_from(&mut self, floor: usize) {
        self.open = self.open.min(floor);
    }

    /// A rough measure of the work in the branches from `floor` up.
    pub fn share_left(&self, floor: usize) -> f64 {
        self.branches[floor..self.open].iter().map(|branch| branch.share).sum()
    }

    /// Starts again on the branches from `floor` up, with what it has learnt of where to guess. What
    /// all of them have ruled out stays so.
    pub fn restart(&mut self, floor: usize) {
        let mut whole = vec![Digits::NONE; self.model.start.len()];
        for at in floor..self.open {
            for (all, digits) in whole.iter_mut().zip(self.branch(at)) {
                *all |= digits;
            }
        }
        self.close_from(floor);
        self.open(&whole);
    }

    /// After a dive that was [`DiveEnd::Solved`].
    pub fn solution(&self) -> &[Digits] {
        &self.deducer.domains.digits
    }

    /// Searches the branches from `floor` up for a solution, or goes straight to `guide`.
    pub fn dive(
        &mut self,
        floor: usize,
        most_failures: u32,
        guide: Option<&[Digits]>,
    ) -> Result<DiveEnd, Stopped> {
        for _ in 0..most_failures {
            if self.open <= floor {
                return Ok(DiveEnd::Impossible);
            }
            let mut share = self.take_branch();
            let failure = loop {
                if let Err(failure) = self.deducer.deduce()? {
                    break failure;
                }
                let Some((cell, digit)) = guess(self.model, &self.deducer.places, &self.weights)
                else {
                    self.symmetries.clear();
                    return Ok(DiveEnd::Solved);
                };
                let digit = guide.map_or(digit, |guide| guide[usize::from(cell)]);
                share /= 2.0;
                let at = self.push(Some((cell, digit)), share);
                self.branches[at].places.copy_from(&self.deducer.places);
                self.deducer.guess(cell, digit);
            };
            self.weights.blame(self.model, failure, &self.deducer.domains.changes);
        }
        Ok(DiveEnd::Paused)
    }

    /// Opens one more branch, whose places are still to be filled in.
    fn push(&mut self, wrong: Option<(Cell, Digits)>, share: f64) -> usize {
        let at = self.open;
        self.open += 1;
        if at == self.branches.len() {
            self.branches.push(Branch::default());
        }
        self.branches[at].wrong = wrong;
        self.branches[at].share = share;
        at
    }

    /// Goes to the latest branch, and returns its share.
    fn take_branch(&mut self) -> f64 {
        self.open -= 1;
        let Branch { places, wrong, share } = &mut self.branches[self.open];
        match *wrong {
            Some((cell, digit)) => {
                self.deducer.return_to(places);
                self.deducer.guess(cell, Digits::ANY - digit);
                if self.open == 0 {
                    for symmetry in &self.symmetries {
                        // A cell that is left with nothing is found as the changes are followed.
                        let _ = self
                            .deducer
                            .domains
                            .remove(symmetry.cell(cell), symmetry.digits(digit));
                    }
                }
            }
            None => self.deducer.start_from(&places.digits),
        }
        *share
    }
}
