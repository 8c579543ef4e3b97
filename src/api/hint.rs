//! `/hint`: a puzzle, or an object with the player's progress as well.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use super::limits::{Limits, NestedTime, USUAL_NESTED_TIME, nested_time};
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
    pub nested_time: Option<NestedTime>,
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
        let members = members(body);
        let get = |name: &str| match &members.iter().filter(|it| it.key == name).collect::<Vec<_>>()
            [..]
        {
            [] => Ok(None),
            [only] => Ok(Some(&*only.value).filter(|value| !matches!(*value, "null" | ""))),
            _ => Err(Problem::malformed(format!("{name} is given twice"))),
        };
        let (position, candidates) = (get("position")?, get("candidates")?);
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
        let is_reply = get("status")?.is_some();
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
            read_marks(&serde_json::from_str(candidates).unwrap_or_default(), &mut progress)?;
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

fn read_marks(value: &Value, progress: &mut Progress) -> Result<(), Problem> {
    fn nine(value: &Value) -> Option<&Vec<Value>> {
        value.as_array().filter(|items| items.len() == 9)
    }
    let rows =
        nine(value).ok_or_else(|| Problem::malformed("candidates must be a list of nine rows"))?;
    for cell in Cell::all() {
        let row = nine(&rows[usize::from(cell.row() - 1)]);
        let row = row.ok_or_else(|| {
            Problem::malformed(format!("row {} of candidates must be nine lists", cell.row()))
        })?;
        let marks = &row[usize::from(cell.column() - 1)];
        let digit = |mark: &Value| Digit::new(mark.as_u64()?.try_into().ok()?);
        let digits: Option<Vec<Digit>> =
            marks.as_array().and_then(|marks| marks.iter().map(digit).collect());
        let wrong = || {
            Problem::malformed(format!(
                "the candidates of {cell} are {}, expected a list of digits from 1 to 9",
                shortened(&marks.to_string())
            ))
        };
        progress.set_marks(cell, digits.ok_or_else(wrong)?);
    }
    Ok(())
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
        request.advice(params.goal, nested_time(params.nested_time, USUAL_NESTED_TIME), limits)?;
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
            request.puzzle.givens().for_each(|given| position.set(given.cell, Some(given.digit)));
            Self {
                status,
                mistakes: Vec::new(),
                step: None,
                steps: Vec::new(),
                place: Vec::new(),
                puzzle: params.format.of(request.puzzle),
                position: params.format.of(position),
                candidates: Marks::of(next),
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

/// Nine rows of nine lists: the digits pencilled into each cell. An empty list is "not marked".
#[derive(Serialize, ToSchema)]
#[schema(value_type = Vec<Vec<Vec<u32>>>)]
pub struct Marks(Vec<Vec<Vec<u8>>>);

impl Marks {
    fn of(progress: &Progress) -> Self {
        let cells: Vec<Vec<u8>> =
            Cell::all().map(|cell| progress.marks(cell).map(Digit::get).collect()).collect();
        Self(cells.chunks(9).map(<[_]>::to_vec).collect())
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Mistake)]
pub struct MistakeJson {
    #[serde(flatten)]
    cell: CellJson,
    #[schema(value_type = String, pattern = "^(wrong_digit|missing_candidate)$")]
    kind: Mistake,
}

impl From<(Cell, Mistake)> for MistakeJson {
    fn from((cell, kind): (Cell, Mistake)) -> Self {
        Self { cell: cell.into(), kind }
    }
}
