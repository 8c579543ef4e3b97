//! `/variant/generate`.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::board::{BoardJson, Symbols, VariantParams};
use super::read::OwnForm;
use crate::api::generate::{PuzzleCount, Seed, Version};
use crate::api::names::names;
use crate::api::operation::AnyPuzzle;
use crate::api::params::{Between, kinds, symmetries};
use crate::api::problem::Problem;
use crate::api::shapes::Format;
use crate::variant::{self, Kind, LevelGenerator, Puzzle, Wish};
use crate::{Difficulty, Stop, Symmetry};

pub type Size = Between<4, 25>;
pub type LevelNumber = Between<1, 5>;
pub type Givens = Between<0, 143>;

names! {
    /// Singles solve an easy puzzle, and do not solve a hard one.
    #[derive(Default)]
    Grade {
        #[default]
        Easy = "easy",
        Hard = "hard",
    }
}

#[derive(Clone, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct VariantGenerateParams {
    /// 9 by default. Jigsaws and killers go up to 12, and hard puzzles from 6 to 16.
    #[param(inline, nullable = false)]
    pub size: Option<Size>,
    /// `classic` by default.
    #[param(schema_with = kinds)]
    pub kind: Kind,
    /// `easy`, the default, means that singles suffice.
    #[param(inline, nullable = false)]
    pub difficulty: Option<Grade>,
    /// In place of a difficulty, for sizes up to 12: the level that `/variant/rate` gives.
    #[param(inline, nullable = false)]
    pub level: Option<LevelNumber>,
    /// With a level: of the givens, the cages and the regions alike. `none` by default.
    #[param(schema_with = symmetries)]
    pub symmetry: Symmetry,
    /// With a level: the fewest givens to accept.
    #[param(inline, nullable = false)]
    pub min_givens: Option<Givens>,
    /// With a level: the most givens to accept.
    #[param(inline, nullable = false)]
    pub max_givens: Option<Givens>,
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
    /// The symbols of `format=line`, in order.
    #[param(value_type = Option<String>, nullable = false)]
    pub alphabet: Option<Symbols>,
}

pub enum Generator {
    ByDifficulty(variant::Generator),
    ByLevel(LevelGenerator),
}

impl Generator {
    pub fn puzzle(&self, index: u64, stop: Stop<'_>) -> Result<Puzzle, Problem> {
        Ok(match self {
            Self::ByDifficulty(generator) => generator.puzzle_until(index, stop)?,
            Self::ByLevel(generator) => generator.puzzle_until(index, stop)??,
        })
    }
}

impl VariantGenerateParams {
    pub fn size(&self) -> usize {
        self.size.map_or(9, |size| size.get() as usize)
    }

    /// The generator that is asked for, unless the parameters cannot hold together.
    pub fn generator(&self, seed: Seed) -> Result<Generator, Problem> {
        let has_wishes = self.symmetry != Symmetry::None
            || self.min_givens.is_some()
            || self.max_givens.is_some();
        let generator = match (self.level, self.difficulty) {
            (Some(_), Some(_)) => {
                return Err(Problem::invalid_parameter(
                    "ask for a level or for a difficulty, not both",
                ));
            }
            (None, _) if has_wishes => {
                return Err(Problem::invalid_parameter(
                    "symmetry, min_givens and max_givens need a level",
                ));
            }
            (None, grade) => {
                let difficulty =
                    if grade == Some(Grade::Hard) { Difficulty::Hard } else { Difficulty::Easy };
                variant::Generator::new(seed.get(), self.size(), self.kind, difficulty)
                    .map(Generator::ByDifficulty)
            }
            (Some(level), None) => {
                let wish = Wish {
                    symmetry: self.symmetry,
                    min_givens: self.min_givens.map(usize::from),
                    max_givens: self.max_givens.map(usize::from),
                    ..Wish::new(self.size(), self.kind, level.get() as u8)
                };
                LevelGenerator::new(seed.get(), wish).map(Generator::ByLevel)
            }
        };
        generator.map_err(|error| Problem::invalid_parameter(error.to_string()))
    }

    /// `puzzle` has been made from these parameters.
    pub fn describe(&self, puzzle: &Puzzle, stop: Stop<'_>) -> Result<NewVariant, Problem> {
        let params = VariantParams { format: Some(self.format), alphabet: self.alphabet.clone() };
        Ok(NewVariant {
            own_form: OwnForm::new(puzzle, &params)?,
            solution: params.write(puzzle.solve_until(stop)??.board)?,
            givens: puzzle.givens().givens(),
            difficulty: self.level.is_none().then(|| self.difficulty.unwrap_or_default()),
            level: self.level.map(LevelNumber::get),
        })
    }
}

pub fn generate(
    params: &VariantGenerateParams,
    seed: Seed,
    stop: Stop<'_>,
) -> Result<GeneratedVariants, Problem> {
    let generator = params.generator(seed)?;
    let puzzles = (0..params.count.get())
        .map(|index| params.describe(&generator.puzzle(index, stop)?, stop))
        .collect::<Result<_, _>>()?;
    Ok(GeneratedVariants { seed: seed.get(), generator: params.generator.get(), puzzles })
}

#[derive(Serialize, ToSchema)]
pub struct GeneratedVariants {
    pub seed: u64,
    pub generator: u64,
    pub puzzles: Vec<NewVariant>,
}

/// It is ready to post.
#[derive(Serialize, ToSchema)]
pub struct NewVariant {
    #[serde(flatten)]
    own_form: OwnForm,
    solution: BoardJson,
    givens: usize,
    /// Unless it was made by level.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    difficulty: Option<Grade>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    level: Option<u64>,
}

impl NewVariant {
    pub const CSV_HEADER: &str = "puzzle,solution,givens,difficulty,level\n";

    /// Only the puzzle may need quotes.
    pub fn csv_row(&self, puzzle: &Puzzle) -> String {
        let puzzle = puzzle.to_field(None).replace('"', "\"\"");
        let difficulty = self.difficulty.map_or("", Grade::name);
        let level = self.level.map(|level| level.to_string()).unwrap_or_default();
        format!("\"{puzzle}\",{},{},{difficulty},{level}\n", self.solution.to_field(), self.givens)
    }
}
