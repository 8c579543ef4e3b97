//! One engine for every size and rule. `docs/variants.md` describes the method.
//!
//! `rules` turns each rule into a few constraints of a `model`, and `derived` adds the sums that
//! follow from them. `backtrack` searches, and `learner` takes turns with it where that is slow.

mod backtrack;
mod derived;
pub(super) mod digits;
mod domains;
mod learner;
mod model;
mod peers;
mod propagators;
mod rules;
#[cfg(test)]
mod tests;
mod weights;

use super::{Board, Puzzle};
use crate::stop::{Stop, Stopped};
use backtrack::{Backtrack, Landing};
use digits::Digits;
use learner::{Learner, Outcome};
use model::Model;

/// A cell's number in reading order.
type Cell = u16;

/// The number of solutions up to `limit`, and the first two. Work is counted and never timed, so
/// the first does not depend on the machine.
pub fn count(puzzle: &Puzzle, limit: u64, stop: Stop<'_>) -> Result<(u64, Vec<Board>), Stopped> {
    let model = rules::model_of(puzzle, stop)?;
    let (count, examples) = count_by_turns(&model, Turns::for_model(&model), limit, stop)?;
    let board = |solution: &Vec<Digits>| {
        puzzle.givens().with(solution.iter().map(|it| it.lowest() as u8).collect())
    };
    Ok((count, examples.iter().map(board).collect()))
}

fn count_by_turns(
    model: &Model,
    turns: Turns,
    limit: u64,
    stop: Stop<'_>,
) -> Result<(u64, Vec<Vec<Digits>>), Stopped> {
    let mut tally = Tally { limit, count: 0, examples: Vec::new() };
    let mut search = Backtrack::new(model, stop);
    while tally.count < limit
        && let Some(floor) = search.open_branches().checked_sub(1)
    {
        let branch = search.branch(floor).to_vec();
        let mut learner = None;
        loop {
            match search.dive(floor, turns.failures, None)? {
                Landing::Solved => break tally.add(search.solution()),
                Landing::Impossible => break,
                Landing::Paused => {}
            }
            let learner = learner.get_or_insert_with(|| Learner::new(model, &branch, stop));
            if learner.search(turns.conflicts)? == Outcome::Paused {
                continue;
            }
            search.close_from(floor);
            if learner.solutions.len() < 2 || tally.count + 2 >= limit {
                learner.solutions.iter().for_each(|solution| tally.add(solution));
            } else {
                // Walking to a solution leaves behind the branches that hold all the others.
                search.open(&branch);
                search.dive(floor, u32::MAX, Some(&learner.solutions[0]))?;
                tally.add(search.solution());
            }
            break;
        }
    }
    Ok((tally.count, tally.examples))
}

struct Tally {
    limit: u64,
    count: u64,
    examples: Vec<Vec<Digits>>,
}

impl Tally {
    fn add(&mut self, solution: &[Digits]) {
        self.count = self.limit.min(self.count + 1);
        if self.examples.len() < 2 {
            self.examples.push(solution.to_vec());
        }
    }
}

/// How much each search does before the other has its turn. Each always has some share, so
/// neither's traps are the engine's.
#[derive(Clone, Copy)]
struct Turns {
    failures: u32,
    conflicts: u32,
}

impl Turns {
    /// Divided by the number of cells, this many failures take some tens of milliseconds.
    const WORK: usize = 400_000;

    /// Learning is far ahead on large plain grids, and far behind on sums, which it cannot explain
    /// in few facts.
    fn for_model(model: &Model) -> Self {
        let conflicts = match (model.has_wide_rules, model.size) {
            (true, ..=16) => 32,
            (false, ..=16) => 200,
            (true, _) => 500,
            (false, _) => 8000,
        };
        Self { failures: (Self::WORK / model.start.len()) as u32, conflicts }
    }
}
