//! What the learner holds true, in order and with the cause of each fact.

use super::clauses::Clauses;
use super::fact::Fact;
use crate::stop::{Stop, Stopped, poll};
use crate::variant::engine::agenda::Agenda;
use crate::variant::engine::digits::Digits;
use crate::variant::engine::domains::{Cell, Change, Domains};
use crate::variant::engine::model::Model;
use crate::variant::engine::units::Home;

/// The room that clauses get for each digit of each cell, in facts.
const ROOM_PER_CANDIDATE: usize = 192;
const PROPAGATIONS_PER_POLL: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    /// Also stands for the facts that the search starts from.
    Guess,
    /// This placement is in the same cell, in a peer, or in a linked cell.
    Rival(Fact),
    LastDigit,
    /// The digit has no other place in this unit.
    LastPlace(u16),
    /// This linked cell has lost all the digits that go with it.
    NoPartner(Cell),
    Clause(u32),
    Propagator(u32),
}

#[derive(Clone, Copy)]
pub struct Origin {
    pub cause: Cause,
    /// The number of guesses that were open, and the number of facts before it.
    pub depth: u16,
    order: u16,
}

/// A fact that would follow from this cause, although its opposite holds.
type Refused = (Fact, Cause);

pub struct Trail<'a> {
    model: &'a Model,
    pub facts: Vec<Fact>,
    /// How many of the facts have had their consequences drawn, and have woken their propagators.
    propagated: usize,
    announced: usize,
    /// Where each open guess stands among the facts.
    guesses: Vec<usize>,
    holds: Vec<bool>,
    origins: Vec<Origin>,
    domains: Domains,
    /// For each unit and digit, a bit for each position that is left.
    places: Vec<u32>,
    /// The domains and the places before any guess. What was gone then is never a cause.
    root: (Vec<Digits>, Vec<u32>),
    /// For each cell, its peers that are in none of its units.
    far_peers: Vec<Vec<Cell>>,
    agenda: Agenda,
    pub clauses: Clauses,
}

impl<'a> Trail<'a> {
    pub fn new(model: &'a Model, start: &[Digits]) -> Self {
        let cells = start.len();
        let all = Digits::between(1, model.size as i32);
        let far_peers = |cell: Cell| {
            let units = |cell: Cell| model.homes[usize::from(cell)].iter().map(|home| home.unit);
            let shares_a_unit =
                |peer: Cell| units(cell).any(|unit| units(peer).any(|it| it == unit));
            model.peers.seeing_all(&[cell]).filter(|&peer| !shares_a_unit(peer)).collect()
        };
        let domains = vec![all; cells];
        let places = vec![(1 << model.size) - 1; model.units.len() * Fact::SLOTS];
        let mut trail = Self {
            model,
            facts: Vec::new(),
            propagated: 0,
            announced: 0,
            guesses: Vec::new(),
            holds: vec![false; 2 * cells * Fact::SLOTS],
            origins: vec![Origin { cause: Cause::Guess, depth: 0, order: 0 }; cells * Fact::SLOTS],
            domains: Domains::new(&domains),
            root: (domains, places.clone()),
            places,
            far_peers: (0..cells as Cell).map(far_peers).collect(),
            agenda: Agenda::new(model.constraints.len()),
            clauses: Clauses::new(2 * cells * Fact::SLOTS, cells * model.size * ROOM_PER_CANDIDATE),
        };
        for (cell, &digits) in (0..).zip(start) {
            trail.agenda.add(&model.watches[usize::from(cell)]);
            (all - digits)
                .for_each(|digit| trail.record(Fact::ruled_out(cell, digit), Cause::Guess));
        }
        trail
    }

    pub fn digits(&self) -> &[Digits] {
        &self.domains.digits
    }

    pub fn depth(&self) -> usize {
        self.guesses.len()
    }

    #[inline]
    pub fn origin(&self, fact: Fact) -> Origin {
        self.origins[fact.candidate()]
    }

    /// Shows `visit` the facts from which `fact` follows by `cause`.
    #[inline]
    pub fn visit_causes(&self, fact: Fact, cause: Cause, mut visit: impl FnMut(Fact)) {
        let cell = fact.cell();
        let digit = fact.digit();
        match cause {
            Cause::Guess => {}
            Cause::Rival(placement) => visit(placement),
            Cause::LastDigit => (self.root.0[usize::from(cell)] - Digits::only(digit))
                .for_each(|other| visit(Fact::ruled_out(cell, other))),
            Cause::LastPlace(unit) => {
                let places = Digits(self.root.1[slot(unit, digit)])
                    .map(|at| self.model.units[usize::from(unit)].cells[at as usize]);
                places
                    .filter(|&other| other != cell)
                    .for_each(|other| visit(Fact::ruled_out(other, digit)));
            }
            Cause::NoPartner(other) => {
                let partners = self.model.links.partners(cell, digit, other);
                for partner in partners & self.root.0[usize::from(other)] {
                    visit(Fact::ruled_out(other, partner));
                }
            }
            Cause::Clause(clause) => self
                .clauses
                .get(clause)
                .iter()
                .copied()
                .filter(|it| it.candidate() != fact.candidate())
                .for_each(visit),
            Cause::Propagator(number) => {
                let cells = &self.model.constraints[number as usize].cells;
                let is_earlier = |cause: &Fact| {
                    !self.holds[fact.index()] || self.origin(*cause).order < self.origin(fact).order
                };
                for loss in cells.iter().flat_map(|&other| self.losses(other)).filter(is_earlier) {
                    visit(loss);
                }
            }
        }
    }

