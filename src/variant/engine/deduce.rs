//! All that follows from a change without any guess, the cheapest deductions first.

use super::agenda::Agenda;
use super::digits::Digits;
use super::domains::{Cause, Cell, Change, Clash, Domains};
use super::model::{Constraint, Model};
use super::peers::cells_in;
use super::places::{Cornered, Places};
use super::subsets::Subsets;
use super::units::Positions;
use crate::stop::{Stop, Stopped, poll};

/// A step is a change to a cell, or a propagator's look at one.
const STEPS_PER_POLL: usize = 4096;

/// The error is where a contradiction has shown.
type Deduced = Result<(), Cause>;

pub struct Deducer<'a> {
    model: &'a Model,
    stop: Stop<'a>,
    /// Its changes are those since the latest guess.
    pub domains: Domains,
    /// They catch up with the domains as the changes are followed.
    pub places: Places,
    cornered: Cornered,
    agenda: Agenda,
    subsets: Subsets,
    steps: usize,
}

impl<'a> Deducer<'a> {
    pub fn new(model: &'a Model, stop: Stop<'a>) -> Self {
        Self {
            model,
            stop,
            domains: Domains::new(&model.start),
            places: Places::default(),
            cornered: Cornered::new(model),
            agenda: Agenda::new(model.constraints.len()),
            subsets: Subsets::new(model),
            steps: 0,
        }
    }

    /// Goes to digits from which nothing has been deduced yet.
    pub fn start_from(&mut self, digits: &[Digits]) {
        self.places = Places::everywhere(self.model);
        self.domains.digits.copy_from_slice(digits);
        let change = |cell| Change { cell, lost: Digits::NONE, cause: Cause::Guess };
        self.domains.changes = (0..digits.len() as Cell).map(change).collect();
    }

    /// Goes back to the places that some earlier deduction ended with.
    pub fn return_to(&mut self, places: &mut Places) {
        std::mem::swap(&mut self.places, places);
        self.domains.digits.copy_from_slice(&self.places.digits);
    }

    /// Leaves a cell only some of its digits.
    pub fn guess(&mut self, cell: Cell, digits: Digits) {
        self.domains.changes.clear();
        self.domains.cause = Cause::Guess;
        let _ = self.domains.keep(cell, digits);
    }

    /// Follows the changes to their end, or to a contradiction.
    pub fn deduce(&mut self) -> Result<Deduced, Stopped> {
        let mut followed = 0;
        let mut announced = 0;
        let mut next = 0;
        let failure = loop {
            let outcome = self.follow_changes(followed);
            self.steps += self.domains.changes.len() - followed;
            if self.steps >= STEPS_PER_POLL {
                self.steps = 0;
                poll(self.stop)?;
            }
            if let Err(failure) = outcome {
                break failure;
            }
            self.announce(announced);
            followed = self.domains.changes.len();
            announced = followed;

            let Some(number) = self.agenda.take(next) else {
                match self.subsets.narrow(self.model, &mut self.domains) {
                    Ok(()) if self.domains.changes.len() == followed => return Ok(Ok(())),
                    Ok(()) => continue,
                    Err(Clash) => break self.domains.cause,
                }
            };
            next = number + 1;
            let Constraint { cells, propagator } = &self.model.constraints[number];
            self.steps += cells.len();
            self.domains.cause = Cause::Constraint(number as u32);
            self.domains.required = Digits::NONE;
            if propagator.narrow(&mut self.domains, &self.model.peers).is_err() {
                break self.domains.cause;
            }
            if self.domains.changes.len() > announced && propagator.is_thorough() {
                self.announce(announced);
                announced = self.domains.changes.len();
                self.agenda.remove(number);
            }
            if let Err(failure) = self.point_required(number) {
                break failure;
            }
        };
        self.cornered.clear();
        self.agenda.clear();
        self.subsets.changed_units = 0;
        Ok(Err(failure))
    }

