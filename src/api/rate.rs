//! `/rate`.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::limits::{Limits, Seconds, USUAL_NESTED_TIME, time_or};
use super::operation::Operation;
use super::problem::Problem;
use super::shapes::{Format, Status};
use crate::{Allowance, Grid, Rating};

#[derive(Clone, Copy, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct RateParams {
    /// The seconds that a puzzle may spend on nested chains: 2 by default, and 0 for none. When
    /// they run out, the rating is a lower bound.
    #[param(inline, nullable = false)]
    pub nested_time: Option<Seconds>,
    /// It changes nothing, since these replies have no grids.
    #[param(inline)]
    pub format: Format,
}

#[derive(Clone, Copy)]
pub struct Rate {
    pub nested_time: Duration,
}

impl From<RateParams> for Rate {
    fn from(params: RateParams) -> Self {
        Self { nested_time: time_or(params.nested_time, USUAL_NESTED_TIME) }
    }
}

impl Operation for Rate {
    type Puzzle = Grid;
    type Answer = Rating;

    const COLUMNS: &[&str] = &["rating", "exact", "difficulty", "hardest", "techniques"];

    fn chunk_size(&self) -> usize {
        8
    }

    fn answer(&self, grid: &Grid, limits: Limits<'_>) -> Result<Rating, Problem> {
        let rate = |allowance: Allowance<'_>| grid.rate_nested_until(allowance, limits.stop);
        let rating = limits.with_allowance(self.nested_time, rate)?;
        Ok(rating?)
    }

    fn status(_: &Rating) -> Option<Status> {
        Some(Status::Unique)
    }

    fn fields(&self, rating: &Rating) -> impl Serialize {
        RatingJson::from(rating)
    }

    fn cells(rating: &Rating, add: &mut dyn FnMut(&str)) {
        let json = RatingJson::from(rating);
        add(&rating.score.to_string());
        add(&rating.exact.to_string());
        add(json.difficulty);
        add(json.hardest.unwrap_or_default());
        add(&serde_json::to_string(&json.techniques).unwrap_or_default());
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Rating)]
pub struct RatingJson {
    /// The highest value of any step, on the Sudoku Explainer scale.
    rating: f64,
    /// `false` when the techniques or the time ran out, so that the rating is a lower bound.
    exact: bool,
    #[schema(pattern = "^(easy|medium|hard|diabolical)$")]
    difficulty: &'static str,
    /// The id of the hardest step's technique, or null if there was no step.
    #[schema(required = true)]
    hardest: Option<&'static str>,
    /// How often each technique was used, by id.
    techniques: BTreeMap<&'static str, u32>,
}

impl From<&Rating> for RatingJson {
    fn from(rating: &Rating) -> Self {
        Self {
            rating: rating.score.into(),
            exact: rating.exact,
            difficulty: rating.score.difficulty().name(),
            hardest: rating.hardest.map(crate::Technique::id),
            techniques: rating
                .techniques
                .iter()
                .map(|&(technique, uses)| (technique.id(), uses))
                .collect(),
        }
    }
}
