//! Counting solutions. Backtracking does it, and the learner takes turns with it where that is slow.

use super::backtrack::{Backtrack, DiveEnd};
use super::deduce::Deducer;
use super::digits::Digits;
use super::learner::{Learner, Outcome};
use super::model::Model;
use super::refute::sums_are_impossible;
use super::symmetry::Symmetry;
use crate::stop::{Stop, Stopped};

/// The search is reviewed after this many failures, and then at ever longer intervals.
const FIRST_REVIEW: u64 = 200;
const REVIEW_GROWTH: u64 = 2;
/// If it has done no more than this part of its work since the last review, it starts again, so that
/// a bad first guess cannot hold it. A proof that is getting on keeps what it has.
const LEAST_PROGRESS: f64 = 0.02;

/// The number of solutions within `start` up to `limit`, and the first two. Work is counted and
/// never timed, so the first does not depend on the machine.
pub fn count(
    model: &Model,
    start: &[Digits],
    limit: u64,
    stop: Stop<'_>,
) -> Result<(u64, Vec<Vec<Digits>>), Stopped> {
    let turns = Turns::for_model(model);
    let all = Digits::between(1, model.size as i32);
    if !model.ignores_values() || start.iter().any(|&digits| digits != all) {
        return count_by_turns(model, start, turns, limit, stop);
    }
    // On an empty board, each solution with one unit in order stands for N! with their digits renamed.
    let mut start = start.to_vec();
    for (&cell, digit) in model.busiest_unit().iter().zip(all) {
        start[usize::from(cell)] = Digits::only(digit);
    }
    let renamings = (1..=model.size as u64).fold(1, u64::saturating_mul);
    let (count, mut examples) =
        count_by_turns(model, &start, turns, limit.div_ceil(renamings), stop)?;
    if let [only] = &examples[..] {
        examples.push(only.iter().map(|digit| digit.taken_from(model.size as i32 + 1)).collect());
    }
    Ok((count.saturating_mul(renamings).min(limit), examples))
}

/// Some solution within `start`, if there is one.
pub fn find(
    model: &Model,
    start: &[Digits],
    stop: Stop<'_>,
) -> Result<Option<Vec<Digits>>, Stopped> {
    Ok(count(model, start, 1, stop)?.1.into_iter().next())
}

/// What is left of `start` without any guess, unless that is impossible.
pub fn narrow(
    model: &Model,
    start: &[Digits],
    stop: Stop<'_>,
) -> Result<Option<Vec<Digits>>, Stopped> {
    let mut deducer = Deducer::new(model, stop);
    deducer.start_from(start);
    Ok(deducer.deduce()?.ok().map(|()| deducer.domains.digits))
}

pub fn count_by_turns(
    model: &Model,
    start: &[Digits],
    turns: Turns,
    limit: u64,
    stop: Stop<'_>,
) -> Result<(u64, Vec<Vec<Digits>>), Stopped> {
    let mut tally = Tally { limit, count: 0, examples: Vec::new() };
    let mut search = Backtrack::new(model, start, stop);
    let mut is_unexamined = true;
    while tally.count < limit
        && let Some(floor) = search.open_branches().checked_sub(1)
    {
        let branch = search.branch(floor);
        let mut learner = None;
        let mut failures = 0;
        let mut next_review = turns.first_review;
        let mut share_left = search.share_left(floor);
        let mut next_lesson = u64::from(turns.failures);
        loop {
            let pause = next_review.min(next_lesson);
            match search.dive(floor, (pause - failures) as u32, None)? {
                DiveEnd::Solved => break tally.add(search.solution()),
                DiveEnd::Impossible => break,
                DiveEnd::Paused if search.open_branches() == floor => break,
                DiveEnd::Paused => failures = pause,
            }
            if failures == next_review {
                if std::mem::take(&mut is_unexamined) && tally.count == 0 {
                    let Some(cells) = narrow(model, start, stop)? else {
                        return Ok((0, Vec::new()));
                    };
                    if sums_are_impossible(model, &cells, stop)? {
                        return Ok((0, Vec::new()));
                    }
                    search.symmetries = Symmetry::all_of(model, start);
                }
                if search.share_left(floor) >= share_left * (1.0 - LEAST_PROGRESS) {
                    search.restart(floor);
                }
                share_left = search.share_left(floor);
                next_review *= REVIEW_GROWTH;
                continue;
            }
            next_lesson += u64::from(turns.failures);
            let learner = learner.get_or_insert_with(|| Learner::new(model, &branch, stop));
            if learner.search(turns.conflicts)? == Outcome::Paused {
                continue;
            }
            search.close_from(floor);
            if learner.solutions.len() < 2 || tally.count + 2 >= limit {
                for solution in &learner.solutions {
                    tally.add(solution);
                }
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
pub struct Turns {
    pub failures: u32,
    pub conflicts: u32,
    /// The failures before the backtracking is first reviewed.
    pub first_review: u64,
}

impl Turns {
    /// Divided by the number of cells, this many failures take some tens of milliseconds.
    const WORK: usize = 400_000;

    /// Learning is far ahead on large plain grids, and far behind on sums, which it cannot explain
    /// in few facts.
    fn for_model(model: &Model) -> Self {
        let conflicts = match (model.has_wide_rules(), model.size) {
            (true, ..=16) => 32,
            (false, ..=16) => 50,
            (true, _) => 500,
            (false, _) => 8000,
        };
        Self {
            failures: (Self::WORK / model.start.len()) as u32,
            conflicts,
            first_review: FIRST_REVIEW,
        }
    }
}
