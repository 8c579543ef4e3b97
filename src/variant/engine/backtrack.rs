//! Depth-first search, which guesses where the failures have been.

use super::digits::Digits;
use super::domains::Cell;
use super::domains::{Agenda, Clash, Domains};
use super::model::Model;
use super::weights::Weights;
use crate::stop::{Stop, Stopped, poll};

const PROPAGATIONS_PER_POLL: u32 = 1024;

/// How a dive ended.
pub enum DiveEnd {
    Solved,
    Impossible,
    /// Its failures are spent. Another dive with the same floor goes on from there.
    Paused,
}

pub struct Backtrack<'a> {
    model: &'a Model,
    stop: Stop<'a>,
    domains: Domains,
    agenda: Agenda,
    /// The branches still to be searched, end to end.
    branches: Vec<Digits>,
    /// For each, the one cell that has changed since it was last propagated, if only one has.
    news: Vec<Option<Cell>>,
    weights: Weights,
    propagations: u32,
}

impl<'a> Backtrack<'a> {
    pub fn new(model: &'a Model, start: &[Digits], stop: Stop<'a>) -> Self {
        Self {
            model,
            stop,
            domains: Domains::new(start),
            agenda: Agenda::new(model.agenda_size()),
            branches: start.to_vec(),
            news: vec![None],
            weights: Weights::new(model),
            propagations: 0,
        }
    }

    pub fn open_branches(&self) -> usize {
        self.news.len()
    }

    pub fn branch(&self, at: usize) -> &[Digits] {
        &self.branches[at * self.model.start.len()..][..self.model.start.len()]
    }

    pub fn open(&mut self, branch: &[Digits]) {
        self.branches.extend(branch);
        self.news.push(None);
    }

    pub fn close_from(&mut self, floor: usize) {
        self.branches.truncate(floor * self.model.start.len());
        self.news.truncate(floor);
    }

    /// Starts again on the branches from `floor` up, with what it has learnt of where to guess. What
    /// all of them have ruled out stays so.
    pub fn restart(&mut self, floor: usize) {
        let mut whole = vec![Digits::NONE; self.model.start.len()];
        for at in floor..self.open_branches() {
            for (all, &digits) in whole.iter_mut().zip(self.branch(at)) {
                *all |= digits;
            }
        }
        self.close_from(floor);
        self.open(&whole);
    }

    /// After a dive that was [`DiveEnd::Solved`].
    pub fn solution(&self) -> &[Digits] {
        &self.domains.digits
    }

    /// What is left of the start without any guess, unless that is impossible.
    pub fn narrowed(mut self) -> Result<Option<Vec<Digits>>, Stopped> {
        self.take_branch();
        Ok(self.propagate()?.ok().map(|()| self.domains.digits))
    }

    /// Searches the branches from `floor` up for a solution, or goes straight to `guide`.
    pub fn dive(
        &mut self,
        floor: usize,
        most_failures: u32,
        guide: Option<&[Digits]>,
    ) -> Result<DiveEnd, Stopped> {
        for _ in 0..most_failures {
            if self.news.len() <= floor {
                return Ok(DiveEnd::Impossible);
            }
            let mut guessed = self.take_branch();
            while self.propagate()?.is_ok() {
                let Some((cell, digit)) = self.weights.guess(self.model, &self.domains) else {
                    return Ok(DiveEnd::Solved);
                };
                self.split(cell, guide.map_or(digit, |guide| guide[usize::from(cell)]));
                guessed = Some(cell);
            }
            self.domains.changed.clear();
            self.domains.fixed.clear();
            self.agenda.clear();
            self.weights.blame(guessed.as_slice());
            self.weights.age();
        }
        Ok(DiveEnd::Paused)
    }

    /// Goes to the latest branch, and returns the cell that was guessed to make it.
    fn take_branch(&mut self) -> Option<Cell> {
        let last = self.news.len() - 1;
        let cells = self.model.start.len();
        let guessed = self.news[last];
        self.domains.digits.copy_from_slice(&self.branches[last * cells..]);
        self.close_from(last);
        for cell in guessed.map_or(0..cells as Cell, |cell| cell..cell + 1) {
            self.domains.changed.push_if(cell, true);
            self.domains.fixed.push_if(cell, !self.domains.get(cell).is_open());
        }
        guessed
    }

    /// Plays the guess, and leaves a branch in which it is wrong.
    fn split(&mut self, cell: Cell, digit: Digits) {
        let start = self.branches.len();
        self.branches.extend(&self.domains.digits);
        self.branches[start + usize::from(cell)] = self.domains.get(cell) - digit;
        self.news.push(Some(cell));
        let _ = self.domains.keep(cell, digit);
    }

    fn propagate(&mut self) -> Result<Result<(), Clash>, Stopped> {
        let model = self.model;
        let mut next = 0;
        loop {
            while let Some(cell) = self.domains.fixed.pop() {
                let digit = self.domains.get(cell);
                if digit.is_empty() {
                    self.weights.blame(&[cell]);
                    return Ok(Err(Clash));
                }
                self.domains.remove_from_all(&model.peer_lists[usize::from(cell)], digit);
            }
            self.wake_watchers();
            let Some(number) = self.agenda.take(next, model.quick_words) else { return Ok(Ok(())) };
            next = number + 1;
            self.propagations = self.propagations.wrapping_add(1);
            if self.propagations.is_multiple_of(PROPAGATIONS_PER_POLL) {
                poll(self.stop)?;
            }
            let propagator = model.propagator(number);
            if propagator.narrow(&mut self.domains, &model.peers).is_err() {
                self.weights.blame(propagator.cells());
                return Ok(Err(Clash));
            }
            if !self.domains.changed.is_empty() && propagator.is_thorough() {
                self.wake_watchers();
                self.agenda.remove(number);
            }
        }
    }

    #[inline]
    fn wake_watchers(&mut self) {
        while let Some(cell) = self.domains.changed.pop() {
            self.agenda.add(&self.model.watches[usize::from(cell)]);
        }
    }
}
