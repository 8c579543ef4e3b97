//! Many puzzles: reading and answering them in chunks.

use std::io::Read;

use serde::Serialize;
use utoipa::ToSchema;

use super::limits::Limits;
use super::operation::{Answers, AnyPuzzle, Operation, USUAL_ROW_BYTES};
use super::problem::Problem;
use super::shapes::Status;
use crate::read::Records;
use crate::variant::Alphabet;
use crate::{Origin, ReadError, Stop, Stopped};

/// No chunk, and no reply to one, is larger by more than one row. Explanations are the exception.
pub const CHUNK_BYTES: usize = 256 << 10;

/// A puzzle as it was read.
pub struct Record<P> {
    pub puzzle: Result<P, Problem>,
    pub origin: Option<Origin>,
}

/// Consecutive records of a batch.
pub struct Chunk<P> {
    /// The number of the first, counted from 1.
    pub first_index: u64,
    pub records: Vec<Record<P>>,
}

impl<P: AnyPuzzle> Chunk<P> {
    pub fn puzzles(&self) -> impl Iterator<Item = &P> {
        self.records.iter().flat_map(|record| &record.puzzle)
    }

    /// One answer or error for each record, in order.
    pub fn answer<O: Operation<Puzzle = P>>(
        &self,
        operation: &O,
        limits: Limits<'_>,
    ) -> Answers<O::Answer> {
        let answers = operation.answer_all(self.puzzles(), limits)?;
        if answers.len() == self.records.len() {
            return Ok(answers);
        }
        let mut answers = answers.into_iter();
        let answer = |record: &Record<P>| match &record.puzzle {
            Ok(_) => answers.next(),
            Err(problem) => Some(Err(problem.clone())),
        };
        Ok(self.records.iter().filter_map(answer).collect())
    }
}

/// Cuts a batch into chunks whose replies have a bounded size.
pub struct Chunks<P, R> {
    records: Records<R>,
    /// The chunk so far.
    next: Chunk<P>,
    next_bytes: usize,
    is_at_end: bool,
}

impl<P: AnyPuzzle, R: Read> Chunks<P, R> {
    pub fn new(input: R, alphabet: Option<&Alphabet>) -> Self {
        let next = Chunk { first_index: 1, records: Vec::new() };
        Self { records: P::records(input, alphabet), next, next_bytes: 0, is_at_end: false }
    }

    /// Reads the first record, and returns its error if it has one.
    pub fn open(&mut self, stop: Stop<'_>) -> Result<Option<ReadError>, Stopped> {
        let Some(first) = P::next(&mut self.records, stop)? else { return Ok(None) };
        let error = match &first {
            Err(ReadError::Parse(error)) => Some(error.clone().into()),
            _ => None,
        };
        self.add(first);
        Ok(error)
    }

    /// Up to `size` records. `None` at the end.
    pub fn next(&mut self, size: usize, stop: Stop<'_>) -> Result<Option<Chunk<P>>, Stopped> {
        while self.next.records.len() < size && self.next_bytes < CHUNK_BYTES && !self.is_at_end {
            match P::next(&mut self.records, stop)? {
                Some(record) => self.add(record),
                None => self.is_at_end = true,
            }
        }
        self.next_bytes = 0;
        let first_index = self.next.first_index + self.next.records.len() as u64;
        let chunk = std::mem::replace(&mut self.next, Chunk { first_index, records: Vec::new() });
        Ok(Some(chunk).filter(|chunk| !chunk.records.is_empty()))
    }

    /// Whether the last chunk is known to have been the last.
    pub fn is_at_end(&self) -> bool {
        self.is_at_end
    }

    /// What stood beside the first record, once it has been [opened](Self::open).
    pub fn first_origin(&self) -> Option<&Origin> {
        self.next.records.first()?.origin.as_ref()
    }

    fn add(&mut self, puzzle: Result<P, ReadError>) {
        let origin = self.records.take_origin();
        self.next_bytes += puzzle.as_ref().map_or(USUAL_ROW_BYTES, P::row_memory);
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

/// What an answer or an error shows a puzzle to be, if anything.
pub fn status_of<O: Operation>(answer: &Result<O::Answer, Problem>) -> Option<Status> {
    answer.as_ref().map_or_else(|problem| problem.code.puzzle_status(), O::status)
}
