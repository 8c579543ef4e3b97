//! New puzzles of other sizes and kinds.
//!
//! Users store seeds, so what a seed gives must never change. It depends only on the code in this
//! folder, and on one fact that the engine is asked: whether a puzzle is unique.

mod fill;
mod jigsaw;
mod killer;
mod singles;

use super::layout::default_box;
use super::{Board, Diagonals, Error, Puzzle, Rule};
use crate::generate::rng::{SeededRng, mixed};
use crate::logic::Difficulty;
use crate::stop::{self, Stop, Stopped, poll};
pub(super) use singles::{Eye, Singles};

const HARD_SIZES: std::ops::RangeInclusive<usize> = 6..=16;
/// For jigsaws and killers.
const LARGEST_IRREGULAR: usize = 12;

/// What rules a generated puzzle has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Rows, columns and boxes.
    #[default]
    Classic,
    /// Both diagonals too.
    Diagonal,
    /// The windows too.
    Windoku,
    /// Irregular regions in place of boxes.
    Jigsaw,
    /// Cages with sums.
    Killer,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] =
        &[Self::Classic, Self::Diagonal, Self::Windoku, Self::Jigsaw, Self::Killer];

    /// `classic`, `diagonal`, `windoku`, `jigsaw` or `killer`.
    pub fn name(self) -> &'static str {
        ["classic", "diagonal", "windoku", "jigsaw", "killer"][self as usize]
    }
}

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
        let (blank, is_hard) = (Board::blank(size)?, difficulty == Difficulty::Hard);
        let refusal = match kind {
            _ if !is_hard && difficulty != Difficulty::Easy => {
                "the difficulty must be easy or hard"
            }
            _ if is_hard && !HARD_SIZES.contains(&size) => "hard puzzles have a size from 6 to 16",
            Kind::Jigsaw | Kind::Killer if size > LARGEST_IRREGULAR => {
                "jigsaws and killers go up to size 12"
            }
            Kind::Windoku if default_box(size).0 != default_box(size).1 => {
                "a windoku's size is 4, 9, 16 or 25"
            }
            _ => {
                let seed = mixed(seed, &format!("{size} {} {}", kind.name(), difficulty.name()));
                return Ok(Self { seed, blank, kind, is_hard });
            }
        };
        Err(Error::malformed(refusal))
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
            if !self.is_hard || !Singles::new(&puzzle, Eye::Keen).solve(&puzzle.givens().digits) {
                return Ok(puzzle);
            }
        }
    }

    /// A full board, with its rules.
    fn solved(&self, rng: &mut SeededRng, stop: Stop<'_>) -> Result<Puzzle, Stopped> {
        loop {
            let mut rules = match self.kind {
                Kind::Diagonal => vec![Rule::Diagonal { which: Diagonals::Both }],
                Kind::Windoku => vec![Rule::Windoku {}],
                Kind::Jigsaw => vec![jigsaw::regions(self.blank.size(), rng)],
                Kind::Classic | Kind::Killer => Vec::new(),
            };
            let blank = Puzzle::trusted(self.blank.clone(), rules.clone());
            let Some(board) = fill::full_board(&blank, rng, stop)? else { continue };
            if self.kind == Kind::Killer {
                rules = killer::cages(&board, self.is_hard, rng, stop)?;
            }
            return Ok(Puzzle::trusted(board, rules));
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

        let (singles, mut givens) =
            (Singles::new(&solved, Eye::Plain), solved.givens().digits.clone());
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
