//! `/variant/explain`, and a step as it and `/variant/hint` write it.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::board::Symbols;
use super::rate::VariantRating;
use super::refusal::beyond_logic;
use crate::api::explain::Detail;
use crate::api::limits::Limits;
use crate::api::operation::Operation;
use crate::api::problem::Problem;
use crate::api::shapes::{CandidateJson, CellJson, Format, Status, list};
use crate::variant::{Alphabet, Candidate, Explanation, Puzzle, Step, Unit};

#[derive(Clone, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Explain {
    /// With `brief`, a step has only `technique`, `level`, `place` and `remove`: a trace for a data set.
    #[param(inline)]
    pub detail: Detail,
    /// It changes nothing, since these replies have no grids.
    #[param(inline)]
    pub format: Format,
    /// The symbols of a text, in order.
    #[param(value_type = Option<String>, nullable = false)]
    pub alphabet: Option<Symbols>,
}

impl Operation for Explain {
    type Puzzle = Puzzle;
    type Answer = Explanation;

    fn chunk_size(&self) -> usize {
        2
    }

    fn answer(&self, puzzle: &Puzzle, limits: Limits<'_>) -> Result<Explanation, Problem> {
        puzzle.explain_until(limits.stop)?.map_err(|error| beyond_logic(puzzle, error))
    }

    fn status(_: &Explanation) -> Option<Status> {
        Some(Status::Unique)
    }

    fn fields(&self, explanation: &Explanation) -> impl Serialize {
        let steps = explanation.steps.iter().map(|step| match self.detail {
            Detail::Full => AnyStep::Full(step.clone().into()),
            Detail::Brief => AnyStep::brief(step),
        });
        VariantExplanation { rating: (&explanation.rating).into(), steps: steps.collect() }
    }

    fn alphabet(&self) -> Option<&Alphabet> {
        self.alphabet.as_ref().map(|symbols| &symbols.0)
    }
}

#[derive(Serialize, ToSchema)]
pub struct VariantExplanation {
    #[serde(flatten)]
    rating: VariantRating,
    #[schema(inline)]
    steps: Vec<AnyStep>,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum AnyStep {
    Full(VariantStep),
    /// Each cell with its digit is written as `r1c5=6`.
    Brief {
        technique: &'static str,
        level: u8,
        place: Vec<String>,
        remove: Vec<String>,
    },
}

impl AnyStep {
    fn brief(step: &Step) -> Self {
        let written = |candidate: &Candidate| format!("{}={}", candidate.place, candidate.digit);
        Self::Brief {
            technique: step.technique.id(),
            level: step.level,
            place: step.place.iter().map(written).collect(),
            remove: step.remove.iter().map(written).collect(),
        }
    }
}

/// One deduction. It follows from its units, its rules and the candidates alone.
#[derive(Clone, Serialize, ToSchema)]
pub struct VariantStep {
    /// A fixed snake_case id.
    technique: &'static str,
    name: &'static str,
    #[schema(minimum = 1, maximum = 5)]
    level: u8,
    place: Vec<CandidateJson>,
    remove: Vec<CandidateJson>,
    /// The pattern to highlight.
    cells: Vec<CellJson>,
    #[schema(value_type = Vec<u32>)]
    digits: Vec<u8>,
    units: Vec<VariantUnit>,
    /// Their numbers, from 1.
    rules: Vec<usize>,
    /// Why, in words that a player can check on the board.
    text: String,
    /// Sentences from vague to nearly there.
    nudges: Vec<String>,
    /// For a what-if: the steps that lead from the supposition to a contradiction.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(no_recursion)]
    inner: Vec<VariantStep>,
}

impl From<Step> for VariantStep {
    fn from(step: Step) -> Self {
        Self {
            technique: step.technique.id(),
            name: step.technique.name(),
            level: step.level,
            place: list(step.place),
            remove: list(step.remove),
            cells: list(step.cells),
            digits: step.digits,
            units: list(step.units),
            rules: step.rules,
            text: step.text,
            nudges: step.nudges,
            inner: list(step.inner),
        }
    }
}

/// N cells that hold each digit once. A jigsaw's regions are boxes.
#[derive(Clone, Serialize, ToSchema)]
struct VariantUnit {
    #[schema(pattern = "^(row|column|box|extra)$")]
    unit: &'static str,
    /// From 1. An extra unit has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    index: Option<u8>,
    cells: Vec<CellJson>,
}

impl From<Unit> for VariantUnit {
    fn from(Unit { numbered, cells }: Unit) -> Self {
        let unit = numbered.map_or("extra", |(kind, _)| kind.name());
        Self { unit, index: numbered.map(|(_, index)| index), cells: list(cells) }
    }
}
