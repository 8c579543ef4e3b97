//! What can be wrong with the input, and where. An error is data until it is shown.

use std::{fmt, io};

use crate::prose::counted;
use crate::variant;

/// What Kudo's own form looks like, for a message about one that it does not read.
const OWN_FORM: &str =
    r#"{"size":9,"puzzle":"…","rules":[{"type":"cage","cells":["r1c1","r1c2"],"sum":7}]}"#;
const CLASSIC_SIDE: usize = 9;

/// Why some text is not a puzzle. The message names the cause and the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    cause: Cause,
    line: Option<u64>,
    /// The side of the grid that was expected, if any one was.
    side: Option<u8>,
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
    /// What is under this name holds rules, and a classic puzzle was expected.
    VariantRule(Excerpt),
    /// The whole record is this kind of variant, and a classic puzzle was expected.
    Variant(&'static str),
    /// Rules or givens that cannot be used.
    Rules(variant::Error),
    /// The regions of a jigsaw, in symbols that are no digits.
    Layout(Vec<u8>),
    /// A long link was being read when the work was stopped.
    Stopped,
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
    /// The limit, in bytes.
    Unclosed(usize),
    /// The JSON ends inside the rule with this number, perhaps in this field.
    CutRule(usize, Option<Excerpt>),
    RowBracket(char),
    NestedTooDeeply,
    TooManyWrappings,
    LineTooLong(usize),
    JoinedLines,
    SeveralPuzzles,
    NoPuzzle {
        first_title: Option<u64>,
    },
    NoPuzzleInLines(u64),
    NotText,
    Gzip,
    Picture(&'static str),
}

impl ParseError {
    /// What sort of fault it is.
    pub fn kind(&self) -> ParseErrorKind {
        match self.cause {
            Cause::NoPuzzle { .. }
            | Cause::NoPuzzleInLines(_)
            | Cause::NotText
            | Cause::Gzip
            | Cause::Picture(_) => ParseErrorKind::NoPuzzle,
            Cause::SeveralPuzzles => ParseErrorKind::SeveralPuzzles,
            Cause::JoinedLines | Cause::LineTooLong(_) => ParseErrorKind::JoinedLines,
            _ => ParseErrorKind::Malformed,
        }
    }

    /// Whether a classic puzzle was expected, and this looks like another size or other rules.
    #[cfg(feature = "api")]
    pub(crate) fn suggests_a_variant(&self) -> bool {
        let is_a_size = |side: usize| variant::SIZES.contains(&side) && side != CLASSIC_SIDE;
        match self.cause {
            Cause::VariantRule(_) | Cause::Variant(_) => true,
            _ if self.side() != CLASSIC_SIDE => false,
            Cause::GridSize { rows, width } => width == Some(rows) && is_a_size(rows),
            Cause::LineLength(cells) | Cause::ArrayLength(cells) => {
                cells.isqrt().pow(2) == cells && is_a_size(cells.isqrt())
            }
            _ => false,
        }
    }

    pub(crate) fn is_unsupported_rule(&self) -> bool {
        let unsupported = variant::ErrorKind::UnsupportedRule;
        matches!(&self.cause, Cause::Rules(error) if error.kind() == unsupported)
    }

    pub(crate) fn is_about_rules(&self) -> bool {
        matches!(self.cause, Cause::VariantRule(_) | Cause::Variant(_) | Cause::Rules(_))
    }

    pub(super) fn cause(&self) -> &Cause {
        &self.cause
    }

    fn side(&self) -> usize {
        self.side.map_or(CLASSIC_SIDE, usize::from)
    }

    /// Records the side of the grid that was expected, unless that is known.
    pub(super) fn of_side(self, side: usize) -> Self {
        Self { side: self.side.or(Some(side as u8)), ..self }
    }

    /// The line of the input, from 1, if it is known.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The row of the grid, from 1, if it is known.
    pub fn row(&self) -> Option<u8> {
        match self.cause {
            Cause::BadCell { index, .. } | Cause::PencilMarks { index, .. } => {
                Some((index / self.side()) as u8 + 1)
            }
            Cause::RowLength { row, .. } => Some(row as u8 + 1),
            _ => None,
        }
    }

    /// The column of the grid, from 1, if it is known.
    pub fn column(&self) -> Option<u8> {
        match self.cause {
            Cause::BadCell { index, .. } | Cause::PencilMarks { index, .. } => {
                Some((index % self.side()) as u8 + 1)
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
    /// Rules in a form of somebody's own. `what` says what they seem to be.
    pub fn private_format(what: impl fmt::Display) -> Self {
        Self::Rules(variant::Error::unsupported(format!(
            "{what}, in a form that Kudo does not read. Its own form is {OWN_FORM}"
        )))
    }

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
                | Self::LineTooLong(_)
                | Self::JoinedLines
        )
    }
}

impl From<Cause> for ParseError {
    fn from(cause: Cause) -> Self {
        Self { cause, line: None, side: None, wrapped: false, after_the_puzzle: false }
    }
}

impl From<variant::Error> for ParseError {
    fn from(error: variant::Error) -> Self {
        Cause::Rules(error).into()
    }
}

impl From<ParseError> for variant::Error {
    fn from(error: ParseError) -> Self {
        if error.is_unsupported_rule() { Self::unsupported(error) } else { Self::malformed(error) }
    }
}

impl std::error::Error for ParseError {}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.after_the_puzzle {
            f.write_str("after the puzzle, ")?;
        }
        let needs_subject = self.cause.needs_subject();
        if let Some(line) = self.line.filter(|_| needs_subject && !self.wrapped) {
            write!(f, "line {line} ")?;
            return self.write_cause(f);
        }
        if needs_subject {
            f.write_str("the puzzle ")?;
        }
        self.write_cause(f)?;
        match (self.line, &self.cause) {
            (None, _) | (Some(1), Cause::Rules(_) | Cause::Picture(_)) => Ok(()),
            (Some(line), _) => write!(f, " (line {line})"),
        }
    }
}

