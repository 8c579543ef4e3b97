//! The one propagation behind Nishio and all the forcing chains: what follows from one assumption.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::inner::Cost;
use super::mode::{Mode, Search};
use super::nest::Nest;
use super::{Cause, Inference, Rule, Shape, Statement, plus};
use crate::grid::{Candidate, Digit};
use crate::logic::position::Position;
use crate::logic::premises::premises;
use crate::logic::sets::{Candidates, Cells, Nine, units_of};
use crate::stop::Stopped;

/// A statement that a branch leads to, and why it holds.
type End = (Statement, Rule);

/// What followed from an assumption. Runs are reused, to keep their buffers.
pub struct Run {
    /// The off and the on candidates: as sets, and in the order in which they were recorded.
    pub known: [Candidates; 2],
    pub order: [Vec<Candidate>; 2],
    /// Valid for the statements that are known.
    rules: Box<[Rule; Statement::COUNT]>,
    /// For each of them, the number of statements on one way back to the assumption.
    depths: Box<[u8; Statement::COUNT]>,
    supports: Vec<Support>,
    /// The supports' reasons, end to end.
    reasons: Vec<Candidate>,
    /// A consequence whose opposite was already known. It ended the run.
    clash: Option<End>,
}

/// A pattern or an inner step that the run's removals have brought about.
struct Support {
    /// The removed candidates without which it would not be there.
    reasons: std::ops::Range<usize>,
    /// A pattern costs nothing.
    cost: Option<Cost>,
    /// An inner step has one only if proofs are kept.
    cause: Option<Cause>,
}

/// The candidates that a run has not yet removed, and how far it has got with its two queues.
struct Remaining {
    digits: [Nine; 81],
    cells: Candidates,
    next_on: usize,
    next_off: usize,
}

struct Clash;

impl Run {
    pub fn new() -> Self {
        let (known, order, supports, reasons) = Default::default();
        let rules = Box::new([Rule::Assumed; _]);
        let depths = Box::new([0; _]);
        Self { known, order, rules, depths, supports, reasons, clash: None }
    }

    pub fn assume(
        &mut self,
        position: &Position,
        mode: Mode,
        assumption: Statement,
        nest: &mut Nest<'_>,
    ) -> Result<(), Stopped> {
        (self.known, self.clash) = Default::default();
        self.order.iter_mut().for_each(Vec::clear);
        self.supports.clear();
        self.reasons.clear();
        self.record(assumption, Rule::Assumed, 1);
        let mut remaining = Remaining {
            digits: position.by_cell,
            cells: position.by_digit,
            next_on: 0,
            next_off: 0,
        };
        let inner = match mode {
            Mode::Nishio | Mode::Static | Mode::Dynamic => {
                let _ = self.propagate(&mut remaining, mode);
                return Ok(());
            }
            Mode::Plus => &[],
            Mode::Nested(stage) => stage.inner,
        };
        let mut reduced = position.clone();
        let mut applied = 0;
        while self.propagate(&mut remaining, mode).is_ok() {
            for &off in self.order[0][applied..].iter() {
                reduced.remove(off);
            }
            applied = self.order[0].len();
            self.use_patterns(position, &reduced);
            for &search in inner {
                if self.order[0].len() == applied {
                    self.use_chains(position, &reduced, search, nest)?;
                }
            }
            if self.order[0].len() == applied {
                break;
            }
        }
        Ok(())
    }

    pub fn has_clashed(&self) -> bool {
        self.clash.is_some()
    }

