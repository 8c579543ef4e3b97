//! New puzzles from a seed.
//!
//! Users store seeds, so what a seed gives must never change. It depends only on the code in this
//! folder, on the published xoshiro256++ and SplitMix64 sequences, and on facts about puzzles:
//! their solutions, and their ratings. The solver's order of search plays no part.

mod climb;
mod draw;
mod level;
pub(crate) mod rng;
mod symmetry;
mod target;

use std::ops::RangeInclusive;

pub use level::Level;
pub use symmetry::Symmetry;

use crate::grid::Grid;
use crate::logic::{Score, Technique, rates_within};
use crate::stop::{self, Stop, Stopped, poll};
use rng::SeededRng;
use target::{Mismatch, Target};

/// An endless sequence of puzzles, fixed by a seed: the same on every CPU and in every release.
///
/// Each is unique, and loses that if any given goes, together with its symmetric partners, unless
/// more givens are asked for.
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
    givens: Option<RangeInclusive<u8>>,
    technique: Option<Technique>,
    level: Option<Level>,
}

/// No puzzle can be as it was asked for, or no attempt gave one. The latter does not prove that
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
    #[error(
        "the search found no such puzzle, though one may exist: ask for less, or try another seed"
    )]
    Search,
    #[error(transparent)]
    Mismatch(Mismatch),
}

impl GenerationFailed {
    pub(crate) const SEARCH: Self = Self(Failure::Search);
}

impl Generator {
    /// Puzzles of any rating, without symmetry.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            symmetry: Symmetry::None,
            scores: Score::from_tenths(0)..=Score::from_tenths(u8::MAX),
            givens: None,
            technique: None,
            level: None,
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

    /// Only puzzles with this many givens. Puzzles with 20 or fewer are rare, and take a search.
    #[must_use]
    pub fn givens(self, givens: RangeInclusive<u8>) -> Self {
        Self { givens: Some(givens), ..self }
    }

    /// Only puzzles whose [hardest](crate::Rating::hardest) step uses this technique.
    #[must_use]
    pub fn technique(self, technique: Technique) -> Self {
        Self { technique: Some(technique), ..self }
    }

    /// Only puzzles with the givens and the rating of this level.
    #[must_use]
    pub fn level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// Why the things that are asked for cannot hold together, if so.
    #[cfg(feature = "api")]
    pub(crate) fn mismatch(&self) -> Option<impl std::fmt::Display + use<>> {
        Target::of(self).err()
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
        if self.givens.is_none() && self.technique.is_none() && self.level.is_none() {
            return self.draw(SeededRng::new(self.seed, index), stop);
        }
        let found = match Target::of(self) {
            Ok(target) => climb::search(&target, SeededRng::new(self.mixed_seed(), index), stop)?,
            Err(mismatch) => return Ok(Err(GenerationFailed(Failure::Mismatch(mismatch)))),
        };
        Ok(found.ok_or(GenerationFailed::SEARCH))
    }

    /// One daily seed thus gives unrelated puzzles at each level.
    fn mixed_seed(&self) -> u64 {
        let (fewest, most) = self.givens.clone().map_or((0, 0), RangeInclusive::into_inner);
        let level = self.level.map_or(0, Level::get);
        let technique = self.technique.map_or("", Technique::id);
        rng::mixed(self.seed, &format!("{level} {fewest} {most} {technique}"))
    }

    /// Draws puzzles at random until one has a rating in the range.
    fn draw(
        &self,
        mut rng: SeededRng,
        stop: Stop<'_>,
    ) -> Result<Result<Grid, GenerationFailed>, Stopped> {
        // An attempt that needs chains to be judged costs several times as much.
        let needs_chains = [self.scores.start(), self.scores.end()]
            .iter()
            .any(|end| (65..u8::MAX).contains(&end.tenths()));
        let attempts = if needs_chains { 4000 } else { 15_000 };
        for _ in 0..attempts {
            poll(stop)?;
            let puzzle =
                draw::thin_out(draw::full_grid(&mut rng), self.symmetry, 0, &mut rng, stop)?;
            if rates_within(&puzzle, &self.scores, stop)? {
                return Ok(Ok(puzzle));
            }
        }
        Ok(Err(GenerationFailed(Failure::Attempts(attempts))))
    }
}
