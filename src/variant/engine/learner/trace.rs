//! Tracing a clash back to the few facts that caused it.

use super::fact::Fact;
use super::trail::{Cause, Trail};

/// Each clash counts this much more than the one before it.
const RECENCY: f32 = 1.01;
const LEAST_ACTIVITY: f32 = 1e-15;
/// How far back a fact's causes are followed to show that a clause does not need it.
const DEEPEST: u32 = 24;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    /// It is in the clause, or follows from facts that are.
    Implied,
    Independent,
}

pub struct Tracer {
    /// By candidate.
    marks: Vec<Mark>,
    marked: Vec<Fact>,
    /// How much each candidate has had to do with recent clashes.
    activity: Vec<f32>,
    bump: f32,
    clause: Vec<Fact>,
}

impl Tracer {
    pub fn new(cells: usize) -> Self {
        let candidates = cells * Fact::SLOTS;
        Self {
            marks: vec![Mark::Unseen; candidates],
            marked: Vec::new(),
            activity: vec![LEAST_ACTIVITY; candidates],
            bump: 1.0,
            clause: Vec::new(),
        }
    }

    #[inline]
    pub fn activity(&self, fact: Fact) -> f32 {
        self.activity[fact.candidate()]
    }

    /// Replaces the facts of a clash by their causes, latest first, until just one of them dates
    /// from the latest guess. Returns a clause that starts with that one, and its glue.
    pub fn trace(&mut self, trail: &mut Trail<'_>, mut causes: Vec<Fact>) -> (&mut [Fact], u16) {
        let mut clause = std::mem::take(&mut self.clause);
        let mut recent = 0;
        let mut at = trail.facts.len();
        clause.clear();
        let first = loop {
            for cause in causes.drain(..) {
                let depth = usize::from(trail.origin(cause).depth);
                if depth > 0 && self.marks[cause.candidate()] == Mark::Unseen {
                    self.mark(cause, Mark::Implied);
                    self.activity[cause.candidate()] += self.bump;
                    if depth == trail.depth() { recent += 1 } else { clause.push(cause) }
                }
            }
            let is_marked = |fact: &Fact| self.marks[fact.candidate()] == Mark::Implied;
            at =
                trail.facts[..at].iter().rposition(is_marked).expect("a clash is new at its depth");
            let latest = trail.facts[at];
            let cause = trail.origin(trail.facts[at]).cause;
            recent -= 1;
            if recent == 0 {
                break latest;
            }
            if let Cause::Clause(number) = cause {
                trail.clauses.note_use(number);
            }
            trail.visit_causes(latest, cause, |cause| causes.push(cause));
        };

        let depth_bit = |fact: &Fact| 1u128 << (trail.origin(*fact).depth % 128);
        let depths = clause.iter().map(depth_bit).fold(0, |all, bit| all | bit);
        clause.retain(|&fact| !self.has_implied_causes(trail, fact, depths, DEEPEST));
        clause.insert(0, first);
        for fact in self.marked.drain(..) {
            self.marks[fact.candidate()] = Mark::Unseen;
        }
        self.age();
        self.clause = clause;
        (&mut self.clause, depths.count_ones() as u16 + 1)
    }

    /// Only facts that date from the same guesses as some of the clause's can follow from those.
    fn has_implied_causes(
        &mut self,
        trail: &Trail<'_>,
        fact: Fact,
        depths: u128,
        reach: u32,
    ) -> bool {
        let cause = trail.origin(fact).cause;
        let mut is_implied = cause != Cause::Guess && reach > 0;
        trail.visit_causes(fact, cause, |cause| {
            let depth = trail.origin(cause).depth;
            if is_implied && depth > 0 {
                if self.marks[cause.candidate()] == Mark::Unseen {
                    let follows = depths >> (depth % 128) & 1 == 1
                        && self.has_implied_causes(trail, cause, depths, reach - 1);
                    self.mark(cause, if follows { Mark::Implied } else { Mark::Independent });
                }
                is_implied = self.marks[cause.candidate()] == Mark::Implied;
            }
        });
        is_implied
    }

    #[inline]
    fn mark(&mut self, fact: Fact, mark: Mark) {
        self.marks[fact.candidate()] = mark;
        self.marked.push(fact);
    }

    fn age(&mut self) {
        self.bump *= RECENCY;
        if self.bump > 1e15 {
            self.activity
                .iter_mut()
                .for_each(|activity| *activity = (*activity / self.bump).max(LEAST_ACTIVITY));
            self.bump = 1.0;
        }
    }
}
