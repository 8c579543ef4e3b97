//! The second search, which learns from each failure a clause that forbids its causes.
//!
//! It is the method of the 9×9 solver's second search, for boards whose size and units are known
//! only at run time, and for searches long enough that clauses must be forgotten again.

mod clauses;
mod fact;
mod trace;
mod trail;

use super::digits::Digits;
use super::model::Model;
use crate::stop::{Stop, Stopped, poll};
use fact::Fact;
use trace::Tracer;
use trail::Trail;

/// The conflicts between restarts are a multiple of this.
const RESTART_UNIT: u64 = 1500;

#[derive(PartialEq)]
pub enum Outcome {
    /// It has found two solutions, or all that there are.
    Finished,
    /// Its conflicts are spent. Another search goes on from there.
    Paused,
}

pub struct Learner<'a> {
    stop: Stop<'a>,
    trail: Trail<'a>,
    tracer: Tracer,
    pub solutions: Vec<Vec<Digits>>,
    conflicts: u64,
    restarts: u64,
    next_restart: u64,
}

impl<'a> Learner<'a> {
    pub fn new(model: &'a Model, start: &[Digits], stop: Stop<'a>) -> Self {
        let trail = Trail::new(model, start);
        let tracer = Tracer::new(start.len());
        Self {
            stop,
            trail,
            tracer,
            solutions: Vec::new(),
            conflicts: 0,
            restarts: 0,
            next_restart: 0,
        }
    }

    pub fn search(&mut self, conflicts: u32) -> Result<Outcome, Stopped> {
        let end = self.conflicts + u64::from(conflicts);
        while self.conflicts < end {
            poll(self.stop)?;
            if let Some(clash) = self.trail.propagate(self.stop)? {
                if self.trail.depth() == 0 {
                    return Ok(Outcome::Finished);
                }
                let (clause, glue) = self.tracer.trace(&mut self.trail, clash);
                self.trail.learn(clause, glue);
                self.conflicts += 1;
            } else if self.conflicts >= self.next_restart || self.trail.clauses.is_full() {
                self.restarts += 1;
                self.next_restart = self.conflicts + RESTART_UNIT * luby(self.restarts);
                self.trail.restart();
            } else if let Some(fact) = self.most_troubled() {
                self.trail.guess(fact);
            } else {
                self.solutions.push(self.trail.digits().to_vec());
                if self.solutions.len() == 2 || self.trail.depth() == 0 {
                    return Ok(Outcome::Finished);
                }
                self.trail.forbid_guesses();
            }
        }
        Ok(Outcome::Paused)
    }

    /// The most active digit of the open cell that has much activity and few digits.
    fn most_troubled(&self) -> Option<Fact> {
        let activity = |cell, digit| self.tracer.activity(Fact::placed(cell, digit));
        let open = (0..).zip(self.trail.digits()).filter(|(_, digits)| digits.is_open());
        // Positive floats sort as their bits do.
        let (cell, digits) = open.max_by_key(|&(cell, digits)| {
            let (sum, count) = digits
                .fold((0.0, 0.0), |(sum, count), digit| (sum + activity(cell, digit), count + 1.0));
            f32::to_bits(sum / (count * count))
        })?;
        digits
            .max_by_key(|&digit| activity(cell, digit).to_bits())
            .map(|digit| Fact::placed(cell, digit))
    }
}

/// 1, 1, 2, 1, 1, 2, 4, …
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
