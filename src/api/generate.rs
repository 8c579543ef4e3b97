//! `/generate`.

use std::hash::{BuildHasher, RandomState};

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::params::{Between, RatingBound, difficulties, symmetries, techniques};
use super::problem::Problem;
use super::shapes::{Format, GridJson};
use crate::{Difficulty, Generator, Grid, Level, Score, Stop, Symmetry, Technique};

/// The whole numbers that JavaScript can hold.
pub type Seed = Between<0, { (1 << 53) - 1 }>;
/// The versions of what a seed gives. The first is the default, for ever.
pub type Version = Between<1, 1>;
pub type PuzzleCount = Between<1, 100>;
pub type Givens = Between<17, 80>;
pub type LevelNumber = Between<1, 6>;

pub fn fresh_seed() -> Seed {
    Seed::clamped(RandomState::new().hash_one(std::time::SystemTime::now()) & Seed::MAX.get())
}

#[derive(Clone, Copy, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct GenerateParams {
    /// From 1, for a beginner, to 6, which needs chains.
    #[param(inline, nullable = false)]
    pub level: Option<LevelNumber>,
    /// Not together with a range of ratings.
    #[param(schema_with = difficulties)]
    pub difficulty: Option<Difficulty>,
    /// The lowest rating to accept.
    #[param(inline, nullable = false)]
    pub min_rating: Option<RatingBound>,
    /// The highest rating to accept.
    #[param(inline, nullable = false)]
    pub max_rating: Option<RatingBound>,
    /// The fewest givens to accept.
    #[param(inline, nullable = false)]
    pub min_givens: Option<Givens>,
    /// The most givens to accept.
    #[param(inline, nullable = false)]
    pub max_givens: Option<Givens>,
    /// The technique of the hardest step.
    #[param(schema_with = techniques)]
    pub technique: Option<Technique>,
    /// How the givens are laid out. `none` by default.
    #[param(schema_with = symmetries)]
    pub symmetry: Symmetry,
    /// Without one, a fresh seed is drawn and returned.
    #[param(inline, nullable = false)]
    pub seed: Option<Seed>,
    /// How many puzzles. 1 by default.
    #[param(inline)]
    pub count: PuzzleCount,
    /// The version of what a seed gives.
    #[param(inline)]
    pub generator: Version,
    /// How the grids of the reply are written.
    #[param(inline)]
    pub format: Format,
}

impl GenerateParams {
    /// Whether these ask for one puzzle of a common kind.
    pub fn is_brief(&self) -> bool {
        let is_rated = self.min_rating.is_some() || self.max_rating.is_some();
        let is_counted = self.min_givens.is_some() || self.max_givens.is_some();
        self.count.get() == 1 && !is_rated && !is_counted && self.technique.is_none()
    }

    /// The generator that is asked for, unless the parameters cannot hold together.
    pub fn generator(&self, seed: Seed) -> Result<Generator, Problem> {
        let invalid = |detail| Err(Problem::invalid_parameter(detail));
        let scores = match (self.difficulty, self.min_rating, self.max_rating) {
            (Some(difficulty), None, None) => difficulty.scores(),
            (Some(_), ..) => {
                return invalid("ask for a difficulty or for a range of ratings, not both");
            }
            (None, Some(least), Some(most)) if least > most => {
                return invalid("the lowest rating is above the highest");
            }
            (None, least, most) => {
                let least = least.map_or(Score::default(), RatingBound::score_at_least);
                least..=most.map_or(Score::from_tenths(u8::MAX), RatingBound::score_at_most)
            }
        };
        let mut generator = Generator::new(seed.get()).symmetry(self.symmetry).scores(scores);
        if self.min_givens.is_some() || self.max_givens.is_some() {
            let fewest = self.min_givens.unwrap_or_default();
            let most = self.max_givens.unwrap_or(Givens::MAX);
            generator = generator.givens(fewest.get() as u8..=most.get() as u8);
        }
        if let Some(level) = self.level.and_then(|number| Level::new(number.get() as u8)) {
            generator = generator.level(level);
        }
        if let Some(technique) = self.technique {
            generator = generator.technique(technique);
        }
        match generator.mismatch() {
            Some(mismatch) => Err(Problem::invalid_parameter(mismatch.to_string())),
            None => Ok(generator),
        }
    }
}

pub fn generate(params: &GenerateParams, seed: Seed, stop: Stop<'_>) -> Result<Generated, Problem> {
    let generator = params.generator(seed)?;
    let puzzle = |index| NewPuzzle::new(generator.puzzle_until(index, stop)??, params, stop);
    let puzzles = (0..params.count.get()).map(puzzle).collect::<Result<_, _>>()?;
    Ok(Generated { seed: seed.get(), generator: params.generator.get(), puzzles })
}

#[derive(Serialize, ToSchema)]
pub struct Generated {
    pub seed: u64,
    pub generator: u64,
    pub puzzles: Vec<NewPuzzle>,
}

#[derive(Serialize, ToSchema)]
pub struct NewPuzzle {
    puzzle: GridJson,
    solution: GridJson,
    givens: usize,
    rating: f64,
    #[schema(pattern = "^(easy|medium|hard|diabolical)$")]
    difficulty: &'static str,
    /// The id of the hardest step's technique.
    hardest: Option<&'static str>,
    /// Present, and `false`, only in the very rare case that the rating is a lower bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    exact: Option<bool>,
    /// If it was made by level.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    level: Option<u64>,
}

impl NewPuzzle {
    pub const CSV_HEADER: &str = "puzzle,solution,givens,rating,difficulty,hardest\n";

    /// No field needs quotes.
    pub fn csv_row(&self) -> String {
        let Self { givens, rating, difficulty, .. } = self;
        let [puzzle, solution] = [self.puzzle, self.solution].map(|it| it.grid().to_line());
        let hardest = self.hardest.unwrap_or_default();
        format!("{puzzle},{solution},{givens},{rating:.1},{difficulty},{hardest}\n")
    }

    pub fn new(puzzle: Grid, params: &GenerateParams, stop: Stop<'_>) -> Result<Self, Problem> {
        let rating = puzzle.rate_until(stop)??;
        Ok(Self {
            puzzle: params.format.of(puzzle),
            solution: params.format.of(*puzzle.solve()?.grid()),
            givens: puzzle.givens().count(),
            rating: rating.score.into(),
            difficulty: rating.score.difficulty().name(),
            hardest: rating.hardest.map(Technique::id),
            exact: (!rating.exact).then_some(false),
            level: params.level.map(LevelNumber::get),
        })
    }
}
