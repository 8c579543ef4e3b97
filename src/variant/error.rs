//! Why something is not a puzzle.

/// The input, a rule or a request cannot be used. The message names the cause and the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What kind of [`Error`] it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// It makes no sense, or is past a limit.
    Malformed,
    /// It has a rule that Kudo does not know. To drop that would give wrong answers.
    UnsupportedRule,
}

impl Error {
    /// What kind it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn malformed(message: impl std::fmt::Display) -> Self {
        Self::new(ErrorKind::Malformed, &message.to_string())
    }

    pub(crate) fn unsupported(message: impl std::fmt::Display) -> Self {
        Self::new(ErrorKind::UnsupportedRule, &message.to_string())
    }

    /// A message may quote the input, which must neither fill a log nor steer a terminal.
    fn new(kind: ErrorKind, message: &str) -> Self {
        const LONGEST: usize = 500;

        let visible = |symbol: char| if symbol.is_control() { ' ' } else { symbol };
        Self { kind, message: message.chars().take(LONGEST).map(visible).collect() }
    }

    pub(crate) fn at(self, place: impl std::fmt::Display) -> Self {
        Self::new(self.kind, &format!("{place}: {}", self.message))
    }
}
