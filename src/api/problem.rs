//! The one error type: a problem document as in RFC 9457.

use crate::variant;
use crate::{GenerationFailed, HintError, Impossible, NotUnique, ParseError, ReadError, Stopped};
use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use super::shapes::{ConflictJson, Status, list};

pub const TRY_A_VARIANT: &str =
    "For other sizes and rules, use /variant/solve or kudo variant solve";

/// What went wrong. Codes never change their meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ToSchema)]
#[schema(rename_all = "snake_case")]
pub enum Code {
    MalformedPuzzle,
    InvalidParameter,
    BadRequest,
    UnsupportedRule,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    TooLarge,
    DuplicateGivens,
    NoSolution,
    MultipleSolutions,
    GenerationFailed,
    InternalError,
    Overloaded,
    ShuttingDown,
    DeadlineExceeded,
}

impl Code {
    /// The HTTP status, the name and the title.
    fn entry(self) -> (u16, &'static str, &'static str) {
        match self {
            Self::MalformedPuzzle => (400, "malformed_puzzle", "Malformed puzzle"),
            Self::UnsupportedRule => (400, "unsupported_rule", "Unsupported rule"),
            Self::InvalidParameter => (400, "invalid_parameter", "Invalid parameter"),
            Self::BadRequest => (400, "bad_request", "Bad request"),
            Self::NotFound => (404, "not_found", "No such route"),
            Self::MethodNotAllowed => (405, "method_not_allowed", "Method not allowed"),
            Self::RequestTimeout => (408, "request_timeout", "The body did not arrive in time"),
            Self::TooLarge => (413, "too_large", "The body is too large"),
            Self::DuplicateGivens => (422, "duplicate_givens", "The puzzle repeats a digit"),
            Self::NoSolution => (422, "no_solution", "The puzzle has no solution"),
            Self::MultipleSolutions => {
                (422, "multiple_solutions", "The puzzle has several solutions")
            }
            Self::GenerationFailed => {
                (422, "generation_failed", "No puzzle was found in the range")
            }
            Self::InternalError => (500, "internal_error", "Internal error"),
            Self::Overloaded => (503, "overloaded", "The server is too busy"),
            Self::ShuttingDown => (503, "shutting_down", "The server is shutting down"),
            Self::DeadlineExceeded => (503, "deadline_exceeded", "The work ran past its deadline"),
        }
    }

    pub fn http_status(self) -> u16 {
        self.entry().0
    }

    pub fn name(self) -> &'static str {
        self.entry().1
    }

    pub fn title(self) -> &'static str {
        self.entry().2
    }

    /// What this code proves about the puzzle, if anything.
    pub fn puzzle_status(self) -> Option<Status> {
        match self {
            Self::DuplicateGivens => Some(Status::DuplicateGivens),
            Self::NoSolution => Some(Status::NoSolution),
            Self::MultipleSolutions => Some(Status::Multiple),
            _ => None,
        }
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// An error. In a batch it stands as it is, and elsewhere inside a problem document.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Error)]
pub struct Problem {
    pub code: Code,
    /// The line of the input, where it is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    line: Option<u64>,
    /// The row of the grid, where it is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    row: Option<u8>,
    /// The column of the grid, where it is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    column: Option<u8>,
    /// The cause and the place, in words that may change.
    pub detail: String,
    /// With `duplicate_givens`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    conflicts: Vec<ConflictJson>,
}

/// A problem document, as in RFC 9457.
#[derive(Serialize, ToSchema)]
#[schema(as = Problem)]
pub struct Document {
    /// `urn:kudo:problem:` and the code.
    #[serde(rename = "type")]
    kind: String,
    title: &'static str,
    status: u16,
    #[serde(flatten)]
    problem: Problem,
    /// With `internal_error`: quote it when you report the bug.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub request_id: Option<String>,
}

impl Problem {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self {
            code,
            line: None,
            row: None,
            column: None,
            detail: detail.into(),
            conflicts: Vec::new(),
        }
    }

    pub fn malformed(detail: impl Into<String>) -> Self {
        Self::new(Code::MalformedPuzzle, detail)
    }

    pub fn invalid_parameter(detail: impl Into<String>) -> Self {
        Self::new(Code::InvalidParameter, detail)
    }

    pub fn duplicates(detail: String, conflicts: Vec<ConflictJson>) -> Self {
        Self { conflicts, ..Self::new(Code::DuplicateGivens, detail) }
    }

    pub fn with_advice(mut self, advice: &str) -> Self {
        self.detail = format!("{}. {advice}", self.detail);
        self
    }

    pub fn in_cell(self, row: u8, column: u8) -> Self {
        Self { row: Some(row), column: Some(column), ..self }
    }

    /// Says which file or field the problem is in.
    pub fn prefixed(mut self, place: &str) -> Self {
        self.detail = format!("{place}: {}", self.detail);
        self
    }

    pub fn into_document(self) -> Document {
        let title = self.code.title();
        let status = self.code.http_status();
        let kind = format!("urn:kudo:problem:{}", self.code.name());
        Document { kind, title, status, problem: self, request_id: None }
    }
}