    /// On statements go first. An off one is taken only when none of those is waiting.
    fn propagate(&mut self, remaining: &mut Remaining, mode: Mode) -> Result<(), Clash> {
        let Remaining { digits, cells, next_on, next_off } = remaining;
        let is_nishio = matches!(mode, Mode::Nishio);
        let is_static = matches!(mode, Mode::Static);
        loop {
            if let Some(&on) = self.order[1].get(*next_on) {
                *next_on += 1;
                let rivals = if is_nishio { Nine::NONE } else { digits[on.cell.index()] };
                self.exclude(on, rivals, cells[on.digit])?;
            } else if let Some(&off @ Candidate { cell, digit }) = self.order[0].get(*next_off) {
                *next_off += 1;
                let others = digits[cell.index()].without(digit.index());
                let places = cells[digit].without(cell);
                if !is_static {
                    (digits[cell.index()], cells[digit]) = (others, places);
                }
                let depth = self.depth_after(Statement::off(off));
                if let Some(last) = others.single().filter(|_| !is_nishio) {
                    self.infer(
                        Statement::on(cell.with(Digit::from_index(last))),
                        Rule::LastDigit(digit),
                        depth,
                    )?;
                }
                for unit in units_of(cell) {
                    if let Some(last) = (places & Cells::of(unit)).single() {
                        self.infer(
                            Statement::on(last.with(digit)),
                            Rule::LastPlace(unit, cell),
                            depth,
                        )?;
                    }
                }
            } else {
                return Ok(());
            }
        }
    }

    #[inline]
    fn exclude(&mut self, on: Candidate, digits: Nine, cells: Cells) -> Result<(), Clash> {
        let depth = self.depth_after(Statement::on(on));
        for other in digits.without(on.digit.index()).digits() {
            self.infer(Statement::off(on.cell.with(other)), Rule::Exclusion(on), depth)?;
        }
        let mut peers =
            cells.without(on.cell) - (self.known[0][on.digit] - self.known[1][on.digit]);
        for unit in units_of(on.cell).map(Cells::of) {
            for peer in peers & unit {
                self.infer(Statement::off(peer.with(on.digit)), Rule::Exclusion(on), depth)?;
            }
            peers = peers - unit;
        }
        Ok(())
    }

    #[inline(always)]
    fn infer(&mut self, statement: Statement, rule: Rule, depth: u8) -> Result<(), Clash> {
        if self.knows(statement.opposite()) {
            self.clash = Some((statement, rule));
            self.depths[statement.index()] = if self.knows(statement) { 1 } else { depth };
            return Err(Clash);
        }
        self.record(statement, rule, depth);
        Ok(())
    }

    /// Only the first derivation of a statement is kept, even if a later one would be shorter.
    #[inline(always)]
    fn record(&mut self, statement: Statement, rule: Rule, depth: u8) {
        if !self.knows(statement) {
            self.known[usize::from(statement.on)].add(statement.candidate);
            self.order[usize::from(statement.on)].push(statement.candidate);
            (self.rules[statement.index()], self.depths[statement.index()]) = (rule, depth);
        }
    }

    #[inline(always)]
    fn knows(&self, statement: Statement) -> bool {
        self.known[usize::from(statement.on)].has(statement.candidate)
    }

    #[inline(always)]
    fn depth_after(&self, reason: Statement) -> u8 {
        self.depths[reason.index()].saturating_add(1)
    }

    fn use_patterns(&mut self, real: &Position, reduced: &Position) {
        for sighting in plus::sightings(real, reduced) {
            let start = self.reasons.len();
            self.reasons.extend(sighting.reasons);
            let cause = Some(Cause::Pattern(sighting.technique, sighting.cells));
            self.support(
                Support { reasons: start..self.reasons.len(), cost: None, cause },
                &sighting.removals,
            );
        }
    }

