//! The one propagation behind Nishio and all the forcing chains: what follows from one assumption.

use super::plus::{self, Sighting};
use super::{Inference, Rule, Statement};
use crate::grid::{Candidate, Digit};
use crate::logic::position::Position;
use crate::logic::sets::{Candidates, Cells, Nine, units_of};

/// How much a run may use.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// One digit, with removals adding up.
    Nishio,
    /// All digits, but only cells and units that had two options to begin with.
    Static,
    /// All digits, with removals adding up.
    Dynamic,
    /// As `Dynamic`, and simple patterns too.
    Plus,
}

/// What followed from an assumption. Runs are reused, to keep their buffers.
pub struct Run {
    /// The off and the on candidates: as sets, and in the order in which they were recorded.
    pub known: [Candidates; 2],
    pub order: [Vec<Candidate>; 2],
    /// Valid for the statements that are known.
    rules: Box<[Rule; Statement::COUNT]>,
    sightings: Vec<Sighting>,
    /// A consequence whose opposite was already known. It ended the run.
    pub clash: Option<(Statement, Rule)>,
}

struct Clash;

impl Run {
    pub fn new() -> Self {
        let (known, order, sightings) = Default::default();
        Self { known, order, rules: Box::new([Rule::Assumed; _]), sightings, clash: None }
    }

    pub fn assume(&mut self, position: &Position, mode: Mode, assumption: Statement) {
        (self.known, self.clash) = Default::default();
        self.order.iter_mut().for_each(Vec::clear);
        self.sightings.clear();
        self.record(assumption, Rule::Assumed);
        let _ = self.propagate(position, mode);
    }

    /// On statements go first. An off one is taken only when none of those is waiting.
    fn propagate(&mut self, position: &Position, mode: Mode) -> Result<(), Clash> {
        let (mut digits, mut cells) = (position.by_cell, position.by_digit);
        let (mut next_on, mut next_off) = (0, 0);
        let mut reduced = None;
        loop {
            if let Some(&on) = self.order[1].get(next_on) {
                next_on += 1;
                let rivals =
                    if mode == Mode::Nishio { Nine::NONE } else { digits[on.cell.index()] };
                self.exclude(on, rivals, cells[on.digit])?;
            } else if let Some(&Candidate { cell, digit }) = self.order[0].get(next_off) {
                next_off += 1;
                let (others, places) =
                    (digits[cell.index()].without(digit.index()), cells[digit].without(cell));
                if mode != Mode::Static {
                    (digits[cell.index()], cells[digit]) = (others, places);
                }
                if let Some(last) = others.single().filter(|_| mode != Mode::Nishio) {
                    self.infer(Statement::on(cell.with(Digit::from_index(last))), Rule::LastDigit)?;
                }
                for unit in units_of(cell) {
                    if let Some(last) = (places & Cells::of(unit)).single() {
                        self.infer(Statement::on(last.with(digit)), Rule::LastPlace(unit))?;
                    }
                }
            } else if mode != Mode::Plus
                || !self
                    .use_patterns(position, reduced.get_or_insert_with(|| (position.clone(), 0)))
            {
                return Ok(());
            }
        }
    }

    #[inline]
    fn exclude(&mut self, on: Candidate, digits: Nine, cells: Cells) -> Result<(), Clash> {
        for other in digits.without(on.digit.index()).digits() {
            self.infer(Statement::off(on.cell.with(other)), Rule::Exclusion(on))?;
        }
        let mut peers =
            cells.without(on.cell) - (self.known[0][on.digit] - self.known[1][on.digit]);
        for unit in units_of(on.cell).map(Cells::of) {
            for peer in peers & unit {
                self.infer(Statement::off(peer.with(on.digit)), Rule::Exclusion(on))?;
            }
            peers = peers - unit;
        }
        Ok(())
    }

    #[inline(always)]
    fn infer(&mut self, statement: Statement, rule: Rule) -> Result<(), Clash> {
        if self.knows(statement.opposite()) {
            self.clash = Some((statement, rule));
            return Err(Clash);
        }
        self.record(statement, rule);
        Ok(())
    }

