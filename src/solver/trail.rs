//! What the second search holds true, in order and with the cause of each fact.

use super::board::Board;
use super::cover::{CONSTRAINTS, constraints, options};
use crate::grid::Candidate;

/// That a candidate is placed, or that it is ruled out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fact(u16);

impl Fact {
    fn placed(candidate: usize) -> Self {
        Self(candidate as u16 * 2)
    }

    pub fn ruled_out(candidate: usize) -> Self {
        Self::placed(candidate).opposite()
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn candidate(self) -> usize {
        self.index() / 2
    }

    fn is_placement(self) -> bool {
        self.0 & 1 == 0
    }

    fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// Also stands for the facts that the search starts from.
    Guess,
    /// This placement meets one of the same constraints.
    Rival(Fact),
    /// This constraint has no other option.
    LastOption(u16),
    /// All the other facts of this clause hold.
    Clause(u32),
}

/// A fact that would follow from this cause, although its opposite holds.
pub type Clash = (Fact, Cause);

pub struct Trail {
    facts: Vec<Fact>,
    /// How many of the facts have had their consequences drawn.
    propagated: usize,
    /// Where each open guess stands among the facts.
    guesses: Vec<usize>,
    holds: [bool; 2 * Candidate::COUNT],
    /// For each decided candidate, the cause, and the number of guesses open at the time.
    origins: [(Cause, u16); Candidate::COUNT],
    options_left: [u16; CONSTRAINTS],
    /// Sets of facts that cannot all hold. Each is looked at only when one of its first two
    /// comes to hold, and those are kept to be facts that do not, while there are any.
    clauses: Vec<Vec<Fact>>,
    watchers: Vec<Vec<u32>>,
}

impl Trail {
    /// `None` if some constraint has no option to begin with.
    pub fn new(board: &Board) -> Option<Self> {
        let mut trail = Self {
            facts: Vec::with_capacity(Candidate::COUNT),
            propagated: 0,
            guesses: Vec::new(),
            holds: [false; _],
            origins: [(Cause::Guess, 0); _],
            options_left: [0; _],
            clauses: Vec::new(),
            watchers: Vec::new(),
        };
        for candidate in 0..Candidate::COUNT {
            if board.allows(Candidate::from_index(candidate)) {
                constraints(candidate)
                    .iter()
                    .for_each(|&(constraint, bit)| trail.options_left[constraint] |= bit);
            } else {
                trail.holds[Fact::ruled_out(candidate).index()] = true;
            }
        }
        (0..CONSTRAINTS).try_for_each(|constraint| trail.check(constraint)).ok()?;
        Some(trail)
    }

    pub fn facts(&self) -> &[Fact] {
        &self.facts
    }

    pub fn placed(&self) -> impl Iterator<Item = Candidate> {
        self.facts
            .iter()
            .filter(|fact| fact.is_placement())
            .map(|fact| Candidate::from_index(fact.candidate()))
    }

    pub fn options_left(&self) -> &[u16; CONSTRAINTS] {
        &self.options_left
    }

    /// The number of open guesses.
    pub fn depth(&self) -> usize {
        self.guesses.len()
    }

    pub fn depth_of(&self, fact: Fact) -> usize {
        self.origins[fact.candidate()].1.into()
    }

    pub fn cause_of(&self, fact: Fact) -> Cause {
        self.origins[fact.candidate()].0
    }

    /// Shows `visit` the facts from which `fact` follows by `cause`.
    pub fn visit_causes(&self, fact: Fact, cause: Cause, mut visit: impl FnMut(Fact)) {
        let is_other = |other: &Fact| other.candidate() != fact.candidate();
        match cause {
            Cause::Guess => {}
            Cause::Rival(placement) => visit(placement),
            Cause::LastOption(constraint) => {
                options(constraint.into(), 0x1ff)
                    .map(Fact::ruled_out)
                    .filter(is_other)
                    .for_each(visit);
            }
            Cause::Clause(clause) => {
                self.clauses[clause as usize].iter().copied().filter(is_other).for_each(visit)
            }
        }
    }