    fn use_chains(
        &mut self,
        real: &Position,
        reduced: &Position,
        search: Search,
        nest: &mut Nest<'_>,
    ) -> Result<(), Stopped> {
        let (steps, proofs) = nest.search(search, reduced)?;
        let mut proofs = proofs.into_iter();
        let mut shown_on = None;
        for (cost, removals, gaps) in steps.iter() {
            let proof = proofs.next();
            let start = self.reasons.len();
            if removals.iter().all(|&removal| self.knows(Statement::off(removal))) {
                continue;
            }
            let mut added = Candidates::default();
            let mut add = |reasons: &mut Vec<_>, reason| {
                if !added.has(reason) {
                    added.add(reason);
                    reasons.push(reason);
                }
            };
            for gap in gaps.iter() {
                gap.visit(real, reduced, |it| add(&mut self.reasons, it));
            }
            if self.reasons.len() == start {
                continue;
            }
            let cause = proof.map(|proof| {
                // The scale leaves out what the inner step's own patterns rest on, but a proof may not.
                let is_lost = |it: &Candidate| real.by_digit.has(*it) && !reduced.by_digit.has(*it);
                for it in premises(&proof).iter().filter(is_lost) {
                    add(&mut self.reasons, it);
                }
                let position = shown_on.get_or_insert_with(|| Arc::new(reduced.clone()));
                Cause::Step(Arc::clone(position), Arc::new(proof))
            });
            self.support(
                Support { reasons: start..self.reasons.len(), cost: Some(cost), cause },
                removals,
            );
        }
        Ok(())
    }

    /// These removals are recorded without the test for a clash.
    fn support(&mut self, support: Support, removals: &[Candidate]) {
        let rule = Rule::Supported(self.supports.len() as u16);
        let depth = self.depth_after(Statement::off(self.reasons[support.reasons.start]));
        self.supports.push(support);
        for &off in removals.iter() {
            self.record(Statement::off(off), rule, depth);
        }
    }

    fn rule(&self, statement: Statement) -> Rule {
        self.rules[statement.index()]
    }

    /// What this run has to show for a step of this shape.
    #[inline]
    pub fn ends(&self, shape: Shape, conclusion: Statement) -> ArrayVec<End, 2> {
        let known = |statement| (statement, self.rule(statement));
        match (shape, self.clash) {
            (Shape::Contradiction, Some(clash)) => [known(clash.0.opposite()), clash].into(),
            _ => ArrayVec::from_iter([known(conclusion)]),
        }
    }

    /// [`Run::trace`] finds at least this many statements.
    #[inline]
    pub fn least_weight(&self, (statement, _): End) -> usize {
        self.depths[statement.index()].into()
    }

    /// The statements that have been traced from `end`, each with its rule.
    pub fn with_rules(&self, end: End, listing: &[Statement]) -> impl Iterator<Item = End> {
        [end].into_iter().chain(listing[1..].iter().map(|&it| (it, self.rule(it))))
    }

    pub fn inner_costs(&self, end: End, listing: &[Statement]) -> impl Iterator<Item = Cost> {
        let supported = if self.supports.is_empty() { 0 } else { listing.len() };
        self.with_rules(end, listing).take(supported).filter_map(|(_, rule)| match rule {
            Rule::Supported(at) => self.supports[usize::from(at)].cost,
            _ => None,
        })
    }

    /// The off statement that set off an on one comes before its other reasons.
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
            Rule::LastDigit(last) => {
                visit(Statement::off(cell.with(last)));
                let others = position.digits(cell).without(digit.index()).without(last.index());
                for other in others.digits() {
                    visit(Statement::off(cell.with(other)));
                }
            }
            Rule::LastPlace(unit, last) => {
                visit(Statement::off(last.with(digit)));
                let others = (position.cells(digit) & Cells::of(unit)).without(cell).without(last);
                for other in others {
                    visit(Statement::off(other.with(digit)));
                }
            }
            Rule::Supported(at) => {
                let reasons = &self.reasons[self.supports[usize::from(at)].reasons.clone()];
                for &off in reasons.iter() {
                    visit(Statement::off(off));
                }
            }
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
            let word = &mut seen[statement.index() / 64];
            let bit = 1 << (statement.index() % 64);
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
        let cause = match rule {
            Rule::Supported(at) => self.supports[usize::from(at)].cause.clone(),
            _ => None,
        };
        branch.push(Inference { statement, rule, reasons, cause });
    }
}
