//! What the batch routes and the commands can find out about each of many puzzles.

use std::io::Read;

use serde::Serialize;

use super::limits::Limits;
use super::problem::Problem;
use super::shapes::Status;
use crate::read::Records;
use crate::variant::{Alphabet, Puzzle};
use crate::{Grid, ReadError, Stop, Stopped};

pub type Answers<T> = Result<Vec<Result<T, Problem>>, Stopped>;

pub trait Operation: Clone + Send + Sync + 'static {
    type Puzzle: AnyPuzzle;
    type Answer: Send;

    /// The names of the answer's fields in a table. There are none if it does not fit in one.
    const COLUMNS: &[&str] = &[];

    /// How many puzzles make a chunk that takes some milliseconds.
    fn chunk_size(&self) -> usize;

    fn answer(&self, puzzle: &Self::Puzzle, limits: Limits<'_>) -> Result<Self::Answer, Problem>;

    /// Each puzzle has its own deadline.
    fn answer_all<'a>(
        &self,
        puzzles: impl Iterator<Item = &'a Self::Puzzle>,
        limits: Limits<'_>,
    ) -> Answers<Self::Answer> {
        one_by_one(self, puzzles, limits)
    }

    /// What the answer shows the puzzle to be, if anything.
    fn status(answer: &Self::Answer) -> Option<Status>;

    /// The answer's fields in a line of NDJSON.
    fn fields<'a>(&'a self, answer: &'a Self::Answer) -> impl Serialize;

    /// Gives `add` the text of each of its columns.
    fn cells(_answer: &Self::Answer, _add: &mut dyn FnMut(&str)) {}

    /// What a command says about the answer on standard error.
    fn remarks(_answer: &Self::Answer) -> Vec<String> {
        Vec::new()
    }

    /// The symbols of its puzzles' text.
    fn alphabet(&self) -> Option<&Alphabet> {
        None
    }
}

pub fn one_by_one<'a, O: Operation>(
    operation: &O,
    puzzles: impl Iterator<Item = &'a O::Puzzle>,
    limits: Limits<'_>,
) -> Answers<O::Answer> {
    puzzles.map(|puzzle| limits.for_one_puzzle(|limits| operation.answer(puzzle, limits))).collect()
}

/// A classic grid, or a puzzle of any size and rules.
pub trait AnyPuzzle: Sized + Send + Sync + 'static {
    fn records<R: Read>(input: R, alphabet: Option<&Alphabet>) -> Records<R>;

    fn next<R: Read>(
        records: &mut Records<R>,
        stop: Stop<'_>,
    ) -> Result<Option<Result<Self, ReadError>>, Stopped>;

    /// The most that the reader holds, besides the input itself.
    fn reading_memory(input: &[u8]) -> usize;

    /// About how many bytes the puzzle and its row of a reply take.
    fn row_memory(&self) -> usize;

    /// What a search may come to hold while it works on the puzzle.
    fn search_memory(&self) -> usize;

    /// The puzzle as one field of a table, which reads back as the same.
    fn to_field(&self, alphabet: Option<&Alphabet>) -> String;
}

/// The longest row of a classic puzzle that repeats no digit, or of a record that is no puzzle.
pub const USUAL_ROW_BYTES: usize = 256;
/// A row that lists every conflict of a classic puzzle.
pub const LONGEST_ROW_BYTES: usize = 16 << 10;
/// What reading takes for each byte of one record, and at the most for a record of any length.
const READING_GROWTH: usize = 128;
const MOST_READING: usize = 24 << 20;

impl AnyPuzzle for Grid {
    fn records<R: Read>(input: R, _: Option<&Alphabet>) -> Records<R> {
        Records::classic(input)
    }

    #[inline]
    fn next<R: Read>(
        records: &mut Records<R>,
        stop: Stop<'_>,
    ) -> Result<Option<Result<Self, ReadError>>, Stopped> {
        records.next_grid(stop)
    }

    fn reading_memory(input: &[u8]) -> usize {
        /// Without brackets, the reader holds only a few hundred rows beside its buffer.
        const FOR_TEXT: usize = 256 << 10;

        let has_brackets = memchr::memchr2(b'[', b'{', input).is_some();
        (input.len() * READING_GROWTH).min(if has_brackets { MOST_READING / 2 } else { FOR_TEXT })
    }

    fn row_memory(&self) -> usize {
        if self.has_conflicts() { LONGEST_ROW_BYTES } else { USUAL_ROW_BYTES }
    }

    fn search_memory(&self) -> usize {
        0
    }

    fn to_field(&self, _: Option<&Alphabet>) -> String {
        self.to_line()
    }
}

impl AnyPuzzle for Puzzle {
    fn records<R: Read>(input: R, alphabet: Option<&Alphabet>) -> Records<R> {
        Records::variants(input, alphabet)
    }

    fn next<R: Read>(
        records: &mut Records<R>,
        stop: Stop<'_>,
    ) -> Result<Option<Result<Self, ReadError>>, Stopped> {
        records.next_puzzle(stop)
    }

    fn reading_memory(input: &[u8]) -> usize {
        /// What a link takes when it is inflated as far as it may be.
        const FOR_A_LINK: usize = 8 << 20;

        // Every payload starts with N4, unless it is escaped or in UTF-16.
        let may_have_a_link = memchr::memmem::find(input, b"N4").is_some()
            || memchr::memchr3(b'%', b'\\', 0, input).is_some()
            || memchr::memchr(b'&', input).is_some()
            || !input.is_ascii();
        (input.len() * READING_GROWTH + usize::from(may_have_a_link) * FOR_A_LINK).min(MOST_READING)
    }

    fn row_memory(&self) -> usize {
        /// For a cell's digits in a solution or two, and for its place in every list of conflicts.
        const USUAL_CELL_BYTES: usize = 8;
        const CONFLICT_CELL_BYTES: usize = 200;

        let a_cell = if self.has_conflicts() { CONFLICT_CELL_BYTES } else { USUAL_CELL_BYTES };
        USUAL_ROW_BYTES + 2 * self.memory() + a_cell * self.size().pow(2)
    }

    fn search_memory(&self) -> usize {
        /// For each cell that a rule lists.
        const RULE_MEMORY: usize = 3072;

        blank_search_memory(self.size()) + self.listed_cells() * RULE_MEMORY
    }

    fn to_field(&self, alphabet: Option<&Alphabet>) -> String {
        let line = self.givens().to_line(&alphabet.cloned().unwrap_or_default());
        let reads_back = |line: &String| {
            self.rules().is_empty()
                && Self::from_bytes(line.as_bytes(), alphabet).as_ref() == Ok(self)
        };
        line.filter(reads_back).unwrap_or_else(|| serde_json::to_string(self).unwrap_or_default())
    }
}

/// What a search of a board without rules may come to hold.
pub fn blank_search_memory(size: usize) -> usize {
    /// For each digit of each cell.
    const CANDIDATE_MEMORY: usize = 1536;

    size.pow(3) * CANDIDATE_MEMORY
}