    pub fn guess(&mut self, candidate: usize) {
        self.guesses.push(self.facts.len());
        self.record(Fact::placed(candidate), Cause::Guess);
    }

    /// Takes back all but the first `depth` guesses, and what followed from them.
    pub fn retreat(&mut self, depth: usize) {
        let Some(&length) = self.guesses.get(depth) else { return };
        for fact in self.facts.drain(length..) {
            self.holds[fact.index()] = false;
            for (constraint, bit) in constraints(fact.candidate()) {
                self.options_left[constraint] |= bit;
            }
        }
        self.guesses.truncate(depth);
        self.propagated = length;
    }

    /// Keeps a clause whose first fact alone dates from the latest guess, goes back to where all
    /// the others still hold, and concludes that the first does not.
    pub fn learn(&mut self, clause: &[Fact]) {
        let mut clause = clause.to_vec();
        let id = self.clauses.len() as u32;
        let mut depth = 0;
        if let Some(latest) = (1..clause.len()).max_by_key(|&at| self.depth_of(clause[at])) {
            clause.swap(1, latest);
            depth = self.depth_of(clause[1]);
            self.watchers.resize_with(self.holds.len(), Vec::new);
            clause[..2].iter().for_each(|fact| self.watchers[fact.index()].push(id));
        }
        self.retreat(depth);
        self.record(clause[0].opposite(), Cause::Clause(id));
        self.clauses.push(clause);
    }

    /// Draws all the consequences of the new facts.
    pub fn propagate(&mut self) -> Result<(), Clash> {
        while let Some(&fact) = self.facts.get(self.propagated) {
            self.propagated += 1;
            for (constraint, bit) in constraints(fact.candidate()) {
                if fact.is_placement() {
                    for rival in options(constraint, self.options_left[constraint] & !bit) {
                        self.conclude(Fact::ruled_out(rival), Cause::Rival(fact))?;
                    }
                } else {
                    self.check(constraint)?;
                }
            }
            if self.watchers.get(fact.index()).is_some_and(|watchers| !watchers.is_empty()) {
                self.wake_clauses(fact)?;
            }
        }
        Ok(())
    }

    /// Places a constraint's last option. With none left, any of them is the clash.
    #[inline]
    fn check(&mut self, constraint: usize) -> Result<(), Clash> {
        let left = self.options_left[constraint];
        if left & left.wrapping_sub(1) != 0 {
            return Ok(());
        }
        let last = options(constraint, if left == 0 { 1 } else { left });
        last.map(Fact::placed)
            .try_for_each(|fact| self.conclude(fact, Cause::LastOption(constraint as u16)))
    }

    fn wake_clauses(&mut self, fact: Fact) -> Result<(), Clash> {
        let mut watchers = std::mem::take(&mut self.watchers[fact.index()]);
        let mut outcome = Ok(());
        watchers.retain(|&id| {
            let clause = &mut self.clauses[id as usize];
            if clause[0] == fact {
                clause.swap(0, 1);
            }
            let other = clause[0];
            if outcome.is_err() || self.holds[other.opposite().index()] {
                return true;
            }
            if let Some(open) = (2..clause.len()).find(|&at| !self.holds[clause[at].index()]) {
                clause.swap(1, open);
                self.watchers[clause[1].index()].push(id);
                return false;
            }
            outcome = self.conclude(other.opposite(), Cause::Clause(id));
            true
        });
        self.watchers[fact.index()] = watchers;
        outcome
    }

    #[inline]
    fn conclude(&mut self, fact: Fact, cause: Cause) -> Result<(), Clash> {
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
        self.origins[fact.candidate()] = (cause, self.guesses.len() as u16);
        self.facts.push(fact);
        if !fact.is_placement() {
            for (constraint, bit) in constraints(fact.candidate()) {
                self.options_left[constraint] &= !bit;
            }
        }
    }
}
