//! What the batch routes and the commands do to a chunk of puzzles.

use kudo::{Grid, Rating, Solution, Stop, Stopped};
use serde::Serialize;

use crate::reply::check::Count;
use crate::reply::logic::RatingJson;
use crate::reply::problem::Problem;
use crate::reply::row::Solved;
use crate::reply::shapes::{Format, Status};

/// A puzzle as it was read.
pub type Record = Result<Grid, Problem>;

/// Tells long work when to end.
pub trait Supervisor {
    /// Runs work on many puzzles, none of which can take long.
    fn briefly<T>(&self, work: impl FnOnce(Stop<'_>) -> Result<T, Stopped>) -> Result<T, Stopped>;

    /// Runs work on one puzzle, under that puzzle's own deadline. The outer error means that the
    /// whole chunk is no longer wanted.
    fn timed<T>(
        &self,
        work: impl FnOnce(Stop<'_>) -> Result<T, Stopped>,
    ) -> Result<Result<T, Stopped>, Stopped>;
}

/// Something to find out about each puzzle.
pub trait Question: Copy + Send + Sync + 'static {
    type Answer: Send;

    /// How many puzzles make a chunk that takes some milliseconds.
    fn chunk_size(self) -> usize;
    fn ask(
        self,
        grids: &[Grid],
        supervisor: &impl Supervisor,
    ) -> Result<Vec<Result<Self::Answer, Problem>>, Stopped>;
    fn status(answer: &Self::Answer) -> Status;
    /// The answer's fields in a line of NDJSON.
    fn fields(answer: &Self::Answer, format: Format) -> impl Serialize;

    /// One answer or error for each record, in order.
    fn answer(
        self,
        records: Vec<Record>,
        supervisor: &impl Supervisor,
    ) -> Result<Vec<Result<Self::Answer, Problem>>, Stopped> {
        let grids: Vec<Grid> = records.iter().flatten().copied().collect();
        let answers = self.ask(&grids, supervisor)?;
        if answers.len() == records.len() {
            return Ok(answers);
        }
        let mut answers = answers.into_iter();
        Ok(records
            .into_iter()
            .filter_map(|record| record.map_or_else(|bad| Some(Err(bad)), |_| answers.next()))
            .collect())
    }
}

/// Enough to keep every vector lane busy for nearly all of a chunk.
const LANE_CHUNK: usize = 1024;

#[derive(Clone, Copy)]
pub struct Solve;

impl Question for Solve {
    type Answer = Solution;

    fn chunk_size(self) -> usize {
        LANE_CHUNK
    }

    fn ask(
        self,
        grids: &[Grid],
        supervisor: &impl Supervisor,
    ) -> Result<Vec<Result<Solution, Problem>>, Stopped> {
        let solutions = supervisor.briefly(|stop| kudo::solve_many_until(grids, stop))?;
        Ok(solutions.into_iter().map(|solution| Ok(solution?)).collect())
    }

    fn status(solution: &Solution) -> Status {
        Status::of_solution(solution)
    }

    fn fields(solution: &Solution, format: Format) -> impl Serialize {
        Solved::new(solution, format)
    }
}

#[derive(Clone, Copy)]
pub struct CountUpTo(pub u64);

impl CountUpTo {
    /// Counting this far takes no longer than solving a hard puzzle.
    fn is_brief(self) -> bool {
        self.0 <= 100
    }
}

impl Question for CountUpTo {
    type Answer = Count;

    fn chunk_size(self) -> usize {
        if self.is_brief() { LANE_CHUNK } else { (100_000 / self.0).max(1) as usize }
    }

    fn ask(
        self,
        grids: &[Grid],
        supervisor: &impl Supervisor,
    ) -> Result<Vec<Result<Count, Problem>>, Stopped> {
        let Self(limit) = self;
        if self.is_brief() {
            let counts = supervisor.briefly(|stop| kudo::count_many_until(grids, limit, stop))?;
            return Ok(grids
                .iter()
                .zip(counts)
                .map(|(grid, count)| Ok(Count::new(grid, count, limit)))
                .collect());
        }
        let count = |grid: &Grid| {
            let count = supervisor.timed(|stop| grid.count_solutions_until(limit, stop))?;
            Ok(count.map(|count| Count::new(grid, count, limit)).map_err(Problem::from))
        };
        grids.iter().map(count).collect()
    }

    fn status(count: &Count) -> Status {
        count.status
    }

    fn fields(count: &Count, _: Format) -> impl Serialize {
        *count
    }
}

#[derive(Clone, Copy)]
pub struct Rate;

impl Question for Rate {
    type Answer = Rating;

    fn chunk_size(self) -> usize {
        8
    }

    fn ask(
        self,
        grids: &[Grid],
        supervisor: &impl Supervisor,
    ) -> Result<Vec<Result<Rating, Problem>>, Stopped> {
        let rate = |grid: &Grid| {
            let rating = supervisor.timed(|stop| grid.rate_until(stop))?;
            Ok(rating.map_err(Problem::from).and_then(|rating| Ok(rating?)))
        };
        grids.iter().map(rate).collect()
    }

    fn status(_: &Rating) -> Status {
        Status::Unique
    }

    fn fields(rating: &Rating, _: Format) -> impl Serialize {
        RatingJson::from(rating)
    }
}
