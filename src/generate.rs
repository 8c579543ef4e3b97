//! New puzzles from a seed.
//!
//! Users store seeds, so what a seed gives must never change. It depends only on the code in this
//! file, on the published xoshiro256++ and SplitMix64 sequences, and on facts about puzzles:
//! whether one is unique, and its rating. The solver's order of search plays no part.

use std::ops::RangeInclusive;

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use crate::grid::{Cell, Grid, UnitKind};
use crate::logic::{Score, rates_within};
use crate::solver::solvable_without;
use crate::stop::{self, Stop, Stopped, poll};

/// How the givens are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Anyhow.
    #[default]
    None,
    /// The same after a half turn.
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// The same from left to right.
    Mirror,
    /// The same from top to bottom.
    Flip,
    /// The same across the diagonal from r1c1 to r9c9.
    Diagonal,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] =
        &[Self::None, Self::Rotate180, Self::Rotate90, Self::Mirror, Self::Flip, Self::Diagonal];

    /// `none`, `rotate180`, `rotate90`, `mirror`, `flip` or `diagonal`.
    pub fn name(self) -> &'static str {
        ["none", "rotate180", "rotate90", "mirror", "flip", "diagonal"][self as usize]
    }

    /// The cell and its partners.
    fn orbit(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        let image = move |cell: &Cell| {
            let (row, column) = (cell.row(), cell.column());
            match self {
                Self::None => None,
                Self::Rotate180 => Cell::new(10 - row, 10 - column),
                Self::Rotate90 => Cell::new(column, 10 - row),
                Self::Mirror => Cell::new(row, 10 - column),
                Self::Flip => Cell::new(10 - row, column),
                Self::Diagonal => Cell::new(column, row),
            }
        };
        std::iter::successors(Some(cell), move |last| image(last).filter(|&next| next != cell))
    }
}

/// An endless sequence of puzzles, fixed by a seed: the same on every CPU and in every release.
///
/// Each is unique, and loses that if any given goes, together with its symmetric partners.
///
/// ```
/// use kudo::{Difficulty, Generator};
///
/// let puzzle = Generator::new(42).scores(Difficulty::Hard.scores()).puzzle(0)?;
/// assert_eq!(puzzle.rate()?.score.difficulty(), Difficulty::Hard);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator {
    seed: u64,
    symmetry: Symmetry,
    scores: RangeInclusive<Score>,
}

/// No rating lies in the range, or no attempt gave a puzzle there. The latter does not prove that
/// there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GenerationFailed(Failure);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Failure {
    #[error("none of {0} attempts gave a puzzle in the range: widen it, or try another seed")]
    Attempts(u32),
    #[error("no rating lies in the range, so no seed can give a puzzle there: widen it")]
    NoSuchRating,
}

impl Generator {
    /// Puzzles of any rating, without symmetry.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            symmetry: Symmetry::None,
            scores: Score::from_tenths(0)..=Score::from_tenths(u8::MAX),
        }
    }

    /// Only puzzles with this symmetry.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Only puzzles whose rating is in this range.
    #[must_use]
    pub fn scores(self, scores: RangeInclusive<Score>) -> Self {
        Self { scores, ..self }
    }

    /// Puzzle number `index`, counted from 0. It does not depend on the others.
    pub fn puzzle(&self, index: u64) -> Result<Grid, GenerationFailed> {
        stop::never(|stop| self.puzzle_until(index, stop))
    }

    /// [`Generator::puzzle`], which `stop` can end early.
    pub fn puzzle_until(
        &self,
        index: u64,
        stop: Stop<'_>,
    ) -> Result<Result<Grid, GenerationFailed>, Stopped> {
        if !Score::any_step_in(&self.scores) {
            return Ok(Err(GenerationFailed(Failure::NoSuchRating)));
        }
        let mut rng = SeededRng::new(self.seed, index);
        // An attempt that needs chains to be judged costs several times as much.
        let needs_chains = [self.scores.start(), self.scores.end()]
            .iter()
            .any(|end| (65..u8::MAX).contains(&end.tenths()));
        let attempts = if needs_chains { 4000 } else { 15_000 };
        for _ in 0..attempts {
            poll(stop)?;
            let puzzle = self.minimise(full_grid(&mut rng), &mut rng, stop)?;
            if rates_within(&puzzle, &self.scores, stop)? {
                return Ok(Ok(puzzle));
            }
        }
        Ok(Err(GenerationFailed(Failure::Attempts(attempts))))
    }

    /// One pass is enough: a given that is needed stays needed as others go.
    fn minimise(
        &self,
        mut puzzle: Grid,
        rng: &mut SeededRng,
        stop: Stop<'_>,
    ) -> Result<Grid, Stopped> {
        let mut leaders: Vec<Cell> =
            Cell::all().filter(|&cell| self.symmetry.orbit(cell).min() == Some(cell)).collect();
        rng.shuffle(&mut leaders);
        'orbits: for orbit in leaders.into_iter().map(|leader| self.symmetry.orbit(leader)) {
            let fewer = orbit.clone().fold(puzzle, |grid, cell| grid.with(cell, None));
            for given in orbit.filter_map(|cell| Some(cell.with(puzzle.get(cell)?))) {
                if solvable_without(&fewer, given, stop)? {
                    continue 'orbits;
                }
            }
            puzzle = fewer;
        }
        Ok(puzzle)
    }
}

/// Fills the cells in reading order, each with a random digit that fits, and backs up when stuck.
fn full_grid(rng: &mut SeededRng) -> Grid {
    fn fill(at: usize, values: &mut [u8; 81], used: &mut [u16; 27], rng: &mut SeededRng) -> bool {
        if at == 81 {
            return true;
        }
        let units = [UnitKind::Row, UnitKind::Column, UnitKind::Box]
            .map(|kind| Cell::from_index(at).unit(kind).id());
        let mut free = units.iter().fold(0x1ff, |free, &unit| free & !used[unit]);
        while free != 0 {
            let from_chosen =
                (0..rng.below(u16::count_ones(free))).fold(free, |rest, _| rest & (rest - 1));
            let bit = from_chosen & from_chosen.wrapping_neg();
            free ^= bit;
            values[at] = bit.trailing_zeros() as u8 + 1;
            units.iter().for_each(|&unit| used[unit] ^= bit);
            if fill(at + 1, values, used, rng) {
                return true;
            }
            units.iter().for_each(|&unit| used[unit] ^= bit);
        }
        false
    }
    let mut values = [0; 81];
    fill(0, &mut values, &mut [0; 27], rng);
    Grid::from_values(values)
}

/// Ranges and shuffles are written here because `rand`'s change between its versions.
struct SeededRng(Xoshiro256PlusPlus);

impl SeededRng {
    fn new(seed: u64, index: u64) -> Self {
        let mix = |number: u64| SplitMix64::from_seed(number.to_le_bytes());
        let mut words = mix(mix(seed).next_u64() ^ index);
        let state: [[u8; 8]; 4] = std::array::from_fn(|_| words.next_u64().to_le_bytes());
        Self(Xoshiro256PlusPlus::from_seed(bytemuck::cast(state)))
    }

    fn below(&mut self, bound: u32) -> u32 {
        (((self.0.next_u64() >> 32) * u64::from(bound)) >> 32) as u32
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for at in 1..items.len() {
            items.swap(at, self.below(at as u32 + 1) as usize);
        }
    }
}
