//! The digits that are filled in, and the candidates of the other cells.

use super::facts::Facts;
use super::finding::Finding;
use crate::variant::engine::Digits;

#[derive(Clone)]
pub struct Position {
    /// A filled cell has just its digit.
    pub candidates: Vec<Digits>,
    pub is_filled: Vec<bool>,
    /// Counts the changes, so that a search which found nothing is not repeated on the same cells.
    clock: u32,
    changed_at: Vec<u32>,
    searched_at: [Vec<u32>; 6],
}

/// The searches that are worth skipping.
#[derive(Clone, Copy)]
pub enum Search {
    Cage,
    CageDigit,
    Clue,
    Innies,
    TwoRules,
    Subsets,
}

impl Position {
    pub fn new(facts: &Facts<'_>, digits: &[u8]) -> Self {
        let mut position = Self {
            candidates: vec![facts.all; digits.len()],
            is_filled: vec![false; digits.len()],
            clock: 1,
            changed_at: vec![1; digits.len()],
            searched_at: Default::default(),
        };
        for (cell, &digit) in digits.iter().enumerate().filter(|(_, digit)| **digit != 0) {
            position.fill(facts, cell, digit.into());
        }
        position
    }

    pub fn fill(&mut self, facts: &Facts<'_>, cell: usize, digit: u32) {
        self.clock += 1;
        self.candidates[cell] = Digits::only(digit);
        self.is_filled[cell] = true;
        self.changed_at[cell] = self.clock;
        for &peer in &facts.peers[cell] {
            self.remove(peer, Digits::only(digit));
        }
    }

    pub fn remove(&mut self, cell: usize, digits: Digits) {
        if self.candidates[cell].meets(digits) {
            self.clock += 1;
            self.candidates[cell] = self.candidates[cell] - digits;
            self.changed_at[cell] = self.clock;
        }
    }

    pub fn apply(&mut self, facts: &Facts<'_>, finding: &Finding) {
        if let Some((cell, digit)) = finding.place {
            self.fill(facts, cell, digit);
        }
        for &(cell, digits) in &finding.remove {
            self.remove(cell, digits);
        }
    }

    /// Runs search number `number` of its kind, unless it has found nothing since `cells` last changed.
    pub fn search(
        &mut self,
        (kind, number): (Search, usize),
        cells: &[usize],
        look: impl FnOnce(&Self) -> Option<Finding>,
    ) -> Option<Finding> {
        let last = self.searched_at[kind as usize].get(number).copied().unwrap_or(0);
        if cells.iter().all(|&cell| self.changed_at[cell] <= last) {
            return None;
        }
        let finding = look(self);
        if finding.is_none() {
            let times = &mut self.searched_at[kind as usize];
            times.resize(times.len().max(number + 1), 0);
            times[number] = self.clock;
        }
        finding
    }

    /// A cell's candidates, or none if it is filled.
    pub fn open(&self, cell: usize) -> Digits {
        if self.is_filled[cell] { Digits::NONE } else { self.candidates[cell] }
    }

    pub fn open_among(&self, cells: &[usize]) -> Vec<usize> {
        cells.iter().copied().filter(|&cell| !self.is_filled[cell]).collect()
    }

    pub fn places(&self, cells: &[usize], digits: Digits) -> Vec<usize> {
        cells.iter().copied().filter(|&cell| self.open(cell).meets(digits)).collect()
    }

    /// Those of `digits` that each of the cells has, if any of them has some.
    pub fn removals(
        &self,
        cells: impl IntoIterator<Item = usize>,
        digits: Digits,
    ) -> Option<Vec<(usize, Digits)>> {
        let removals = cells.into_iter().map(|cell| (cell, self.open(cell) & digits));
        Some(removals.filter(|(_, digits)| !digits.is_empty()).collect::<Vec<_>>())
            .filter(|it| !it.is_empty())
    }

    /// What the cells lose if each keeps only its `usable` digits.
    pub fn losses(&self, cells: &[usize], usable: &[Digits]) -> Option<Vec<(usize, Digits)>> {
        let losses =
            cells.iter().zip(usable).map(|(&cell, &usable)| (cell, self.open(cell) - usable));
        Some(losses.filter(|(_, digits)| !digits.is_empty()).collect::<Vec<_>>())
            .filter(|it| !it.is_empty())
    }

    pub fn digits(&self) -> Vec<u8> {
        let digit =
            |(digits, &is_filled): (&Digits, _)| if is_filled { digits.lowest() as u8 } else { 0 };
        self.candidates.iter().zip(&self.is_filled).map(digit).collect()
    }

    pub fn is_solved(&self) -> bool {
        !self.is_filled.contains(&false)
    }
}
