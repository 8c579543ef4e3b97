//! The order in which techniques are tried.

use std::cell::{Cell, OnceCell};
use std::num::NonZero;
use std::time::Instant;

use super::allowance::Allowance;
use super::chains::Search::{Forcing, Simple};
use super::chains::{Memo, Mode, STAGES, Search, Searcher};
use super::deduction::Deduction;
use super::find::{
    aligned, bug, fish, intersections, locked_sets, singles, strong_links, unique_loops, wings,
};
use super::position::Position;
use super::technique::Score;
use crate::stop::{Stop, Stopped, poll};

enum Rung {
    Brief(fn(&Position) -> Option<Deduction>),
    Chains(Search),
}

use Rung::{Brief, Chains};

/// Each search, with the least that it or any later one can score, in tenths.
const LADDER: [(u8, Rung); 31] = [
    (10, Brief(singles::full_house)),
    (12, Brief(singles::hidden)),
    (17, Brief(intersections::direct)),
    (20, Brief(|position| locked_sets::direct(position, 2))),
    (23, Brief(singles::naked)),
    (25, Brief(|position| locked_sets::direct(position, 3))),
    (26, Brief(intersections::plain)),
    (30, Brief(|position| locked_sets::naked(position, 2))),
    (32, Brief(|position| fish::first(position, 2))),
    (34, Brief(|position| locked_sets::hidden(position, 2))),
    (36, Brief(|position| locked_sets::naked(position, 3))),
    (38, Brief(|position| fish::first(position, 3))),
    (40, Brief(|position| locked_sets::hidden(position, 3))),
    (40, Brief(strong_links::two)),
    (42, Brief(|position| wings::pivoted(position, 2))),
    (44, Brief(|position| wings::pivoted(position, 3))),
    (45, Brief(unique_loops::best)),
    (50, Brief(|position| locked_sets::naked(position, 4))),
    (52, Brief(|position| fish::first(position, 4))),
    (54, Brief(|position| locked_sets::hidden(position, 4))),
    (54, Brief(strong_links::three)),
    (55, Brief(|position| wings::large(position, 3))),
    (56, Brief(bug::first)),
    (62, Brief(|position| wings::large(position, 4))),
    (62, Brief(|position| aligned::first(position, 2))),
    (65, Chains(Simple)),
    (75, Brief(|position| aligned::first(position, 3))),
    (75, Chains(Forcing(Mode::Nishio))),
    (80, Chains(Forcing(Mode::Static))),
    (85, Chains(Forcing(Mode::Dynamic))),
    (90, Chains(Forcing(Mode::Plus))),
];

/// The least that a nested chain scores.
pub const BEYOND: Score = Score::from_tenths(95);

pub const NO_CEILING: Score = Score::from_tenths(u8::MAX);

pub struct Ladder<'a> {
    /// Made on first use, since most puzzles need no chains.
    searcher: Option<Box<Searcher>>,
    memo: Memo,
    allowance: Allowance<'a>,
    nesting_started: OnceCell<Instant>,
    /// The least value of the hardest stage of nested chains that has been tried, if any has.
    nesting: Option<Score>,
}

impl<'a> Ladder<'a> {
    pub fn new(allowance: Allowance<'a>) -> Self {
        let (searcher, memo, nesting_started, nesting) = Default::default();
        Self { searcher, memo, allowance, nesting_started, nesting }
    }

    /// What the rating is at least, once there has been no next step under no ceiling.
    pub fn lower_bound(&self) -> Score {
        self.nesting.unwrap_or(BEYOND)
    }

    /// The step from the first technique that has one. Techniques that cannot score `ceiling` or
    /// less are not tried, so `None` means that the next step scores more, is beyond them all, or
    /// needs more than the allowance.
    pub fn next_step(
        &mut self,
        position: &Position,
        ceiling: Score,
        stop: Stop<'_>,
    ) -> Result<Option<Deduction>, Stopped> {
        let Self { searcher, memo, allowance, nesting_started, nesting } = self;
        let has_run_out = Cell::new(false);
        let stop_or_run_out = || {
            has_run_out.set(allowance.is_over(nesting_started));
            has_run_out.get() || stop()
        };
        let mut search = || {
            // All that follows a nested step is part of its cost.
            let plain_stop: Stop<'_> = if nesting.is_some() { &stop_or_run_out } else { stop };
            if let Some(step) = plain_step(position, ceiling, searcher, memo, plain_stop)? {
                return Ok(Some(step));
            }
            for stage in STAGES.into_iter().filter(|stage| stage.base <= ceiling.tenths()) {
                *nesting = (*nesting).max(Some(Score::from_tenths(stage.base)));
                let search = Forcing(Mode::Nested(stage));
                let threads = allowance.threads;
                let step = searcher.get_or_insert_default().best(
                    search,
                    position,
                    memo,
                    threads,
                    &stop_or_run_out,
                )?;
                if step.is_some() {
                    return Ok(step);
                }
            }
            Ok(None)
        };
        search().or_else(|stopped| if has_run_out.get() { Ok(None) } else { Err(stopped) })
    }
}

fn plain_step(
    position: &Position,
    ceiling: Score,
    searcher: &mut Option<Box<Searcher>>,
    memo: &Memo,
    stop: Stop<'_>,
) -> Result<Option<Deduction>, Stopped> {
    /// The searches below this take about a microsecond.
    const FIRST_POLLED: u8 = 40;

    for (least, rung) in LADDER.iter().take_while(|(least, _)| *least <= ceiling.tenths()) {
        let found = match rung {
            Brief(search) if *least < FIRST_POLLED => search(position),
            Brief(search) => poll(stop).map(|()| search(position))?,
            Chains(search) => searcher.get_or_insert_default().best(
                *search,
                position,
                memo,
                NonZero::<usize>::MIN,
                stop,
            )?,
        };
        if found.is_some() {
            return Ok(found);
        }
    }
    Ok(None)
}
