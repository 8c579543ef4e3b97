//! What can be wrong with the input, and where. An error is data until it is shown.

use std::{fmt, io};

use super::source::RECORD_LIMIT;
use super::{CELLS, SIDE};
use crate::prose::counted;

/// Why some text is not a puzzle. The message names the cause and the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    cause: Cause,
    line: Option<u64>,
    /// The text came out of a string or an element, so it is not the whole of its line.
    wrapped: bool,
    /// One puzzle was expected, and this came after it.
    after_the_puzzle: bool,
}

/// The kinds of [`ParseError`] that call for different advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// Something that looks like a puzzle is not one.
    Malformed,
    /// Nothing in the input looks like a puzzle.
    NoPuzzle,
    /// There are several puzzles where one was expected.
    SeveralPuzzles,
    /// Several puzzles have run together on one line.
    JoinedLines,
}

/// Why [`Puzzles`](super::Puzzles) could not give the next puzzle.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// This record is not a puzzle. Later ones may be.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The input failed. Nothing follows.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Rows and columns count from 0 here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    BadCell {
        index: usize,
        found: Excerpt,
    },
    PencilMarks {
        index: usize,
        found: Excerpt,
    },
    RowLength {
        row: usize,
        cells: usize,
    },
    /// `width` is known if the rows all agree on one.
    GridSize {
        rows: usize,
        width: Option<usize>,
    },
    LineLength(usize),
    ArrayLength(usize),
    UnevenGroups {
        row: usize,
        found: Excerpt,
    },
    NotAPuzzle(Excerpt),
    /// A sentence's last mark would be the 81st cell.
    FullStop(char),
    Triples,
    Rounded(Excerpt),
    StruckCandidates(Excerpt),
    VariantRule(Excerpt),
    SolutionAlone,
    /// Two layouts fit, and give different puzzles.
    Ambiguous(&'static str, &'static str),
    /// Empty `"rows"` or `"columns"` may be blanks or padding.
    UnclearPadding(&'static str),
    NoPuzzleKey,
    DifferentPuzzles(Excerpt, Excerpt),
    BrokenJson {
        column: usize,
        why: String,
    },
    BrokenXml(String),
    Unclosed,
    NestedTooDeeply,
    TooManyWrappings,
    LineTooLong,
    JoinedLines,
    SeveralPuzzles,
    NoPuzzle {
        first_title: Option<u64>,
    },
    NoPuzzleInLines(u64),
    NotText,
    Gzip,
}

impl ParseError {
    /// What sort of fault it is.
    pub fn kind(&self) -> ParseErrorKind {
        match self.cause {
            Cause::NoPuzzle { .. } | Cause::NoPuzzleInLines(_) | Cause::NotText | Cause::Gzip => {
                ParseErrorKind::NoPuzzle
            }
            Cause::SeveralPuzzles => ParseErrorKind::SeveralPuzzles,
            Cause::JoinedLines | Cause::LineTooLong => ParseErrorKind::JoinedLines,
            _ => ParseErrorKind::Malformed,
        }
    }

    /// Whether the input looks like a Sudoku of another size, or with other rules.
    #[cfg(feature = "api")]
    pub(crate) fn suggests_a_variant(&self) -> bool {
        let is_a_size = |side: usize| (4..=25).contains(&side) && side != SIDE;
        match self.cause {
            Cause::VariantRule(_) => true,
            Cause::GridSize { rows, width } => width == Some(rows) && is_a_size(rows),
            Cause::LineLength(cells) | Cause::ArrayLength(cells) => {
                cells.isqrt().pow(2) == cells && is_a_size(cells.isqrt())
            }
            _ => false,
        }
    }

    /// The line of the input, from 1, if it is known.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The row of the grid, from 1 to 9, if it is known.
    pub fn row(&self) -> Option<u8> {
        match self.cause {
            Cause::BadCell { index, .. } | Cause::PencilMarks { index, .. } => {
                Some((index / SIDE) as u8 + 1)
            }
            Cause::RowLength { row, .. } => Some(row as u8 + 1),
            _ => None,
        }
    }

