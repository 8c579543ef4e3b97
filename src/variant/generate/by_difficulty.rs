//! Puzzles that singles solve, and puzzles that they do not.

use super::killer;
use super::kind::Kind;
use super::singles::{Singles, Strength};
use crate::generate::Symmetry;
use crate::generate::rng::{SeededRng, mixed};
use crate::logic::Difficulty;
use crate::stop::{self, Stop, Stopped, poll};
use crate::variant::board::Board;
use crate::variant::error::Error;
use crate::variant::puzzle::Puzzle;

const HARD_SIZES: std::ops::RangeInclusive<usize> = 6..=16;

/// An endless sequence of unique puzzles, fixed by a seed: the same on every CPU and in every release.
///
/// ```
/// use kudo::Difficulty;
/// use kudo::variant::{Generator, Kind};
///
/// let killer = Generator::new(42, 9, Kind::Killer, Difficulty::Hard)?.puzzle(0);
/// assert!(killer.givens().givens() == 0 && killer.solve()?.is_unique);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator {
    seed: u64,
    blank: Board,
    kind: Kind,
    is_hard: bool,
}

impl Generator {
    /// Singles solve an easy puzzle, and do not solve a hard one. There is no other difficulty.
    ///
    /// Jigsaws and killers go up to size 12, hard puzzles from 6 to 16, and windokus have a square size.
    pub fn new(seed: u64, size: usize, kind: Kind, difficulty: Difficulty) -> Result<Self, Error> {
        let blank = Board::blank(size)?;
        let is_hard = difficulty == Difficulty::Hard;
        if !is_hard && difficulty != Difficulty::Easy {
            return Err(Error::malformed("the difficulty must be easy or hard"));
        }
        if is_hard && !HARD_SIZES.contains(&size) {
            return Err(Error::malformed("hard puzzles have a size from 6 to 16"));
        }
        if let Some(refusal) = kind.refusal(size) {
            return Err(Error::malformed(refusal));
        }
        let seed = mixed(seed, &format!("{size} {} {}", kind.name(), difficulty.name()));
        Ok(Self { seed, blank, kind, is_hard })
    }

    /// Puzzle number `index`, counted from 0. It does not depend on the others.
    pub fn puzzle(&self, index: u64) -> Puzzle {
        stop::never(|stop| self.puzzle_until(index, stop))
    }

    /// [`Generator::puzzle`], which `stop` can end early.
    pub fn puzzle_until(&self, index: u64, stop: Stop<'_>) -> Result<Puzzle, Stopped> {
        let rng = &mut SeededRng::new(self.seed, index);
        loop {
            let solved = self.solved(rng, stop)?;
            let puzzle = match (self.is_hard, self.kind) {
                (true, Kind::Killer) => {
                    Puzzle::trusted(self.blank.clone(), solved.rules().to_vec())
                }
                _ => self.thin_out(solved, rng, stop)?,
            };
            if !self.is_hard
                || !Singles::new(&puzzle, Strength::Most).solve(&puzzle.givens().digits)
            {
                return Ok(puzzle);
            }
        }
    }

    /// A full board, with its rules.
    fn solved(&self, rng: &mut SeededRng, stop: Stop<'_>) -> Result<Puzzle, Stopped> {
        loop {
            let Some(solved) =
                self.kind.full_board(self.blank.size(), Symmetry::None, rng, stop)?
            else {
                continue;
            };
            if self.kind != Kind::Killer {
                return Ok(solved);
            }
            let cages = killer::cages(solved.givens(), self.is_hard, rng, stop)?;
            return Ok(Puzzle::trusted(solved.givens().clone(), cages));
        }
    }

    /// Takes away the givens that singles can do without, and for a hard puzzle some more.
    fn thin_out(
        &self,
        solved: Puzzle,
        rng: &mut SeededRng,
        stop: Stop<'_>,
    ) -> Result<Puzzle, Stopped> {
        /// Each further given that goes makes a large puzzle much slower to prove unique.
        const MOST_BEYOND_SINGLES: usize = 8;

        let singles = Singles::new(&solved, Strength::Least);
        let mut givens = solved.givens().digits.clone();
        let with = |givens: &[u8]| {
            Puzzle::trusted(self.blank.with(givens.to_vec()), solved.rules().to_vec())
        };
        let mut cells: Vec<usize> = (0..givens.len()).collect();
        rng.shuffle(&mut cells);
        for &cell in &cells {
            poll(stop)?;
            let given = std::mem::take(&mut givens[cell]);
            if !singles.solve(&givens) {
                givens[cell] = given;
            }
        }
        let mut to_take = if self.is_hard { MOST_BEYOND_SINGLES } else { 0 };
        for &cell in &cells {
            if to_take > 0 && givens[cell] != 0 {
                let given = std::mem::take(&mut givens[cell]);
                match with(&givens).check_until(2, stop)?.solutions {
                    1 => to_take -= 1,
                    _ => givens[cell] = given,
                }
            }
        }
        Ok(with(&givens))
    }
}
