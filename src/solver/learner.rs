//! The second search, for grids that trap the fast one.
//!
//! In a trap, a small part of the grid is impossible, and plain backtracking proves that anew
//! under every guess that it has made elsewhere. This search traces each failure back to the few
//! facts that caused it, keeps those as a *clause* that may never again be all true, and jumps
//! back past the guesses that played no part. It guesses where the failures have been.

use super::board::Board;
use super::cover::{CONSTRAINTS, options};
use super::matching::{Matching, Shortage};
use super::trail::{Cause, Fact, Trail};
use crate::grid::{Candidate, Grid};
use crate::stop::{Stop, Stopped, poll};

const FIRST_RESTART: u64 = 50;
const STEPS_PER_POLL: u64 = 32;
/// Each failure counts this much more than the one before it.
const RECENCY: f32 = 1.02;

/// Where the trouble has been. It carries over between questions about one puzzle.
pub struct Learner {
    weights: [f32; CONSTRAINTS],
    activity: [f32; Candidate::COUNT],
    bump: f32,
    /// Guesses and failures so far.
    pub steps: u64,
}

impl Learner {
    pub fn new() -> Self {
        Self { weights: [1.0; CONSTRAINTS], activity: [0.0; Candidate::COUNT], bump: 1.0, steps: 0 }
    }

    /// Any one solution of `board`.
    pub fn solve(&mut self, board: &Board, stop: Stop<'_>) -> Result<Option<Board>, Stopped> {
        let Some(mut trail) = Trail::new(board) else { return Ok(None) };
        let mut matching = Matching::new();
        let mut failures = 0;
        let mut restart_at = FIRST_RESTART;
        loop {
            self.steps += 1;
            if self.steps.is_multiple_of(STEPS_PER_POLL) {
                poll(stop)?;
            }
            if let Some(clash) = self.find_clash(&mut trail, &mut matching) {
                if trail.depth() == 0 {
                    return Ok(None);
                }
                let clause = self.trace(&trail, clash);
                trail.learn(&clause);
                failures += 1;
            } else if failures >= restart_at {
                restart_at += restart_at / 2;
                trail.retreat(0);
            } else if let Some(candidate) = self.most_troubled(&trail) {
                trail.guess(candidate);
            } else {
                let mut grid = Grid::default();
                trail.placed().for_each(|Candidate { cell, digit }| grid.set(cell, Some(digit)));
                return Ok(Some(Board::new(&grid)));
            }
        }
    }

    /// Draws the consequences of the latest facts, and returns some that cannot all hold.
    fn find_clash(&mut self, trail: &mut Trail, matching: &mut Matching) -> Option<Vec<Fact>> {
        if let Err((fact, cause)) = trail.propagate() {
            let mut clash = vec![fact.opposite()];
            self.blame(trail, fact, cause, &mut clash);
            return Some(clash);
        }
        let Shortage { constraints, cells } = matching.mend(trail.options_left()).err()?;
        constraints.iter().for_each(|&constraint| self.weights[constraint] += self.bump);
        let lost =
            constraints.into_iter().flat_map(|constraint| options(constraint, !cells & 0x1ff));
        Some(lost.map(Fact::ruled_out).collect())
    }

    /// Adds the facts from which `fact` follows to `culprits`.
    fn blame(&mut self, trail: &Trail, fact: Fact, cause: Cause, culprits: &mut Vec<Fact>) {
        if let Cause::LastOption(constraint) = cause {
            self.weights[usize::from(constraint)] += self.bump;
        }
        trail.visit_causes(fact, cause, |culprit| culprits.push(culprit));
    }

    /// Replaces the facts of a clash by their causes, latest first, until just one of them dates
    /// from the latest guess. That one comes first in the result.
    fn trace(&mut self, trail: &Trail, mut causes: Vec<Fact>) -> Vec<Fact> {
        let mut seen = [false; Candidate::COUNT];
        let mut clause = vec![causes[0]];
        let mut recent = 0;
        let mut facts = trail.facts().iter().rev();
        loop {
            for cause in causes.drain(..) {
                let depth = trail.depth_of(cause);
                if depth > 0 && !std::mem::replace(&mut seen[cause.candidate()], true) {
                    self.activity[cause.candidate()] += self.bump;
                    if depth == trail.depth() { recent += 1 } else { clause.push(cause) }
                }
            }
            let Some(&latest) = facts.find(|fact| seen[fact.candidate()]) else { break };
            recent -= 1;
            if recent == 0 {
                clause[0] = latest;
                break;
            }
            self.blame(trail, latest, trail.cause_of(latest), &mut causes);
        }

        // A fact that follows from others in the clause adds nothing to it.
        let first = clause[0];
        clause.retain(|&fact| {
            let cause = trail.cause_of(fact);
            let mut needed = fact == first || cause == Cause::Guess;
            trail.visit_causes(fact, cause, |c| {
                needed |= !seen[c.candidate()] && trail.depth_of(c) > 0
            });
            needed
        });
        self.age();
        clause
    }

    fn age(&mut self) {
        self.bump *= RECENCY;
        if self.bump > 1e15 {
            self.weights.iter_mut().for_each(|weight| *weight = (*weight / self.bump).max(1e-15));
            self.activity.iter_mut().for_each(|activity| *activity /= self.bump);
            self.bump = 1.0;
        }
    }

    /// The most active option of the open constraint with the most weight ÷ options.
    fn most_troubled(&self, trail: &Trail) -> Option<usize> {
        /// 1 ÷ the number of options, and 0 for a constraint that is met.
        static URGENCY: [f32; 512] = {
            let mut table = [0.0; 512];
            let mut bits = 3usize;
            while bits < 512 {
                if !bits.is_power_of_two() {
                    table[bits] = 1.0 / bits.count_ones() as f32;
                }
                bits += 1;
            }
            table
        };
        // Positive floats sort as their bits do, and the lowest nine bits can be spared.
        let score = |(index, (&bits, weight)): (usize, (&u16, &f32))| {
            (URGENCY[usize::from(bits & 511)] * weight).to_bits() & !511 | index as u32
        };
        let best = trail.options_left().iter().zip(&self.weights).enumerate().map(score).max()?;
        let constraint = (best > 511).then_some(best as usize & 511)?;
        options(constraint, trail.options_left()[constraint])
            .max_by_key(|&option| self.activity[option].to_bits())
    }
}