    /// The column of the grid, from 1 to 9, if it is known.
    pub fn column(&self) -> Option<u8> {
        match self.cause {
            Cause::BadCell { index, .. } | Cause::PencilMarks { index, .. } => {
                Some((index % SIDE) as u8 + 1)
            }
            _ => None,
        }
    }

    /// Records the line, unless a more exact one is known.
    pub(super) fn or_on_line(self, line: u64) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }

    /// Turns an error about `text`, which was read by itself, into one about its record.
    pub(super) fn unwrapped(self, text: &str) -> Self {
        let cause = match self.kind() {
            ParseErrorKind::NoPuzzle => Cause::NotAPuzzle(text.into()),
            _ => self.cause,
        };
        Self { cause, line: None, wrapped: true, ..self }
    }

    pub(super) fn after_the_puzzle(self) -> Self {
        Self { after_the_puzzle: true, ..self }
    }
}

impl Cause {
    pub fn on_line(self, line: u64) -> ParseError {
        ParseError::from(self).or_on_line(line)
    }

    /// Whether the message goes on from a subject: "line 3", or "the puzzle".
    fn needs_subject(&self) -> bool {
        matches!(
            self,
            Self::LineLength(_)
                | Self::NotAPuzzle(_)
                | Self::FullStop(_)
                | Self::SolutionAlone
                | Self::LineTooLong
                | Self::JoinedLines
        )
    }
}

impl From<Cause> for ParseError {
    fn from(cause: Cause) -> Self {
        Self { cause, line: None, wrapped: false, after_the_puzzle: false }
    }
}

