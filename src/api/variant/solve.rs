//! `/variant/solve`.

use serde::Serialize;

use super::board::{BoardJson, VariantParams};
use crate::api::limits::Limits;
use crate::api::operation::Operation;
use crate::api::problem::Problem;
use crate::api::shapes::Status;
use crate::variant::{Alphabet, Impossible, Puzzle, default_box};

/// Most variants take a fraction of a millisecond.
pub const VARIANT_CHUNK: usize = 16;

#[derive(Clone)]
pub struct Solve(pub VariantParams);

#[derive(Serialize)]
pub struct Solved {
    pub status: Status,
    pub solution: BoardJson,
}

impl Operation for Solve {
    type Puzzle = Puzzle;
    type Answer = Solved;

    const COLUMNS: &[&str] = &["status", "solution"];

    fn chunk_size(&self) -> usize {
        VARIANT_CHUNK
    }

    fn answer(&self, puzzle: &Puzzle, limits: Limits<'_>) -> Result<Solved, Problem> {
        let solution = puzzle.solve_until(limits.stop)?.map_err(|why| impossible(puzzle, why))?;
        let status = if solution.is_unique { Status::Unique } else { Status::Multiple };
        Ok(Solved { status, solution: self.0.write(solution.board)? })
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

    fn alphabet(&self) -> Option<&Alphabet> {
        self.0.alphabet()
    }
}

/// Why a puzzle has no solution, with what was assumed of it that may be wrong.
pub fn impossible(puzzle: &Puzzle, why: Impossible) -> Problem {
    let size = puzzle.size();
    let (height, width) = default_box(size);
    let problem = Problem::from(why);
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
