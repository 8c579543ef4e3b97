//! `/hint`: a puzzle, or an object with the player's progress as well.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::logic::StepJson;
use super::params::{FormatParams, names};
use super::problem::Problem;
use super::shapes::{Answer, CandidateJson, CellJson, Format, GridJson, list};
use crate::format::{Member, is_puzzle_key, members};
use crate::{Cell, Digit, Grid, Hint, Mistake, ParseError, Progress, Stop};

/// A hint's own fields, so that a reply can be sent back whole.
const REPLY_KEYS: [&str; 4] = ["status", "step", "place", "mistakes"];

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
            _ => Grid::from_bytes(body),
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
    params: FormatParams,
    stop: Stop<'_>,
) -> Result<Answer<HintReply>, Problem> {
    let hint = request.puzzle.hint_until(&request.progress, stop)??;
    Ok(Answer::unique(HintReply::new(hint, params.format.unwrap_or_default())))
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
    /// If `beyond`: one digit, revealed from the solution.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    place: Vec<CandidateJson>,
    /// The player's grid after the hint.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    position: Option<GridJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    candidates: Option<Marks>,
}

impl HintReply {
    pub fn new(hint: Hint, format: Format) -> Self {
        let bare = |status| Self {
            status,
            mistakes: Vec::new(),
            step: None,
            place: Vec::new(),
            position: None,
            candidates: None,
        };
        let leading_to = |status, next: Progress| Self {
            position: Some(format.of(next.position)),
            candidates: Some(Marks::of(&next)),
            ..bare(status)
        };
        match hint {
            Hint::Mistakes(mistakes) => {
                Self { mistakes: list(mistakes), ..bare(HintStatus::Mistakes) }
            }
            Hint::Step(step, next) => {
                Self { step: Some((*step).into()), ..leading_to(HintStatus::Step, next) }
            }
            Hint::Beyond(place, next) => {
                Self { place: list([place]), ..leading_to(HintStatus::Beyond, next) }
            }
            Hint::Solved => bare(HintStatus::Solved),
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
