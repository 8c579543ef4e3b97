//! What can be wrong with the input, and where.

use std::io;

use crate::prose::counted;

/// Why some text is not a puzzle. The message names the cause and the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseError {
    kind: ParseErrorKind,
    message: String,
    line: Option<u64>,
    row: Option<u8>,
    column: Option<u8>,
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

impl ParseError {
    /// What sort of fault it is.
    pub fn kind(&self) -> ParseErrorKind {
        self.kind
    }

    /// The line of the input, from 1, if it is known.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The row of the grid, from 1 to 9, if it is known.
    pub fn row(&self) -> Option<u8> {
        self.row
    }

    /// The column of the grid, from 1 to 9, if it is known.
    pub fn column(&self) -> Option<u8> {
        self.column
    }

    pub(super) fn new(message: impl Into<String>) -> Self {
        let kind = ParseErrorKind::Malformed;
        Self { kind, message: message.into(), line: None, row: None, column: None }
    }

    pub(super) fn no_puzzle() -> Self {
        Self::new("no puzzle found: expected 81 cells on one line, nine rows of nine, or JSON")
            .of_kind(ParseErrorKind::NoPuzzle)
    }

    pub(super) fn joined(line: u64) -> Self {
        Self::new(format!("line {line} holds several puzzles: its line breaks seem to be lost"))
            .of_kind(ParseErrorKind::JoinedLines)
            .at_line(line)
    }

    /// `row` and `column` count from 0 here and below.
    pub(super) fn bad_cell(row: usize, column: usize, found: &str) -> Self {
        let (row, column) = (row as u8 + 1, column as u8 + 1);
        let message = format!("r{row}c{column} is {}, expected 1 to 9 or a blank", quoted(found));
        Self { row: Some(row), column: Some(column), ..Self::new(message) }
    }

    pub(super) fn bad_row(row: usize, cells: usize) -> Self {
        let row = row as u8 + 1;
        let message = format!("row {row} has {}, expected 9", counted(cells, "cell"));
        Self { row: Some(row), ..Self::new(message) }
    }

    /// A grid with the wrong number of rows. `width` is known if its rows all agree on one.
    pub(super) fn bad_size(rows: usize, width: Option<usize>) -> Self {
        Self::new(match width {
            Some(width) if width == rows && rows > 1 => {
                format!("this is a {rows}×{rows} grid, and only 9×9 is supported")
            }
            Some(width) if width != 9 => {
                let (rows, cells) = (counted(rows, "row"), counted(width, "cell"));
                format!("the grid has {rows} of {cells}, expected 9 rows of 9")
            }
            _ => format!("the grid has {}, expected 9", counted(rows, "row")),
        })
    }

    /// A flat run of cells of the wrong length. `subject` is what holds them.
    pub(super) fn bad_length(subject: &str, cells: usize) -> Self {
        let guess = match cells {
            16 | 36 | 64 | 144 | 256 | 625 => {
                format!(": it looks like a {0}×{0} grid, and only 9×9 is supported", cells.isqrt())
            }
            729 => ": it looks like pencil marks, and only givens can be read".to_owned(),
            _ => String::new(),
        };
        Self::new(format!("{subject} has {}, expected 81{guess}", counted(cells, "cell")))
    }

    /// Says that the bad cell is one of many with several digits.
    pub(super) fn among_pencil_marks(self) -> Self {
        self.prefixed("this looks like a grid of pencil marks, and only givens can be read: ")
    }

    pub(super) fn of_kind(self, kind: ParseErrorKind) -> Self {
        Self { kind, ..self }
    }

    pub(super) fn prefixed(self, prefix: &str) -> Self {
        Self { message: format!("{prefix}{}", self.message), ..self }
    }

    /// Records the line, for a message that names it already.
    pub(super) fn at_line(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Records the line and names it in the message.
    pub(super) fn on_line(self, line: u64) -> Self {
        Self { message: format!("{} (line {line})", self.message), ..self.at_line(line) }
    }

    /// Turns an error about text that was unwrapped from a record into one about that record.
    pub(super) fn unwrapped(self) -> Self {
        let message = match self.line {
            Some(line) => (self.message.replace(&format!(" (line {line})"), "")).replacen(
                &format!("line {line} "),
                "the puzzle ",
                1,
            ),
            None => self.message,
        };
        let kind = match self.kind {
            ParseErrorKind::NoPuzzle => ParseErrorKind::Malformed,
            kind => kind,
        };
        Self { message, kind, line: None, ..self }
    }
}

/// The user's text, cut short and with control characters escaped. Numbers stay bare.
pub(super) fn quoted(text: &str) -> String {
    const SHOWN: usize = 24;
    let mut shown: String = text.chars().take(SHOWN).collect();
    if shown.len() < text.len() {
        shown.push('…');
    }
    if shown.parse::<f64>().is_ok() { shown } else { format!("{shown:?}") }
}
