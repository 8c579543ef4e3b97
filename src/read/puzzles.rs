//! The public ways in: one puzzle or a stream of them, classic or not.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::error::{ParseError, ReadError};
use super::fast;
use super::origin::Origin;
use super::record::Record;
use super::records::{Records, classic};
use crate::grid::Grid;
use crate::stop::{self, Stop, Stopped};
use crate::variant::{self, Alphabet, Puzzle};

/// Reads the puzzles of a file or stream, in order, in constant memory and linear time.
///
/// It tells the form by the content: lines, grids, CSV, JSON, NDJSON, XML and more, in UTF-8 or
/// UTF-16. A bad record gives an error in its place, and reading goes on. An input without any
/// record gives one error of the kind [`NoPuzzle`](super::ParseErrorKind::NoPuzzle). The input is
/// buffered here.
///
/// ```
/// let file = format!("# two puzzles and a typo\n{0}\n{0}5\n{0}\n", ".".repeat(81));
/// let records: Vec<_> = kudo::Puzzles::new(file.as_bytes()).collect();
/// assert!(records[0].is_ok() && records[2].is_ok());
/// assert_eq!(records[1].as_ref().unwrap_err().to_string(), "line 3 has 82 cells, expected 81");
/// ```
pub struct Puzzles<R>(Records<R>);

impl<R: Read> Puzzles<R> {
    /// Starts on `input`. Nothing is read until the first puzzle is asked for.
    pub fn new(input: R) -> Self {
        Self(Records::classic(input))
    }

    /// Whether all that has arrived so far has been handed out, so that the next puzzle may mean
    /// waiting for the input. A caller that gathers puzzles into batches should stop here.
    pub fn is_caught_up(&self) -> bool {
        self.0.is_caught_up()
    }

    /// The `id` and the other columns of the last record that was read, if it has any.
    ///
    /// ```
    /// let file = format!("id,puzzle\nA7,{}\n", ".".repeat(81));
    /// let mut puzzles = kudo::Puzzles::new(file.as_bytes());
    /// assert!(puzzles.next().unwrap().is_ok());
    /// assert_eq!(puzzles.take_origin().unwrap().id_json().unwrap(), "\"A7\"");
    /// ```
    #[inline]
    pub fn take_origin(&mut self) -> Option<Origin> {
        self.0.take_origin()
    }

    /// [`Iterator::next`], which `stop` can end early. A later call goes on from there.
    #[inline]
    pub fn next_until(
        &mut self,
        stop: Stop<'_>,
    ) -> Result<Option<Result<Grid, ReadError>>, Stopped> {
        self.0.next_grid(stop)
    }
}

impl<R: Read> Iterator for Puzzles<R> {
    type Item = Result<Grid, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        stop::never(|stop| self.0.next_grid(stop))
    }
}

impl<R> fmt::Debug for Puzzles<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzles").finish_non_exhaustive()
    }
}

/// [`Puzzles`](crate::Puzzles) for every size and all rules, which may differ from one to the next.
///
/// ```
/// let file = "1.....2..3.....4\n{\"size\": 6, \"variant\": \"anti-knight\"}\n";
/// let sizes = kudo::variant::Puzzles::new(file.as_bytes(), None).map(|it| it.unwrap().size());
/// assert_eq!(sizes.collect::<Vec<_>>(), [4, 6]);
/// ```
pub struct VariantPuzzles<R>(Records<R>);

impl<R: Read> VariantPuzzles<R> {
    /// Starts on `input`. `alphabet` is as for [`Puzzle::from_bytes`].
    pub fn new(input: R, alphabet: Option<&Alphabet>) -> Self {
        Self(Records::variants(input, alphabet))
    }

    /// The `id` and the other columns of the last record that was read, if it has any.
    pub fn take_origin(&mut self) -> Option<Origin> {
        self.0.take_origin()
    }
}

impl<R: Read> Iterator for VariantPuzzles<R> {
    type Item = Result<Puzzle, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        stop::never(|stop| self.0.next_puzzle(stop))
    }
}

impl<R> fmt::Debug for VariantPuzzles<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzles").finish_non_exhaustive()
    }
}

impl Grid {
    /// Reads exactly one puzzle, in any form and encoding that [`Puzzles`] reads.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ParseError> {
        match fast::read(bytes) {
            Some(grid) => Ok(grid),
            None => classic(stop::never(|stop| Records::classic(bytes).only_record(stop))),
        }
    }
}

/// Reads exactly one puzzle, in any form that [`Puzzles`] reads.
impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::from_bytes(text.as_bytes())
    }
}

impl Puzzle {
    /// Reads exactly one puzzle: an object with `size`, `puzzle` and `rules`, any form that
    /// [`Grid::from_bytes`] reads at any size, a killer or a jigsaw as text, or a setter's link.
    /// Without `alphabet`, a text's symbols must leave no doubt about which of the usual ones it is in.
    pub fn from_bytes(bytes: &[u8], alphabet: Option<&Alphabet>) -> Result<Self, variant::Error> {
        Ok(stop::never(|stop| one_variant(bytes, alphabet, stop))?)
    }
}

/// As [`Puzzle::from_bytes`], without an alphabet.
impl FromStr for Puzzle {
    type Err = variant::Error;

    fn from_str(text: &str) -> Result<Self, variant::Error> {
        Self::from_bytes(text.as_bytes(), None)
    }
}

/// [`Puzzle::from_bytes`], with an error that knows its place, and which `stop` can end early.
pub fn one_variant(
    bytes: &[u8],
    alphabet: Option<&Alphabet>,
    stop: Stop<'_>,
) -> Result<Record, Stopped> {
    Records::variants(bytes, alphabet).only_record(stop)
}