impl ParseError {
    fn write_cause(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.side();
        let cells = side * side;
        match &self.cause {
            Cause::BadCell { index, found } | Cause::PencilMarks { index, found } => {
                if matches!(self.cause, Cause::PencilMarks { .. }) {
                    f.write_str("this looks like a grid of pencil marks, and only givens can be read: ")?;
                }
                let (row, column) = (index / side + 1, index % side + 1);
                write!(f, "r{row}c{column} is {found}, expected 1 to {side} or a blank")
            }
            Cause::RowLength { row, cells } => {
                write!(f, "row {} has {}, expected {side}", row + 1, counted(*cells, "cell"))
            }
            Cause::GridSize { rows, width: Some(width) } if width == rows && *rows > 1 => {
                write!(f, "this is a {rows}×{rows} grid, expected {side}×{side}")
            }
            Cause::GridSize { rows, width: Some(width) } if *width != side => {
                write!(f, "the grid has {} of {}", counted(*rows, "row"), counted(*width, "cell"))?;
                write!(f, ", expected {side} rows of {side}")
            }
            Cause::GridSize { rows, .. } => {
                write!(f, "the grid has {}, expected {side}", counted(*rows, "row"))
            }
            Cause::LineLength(found) => write_length(f, *found, side),
            Cause::ArrayLength(found) => {
                f.write_str("the array ")?;
                write_length(f, *found, side)
            }
            Cause::UnevenGroups { row, found } => {
                let nine = if side == CLASSIC_SIDE { "nine".into() } else { side.to_string() };
                write!(f, "the cells do not fall into rows of {nine}: row {} has {found}", row + 1)
            }
            Cause::NotAPuzzle(found) if self.side.is_none() => {
                write!(f, "is {found}, expected the cells of a grid")
            }
            Cause::NotAPuzzle(found) => write!(f, "is {found}, expected {cells} cells"),
            Cause::FullStop(mark) => write!(
                f,
                "has {} cells and then {mark:?}, which is not how its other blanks are written \
                 and may end a sentence",
                cells - 1
            ),
            Cause::Triples => f.write_str(
                "this looks like 27 givens as row, column and digit: write all 81 cells",
            ),
            Cause::Rounded(number) => write!(
                f,
                "a spreadsheet has rounded the puzzle to {number}: format the column as text"
            ),
            Cause::StruckCandidates(struck) => write!(
                f,
                "the candidates {struck} are struck out, which may change the solution: \
                 only givens can be read"
            ),
            Cause::VariantRule(key) => write!(
                f,
                "{key} holds the rules of a variant, and solving without them would be wrong"
            ),
            Cause::Variant(what) => write!(f, "this is {what}, and not a classic puzzle"),
            Cause::Rules(error) => write!(f, "{error}"),
            Cause::Layout(_) => f.write_str("this is a jigsaw's layout, with no givens beside it"),
            Cause::Stopped => f.write_str("reading was stopped"),
            Cause::SolutionAlone => f.write_str("has a solution but no puzzle"),
            Cause::Ambiguous(one, other) => {
                write!(f, "the grid reads one way as {one}, and another as {other}")
            }
            Cause::UnclearPadding(which) => write!(
                f,
                "it is not clear which empty {which} are part of the puzzle: \
                 delete the padding, or write the blanks as 0"
            ),
            Cause::NoPuzzleKey => f.write_str(
                "the object has no key named puzzle, board, grid or sudoku, \
                 and no other holds a puzzle",
            ),
            Cause::DifferentPuzzles(one, other) => {
                write!(f, "the keys {one} and {other} hold different puzzles: keep one")
            }
            Cause::BrokenJson { column, why } => {
                write!(f, "the JSON is broken at character {column}: {why}")
            }
            Cause::BrokenXml(why) => write!(f, "the XML is broken: {why}"),
            Cause::Unclosed(limit) => {
                write!(f, "a bracket or quote is never closed, or holds more than {} KiB", limit >> 10)
            }
            Cause::CutRule(number, field) => {
                write!(f, "the JSON is cut short in rule {number}")?;
                field.as_ref().map_or(Ok(()), |field| write!(f, ", at its field {field}"))
            }
            Cause::RowBracket(bracket) => write!(f, "a row of the array lacks a {bracket:?}"),
            Cause::NestedTooDeeply => f.write_str("the puzzle is nested in too many objects"),
            Cause::TooManyWrappings => {
                f.write_str("the puzzle is wrapped in too many layers of quoting")
            }
            Cause::LineTooLong(limit) => {
                write!(f, "is longer than {} KiB: its line breaks seem to be lost", limit >> 10)
            }
            Cause::JoinedLines => {
                f.write_str("holds several puzzles: its line breaks seem to be lost")
            }
            Cause::SeveralPuzzles => f.write_str("there are several puzzles, expected one"),
            Cause::NoPuzzle { first_title } => {
                f.write_str(match self.side {
                    Some(_) => "no puzzle found: expected 81 cells on one line, nine rows of nine, or JSON",
                    None => "no puzzle found: expected a grid's cells on one line or in rows, JSON, or a link",
                })?;
                first_title.map_or(Ok(()), |line| write!(f, ", and line {line} reads as a title"))
            }
            Cause::NoPuzzleInLines(lines) => {
                write!(f, "there is no puzzle in the first {lines} lines, so reading has stopped")
            }
            Cause::NotText => f.write_str(
                "this is not text: save it as UTF-8 text or CSV, or as UTF-16 with a byte-order mark",
            ),
            Cause::Gzip => f.write_str(
                "this is gzip: inflate it, or send it with the header Content-Encoding: gzip",
            ),
            Cause::Picture(kind) => {
                write!(f, "this is a picture ({kind}), and Kudo reads only text: type the puzzle in")
            }
        }
    }
}

/// The side of the other common size of Sudoku that has this many cells.
pub(super) fn other_side(cells: usize) -> Option<usize> {
    [4, 6, 8, 10, 12, 16, 25].into_iter().find(|side| side * side == cells)
}

fn write_length(f: &mut fmt::Formatter<'_>, cells: usize, side: usize) -> fmt::Result {
    write!(f, "has {}, expected {}", counted(cells, "cell"), side * side)?;
    match other_side(cells) {
        Some(side) => write!(f, ": it looks like a {side}×{side} grid"),
        None if cells == side.pow(3) => {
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