    fn losses(&self, cell: Cell) -> impl Iterator<Item = Fact> + use<> {
        (self.root.0[usize::from(cell)] - self.domains.get(cell))
            .map(move |digit| Fact::ruled_out(cell, digit))
    }

    pub fn guess(&mut self, fact: Fact) {
        if self.guesses.is_empty() {
            self.root.0.copy_from_slice(&self.domains.digits);
            self.root.1.copy_from_slice(&self.places);
        }
        self.guesses.push(self.facts.len());
        self.record(fact, Cause::Guess);
    }

    pub fn restart(&mut self) {
        self.retreat(0);
        if self.clauses.is_full() {
            self.clauses.forget();
        }
    }

    /// Rules out the solution that the open guesses have led to.
    pub fn forbid_guesses(&mut self) {
        self.learn(&mut self.guesses.iter().rev().map(|&at| self.facts[at]).collect::<Vec<_>>(), 0);
    }

    /// Keeps a clause whose first fact alone dates from the latest guess, goes back to where all
    /// the others still hold, and concludes that the first does not.
    pub fn learn(&mut self, clause: &mut [Fact], glue: u16) {
        let mut depth = 0;
        if let Some(latest) = (1..clause.len()).max_by_key(|&at| self.origin(clause[at]).depth) {
            clause.swap(1, latest);
            depth = self.origin(clause[1]).depth.into();
        }
        self.retreat(depth);
        let number = self.clauses.add(clause, glue);
        self.record(clause[0].opposite(), Cause::Clause(number));
    }

    /// Takes back all but the first `depth` guesses, and what followed from them.
    fn retreat(&mut self, depth: usize) {
        let Some(&length) = self.guesses.get(depth) else { return };
        for fact in self.facts.drain(length..) {
            let cell = usize::from(fact.cell());
            let digit = fact.digit();
            self.holds[fact.index()] = false;
            self.domains.digits[cell] |= Digits::only(digit);
            for &Home { unit, position } in &self.model.homes[cell] {
                self.places[slot(unit, digit)] |= position.0;
            }
        }
        self.guesses.truncate(depth);
        (self.propagated, self.announced) = (length, length);
        self.agenda.clear();
    }

    /// Draws all the consequences of the new facts, and returns some facts that cannot all hold.
    pub fn propagate(&mut self, stop: Stop<'_>) -> Result<Option<Vec<Fact>>, Stopped> {
        for count in 1usize.. {
            if let Err(refused) = self.follow_facts() {
                return Ok(Some(self.clash_of(refused)));
            }
            if !self.model.has_wide_rules() {
                break;
            }
            for fact in &self.facts[std::mem::replace(&mut self.announced, self.facts.len())..] {
                self.agenda.add(&self.model.watches[usize::from(fact.cell())]);
            }
            let mut woken = std::iter::from_fn(|| self.agenda.take(0));
            let Some(number) = woken.find(|&number| number < self.model.first_implied) else {
                break;
            };
            if count.is_multiple_of(PROPAGATIONS_PER_POLL) {
                poll(stop)?;
            }
            if let Some(clash) = self.run_propagator(number) {
                return Ok(Some(clash));
            }
        }
        Ok(None)
    }

    fn clash_of(&self, (fact, cause): Refused) -> Vec<Fact> {
        let mut clash = vec![fact.opposite()];
        self.visit_causes(fact, cause, |cause| clash.push(cause));
        clash
    }

    /// Turns what the propagator narrows into facts.
    fn run_propagator(&mut self, number: usize) -> Option<Vec<Fact>> {
        let propagator = &self.model.constraints[number].propagator;
        let outcome = propagator.narrow(&mut self.domains, &self.model.peers);
        let mut losses = Vec::new();
        for Change { cell, lost, .. } in self.domains.changes.drain(..) {
            self.domains.digits[usize::from(cell)] |= lost;
            losses.extend(lost.map(|digit| Fact::ruled_out(cell, digit)));
        }
        if outcome.is_err() && losses.is_empty() {
            return Some(propagator.cells().iter().flat_map(|&cell| self.losses(cell)).collect());
        }
        let refused = losses
            .into_iter()
            .try_for_each(|fact| self.conclude(fact, Cause::Propagator(number as u32)));
        refused.err().map(|refused| self.clash_of(refused))
    }

