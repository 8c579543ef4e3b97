//! What the batch routes and the commands can find out about each of many puzzles.

use std::time::Duration;

use csv::ByteRecord;
use serde::Serialize;

use super::check::{Count, Limit};
use super::limits::Limits;
use super::logic::{RatingJson, rating};
use super::problem::Problem;
use super::shapes::{Format, GridJson, Status};
use crate::{Grid, Rating, Solution, Stopped, count_many_until, solve_many_until};

pub type Answers<T> = Result<Vec<Result<T, Problem>>, Stopped>;

pub trait BatchOperation: Copy + Send + Sync + 'static {
    type Answer: Send;

    /// The names of the answer's fields.
    const COLUMNS: &[&str];

    /// How many puzzles make a chunk that takes some milliseconds.
    fn chunk_size(self) -> usize;
    fn answer(self, grids: &[Grid], limits: Limits<'_>) -> Answers<Self::Answer>;
    /// What the answer shows the puzzle to be, if anything.
    fn status(answer: &Self::Answer) -> Option<Status>;
    /// The answer's fields in a line of NDJSON.
    fn fields(answer: &Self::Answer, format: Format) -> impl Serialize;
    /// Adds the same fields to a row of a table.
    fn cells(answer: &Self::Answer, row: &mut ByteRecord);
}

/// Enough to keep every vector lane busy for nearly all of a chunk.
const LANE_CHUNK: usize = 1024;

#[derive(Clone, Copy)]
pub struct Solve;

impl BatchOperation for Solve {
    type Answer = Solution;

    const COLUMNS: &[&str] = &["status", "solution"];

    fn chunk_size(self) -> usize {
        LANE_CHUNK
    }

    fn answer(self, grids: &[Grid], limits: Limits<'_>) -> Answers<Solution> {
        let solutions = solve_many_until(grids, limits.stop)?;
        Ok(solutions.into_iter().map(|solution| Ok(solution?)).collect())
    }

    fn status(solution: &Solution) -> Option<Status> {
        Some(Status::of_solution(solution))
    }

    fn fields(solution: &Solution, format: Format) -> impl Serialize {
        #[derive(Serialize)]
        struct Solved {
            status: Status,
            solution: GridJson,
        }

        Solved { status: Status::of_solution(solution), solution: format.of(*solution.grid()) }
    }

    fn cells(solution: &Solution, row: &mut ByteRecord) {
        row.push_field(Status::of_solution(solution).name().as_bytes());
        row.push_field(&solution.grid().to_line_bytes());
    }
}

#[derive(Clone, Copy)]
pub struct CountUpTo(pub Limit);

impl CountUpTo {
    /// About how many solutions are counted in some tens of milliseconds.
    const SOLUTIONS_A_CHUNK: u64 = 100_000;
}

impl BatchOperation for CountUpTo {
    type Answer = Count;

    const COLUMNS: &[&str] = &["status", "solutions", "exact"];

    fn chunk_size(self) -> usize {
        if self.0.is_brief() {
            LANE_CHUNK
        } else {
            (Self::SOLUTIONS_A_CHUNK / self.0.get()).max(1) as usize
        }
    }

    fn answer(self, grids: &[Grid], limits: Limits<'_>) -> Answers<Count> {
        let limit = self.0.get();
        if self.0.is_brief() {
            let counts = grids.iter().zip(count_many_until(grids, limit, limits.stop)?);
            return Ok(counts.map(|(grid, count)| Ok(Count::new(grid, count, limit))).collect());
        }
        let count = |grid: &Grid| {
            limits
                .timed(|stop| Ok(Count::new(grid, grid.count_solutions_until(limit, stop)?, limit)))
        };
        grids.iter().map(count).collect()
    }

    fn status(count: &Count) -> Option<Status> {
        Some(count.status)
    }

    fn fields(count: &Count, _: Format) -> impl Serialize {
        *count
    }

    fn cells(count: &Count, row: &mut ByteRecord) {
        row.extend([count.status.name(), &count.solutions.to_string(), &count.exact.to_string()]);
    }
}

#[derive(Clone, Copy)]
pub struct Rate {
    pub nested_time: Duration,
}

impl BatchOperation for Rate {
    type Answer = Rating;

    const COLUMNS: &[&str] = &["rating", "exact", "difficulty", "hardest", "techniques"];

    fn chunk_size(self) -> usize {
        8
    }

    fn answer(self, grids: &[Grid], limits: Limits<'_>) -> Answers<Rating> {
        grids.iter().map(|grid| rating(grid, self.nested_time, limits)).collect()
    }

    fn status(_: &Rating) -> Option<Status> {
        Some(Status::Unique)
    }

    fn fields(rating: &Rating, _: Format) -> impl Serialize {
        RatingJson::from(rating)
    }

    fn cells(rating: &Rating, row: &mut ByteRecord) {
        let json = RatingJson::from(rating);
        row.extend([rating.score.to_string(), rating.exact.to_string()]);
        row.extend([json.difficulty, json.hardest.unwrap_or_default()]);
        row.push_field(&serde_json::to_vec(&json.techniques).unwrap_or_default());
    }
}

#[derive(Clone, Copy)]
pub struct Canonical;

impl BatchOperation for Canonical {
    type Answer = Grid;

    const COLUMNS: &[&str] = &["canonical"];

    fn chunk_size(self) -> usize {
        256
    }

    fn answer(self, grids: &[Grid], limits: Limits<'_>) -> Answers<Grid> {
        grids.iter().map(|grid| limits.timed(|_| Ok(grid.canonical()?))).collect()
    }

    fn status(_: &Grid) -> Option<Status> {
        None
    }

    fn fields(canonical: &Grid, format: Format) -> impl Serialize {
        #[derive(Serialize)]
        struct Form {
            canonical: GridJson,
        }

        Form { canonical: format.of(*canonical) }
    }

    fn cells(canonical: &Grid, row: &mut ByteRecord) {
        row.push_field(&canonical.to_line_bytes());
    }
}
