//! `/variant/rate`.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::board::VariantParams;
use super::refusal::beyond_logic;
use crate::api::limits::Limits;
use crate::api::operation::Operation;
use crate::api::problem::Problem;
use crate::api::shapes::Status;
use crate::variant::{Alphabet, Puzzle, Rating, Technique};

#[derive(Clone, Default)]
pub struct Rate(pub VariantParams);

#[derive(Serialize, ToSchema)]
pub struct VariantRating {
    /// That of the hardest step, when the easiest is always taken.
    #[schema(minimum = 1, maximum = 5)]
    pub level: u8,
    /// `false` when the techniques ran out. The level is then 5.
    pub exact: bool,
    /// The id of the hardest step's technique, or null if there was no step.
    #[schema(required = true)]
    pub hardest: Option<&'static str>,
    /// How often each technique was used, by id.
    techniques: BTreeMap<&'static str, u32>,
}

impl From<&Rating> for VariantRating {
    fn from(rating: &Rating) -> Self {
        Self {
            level: rating.level,
            exact: rating.exact,
            hardest: rating.hardest.map(Technique::id),
            techniques: rating
                .techniques
                .iter()
                .map(|&(technique, uses)| (technique.id(), uses))
                .collect(),
        }
    }
}

impl Operation for Rate {
    type Puzzle = Puzzle;
    type Answer = VariantRating;

    const COLUMNS: &[&str] = &["level", "exact", "hardest", "techniques"];

    fn chunk_size(&self) -> usize {
        4
    }

    fn answer(&self, puzzle: &Puzzle, limits: Limits<'_>) -> Result<VariantRating, Problem> {
        let rating =
            puzzle.rate_until(limits.stop)?.map_err(|error| beyond_logic(puzzle, error))?;
        Ok((&rating).into())
    }

    fn status(_: &VariantRating) -> Option<Status> {
        Some(Status::Unique)
    }

    fn fields<'a>(&'a self, rating: &'a VariantRating) -> impl Serialize {
        rating
    }

    fn cells(rating: &VariantRating, add: &mut dyn FnMut(&str)) {
        add(&rating.level.to_string());
        add(&rating.exact.to_string());
        add(rating.hardest.unwrap_or_default());
        add(&serde_json::to_string(&rating.techniques).unwrap_or_default());
    }

    fn alphabet(&self) -> Option<&Alphabet> {
        self.0.alphabet()
    }
}
