//! `/explain`.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::limits::{Limits, Seconds, USUAL_NESTED_TIME, time_or};
use super::names::names;
use super::operation::Operation;
use super::problem::Problem;
use super::rate::RatingJson;
use super::shapes::{Format, Status, list};
use super::step::StepJson;
use crate::{Candidate, Explanation, Grid, Step};

names! {
    /// How much is said of each step.
    #[derive(Default)]
    Detail {
        #[default]
        Full = "full",
        Brief = "brief",
    }
}

#[derive(Clone, Copy, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ExplainParams {
    /// With `brief`, a step has only `technique`, `rating`, `place` and `remove`: a trace for a data set.
    #[param(inline)]
    pub detail: Detail,
    /// The seconds that a puzzle may spend on nested chains: 2 by default, and 0 for none. When
    /// they run out, the rating is a lower bound.
    #[param(inline, nullable = false)]
    pub nested_time: Option<Seconds>,
    /// It changes nothing, since these replies have no grids.
    #[param(inline)]
    pub format: Format,
}

#[derive(Clone, Copy)]
pub struct Explain {
    pub detail: Detail,
    pub nested_time: Duration,
}

impl From<ExplainParams> for Explain {
    fn from(params: ExplainParams) -> Self {
        Self { detail: params.detail, nested_time: time_or(params.nested_time, USUAL_NESTED_TIME) }
    }
}

impl Operation for Explain {
    type Puzzle = Grid;
    type Answer = Explanation;

    /// A whole explanation is some tens of kilobytes, and the hardest take megabytes.
    fn chunk_size(&self) -> usize {
        2
    }

    fn answer(&self, grid: &Grid, limits: Limits<'_>) -> Result<Explanation, Problem> {
        let explain =
            |allowance: crate::Allowance<'_>| grid.explain_nested_until(allowance, limits.stop);
        let explanation = limits.with_allowance(self.nested_time, explain)?;
        Ok(explanation?)
    }

    fn status(_: &Explanation) -> Option<Status> {
        Some(Status::Unique)
    }

    fn fields(&self, explanation: &Explanation) -> impl Serialize {
        let steps = match self.detail {
            Detail::Full => Steps::Full(list(explanation.steps.iter().cloned())),
            Detail::Brief => Steps::Brief(list(&explanation.steps)),
        };
        ExplanationJson { rating: (&explanation.rating).into(), steps }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Explanation)]
pub struct ExplanationJson {
    #[serde(flatten)]
    rating: RatingJson,
    #[schema(inline)]
    steps: Steps,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum Steps {
    Full(Vec<StepJson>),
    Brief(Vec<BriefStep>),
}

/// A step of `detail=brief`. Each cell with its digit is written as `r1c5=6`.
#[derive(Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct BriefStep {
    technique: &'static str,
    rating: f64,
    place: Vec<String>,
    remove: Vec<String>,
}

impl From<&Step> for BriefStep {
    fn from(step: &Step) -> Self {
        let written = |candidate: &Candidate| format!("{}={}", candidate.cell, candidate.digit);
        Self {
            technique: step.technique.id(),
            rating: step.score.into(),
            place: step.place.iter().map(written).collect(),
            remove: step.remove.iter().map(written).collect(),
        }
    }
}
