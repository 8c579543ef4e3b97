//! Many puzzles: reading and answering them in chunks.

use std::io::Read;

use serde::Serialize;
use utoipa::ToSchema;

use super::json_line;
use super::limits::Limits;
use super::operations::BatchOperation;
use super::problem::Problem;
use super::shapes::Status;
use crate::{Grid, Origin, Puzzles, ReadError, Stop, Stopped};

/// A puzzle as it was read.
pub struct Record {
    pub puzzle: Result<Grid, Problem>,
    pub origin: Option<Origin>,
}

/// Consecutive records of a batch.
pub struct Chunk {
    /// The number of the first, counted from 1.
    pub first_index: u64,
    pub records: Vec<Record>,
}

impl Chunk {
    /// One answer or error for each record, in order.
    pub fn answer<O: BatchOperation>(
        &self,
        operation: O,
        limits: Limits<'_>,
    ) -> Result<Vec<Result<O::Answer, Problem>>, Stopped> {
        let grids: Vec<Grid> =
            self.records.iter().flat_map(|record| &record.puzzle).copied().collect();
        let answers = operation.answer(&grids, limits)?;
        if answers.len() == self.records.len() {
            return Ok(answers);
        }
        let mut answers = answers.into_iter();
        let answer = |record: &Record| match &record.puzzle {
            Ok(_) => answers.next(),
            Err(problem) => Some(Err(problem.clone())),
        };
        Ok(self.records.iter().filter_map(answer).collect())
    }
}

/// Cuts a batch into chunks whose replies have a bounded size.
pub struct Chunks<R> {
    puzzles: Puzzles<R>,
    /// The chunk so far. It outlasts a stop.
    next: Chunk,
    next_bytes: usize,
}

/// No reply to a chunk is larger by more than one row.
pub const CHUNK_BYTES: usize = 256 << 10;
/// The longest row of a puzzle that repeats no digit, or of a record that is no puzzle.
const USUAL_ROW_BYTES: usize = 256;
/// A row that lists every conflict.
pub const LONGEST_ROW_BYTES: usize = 16 << 10;

impl<R: Read> Chunks<R> {
    pub fn new(input: R) -> Self {
        let next = Chunk { first_index: 1, records: Vec::new() };
        Self { puzzles: Puzzles::new(input), next, next_bytes: 0 }
    }

    /// Reads the first record, and returns its error if it has one.
    pub fn open(&mut self, stop: Stop<'_>) -> Result<Option<ReadError>, Stopped> {
        let Some(first) = self.puzzles.next_until(stop)? else { return Ok(None) };
        let error = match &first {
            Err(ReadError::Parse(error)) => Some(error.clone().into()),
            _ => None,
        };
        self.add(first);
        Ok(error)
    }

    /// Up to `size` records. `None` at the end.
    pub fn next(&mut self, size: usize, stop: Stop<'_>) -> Result<Option<Chunk>, Stopped> {
        while self.next.records.len() < size
            && self.next_bytes < CHUNK_BYTES
            && let Some(record) = self.puzzles.next_until(stop)?
        {
            self.add(record);
        }
        self.next_bytes = 0;
        let first_index = self.next.first_index + self.next.records.len() as u64;
        let chunk = std::mem::replace(&mut self.next, Chunk { first_index, records: Vec::new() });
        Ok(Some(chunk).filter(|chunk| !chunk.records.is_empty()))
    }

    /// What stood beside the first record, once it has been [opened](Self::open).
    pub fn first_origin(&self) -> Option<&Origin> {
        self.next.records.first()?.origin.as_ref()
    }

    fn add(&mut self, puzzle: Result<Grid, ReadError>) {
        let has_conflicts = puzzle.as_ref().is_ok_and(Grid::has_conflicts);
        let origin = self.puzzles.take_origin();
        self.next_bytes += if has_conflicts { LONGEST_ROW_BYTES } else { USUAL_ROW_BYTES };
        self.next_bytes += origin.as_ref().map_or(0, Origin::written_size);
        self.next.records.push(Record { puzzle: puzzle.map_err(Problem::from), origin });
    }
}

/// How many rows a reply has had.
#[derive(Clone, Copy, Default, Serialize, ToSchema)]
pub struct Summary {
    pub puzzles: u64,
    pub errors: u64,
}

/// The last line of a streamed reply, which tells a whole one from a cut one.
pub fn summary_line(summary: impl Serialize) -> Vec<u8> {
    #[derive(Serialize)]
    struct Line<T> {
        summary: T,
    }

    json_line(&Line { summary })
}

/// What an answer or an error shows a puzzle to be, if anything.
pub fn status_of<O: BatchOperation>(answer: &Result<O::Answer, Problem>) -> Option<Status> {
    answer.as_ref().map_or_else(|problem| problem.code.puzzle_status(), O::status)
}
