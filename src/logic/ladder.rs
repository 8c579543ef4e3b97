//! The order in which techniques are tried.

use super::chains::forcing::Workspace;
use super::chains::{Mode, simple};
use super::deduction::Deduction;
use super::find::{
    aligned, bug, fish, intersections, locked_sets, singles, strong_links, unique_loops, wings,
};
use super::position::Position;
use super::technique::Score;
use crate::stop::{Stop, Stopped, poll};

enum Search {
    Brief(fn(&Position) -> Option<Deduction>),
    SimpleChains,
    Forcing(Mode),
}

use Search::{Brief, Forcing, SimpleChains};

/// Each search, with the least that it or any later one can score, in tenths.
const LADDER: [(u8, Search); 31] = [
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
    (65, SimpleChains),
    (75, Brief(|position| aligned::first(position, 3))),
    (75, Forcing(Mode::Nishio)),
    (80, Forcing(Mode::Static)),
    (85, Forcing(Mode::Dynamic)),
    (90, Forcing(Mode::Plus)),
];

/// The least that a step beyond the ladder scores.
pub const BEYOND: Score = Score::from_tenths(95);

pub const NO_CEILING: Score = Score::from_tenths(u8::MAX);

#[derive(Default)]
pub struct Ladder(Workspace);

impl Ladder {
    /// The step from the first technique that has one. Techniques that cannot score `ceiling` or
    /// less are not tried, so `None` means that the next step scores more, or is beyond them all.
    pub fn next_step(
        &mut self,
        position: &Position,
        ceiling: Score,
        stop: Stop<'_>,
    ) -> Result<Option<Deduction>, Stopped> {
        for (least, search) in LADDER.iter().take_while(|(least, _)| *least <= ceiling.tenths()) {
            let found = match search {
                Brief(search) if *least < 40 => search(position),
                Brief(search) => poll(stop).map(|()| search(position))?,
                SimpleChains => simple::best(position, stop)?,
                Forcing(mode) => self.0.best(position, *mode, stop)?,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }
}