    /// Puts the constraints that read the changes from `first` on into the agenda.
    #[inline]
    fn announce(&mut self, first: usize) {
        if !self.model.constraints.is_empty() {
            for change in &self.domains.changes[first..] {
                self.agenda.add(&self.model.watches[usize::from(change.cell)]);
            }
        }
    }

    /// Singles, links and locked candidates, for the changes from `next` on.
    #[inline]
    fn follow_changes(&mut self, mut next: usize) -> Deduced {
        loop {
            while let Some(change) = self.domains.changes.get(next) {
                next += 1;
                self.follow_cell(change.cell)?;
            }
            let Some((unit, digit)) = self.cornered.pop() else { return Ok(()) };
            if let Some(positions) = self.places.take_cornered(self.model, unit, digit) {
                self.follow_digit(unit, digit, positions)?;
            }
        }
    }

    #[inline]
    fn follow_cell(&mut self, cell: Cell) -> Deduced {
        let model = self.model;
        let digits = self.domains.get(cell);
        self.domains.cause = Cause::Cell(cell);
        for link in model.links.of(cell) {
            self.keep(link.other, link.partners(digits))?;
        }
        if digits == self.places.digits[usize::from(cell)] {
            return Ok(());
        }
        self.places.narrow(model, cell, digits, &mut self.cornered);
        self.subsets.changed_units |= model.unit_sets[usize::from(cell)];
        if digits.is_open() {
            return Ok(());
        }
        if digits.is_empty() {
            return Err(Cause::Cell(cell));
        }
        self.places.mark_placed(model, cell, digits.lowest());
        self.clear(digits.lowest(), |word, _| model.peers.row(cell)[word])
    }

    #[inline]
    fn follow_digit(&mut self, unit: usize, digit: u32, positions: Positions) -> Deduced {
        let Model { units, peers, links, .. } = self.model;
        let cells = positions.map(|position| units[unit].cells[position as usize]);
        self.domains.cause = Cause::Places { unit: unit as u8, digit: digit as u8 };
        let Some(first) = cells.clone().next() else { return Err(self.domains.cause) };
        if !positions.is_open() {
            return self.keep(first, Digits::only(digit));
        }
        // The digit is in one of these cells, which rules out whatever clashes with it in all.
        if !links.of(first).is_empty() {
            for word in 0..peers.words {
                for other in cells_in(word, links.graph.common(cells.clone(), word)) {
                    let partners = cells.clone().map(|cell| links.partners(cell, digit, other));
                    self.keep(other, partners.fold(Digits::NONE, |all, some| all | some))?;
                }
            }
        }
        self.clear(digit, |word, _| peers.common(cells.clone(), word))
    }

    /// A digit that a cage must have leaves every cell that sees all its places.
    #[inline]
    fn point_required(&mut self, constraint: usize) -> Deduced {
        let model = self.model;
        for digit in self.domains.required {
            self.clear(digit, |word, domains| {
                let mut seeing = u128::MAX;
                for &cell in &model.constraints[constraint].cells {
                    let all_if_absent = u128::from(domains.get(cell).has(digit)).wrapping_sub(1);
                    seeing &= model.peers.row(cell)[word] | all_if_absent;
                }
                seeing
            })?;
        }
        Ok(())
    }

    /// Takes the digit from a set of cells, which is given word by word.
    #[inline(always)]
    fn clear(&mut self, digit: u32, cells: impl Fn(usize, &Domains) -> u128) -> Deduced {
        for (word, &holders) in self.places.on_board(self.model, digit).iter().enumerate() {
            for cell in cells_in(word, holders & cells(word, &self.domains)) {
                self.domains
                    .remove(cell, Digits::only(digit))
                    .map_err(|Clash| Cause::Cell(cell))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn keep(&mut self, cell: Cell, digits: Digits) -> Deduced {
        self.domains.keep(cell, digits).map_err(|Clash| Cause::Cell(cell))
    }
}
