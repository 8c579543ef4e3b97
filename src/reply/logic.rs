//! The replies of `/rate`, `/explain` and `/hint`.

use std::collections::BTreeMap;

use kudo::{Cell, Digit, Explanation, Hint, Link, Mistake, Progress, Rating, Statement, Step};
use serde::Serialize;
use utoipa::ToSchema;

use super::shapes::{CandidateJson, CellJson, Format, GridJson, list};

#[derive(Serialize, ToSchema)]
#[schema(as = Rating)]
pub struct RatingJson {
    /// The highest value of any step, on the Sudoku Explainer scale.
    rating: f64,
    /// `false` when the techniques ran out, so that the rating is a lower bound.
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
            hardest: rating.hardest.map(kudo::Technique::id),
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

#[derive(Serialize, ToSchema)]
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
        }
    }
}

/// That one statement of a chain is a reason for another.
#[derive(Serialize, ToSchema)]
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
#[derive(Serialize, ToSchema)]
#[schema(as = Statement)]
struct StatementJson {
    #[serde(flatten)]
    candidate: CandidateJson,
    on: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(tag = "status", rename_all = "snake_case")]
#[schema(as = Hint)]
pub enum HintJson {
    Mistakes { mistakes: Vec<MistakeJson> },
    Step { step: StepJson, position: GridJson, candidates: Marks },
    Beyond { place: Vec<CandidateJson>, position: GridJson, candidates: Marks },
    Solved,
}

impl HintJson {
    pub fn new(hint: Hint, format: Format) -> Self {
        match hint {
            Hint::Mistakes(mistakes) => Self::Mistakes { mistakes: list(mistakes) },
            Hint::Step(step, next) => Self::Step {
                step: (*step).into(),
                position: format.of(next.position),
                candidates: Marks::of(&next),
            },
            Hint::Beyond(place, next) => Self::Beyond {
                place: list([place]),
                position: format.of(next.position),
                candidates: Marks::of(&next),
            },
            Hint::Solved => Self::Solved,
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
    #[schema(pattern = "^(wrong_digit|missing_candidate)$")]
    kind: &'static str,
}

impl From<(Cell, Mistake)> for MistakeJson {
    fn from((cell, mistake): (Cell, Mistake)) -> Self {
        let kind = match mistake {
            Mistake::WrongDigit => "wrong_digit",
            Mistake::MissingCandidate => "missing_candidate",
        };
        Self { cell: cell.into(), kind }
    }
}