    /// Only the first derivation of a statement is kept, even if a later one would be shorter.
    #[inline(always)]
    fn record(&mut self, statement: Statement, rule: Rule) {
        if !self.knows(statement) {
            self.known[usize::from(statement.on)].add(statement.candidate);
            self.order[usize::from(statement.on)].push(statement.candidate);
            self.rules[statement.index()] = rule;
        }
    }

    #[inline(always)]
    fn knows(&self, statement: Statement) -> bool {
        self.known[usize::from(statement.on)].has(statement.candidate)
    }

    /// Brings the reduced position up to date, and records what its patterns remove.
    fn use_patterns(
        &mut self,
        position: &Position,
        (reduced, applied): &mut (Position, usize),
    ) -> bool {
        self.order[0][*applied..].iter().for_each(|&off| reduced.remove(off));
        *applied = self.order[0].len();
        for (sighting, removals) in plus::sightings(position, reduced) {
            let rule = Rule::Pattern(self.sightings.len() as u16);
            self.sightings.push(sighting);
            removals.into_iter().for_each(|off| self.record(Statement::off(off), rule));
        }
        self.order[0].len() > *applied
    }

    pub fn rule(&self, statement: Statement) -> Rule {
        self.rules[statement.index()]
    }

    #[inline]
    fn visit_reasons(
        &self,
        position: &Position,
        statement: Statement,
        rule: Rule,
        mut visit: impl FnMut(Statement),
    ) {
        let Candidate { cell, digit } = statement.candidate;
        match rule {
            Rule::Assumed => {}
            Rule::Exclusion(on) => visit(Statement::on(on)),
            Rule::LastDigit => position
                .digits(cell)
                .without(digit.index())
                .digits()
                .for_each(|other| visit(Statement::off(cell.with(other)))),
            Rule::LastPlace(unit) => (position.cells(digit) & Cells::of(unit))
                .without(cell)
                .for_each(|other| visit(Statement::off(other.with(digit)))),
            Rule::Pattern(at) => self.sightings[usize::from(at)]
                .reasons
                .iter()
                .for_each(|&off| visit(Statement::off(off))),
        }
    }

    /// Fills `found` with a statement and all that it rests on, or stops soon after `most`.
    /// How many that is, is the statement's *weight*.
    pub fn trace(
        &self,
        position: &Position,
        (statement, rule): (Statement, Rule),
        most: usize,
        found: &mut Vec<Statement>,
    ) {
        let mut seen = [0u64; Statement::COUNT.div_ceil(64)];
        let mut add = |found: &mut Vec<Statement>, statement: Statement| {
            let (word, bit) = (&mut seen[statement.index() / 64], 1 << (statement.index() % 64));
            if *word & bit == 0 {
                *word |= bit;
                found.push(statement);
            }
        };
        found.clear();
        add(found, statement);
        let mut at = 0;
        while let Some(&next) = found.get(at).filter(|_| found.len() <= most) {
            self.visit_reasons(
                position,
                next,
                if at == 0 { rule } else { self.rule(next) },
                |reason| add(found, reason),
            );
            at += 1;
        }
    }

    /// The inferences that lead to each of `ends` in turn, with every reason before its use.
    pub fn branch(&self, position: &Position, ends: &[(Statement, Rule)]) -> Vec<Inference> {
        let mut branch = Vec::new();
        ends.iter()
            .for_each(|&(statement, rule)| self.derive(position, statement, rule, &mut branch));
        branch
    }

    fn derive(
        &self,
        position: &Position,
        statement: Statement,
        rule: Rule,
        branch: &mut Vec<Inference>,
    ) {
        let mut reasons = Vec::new();
        self.visit_reasons(position, statement, rule, |reason| reasons.push(reason));
        for &reason in &reasons {
            if !branch.iter().any(|earlier| earlier.statement == reason) {
                self.derive(position, reason, self.rule(reason), branch);
            }
        }
        let sighting =
            if let Rule::Pattern(at) = rule { self.sightings.get(usize::from(at)) } else { None };
        branch.push(Inference {
            statement,
            rule,
            reasons,
            pattern: sighting.map(|seen| (seen.technique, seen.cells)),
        });
    }
}
