//! Why a puzzle has no answer, with what was assumed or left out in reading it.

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::problem::{Code, Problem};
use crate::prose::capitalised;
use crate::variant::{Check, Impossible, LogicError, Puzzle, Warning, default_box};

/// A sign that a link holds more than Kudo has applied.
#[derive(Clone, Serialize, ToSchema)]
#[schema(as = Warning)]
pub struct WarningJson {
    #[schema(pattern = "^(drawings_ignored|solution_differs)$")]
    pub code: &'static str,
    detail: String,
}

impl From<Warning> for WarningJson {
    fn from(warning: Warning) -> Self {
        Self { code: warning.code(), detail: warning.to_string() }
    }
}

pub fn remarks(warnings: &[WarningJson]) -> Vec<String> {
    warnings
        .iter()
        .map(|warning| format!("warning ({}): {}", warning.code, warning.detail))
        .collect()
}

pub fn impossible(puzzle: &Puzzle, why: Impossible) -> Problem {
    let size = puzzle.size();
    let (height, width) = default_box(size);
    let problem = with_warnings(puzzle, why.into());
    if !puzzle.has_default_boxes() || height == width || height == 1 {
        return problem;
    }
    // A shape that is neither the default nor its transpose makes the better example.
    let other = (2..height).find(|other| size.is_multiple_of(*other)).unwrap_or(width);
    problem.with_advice(&format!(
        r#"Kudo took the boxes to be {height} rows by {width} columns. For other boxes, add a rule such as {{"type":"boxes","height":{other},"width":{}}}"#,
        size / other
    ))
}

pub fn beyond_logic(puzzle: &Puzzle, error: LogicError) -> Problem {
    match error {
        LogicError::Impossible(why) => impossible(puzzle, why),
        LogicError::MultipleSolutions => {
            with_warnings(puzzle, Problem::new(Code::MultipleSolutions, error.to_string()))
        }
        LogicError::ChangedGiven(given) => {
            Problem::malformed(error.to_string()).in_cell(given.place.row, given.place.column)
        }
        LogicError::WrongSize => Problem::malformed(error.to_string()),
    }
}

/// The puzzle is known not to be unique.
fn with_warnings(puzzle: &Puzzle, mut problem: Problem) -> Problem {
    let not_unique = Check {
        solutions: 0,
        exact: true,
        solution: Err(Impossible::NoSolution),
        other_solution: None,
    };
    for warning in puzzle.warnings(Some(&not_unique)) {
        problem = problem.with_advice(&format!("{} ({})", capitalised(warning), warning.code()));
    }
    problem
}
