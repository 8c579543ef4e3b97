//! `/variant/hint`: a puzzle, or its object with the player's progress added.

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use utoipa::{IntoParams, ToSchema};

use super::board::{BoardJson, Symbols, VariantParams, read_one};
use super::explain::VariantStep;
use super::read::OwnForm;
use super::refusal::beyond_logic;
use crate::api::hint::{HintStatus, MistakeJson, member};
use crate::api::marks::Marks;
use crate::api::params::goals;
use crate::api::problem::Problem;
use crate::api::shapes::{CandidateJson, Format, list};
use crate::read::{Member, members};
use crate::variant::{Alphabet, Board, Hint, Progress, Puzzle};
use crate::{Goal, Stop};

/// The keys of a request or a reply that are no part of the puzzle.
const PROGRESS_KEYS: [&str; 7] =
    ["position", "candidates", "status", "step", "steps", "place", "mistakes"];

#[derive(Clone, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct VariantHintParams {
    /// `step`, the default, is the next step of the rating's path. `digit` goes on to place one.
    #[param(schema_with = goals)]
    pub goal: Goal,
    /// How the grids of the reply are written.
    #[param(inline)]
    pub format: Format,
    /// The symbols of a text, in order.
    #[param(value_type = Option<String>, nullable = false)]
    pub alphabet: Option<Symbols>,
}

pub struct Request {
    pub puzzle: Puzzle,
    pub progress: Progress,
}

impl From<Puzzle> for Request {
    fn from(puzzle: Puzzle) -> Self {
        Self { progress: puzzle.givens().clone().into(), puzzle }
    }
}

impl Request {
    pub fn read(body: &[u8], params: &VariantHintParams, stop: Stop<'_>) -> Result<Self, Problem> {
        let alphabet = params.alphabet.as_ref().map(|symbols| &symbols.0);
        let members = members(body, true, stop)?;
        let position = member(&members, "position")?;
        let candidates = member(&members, "candidates")?;
        if position.is_none() && candidates.is_none() {
            return Ok(read_one(body, alphabet, stop)?.into());
        }
        let mut request =
            Self::from(read_one(without_progress(&members).as_bytes(), alphabet, stop)?);
        if let Some(position) = position {
            request.progress.position =
                read_position(position, request.puzzle.size(), alphabet, stop)?;
        }
        if let Some(candidates) = candidates {
            request.progress.candidates = Marks::read(candidates, request.puzzle.size())?;
        }
        Ok(request)
    }

    pub fn hint(&self, goal: Goal, stop: Stop<'_>) -> Result<Hint, Problem> {
        self.puzzle
            .hint_until(&self.progress, goal, stop)?
            .map_err(|error| beyond_logic(&self.puzzle, error))
    }

    pub fn reply(&self, hint: Hint, params: &VariantHintParams) -> Result<VariantHint, Problem> {
        let writing =
            VariantParams { format: Some(params.format), alphabet: params.alphabet.clone() };
        let leading_to = |status, next: &Progress| -> Result<VariantHint, Problem> {
            let position = self
                .puzzle
                .with_givens(&next.position)
                .map_err(|error| beyond_logic(&self.puzzle, error))?;
            Ok(VariantHint {
                status,
                mistakes: Vec::new(),
                step: None,
                steps: Vec::new(),
                place: Vec::new(),
                own_form: OwnForm::new(&self.puzzle, &writing)?,
                position: writing.write(position)?,
                candidates: Marks::new(&next.candidates),
            })
        };
        Ok(match hint {
            Hint::Mistakes(mistakes) => VariantHint {
                mistakes: list(mistakes),
                ..leading_to(HintStatus::Mistakes, &self.progress)?
            },
            Hint::Steps(steps, next) => {
                let step = steps.last().cloned().map(Into::into);
                let steps = if params.goal == Goal::Digit { list(steps) } else { Vec::new() };
                VariantHint { step, steps, ..leading_to(HintStatus::Step, &next)? }
            }
            Hint::Beyond(place, next) => {
                VariantHint { place: list([place]), ..leading_to(HintStatus::Beyond, &next)? }
            }
            Hint::Solved => leading_to(HintStatus::Solved, &self.progress)?,
        })
    }
}

/// A form's field is text, which may or may not be JSON.
fn as_json(value: &str) -> Box<RawValue> {
    let json = RawValue::from_string(value.to_owned()).or_else(|_| to_raw_value(value));
    json.unwrap_or_default()
}

fn without_progress(members: &[Member]) -> String {
    let kept = members.iter().filter(|member| !PROGRESS_KEYS.contains(&&*member.key));
    let written = kept.map(|Member { key, value }| {
        format!("{}:{}", serde_json::Value::from(&**key), as_json(value))
    });
    format!("{{{}}}", written.collect::<Vec<_>>().join(","))
}

/// The size tells how to read a line, and that a board with no digits is one.
fn read_position(
    text: &str,
    size: usize,
    alphabet: Option<&Alphabet>,
    stop: Stop<'_>,
) -> Result<Board, Problem> {
    let object = format!(r#"{{"size":{size},"puzzle":{}}}"#, as_json(text));
    let position = read_one(object.as_bytes(), alphabet, stop)
        .map_err(|problem| problem.prefixed("position"))?;
    Ok(position.givens().clone())
}

/// Fields that do not apply to the status are left out. It can be sent back whole.
#[derive(Serialize, ToSchema)]
pub struct VariantHint {
    status: HintStatus,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    mistakes: Vec<MistakeJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    step: Option<VariantStep>,
    /// With `goal=digit`: the steps that lead to a digit, of which `step` is the last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    steps: Vec<VariantStep>,
    /// If `beyond`: one digit, revealed from the solution.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    place: Vec<CandidateJson>,
    #[serde(flatten)]
    own_form: OwnForm,
    /// The player's grid after the hint.
    position: BoardJson,
    candidates: Marks,
}
