//! A step, as `/explain` and `/hint` write it.

use serde::Serialize;
use utoipa::ToSchema;

use super::shapes::{CandidateJson, CellJson, list};
use crate::{Branch, Digit, Link, Statement, Step, Unit};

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