impl From<ParseError> for Problem {
    fn from(error: ParseError) -> Self {
        let line = error.line();
        let row = error.row();
        let column = error.column();
        let code =
            if error.is_unsupported_rule() { Code::UnsupportedRule } else { Code::MalformedPuzzle };
        let problem = Self { line, row, column, ..Self::new(code, error.to_string()) };
        if error.suggests_a_variant() { problem.with_advice(TRY_A_VARIANT) } else { problem }
    }
}

impl From<ReadError> for Problem {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Parse(error) => error.into(),
            ReadError::Io(error) => Self::malformed(error.to_string()),
        }
    }
}

impl From<Impossible> for Problem {
    fn from(why: Impossible) -> Self {
        let detail = why.to_string();
        match why {
            Impossible::NoSolution => Self::new(Code::NoSolution, detail),
            Impossible::DuplicateGivens(conflicts) => Self::duplicates(detail, list(conflicts)),
        }
    }
}

impl From<Stopped> for Problem {
    fn from(Stopped: Stopped) -> Self {
        let detail =
            "the work ran past its deadline and was stopped, which says nothing about the puzzle";
        Self::new(Code::DeadlineExceeded, detail)
    }
}

impl From<NotUnique> for Problem {
    fn from(why: NotUnique) -> Self {
        match why {
            NotUnique::Impossible(why) => why.into(),
            NotUnique::MultipleSolutions => Self::new(Code::MultipleSolutions, why.to_string()),
        }
    }
}

impl From<HintError> for Problem {
    fn from(error: HintError) -> Self {
        match error {
            HintError::NotUnique(why) => why.into(),
            HintError::ChangedGiven(given) => {
                Self::malformed(error.to_string()).in_cell(given.cell.row(), given.cell.column())
            }
        }
    }
}

impl From<GenerationFailed> for Problem {
    fn from(error: GenerationFailed) -> Self {
        Self::new(Code::GenerationFailed, error.to_string())
    }
}

impl From<variant::Error> for Problem {
    fn from(error: variant::Error) -> Self {
        let is_unsupported = error.kind() == variant::ErrorKind::UnsupportedRule;
        Self::new(
            if is_unsupported { Code::UnsupportedRule } else { Code::MalformedPuzzle },
            error.to_string(),
        )
    }
}

impl From<variant::Impossible> for Problem {
    fn from(why: variant::Impossible) -> Self {
        match &why {
            variant::Impossible::NoSolution => Self::new(Code::NoSolution, why.to_string()),
            variant::Impossible::DuplicateGivens(conflicts) => {
                Self::duplicates(why.to_string(), list(conflicts))
            }
        }
    }
}
