//! Exit codes, results and messages.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use serde::Serialize;

use kudo::api::json::json_line;
use kudo::api::problem::{Code, Problem};

/// How a command ends. The highest wins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Fine = 0,
    /// A puzzle was impossible or not unique, generation failed, or a server did not answer.
    Unsatisfied = 1,
    /// Bad usage, unreadable input, or a server that could not start.
    Unusable = 2,
}

impl Exit {
    pub fn of(problem: &Problem) -> Self {
        match problem.code {
            Code::MalformedPuzzle
            | Code::InvalidParameter
            | Code::UnsupportedRule
            | Code::TooLarge => Self::Unusable,
            _ => Self::Unsatisfied,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

/// Writes a message to standard error, and passes `exit` on.
pub fn report(exit: Exit, message: impl Display) -> Exit {
    let _ = writeln!(io::stderr(), "kudo: {message}");
    exit
}

pub fn print(text: impl AsRef<[u8]>) -> Exit {
    write_out(text.as_ref()).map_or_else(|error| write_failure(&error), |()| Exit::Fine)
}

pub fn print_json(value: &impl Serialize) -> Exit {
    print(json_line(value))
}

pub fn write_out(text: &[u8]) -> io::Result<()> {
    let mut output = io::stdout().lock();
    output.write_all(text).and_then(|()| output.flush())
}

/// A reader that has had enough, such as `head`, is no fault.
pub fn write_failure(error: &io::Error) -> Exit {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Exit::Fine,
        _ => report(Exit::Unusable, format!("cannot write the output: {error}")),
    }
}

/// Reports the failure of a command's only puzzle. As JSON, that is also its result.
pub fn fail(problem: Problem, as_json: bool) -> Exit {
    let exit = report(Exit::of(&problem), format!("{}: {}", problem.code.name(), problem.detail));
    if as_json { exit.max(print_json(&problem.into_document())) } else { exit }
}
