//! `/solve`.

use serde::Serialize;

use super::limits::Limits;
use super::operation::{Answers, Operation};
use super::problem::Problem;
use super::shapes::{Format, Status};
use crate::{Grid, Solution, solve_many_until};

/// Enough to keep every vector lane busy for nearly all of a chunk.
pub const LANE_CHUNK: usize = 1024;

#[derive(Clone, Copy)]
pub struct Solve(pub Format);

/// A solved puzzle's line in a batch.
#[derive(Serialize)]
pub struct Solved<G> {
    pub status: Status,
    pub solution: G,
}

impl Operation for Solve {
    type Puzzle = Grid;
    type Answer = Solution;

    const COLUMNS: &[&str] = &["status", "solution"];

    fn chunk_size(&self) -> usize {
        LANE_CHUNK
    }

    fn answer(&self, grid: &Grid, _: Limits<'_>) -> Result<Solution, Problem> {
        Ok(grid.solve()?)
    }

    fn answer_all<'a>(
        &self,
        grids: impl Iterator<Item = &'a Grid>,
        limits: Limits<'_>,
    ) -> Answers<Solution> {
        let solutions = solve_many_until(&grids.copied().collect::<Vec<_>>(), limits.stop)?;
        Ok(solutions.into_iter().map(|solution| Ok(solution?)).collect())
    }

    fn status(solution: &Solution) -> Option<Status> {
        Some(Status::of_solution(solution))
    }

    fn fields(&self, solution: &Solution) -> impl Serialize {
        Solved { status: Status::of_solution(solution), solution: self.0.of(*solution.grid()) }
    }

    fn cells(solution: &Solution, add: &mut dyn FnMut(&str)) {
        add(Status::of_solution(solution).name());
        add(str::from_utf8(&solution.grid().to_line_bytes()).unwrap_or_default());
    }
}

/// Nine lines of space-separated digits.
pub fn spaced_rows(grid: &Grid) -> String {
    let mut text = String::new();
    for row in grid.rows() {
        text += &row.map(|digit| digit.to_string()).join(" ");
        text.push('\n');
    }
    text
}
