//! `/rate` and `/explain`, and the steps that `/hint` shares with them.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::limits::{Limits, NestedTime, USUAL_NESTED_TIME, nested_time};
use super::problem::Problem;
use super::shapes::{Answer, CandidateJson, CellJson, Format, list};
use crate::{Branch, Digit, Explanation, Grid, Link, Rating, Statement, Step, Stopped, Unit};

#[derive(Clone, Copy, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct RateParams {
    /// The seconds that a puzzle may spend on nested chains: 2 by default, and 0 for none. When
    /// they run out, the rating is a lower bound.
    #[param(inline, nullable = false)]
    pub nested_time: Option<NestedTime>,
    /// It changes nothing, since these replies have no grids.
    #[param(inline)]
    pub format: Format,
}

impl RateParams {
    pub fn nested_time(self) -> Duration {
        nested_time(self.nested_time, USUAL_NESTED_TIME)
    }
}

pub fn rating(
    grid: &Grid,
    nested_time: Duration,
    limits: Limits<'_>,
) -> Result<Result<Rating, Problem>, Stopped> {
    limits.with_nested(nested_time, |allowance, stop| Ok(grid.rate_nested_until(allowance, stop)??))
}

pub fn explanation(
    grid: &Grid,
    nested_time: Duration,
    limits: Limits<'_>,
) -> Result<Explanation, Problem> {
    Ok(limits.with_nested(nested_time, |allowance, stop| {
        grid.explain_nested_until(allowance, stop)
    })???)
}

pub fn rate(
    grid: &Grid,
    params: RateParams,
    limits: Limits<'_>,
) -> Result<Answer<RatingJson>, Problem> {
    Ok(Answer::unique(RatingJson::from(&rating(grid, params.nested_time(), limits)??)))
}

pub fn explain(
    grid: &Grid,
    params: RateParams,
    limits: Limits<'_>,
) -> Result<Answer<ExplanationJson>, Problem> {
    Ok(Answer::unique(explanation(grid, params.nested_time(), limits)?.into()))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Rating)]
pub struct RatingJson {
    /// The highest value of any step, on the Sudoku Explainer scale.
    rating: f64,
    /// `false` when the techniques or the time ran out, so that the rating is a lower bound.
    exact: bool,
    #[schema(pattern = "^(easy|medium|hard|diabolical)$")]
    pub(super) difficulty: &'static str,
    /// The id of the hardest step's technique, or null if there was no step.
    #[schema(required = true)]
    pub(super) hardest: Option<&'static str>,
    /// How often each technique was used, by id.
    pub(super) techniques: BTreeMap<&'static str, u32>,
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

#[derive(Serialize, ToSchema)]
#[schema(as = Explanation)]
pub struct ExplanationJson {
    #[serde(flatten)]
    rating: RatingJson,
    steps: Vec<StepJson>,
}

impl From<Explanation> for ExplanationJson {
    fn from(explanation: Explanation) -> Self {
        Self { rating: (&explanation.rating).into(), steps: list(explanation.steps) }
    }
}

#[derive(Clone, Serialize, ToSchema)]
#[schema(as = Step)]
pub struct StepJson {
    /// A fixed snake_case id.
    technique: &'static str,
    name: &'static str,
    rating: f64,
    place: Vec<CandidateJson>,
    remove: Vec<CandidateJson>,
    /// The pattern to highlight.
    cells: Vec<CellJson>,
    /// Why, in words that a player can check on the board.
    text: String,
    /// For chains only.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    links: Vec<LinkJson>,
    /// The digits that the pattern is about.
    #[schema(value_type = Vec<u32>)]
    digits: Vec<Digit>,
    /// The units that the pattern lies in.
    units: Vec<UnitJson>,
    /// Sentences from vague to nearly there. None names a cell that the step changes.
    nudges: Vec<String>,
    /// For a step that argues by cases: each case, to be drawn by itself.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    branches: Vec<BranchJson>,
    /// For a nested chain: the steps that its text cites by number, from 1.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(no_recursion)]
    inner: Vec<StepJson>,
}

impl From<Step> for StepJson {
    fn from(step: Step) -> Self {
        Self {
            technique: step.technique.id(),
            name: step.technique.name(),
            rating: step.score.into(),
            place: list(step.place),
            remove: list(step.remove),
            cells: list(step.cells),
            text: step.text,
            links: list(step.links),
            digits: step.digits,
            units: list(step.units),
            nudges: step.nudges,
            branches: list(step.branches),
            inner: list(step.inner),
        }
    }
}

/// A row, a column or a box, counted from 1.
#[derive(Clone, Serialize, ToSchema)]
#[schema(as = Unit)]
struct UnitJson {
    #[schema(pattern = "^(row|column|box)$")]
    unit: &'static str,
    #[schema(minimum = 1, maximum = 9)]
    index: u8,
}

impl From<Unit> for UnitJson {
    fn from(unit: Unit) -> Self {
        Self { unit: unit.kind().name(), index: unit.number() }
    }
}

/// One case of a step.
#[derive(Clone, Serialize, ToSchema)]
#[schema(as = Branch)]
struct BranchJson {
    text: String,
    links: Vec<LinkJson>,
}

impl From<Branch> for BranchJson {
    fn from(branch: Branch) -> Self {
        Self { text: branch.text, links: list(branch.links) }
    }
}

/// That one statement of a chain is a reason for another.
#[derive(Clone, Serialize, ToSchema)]
#[schema(as = Link)]
struct LinkJson {
    from: StatementJson,
    to: StatementJson,
}

impl From<Link> for LinkJson {
    fn from(Link { from, to }: Link) -> Self {
        let json = |Statement { candidate, on }| StatementJson {
            candidate: CandidateJson::from(candidate),
            on,
        };
        Self { from: json(from), to: json(to) }
    }
}

/// That a candidate is true (`on`) or false.
#[derive(Clone, Serialize, ToSchema)]
#[schema(as = Statement)]
struct StatementJson {
    #[serde(flatten)]
    candidate: CandidateJson,
    on: bool,
}
