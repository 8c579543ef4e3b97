//! `/hint`: a puzzle, or an object with the player's progress as well.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::limits::{Limits, Seconds, USUAL_NESTED_TIME, time_or};
use super::marks::Marks;
use super::names::names;
use super::params::goals;
use super::problem::Problem;
use super::shapes::{Answer, CandidateJson, CellJson, Format, GridJson, list};
use super::step::StepJson;
use crate::read::{Member, is_puzzle_key, members};
use crate::{Advice, Allowance, Cell, Digit, Goal, Grid, Hint, Mistake, ParseError, Progress};

const TRY_A_VARIANT_HINT: &str = "For other sizes and rules, use /variant/hint or kudo variant hint, or /variant/solve to solve it";

/// The fields of a hint and of a new puzzle, so that either can be sent as it came.
const REPLY_KEYS: [&str; 14] = [
    "size",
    "rules",
    "level",
    "status",
    "step",
    "steps",
    "place",
    "mistakes",
    "solution",
    "givens",
    "rating",
    "difficulty",
    "hardest",
    "exact",
];

#[derive(Clone, Copy, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct HintParams {
    /// `step`, the default, is the next step of the rating's path. `digit` goes on to place one.
    #[param(schema_with = goals)]
    pub goal: Goal,
    /// The seconds that may be spent on nested chains: 2 by default, and 0 for none. When they run
    /// out, the status is `beyond`.
    #[param(inline, nullable = false)]
    pub nested_time: Option<Seconds>,
    /// How the grids of the reply are written.
    #[param(inline)]
    pub format: Format,
}

pub struct HintRequest {
    pub puzzle: Grid,
    pub progress: Progress,
}

impl HintRequest {
    /// `unreadable` words the error of a puzzle that cannot be read.
    pub fn read(body: &[u8], unreadable: impl Fn(ParseError) -> Problem) -> Result<Self, Problem> {
        let members = members(body, false, &|| false)?;
        let position = member(&members, "position")?;
        let candidates = member(&members, "candidates")?;
        let named = members.iter().find(|member| is_puzzle_key(&member.key));
        let has_progress = position.is_some() || candidates.is_some();
        let whole = Grid::from_bytes(body);
        if let Some(error) = whole.as_ref().err().filter(|error| error.suggests_a_variant()) {
            return Err(Problem::malformed(error.to_string()).with_advice(TRY_A_VARIANT_HINT));
        }
        // Without any key of ours, the body is in some other program's shape.
        if (named.is_some() || has_progress)
            && let Some(unknown) = members.iter().find(|it| !is_known(it))
        {
            let key = shortened(&unknown.key);
            return Err(Problem::malformed(format!(
                "unknown key {key:?}: expected puzzle, position or candidates"
            )));
        }

        // A whole reply would be read as its position.
        let is_reply = member(&members, "status")?.is_some();
        let puzzle = match named {
            None if has_progress => {
                return Err(Problem::malformed("the object has no key named puzzle"));
            }
            Some(named) if is_reply => named.value.parse(),
            _ => whole,
        };
        let puzzle = puzzle.map_err(unreadable)?;
        let mut progress = Progress::default();
        if let Some(position) = position {
            progress.position = position
                .parse()
                .map_err(|error: ParseError| Problem::from(error).prefixed("position"))?;
        }
        if let Some(candidates) = candidates {
            for (cell, digits) in Cell::all().zip(Marks::read(candidates, 9)?) {
                progress.set_marks(cell, digits.into_iter().filter_map(Digit::new));
            }
        }
        Ok(Self { puzzle, progress })
    }

    pub fn advice(
        &self,
        goal: Goal,
        nested_time: Duration,
        limits: Limits<'_>,
    ) -> Result<Advice, Problem> {
        let Self { puzzle, progress } = self;
        let advise =
            |allowance: Allowance<'_>| puzzle.advise_until(progress, goal, allowance, limits.stop);
        let advice = limits.with_allowance(nested_time, advise)?;
        Ok(advice?)
    }
}

fn is_known(Member { key, .. }: &Member) -> bool {
    is_puzzle_key(key)
        || matches!(&**key, "position" | "candidates")
        || REPLY_KEYS.contains(&&**key)
}

/// The value of the one member of this name, unless it is null or empty.
pub(super) fn member<'a>(members: &'a [Member], name: &str) -> Result<Option<&'a str>, Problem> {
    match members.iter().filter(|it| it.key == name).collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [only] => Ok(Some(&*only.value).filter(|value| !matches!(*value, "null" | ""))),
        _ => Err(Problem::malformed(format!("{name} is given twice"))),
    }
}

fn shortened(text: &str) -> String {
    text.chars().take(40).collect()
}

pub fn hint(
    request: &HintRequest,
    params: HintParams,
    limits: Limits<'_>,
) -> Result<Answer<HintReply>, Problem> {
    let advice =
        request.advice(params.goal, time_or(params.nested_time, USUAL_NESTED_TIME), limits)?;
    Ok(Answer::unique(HintReply::new(request, advice, params)))
}

names! {
    HintStatus {
        Mistakes = "mistakes",
        Step = "step",
        Beyond = "beyond",
        Solved = "solved",
    }
}

/// Fields that do not apply to the status are left out.
#[derive(Serialize, ToSchema)]
#[schema(as = Hint)]
pub struct HintReply {
    status: HintStatus,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    mistakes: Vec<MistakeJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    step: Option<StepJson>,
    /// With `goal=digit`: the steps that lead to a digit, of which `step` is the last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    steps: Vec<StepJson>,
    /// If `beyond`: one digit, revealed from the solution.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    place: Vec<CandidateJson>,
    puzzle: GridJson,
    /// The player's grid after the hint.
    position: GridJson,
    candidates: Marks,
}

impl HintReply {
    pub fn new(request: &HintRequest, advice: Advice, params: HintParams) -> Self {
        let leading_to = |status, next: &Progress| {
            let mut position = next.position;
            for given in request.puzzle.givens() {
                position.set(given.cell, Some(given.digit));
            }
            Self {
                status,
                mistakes: Vec::new(),
                step: None,
                steps: Vec::new(),
                place: Vec::new(),
                puzzle: params.format.of(request.puzzle),
                position: params.format.of(position),
                candidates: marks_of(next),
            }
        };
        match advice.hint {
            Hint::Mistakes(mistakes) => Self {
                mistakes: list(mistakes),
                ..leading_to(HintStatus::Mistakes, &request.progress)
            },
            Hint::Step(step, next) => {
                let step = StepJson::from(*step);
                let mut steps = list(advice.lead_up);
                steps.extend((params.goal == Goal::Digit).then(|| step.clone()));
                Self { step: Some(step), steps, ..leading_to(HintStatus::Step, &next) }
            }
            Hint::Beyond(place, next) => {
                Self { place: list([place]), ..leading_to(HintStatus::Beyond, &next) }
            }
            Hint::Solved => leading_to(HintStatus::Solved, &request.progress),
        }
    }
}

fn marks_of(progress: &Progress) -> Marks {
    Marks::new(&Vec::from_iter(
        Cell::all().map(|cell| progress.marks(cell).map(Digit::get).collect()),
    ))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Mistake)]
pub struct MistakeJson {
    #[serde(flatten)]
    cell: CellJson,
    #[schema(value_type = String, pattern = "^(wrong_digit|missing_candidate)$")]
    kind: Mistake,
}

impl<C: Into<CellJson>> From<(C, Mistake)> for MistakeJson {
    fn from((cell, kind): (C, Mistake)) -> Self {
        Self { cell: cell.into(), kind }
    }
}
