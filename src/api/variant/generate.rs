//! `/variant/generate`.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::board::{BoardJson, Symbols, VariantParams};
use super::read::RuleSchema;
use crate::api::generate::{PuzzleCount, Seed, Version};
use crate::api::names::names;
use crate::api::params::{Between, kinds};
use crate::api::problem::Problem;
use crate::api::shapes::Format;
use crate::variant::{Generator, Kind, Rule};
use crate::{Difficulty, Stop};

pub type Size = Between<4, 25>;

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
    #[param(inline)]
    pub difficulty: Grade,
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

impl VariantGenerateParams {
    pub fn size(&self) -> usize {
        self.size.map_or(9, |size| size.get() as usize)
    }

    /// The generator that is asked for, unless the parameters cannot hold together.
    pub fn generator(&self, seed: Seed) -> Result<Generator, Problem> {
        let difficulty =
            if self.difficulty == Grade::Hard { Difficulty::Hard } else { Difficulty::Easy };
        Generator::new(seed.get(), self.size(), self.kind, difficulty)
            .map_err(|error| Problem::invalid_parameter(error.to_string()))
    }

    pub fn puzzle(
        &self,
        generator: &Generator,
        index: u64,
        stop: Stop<'_>,
    ) -> Result<NewVariant, Problem> {
        let puzzle = generator.puzzle_until(index, stop)?;
        let params = VariantParams { format: Some(self.format), alphabet: self.alphabet.clone() };
        let solution = puzzle.solve_until(stop)?;
        Ok(NewVariant {
            size: puzzle.size(),
            puzzle: params.write(puzzle.givens().clone())?,
            rules: puzzle.rules().to_vec(),
            solution: params.write(solution?.board)?,
            givens: puzzle.givens().givens(),
            difficulty: self.difficulty,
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
        .map(|index| params.puzzle(&generator, index, stop))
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
    size: usize,
    pub puzzle: BoardJson,
    #[schema(value_type = Vec<RuleSchema>)]
    pub rules: Vec<Rule>,
    solution: BoardJson,
    givens: usize,
    difficulty: Grade,
}
