//! Cages as the daily puzzles have them, which make a full board a killer of one level.
//!
//! The board is cut up at random. Then a few cages at a time are cut anew: where the techniques are
//! stuck while it is too hard, and anywhere while it is too easy.

use std::cmp::Reverse;

use super::killer::rules;
use crate::generate::Symmetry;
use crate::generate::rng::SeededRng;
use crate::stop::{Stop, Stopped, poll};
use crate::variant::board::Board;
use crate::variant::layout::{groups_by, neighbours};
use crate::variant::logic::{HIGHEST_LEVEL, Reasoner, Walk};
use crate::variant::puzzle::Puzzle;
use crate::variant::rules::{Rule, layout_of};

const CHANGES_PER_CELL: usize = 4;
const MOST_LONE_CELLS: usize = 3;
/// At levels 1 and 2, at least this many cages in a hundred have two cells.
const PERCENT_OF_PAIRS: usize = 45;
const LARGEST_CAGE: usize = 6;
/// The sizes from which a new cage draws its own, at levels 1 and 2, and above.
const EASY_SIZES: [usize; 10] = [2, 2, 2, 2, 2, 2, 2, 3, 3, 4];
const HARD_SIZES: [usize; 10] = [2, 2, 2, 2, 2, 3, 3, 3, 4, 5];

/// Cages for `board` that look like those of `level`. If `must_rate_so`, they alone are of that level.
pub fn cages(
    board: &Board,
    symmetry: Symmetry,
    level: u8,
    must_rate_so: bool,
    rng: &mut SeededRng,
    stop: Stop<'_>,
) -> Result<Option<Vec<Rule>>, Stopped> {
    let cells = board.digits().len();
    let blank = vec![0; cells];
    let layout = layout_of(board.size(), &[]);
    let mut kept = Tiling { board, symmetry, is_easy: level <= 2, cage_of: (0..cells).collect() };
    let mut kept_walk: Option<Walk> = None;
    for _ in 0..CHANGES_PER_CELL * cells {
        poll(stop)?;
        let stuck = kept_walk.as_ref().and_then(|walk| rng.choose(&walk.unsolved));
        let cell = stuck.unwrap_or_else(|| rng.below(cells as u32) as usize);
        let tiling = kept.cut_anew(cell, rng);
        if tiling.faults() > 0 {
            if tiling.faults() <= kept.faults() {
                kept = tiling;
            }
            continue;
        }
        let cages = rules(board, &tiling.cages());
        if !must_rate_so {
            return Ok(Some(cages));
        }
        let reasoner = Reasoner::new(layout.clone(), &cages, stop)?.for_a_new_puzzle();
        let walk = reasoner.walk(&blank, board.digits(), level.min(HIGHEST_LEVEL - 1), stop)?;
        // One change away from a puzzle of level 4, what-ifs are short, and uniqueness is quick to prove.
        let may_need_a_what_if = level == HIGHEST_LEVEL && kept_walk.is_some() && stuck.is_none();
        let is_of_the_level = match walk.unsolved.is_empty() {
            true => walk.level == level,
            false => {
                may_need_a_what_if
                    && Puzzle::trusted(board.with(blank.clone()), cages.clone())
                        .check_until(2, stop)?
                        .solutions
                        == 1
                    && reasoner.walk(&blank, board.digits(), level, stop)?.unsolved.is_empty()
            }
        };
        if is_of_the_level {
            drop(reasoner);
            return Ok(Some(cages));
        }
        let distance = |walk: &Walk| (walk.candidates_left, Reverse(walk.effort));
        if kept_walk.as_ref().is_none_or(|kept| distance(&walk) <= distance(kept)) {
            kept = tiling;
            kept_walk = Some(walk);
        }
    }
    Ok(None)
}

#[derive(Clone)]
struct Tiling<'a> {
    board: &'a Board,
    symmetry: Symmetry,
    is_easy: bool,
    /// Each cell's cage, which has the number of one of its cells.
    cage_of: Vec<usize>,
}

impl Tiling<'_> {
    /// In the order of their first cells.
    fn cages(&self) -> Vec<Vec<usize>> {
        let size = self.board.size();
        let mut cages = groups_by(size, |row, column| self.cage_of[row * size + column]);
        cages.sort_unstable();
        cages
    }

    fn members(&self, cell: usize) -> Vec<usize> {
        (0..self.cage_of.len()).filter(|&other| self.cage_of[other] == self.cage_of[cell]).collect()
    }

    /// How many lone cells there are too many, and how many pairs too few.
    fn faults(&self) -> usize {
        let cages = self.cages();
        let of_size = |size| cages.iter().filter(|cage| cage.len() == size).count();
        let pairs = if self.is_easy { (cages.len() * PERCENT_OF_PAIRS).div_ceil(100) } else { 0 };
        of_size(1).saturating_sub(MOST_LONE_CELLS) + pairs.saturating_sub(of_size(2))
    }

    /// The same, with new cages at and around `cell`, and for any other cell that is alone.
    fn cut_anew(&self, cell: usize, rng: &mut SeededRng) -> Self {
        let size = self.board.size();
        let mut tiling = self.clone();
        let mut freed = Vec::new();
        for near in neighbours(size, cell).chain([cell]) {
            freed.extend(
                self.members(near).into_iter().flat_map(|it| self.symmetry.orbit_of(size, it)),
            );
        }
        for &cell in &freed {
            tiling.cage_of[cell] = cell;
        }
        let mut cells = Vec::from_iter(0..size * size);
        rng.shuffle(&mut cells);
        for cell in cells {
            if tiling.members(cell).len() == 1 {
                let wanted = rng.choose(if self.is_easy { &EASY_SIZES } else { &HARD_SIZES });
                while Some(tiling.members(cell).len()) < wanted && tiling.grow(cell, rng) {}
            }
        }
        tiling
    }

    /// Joins a lone neighbour to the cage of `cell`. A cell that is itself alone may join any cage.
    fn grow(&mut self, cell: usize, rng: &mut SeededRng) -> bool {
        let own = self.members(cell);
        let mut sides = Vec::new();
        for &inside in &own {
            sides.extend(neighbours(self.board.size(), inside).map(|outside| (inside, outside)));
        }
        rng.shuffle(&mut sides);
        sides.retain(|&(_, outside)| own.len() == 1 || self.members(outside).len() == 1);
        sides.sort_by_cached_key(|&(_, outside)| self.members(outside).len());
        let joined = sides.into_iter().find_map(|(inside, outside)| self.joined(inside, outside));
        joined.map(|joined| *self = joined).is_some()
    }

    /// With the cages of two cells as one, and those of their images too, if that makes cages.
    fn joined(&self, mut one: usize, mut other: usize) -> Option<Self> {
        /// Every symmetry is back at its start after this many turns.
        const TURNS: usize = 4;

        let size = self.board.size();
        let mut tiling = self.clone();
        for _ in 0..TURNS {
            for cell in tiling.members(other) {
                tiling.cage_of[cell] = tiling.cage_of[one];
            }
            let mut digits: Vec<u8> =
                tiling.members(one).into_iter().map(|it| self.board.digits()[it]).collect();
            digits.sort_unstable();
            if digits.len() > LARGEST_CAGE.min(size - 1)
                || digits.windows(2).any(|two| two[0] == two[1])
            {
                return None;
            }
            one = self.symmetry.image(size, one);
            other = self.symmetry.image(size, other);
        }
        Some(tiling)
    }
}
