//! The search for a puzzle that is too rare to be drawn: take a near miss, and change a given at a
//! time, for as long as that leads no further away.

use super::draw::{full_grid, thin_out};
use super::rng::SeededRng;
use super::target::{Distance, Target};
use crate::grid::{Candidate, Grid};
use crate::solver::{any_solution, deciding_candidates};
use crate::stop::{Stop, Stopped, poll};

/// Each climb starts from the best of this many fresh puzzles. Common targets need no more.
const DRAWS: u32 = 32;
/// A given whose removal leaves more solutions than this is not worth replacing.
const MOST_SOLUTIONS: u64 = 2000;
/// The search gives up after this much work, which takes some seconds. A draw costs one.
const BUDGET: u32 = 80_000;
const MOVE_COST: u32 = 3;

pub fn search(target: &Target, rng: SeededRng, stop: Stop<'_>) -> Result<Option<Grid>, Stopped> {
    let mut search = Search { target, rng, stop, work: 0 };
    while search.work < BUDGET {
        if let Some(puzzle) = search.climb()? {
            return Ok(Some(puzzle));
        }
    }
    Ok(None)
}

struct Search<'a> {
    target: &'a Target,
    rng: SeededRng,
    stop: Stop<'a>,
    work: u32,
}

impl Search<'_> {
    fn climb(&mut self) -> Result<Option<Grid>, Stopped> {
        let fewest = self.target.fewest_givens(&mut self.rng);
        let mut best: Option<(Distance, Grid)> = None;
        let mut moves = 0;
        let mut last_move = DRAWS;
        while moves < last_move && self.work < BUDGET {
            poll(self.stop)?;
            moves += 1;
            self.work += if moves > DRAWS { MOVE_COST } else { 1 };
            let start = match best {
                Some((_, puzzle)) if moves > DRAWS => self.neighbour(puzzle)?,
                _ => Some(full_grid(&mut self.rng)),
            };
            let Some(start) = start.filter(|start| start.given_count() >= fewest) else { continue };
            let puzzle = thin_out(start, self.target.symmetry, fewest, &mut self.rng, self.stop)?;
            self.work += self.rating_cost(&puzzle);
            let distance = self.target.distance(&puzzle, self.stop)?;
            if distance == Distance::default() {
                return Ok(Some(puzzle));
            }
            if best.is_none_or(|(best, _)| distance < best) {
                last_move = match moves > DRAWS {
                    true => last_move.max(moves + distance.extra_moves()),
                    false => DRAWS + distance.extra_moves(),
                };
            }
            if best.is_none_or(|(best, _)| distance <= best) {
                best = Some((distance, puzzle));
            }
        }
        Ok(None)
    }

    /// A unique puzzle that has another given in place of one of these, with their partners.
    fn neighbour(&mut self, puzzle: Grid) -> Result<Option<Grid>, Stopped> {
        let symmetry = self.target.symmetry;
        let givens: Vec<Candidate> = puzzle.givens().collect();
        let Some(dropped) = self.rng.choose(&givens) else { return Ok(None) };
        let open = symmetry.orbit(dropped.cell).fold(puzzle, |grid, cell| grid.with(cell, None));
        let mut choices = deciding_candidates(&open, MOST_SOLUTIONS, self.stop)?;
        choices.retain(|&choice| choice != dropped && open.get(choice.cell).is_none());
        let Some(added) = self.rng.choose(&choices) else { return Ok(None) };
        let solution = any_solution(&open.with(added.cell, Some(added.digit)), self.stop)?;
        Ok(solution.map(|solution| {
            symmetry.orbit(added.cell).fold(open, |grid, cell| grid.with(cell, solution.get(cell)))
        }))
    }

    /// Chains take many times as long to look for as a puzzle does to draw.
    fn rating_cost(&self, puzzle: &Grid) -> u32 {
        match self.target.ceiling().tenths() {
            _ if !self.target.has_room_for(puzzle) => 0,
            ..65 => 0,
            65..85 => 3,
            85.. => 8,
        }
    }
}