impl std::error::Error for ParseError {}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.after_the_puzzle {
            f.write_str("after the puzzle, ")?;
        }
        let cause = &self.cause;
        match self.line {
            Some(line) if cause.needs_subject() && !self.wrapped => {
                return write!(f, "line {line} {cause}");
            }
            _ if cause.needs_subject() => write!(f, "the puzzle {cause}")?,
            _ => write!(f, "{cause}")?,
        }
        self.line.map_or(Ok(()), |line| write!(f, " (line {line})"))
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kib = RECORD_LIMIT / 1024;
        match self {
            Self::BadCell { index, found } => {
                let (row, column) = (index / SIDE + 1, index % SIDE + 1);
                write!(f, "r{row}c{column} is {found}, expected 1 to 9 or a blank")
            }
            Self::PencilMarks { index, found } => write!(
                f,
                "this looks like a grid of pencil marks, and only givens can be read: {}",
                Self::BadCell { index: *index, found: found.clone() }
            ),
            Self::RowLength { row, cells } => {
                write!(f, "row {} has {}, expected 9", row + 1, counted(*cells, "cell"))
            }
            Self::GridSize { rows, width: Some(width) } if width == rows && *rows > 1 => {
                write!(f, "this is a {rows}×{rows} grid, expected 9×9")
            }
            Self::GridSize { rows, width: Some(width) } if *width != SIDE => {
                let (rows, cells) = (counted(*rows, "row"), counted(*width, "cell"));
                write!(f, "the grid has {rows} of {cells}, expected 9 rows of 9")
            }
            Self::GridSize { rows, .. } => {
                write!(f, "the grid has {}, expected 9", counted(*rows, "row"))
            }
            Self::LineLength(cells) => write_length(f, *cells),
            Self::ArrayLength(cells) => {
                f.write_str("the array ")?;
                write_length(f, *cells)
            }
            Self::UnevenGroups { row, found } => {
                write!(f, "the cells do not fall into rows of nine: row {} has {found}", row + 1)
            }
            Self::NotAPuzzle(found) => write!(f, "is {found}, expected 81 cells"),
            Self::FullStop(mark) => write!(
                f,
                "has 80 cells and then {mark:?}, which is not how its other blanks are written \
                 and may end a sentence"
            ),
            Self::Triples => f.write_str(
                "this looks like 27 givens as row, column and digit: write all 81 cells",
            ),
            Self::Rounded(number) => write!(
                f,
                "a spreadsheet has rounded the puzzle to {number}: format the column as text"
            ),
            Self::StruckCandidates(struck) => write!(
                f,
                "the candidates {struck} are struck out, which may change the solution: \
                 only givens can be read"
            ),
            Self::VariantRule(key) => write!(
                f,
                "{key} holds the rules of a variant, and solving without them would be wrong"
            ),
            Self::SolutionAlone => f.write_str("has a solution but no puzzle"),
            Self::Ambiguous(one, other) => {
                write!(f, "the grid reads one way as {one}, and another as {other}")
            }
            Self::UnclearPadding(which) => write!(
                f,
                "it is not clear which empty {which} are part of the puzzle: \
                 delete the padding, or write the blanks as 0"
            ),
            Self::NoPuzzleKey => f.write_str(
                "the object has no key named puzzle, board, grid or sudoku, \
                 and no other holds a puzzle",
            ),
            Self::DifferentPuzzles(one, other) => {
                write!(f, "the keys {one} and {other} hold different puzzles: keep one")
            }
            Self::BrokenJson { column, why } => {
                write!(f, "the JSON is broken at character {column}: {why}")
            }
            Self::BrokenXml(why) => write!(f, "the XML is broken: {why}"),
            Self::Unclosed => {
                write!(f, "a bracket or quote is never closed, or holds more than {kib} KiB")
            }
            Self::NestedTooDeeply => f.write_str("the puzzle is nested in too many objects"),
            Self::TooManyWrappings => {
                f.write_str("the puzzle is wrapped in too many layers of quoting")
            }
            Self::LineTooLong => {
                write!(f, "is longer than {kib} KiB: its line breaks seem to be lost")
            }
            Self::JoinedLines => f.write_str("holds several puzzles: its line breaks seem to be lost"),
            Self::SeveralPuzzles => f.write_str("there are several puzzles, expected one"),
            Self::NoPuzzle { first_title } => {
                f.write_str("no puzzle found: expected 81 cells on one line, nine rows of nine, or JSON")?;
                first_title.map_or(Ok(()), |line| write!(f, ", and line {line} reads as a title"))
            }
            Self::NoPuzzleInLines(lines) => {
                write!(f, "there is no puzzle in the first {lines} lines, so reading has stopped")
            }
            Self::NotText => f.write_str(
                "this is not text: save it as UTF-8 text or CSV, or as UTF-16 with a byte-order mark",
            ),
            Self::Gzip => f.write_str(
                "this is gzip: inflate it, or send it with the header Content-Encoding: gzip",
            ),
        }
    }
}

/// The side of the other common size of Sudoku that has this many cells.
pub(super) fn other_side(cells: usize) -> Option<usize> {
    [4, 6, 8, 10, 12, 16, 25].into_iter().find(|side| side * side == cells)
}

fn write_length(f: &mut fmt::Formatter<'_>, cells: usize) -> fmt::Result {
    write!(f, "has {}, expected 81", counted(cells, "cell"))?;
    match other_side(cells) {
        Some(side) => write!(f, ": it looks like a {side}×{side} grid"),
        None if cells == CELLS * SIDE => {
            f.write_str(": it looks like pencil marks, and only givens can be read")
        }
        None => Ok(()),
    }
}

/// The user's text, cut short. It is shown in quotes and escaped, unless it is a number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Excerpt(String);

impl From<&str> for Excerpt {
    fn from(text: &str) -> Self {
        const SHOWN: usize = 24;
        match text.char_indices().nth(SHOWN) {
            Some((cut, _)) => Self(format!("{}…", &text[..cut])),
            None => Self(text.to_owned()),
        }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.parse::<f64>() {
            Ok(_) => f.write_str(&self.0),
            Err(_) => write!(f, "{:?}", self.0),
        }
    }
}
