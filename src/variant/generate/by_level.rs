//! Puzzles of exactly one level.

use std::ops::RangeInclusive;

use super::givens::Digger;
use super::kind::Kind;
use super::tiling;
use crate::generate::rng::{SeededRng, mixed};
use crate::generate::{GenerationFailed, Symmetry};
use crate::stop::{self, Stop, Stopped, poll};
use crate::variant::error::Error;
use crate::variant::logic::HIGHEST_LEVEL;
use crate::variant::puzzle::Puzzle;

const SIZES: RangeInclusive<usize> = 4..=12;
/// How many full boards are searched, and how many layouts may turn out to have none.
const ATTEMPTS: usize = 60;
const LAYOUTS: usize = 5000;

/// What kind of puzzle a [`LevelGenerator`] is to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wish {
    /// From 4 to 12.
    pub size: usize,
    /// Its rules.
    pub kind: Kind,
    /// From 1 to 5, as [`Puzzle::rate`] gives it.
    pub level: u8,
    /// Of its givens, its cages and its regions alike.
    pub symmetry: Symmetry,
    /// The fewest givens to accept.
    pub min_givens: Option<usize>,
    /// The most givens to accept.
    pub max_givens: Option<usize>,
}

impl Wish {
    /// Without symmetry, and with the usual number of givens for the level.
    pub fn new(size: usize, kind: Kind, level: u8) -> Self {
        Self { size, kind, level, symmetry: Symmetry::None, min_givens: None, max_givens: None }
    }

    /// A bound that is asked for lifts a default that stands in its way.
    fn givens(&self) -> RangeInclusive<usize> {
        /// The largest boards that children start on.
        const SMALL: usize = 6;
        /// The most cells that a symmetry ties together.
        const LARGEST_ORBIT: usize = 4;

        let cells = self.size.pow(2);
        let (fewest_percent, most_percent) = match (self.kind, self.level) {
            (Kind::Killer, 1) => (18, 25),
            (Kind::Killer, _) => (0, 0),
            (_, 1) if self.size <= SMALL => (50, 100),
            (_, 1) => (44, 100),
            _ => (0, 100),
        };
        let fewest = (cells * fewest_percent).div_ceil(100);
        let most = cells * most_percent / 100;
        match (self.min_givens, self.max_givens) {
            (Some(fewest), Some(most)) => fewest..=most,
            (Some(fewest), None) => fewest..=most.max(fewest + LARGEST_ORBIT),
            (None, Some(most)) => fewest.min(most.saturating_sub(LARGEST_ORBIT))..=most,
            (None, None) => fewest..=most,
        }
    }

    fn refusal(&self) -> Option<&'static str> {
        let Self { size, kind, level, symmetry, .. } = *self;
        if !SIZES.contains(&size) {
            return Some("puzzles by level have a size from 4 to 12");
        }
        let givens = self.givens();
        Some(if !(1..=HIGHEST_LEVEL).contains(&level) {
            "the level must be from 1 to 5"
        } else if givens.is_empty() {
            "the fewest givens are more than the most"
        } else if *givens.start() >= size * size {
            "so many givens leave no cell to fill"
        } else if kind != Kind::Killer && *givens.end() < size - 1 {
            "a unique puzzle of this kind shows all its digits but one, so it needs more givens"
        } else if kind == Kind::Jigsaw && symmetry == Symmetry::Rotate90 && size % 4 > 1 {
            "connected regions cannot be the same after a quarter turn at this size"
        } else if kind == Kind::Classic && size == 4 && level > 1 {
            "singles solve every classic 4×4, so all are level 1"
        } else {
            return kind.refusal(size);
        })
    }
}

/// An endless sequence of unique puzzles of one level, fixed by a seed: the same on every CPU and in
/// every release. Each is explained to its end.
///
/// ```
/// use kudo::variant::{Kind, LevelGenerator, Wish};
///
/// let killer = LevelGenerator::new(42, Wish::new(6, Kind::Killer, 2))?.puzzle(0)?;
/// assert_eq!(killer.rate()?.level, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelGenerator {
    seed: u64,
    wish: Wish,
}

impl LevelGenerator {
    /// It is an error if the wish is plainly impossible.
    pub fn new(seed: u64, wish: Wish) -> Result<Self, Error> {
        if let Some(refusal) = wish.refusal() {
            return Err(Error::malformed(refusal));
        }
        let seed = mixed(seed, &format!("{} {} level {}", wish.size, wish.kind.name(), wish.level));
        Ok(Self { seed, wish })
    }

    /// Puzzle number `index`, counted from 0. It does not depend on the others.
    pub fn puzzle(&self, index: u64) -> Result<Puzzle, GenerationFailed> {
        stop::never(|stop| self.puzzle_until(index, stop))
    }

    /// [`LevelGenerator::puzzle`], which `stop` can end early.
    pub fn puzzle_until(
        &self,
        index: u64,
        stop: Stop<'_>,
    ) -> Result<Result<Puzzle, GenerationFailed>, Stopped> {
        let Wish { size, kind, symmetry, .. } = self.wish;
        let rng = &mut SeededRng::new(self.seed, index);
        let mut attempts = 0;
        for _ in 0..LAYOUTS {
            poll(stop)?;
            let Some(solved) = kind.full_board(size, symmetry, rng, stop)? else { continue };
            if let Some(puzzle) = self.puzzle_of(solved, rng, stop)? {
                return Ok(Ok(puzzle));
            }
            attempts += 1;
            if attempts == ATTEMPTS {
                break;
            }
        }
        Ok(Err(GenerationFailed::SEARCH))
    }

    fn puzzle_of(
        &self,
        mut solved: Puzzle,
        rng: &mut SeededRng,
        stop: Stop<'_>,
    ) -> Result<Option<Puzzle>, Stopped> {
        let Wish { kind, level, symmetry, .. } = self.wish;
        let counts = self.wish.givens();
        // Cages alone make the level, unless they are to have the help of givens.
        let cages_make_the_level = kind == Kind::Killer && (level > 1 || *counts.end() == 0);
        if kind == Kind::Killer {
            let board = solved.givens();
            let Some(cages) =
                tiling::cages(board, symmetry, level, cages_make_the_level, rng, stop)?
            else {
                return Ok(None);
            };
            solved = Puzzle::trusted(board.clone(), cages);
        }
        let digger = Digger::new(&solved, symmetry, level, counts, stop)?;
        let givens = match cages_make_the_level {
            true => digger.top_up(vec![0; solved.size().pow(2)], rng)?,
            false => digger.search(rng)?,
        };
        Ok(givens
            .map(|givens| Puzzle::trusted(solved.givens().with(givens), solved.rules().to_vec())))
    }
}
