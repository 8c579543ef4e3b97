//! The lines of a batch reply.

use kudo::Solution;
use serde::Serialize;
use utoipa::ToSchema;

use super::problem::Problem;
use super::shapes::{Format, GridJson, Status};
use super::write_json_line;

#[derive(Serialize, ToSchema)]
pub struct Solved {
    status: Status,
    solution: GridJson,
}

impl Solved {
    pub fn new(solution: &Solution, format: Format) -> Self {
        Self { status: Status::of_solution(solution), solution: format.of(*solution.grid()) }
    }
}

/// The line of puzzle number `index`, counted from 1.
pub fn write_row(output: &mut Vec<u8>, index: u64, answer: Result<impl Serialize, &Problem>) {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Row<'a, T> {
        Answered {
            index: u64,
            #[serde(flatten)]
            answer: T,
        },
        Failed {
            index: u64,
            error: &'a Problem,
        },
    }

    let row = match answer {
        Ok(answer) => Row::Answered { index, answer },
        Err(error) => Row::Failed { index, error },
    };
    write_json_line(output, &row);
}

/// The last line, which tells a whole reply from a cut one.
pub fn summary(puzzles: u64, errors: u64) -> String {
    format!("{{\"summary\":{{\"puzzles\":{puzzles},\"errors\":{errors}}}}}\n")
}