    fn follow_facts(&mut self) -> Result<(), Refused> {
        while let Some(&fact) = self.facts.get(self.propagated) {
            self.propagated += 1;
            if fact.is_placement() {
                self.exclude_rivals(fact)?
            } else {
                self.place_singles(fact)?
            }
            self.follow_links(fact)?;
            if !self.clauses.watchers[fact.index()].is_empty() {
                self.wake_clauses(fact)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn exclude_rivals(&mut self, placement: Fact) -> Result<(), Refused> {
        let cell = placement.cell();
        let digit = placement.digit();
        let cause = Cause::Rival(placement);
        for other in self.domains.get(cell) - Digits::only(digit) {
            self.conclude(Fact::ruled_out(cell, other), cause)?;
        }
        for &Home { unit, position } in &self.model.homes[usize::from(cell)] {
            for at in Digits(self.places[slot(unit, digit)]) - position {
                self.conclude(
                    Fact::ruled_out(self.model.units[usize::from(unit)].cells[at as usize], digit),
                    cause,
                )?;
            }
        }
        for peer in 0..self.far_peers[usize::from(cell)].len() {
            self.conclude(Fact::ruled_out(self.far_peers[usize::from(cell)][peer], digit), cause)?;
        }
        Ok(())
    }

    /// Places the last option of the cell and of its units. With none left, `loss` is the clash.
    #[inline]
    fn place_singles(&mut self, loss: Fact) -> Result<(), Refused> {
        let cell = loss.cell();
        let digit = loss.digit();
        let mut left = self.domains.get(cell);
        if !left.is_open() {
            self.conclude(Fact::placed(cell, left.next().unwrap_or(digit)), Cause::LastDigit)?;
        }
        for &Home { unit, .. } in &self.model.homes[usize::from(cell)] {
            let mut left = Digits(self.places[slot(unit, digit)]);
            if !left.is_open() {
                let last = left
                    .next()
                    .map_or(cell, |at| self.model.units[usize::from(unit)].cells[at as usize]);
                self.conclude(Fact::placed(last, digit), Cause::LastPlace(unit))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn follow_links(&mut self, fact: Fact) -> Result<(), Refused> {
        let cell = fact.cell();
        let (digits, cause) = match fact.is_placement() {
            true => (Digits::only(fact.digit()), Cause::Rival(fact)),
            // The last digit is about to be placed, which makes the shorter cause.
            false if !self.domains.get(cell).is_open() => return Ok(()),
            false => (self.domains.get(cell), Cause::NoPartner(cell)),
        };
        for link in self.model.links.of(cell) {
            for digit in self.domains.get(link.other) - link.partners(digits) {
                self.conclude(Fact::ruled_out(link.other, digit), cause)?;
            }
        }
        Ok(())
    }

    fn wake_clauses(&mut self, fact: Fact) -> Result<(), Refused> {
        let mut watchers = std::mem::take(&mut self.clauses.watchers[fact.index()]);
        let mut outcome = Ok(());
        watchers.retain_mut(|watcher| {
            if self.holds[watcher.excuse.index()] || outcome.is_err() {
                return true;
            }
            let clause = self.clauses.get_mut(watcher.clause);
            let other = if clause[0] == fact { clause[1] } else { clause[0] };
            watcher.excuse = other.opposite();
            if self.holds[watcher.excuse.index()] {
                return true;
            }
            let Some(at) = clause[2..].iter().position(|it| !self.holds[it.index()]) else {
                outcome = self.conclude(other.opposite(), Cause::Clause(watcher.clause));
                return true;
            };
            let open = std::mem::replace(&mut clause[2 + at], fact);
            (clause[0], clause[1]) = (other, open);
            self.clauses.watchers[open.index()].push(*watcher);
            false
        });
        self.clauses.watchers[fact.index()] = watchers;
        outcome
    }

    #[inline]
    fn conclude(&mut self, fact: Fact, cause: Cause) -> Result<(), Refused> {
        if self.holds[fact.opposite().index()] {
            return Err((fact, cause));
        }
        if !self.holds[fact.index()] {
            self.record(fact, cause);
        }
        Ok(())
    }

    #[inline]
    fn record(&mut self, fact: Fact, cause: Cause) {
        self.holds[fact.index()] = true;
        self.origins[fact.candidate()] =
            Origin { cause, depth: self.guesses.len() as u16, order: self.facts.len() as u16 };
        self.facts.push(fact);
        if !fact.is_placement() {
            let cell = usize::from(fact.cell());
            let digit = fact.digit();
            self.domains.digits[cell] &= Digits::ANY - Digits::only(digit);
            for &Home { unit, position } in &self.model.homes[cell] {
                self.places[slot(unit, digit)] &= !position.0;
            }
        }
    }
}

#[inline]
fn slot(unit: u16, digit: u32) -> usize {
    usize::from(unit) * Fact::SLOTS + digit as usize
}
