//! `/variant/solve`.

use serde::Serialize;

use super::board::{BoardJson, VariantParams};
use super::refusal::{WarningJson, impossible, remarks};
use crate::api::limits::Limits;
use crate::api::operation::Operation;
use crate::api::problem::Problem;
use crate::api::shapes::{Status, list};
use crate::variant::{Alphabet, Puzzle};

/// Most variants take a fraction of a millisecond.
pub const VARIANT_CHUNK: usize = 16;

#[derive(Clone)]
pub struct Solve(pub VariantParams);

#[derive(Serialize)]
pub struct Solved {
    pub status: Status,
    pub solution: BoardJson,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<WarningJson>,
}

impl Operation for Solve {
    type Puzzle = Puzzle;
    type Answer = Solved;

    const COLUMNS: &[&str] = &["status", "solution"];

    fn chunk_size(&self) -> usize {
        VARIANT_CHUNK
    }

    fn answer(&self, puzzle: &Puzzle, limits: Limits<'_>) -> Result<Solved, Problem> {
        let check = puzzle.check_until(2, limits.stop)?;
        let warnings = list(puzzle.warnings(Some(&check)));
        let status = if check.solutions == 1 { Status::Unique } else { Status::Multiple };
        let solution = check.solution.map_err(|why| impossible(puzzle, why))?;
        Ok(Solved { status, solution: self.0.write(solution)?, warnings })
    }

    fn status(solved: &Solved) -> Option<Status> {
        Some(solved.status)
    }

    fn fields<'a>(&'a self, solved: &'a Solved) -> impl Serialize {
        solved
    }

    fn cells(solved: &Solved, add: &mut dyn FnMut(&str)) {
        add(solved.status.name());
        add(&solved.solution.to_field());
    }

    fn remarks(solved: &Solved) -> Vec<String> {
        remarks(&solved.warnings)
    }

    fn alphabet(&self) -> Option<&Alphabet> {
        self.0.alphabet()
    }
}
