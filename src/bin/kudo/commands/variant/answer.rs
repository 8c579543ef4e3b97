//! What the commands share that answer each of one or many variants.

use kudo::api::json::json_line;
use kudo::api::limits::Limits;
use kudo::api::operation::Operation;
use kudo::api::shapes::{self, Status};
use kudo::api::variant::board::{Symbols, VariantParams};
use kudo::variant::Puzzle;

use crate::io::formats::RowFormat;
use crate::io::input::{self, Files, Opened, Threads};
use crate::io::outcome::{Exit, fail, print, report};
use crate::io::stream::{self, Style};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    /// How to write the results [default: grid for one puzzle, line for several]
    #[arg(long)]
    format: Option<Format>,
    /// The symbols of a text, in order, for reading and for lines: 0123456789ABCDEF
    #[arg(long, value_name = "SYMBOLS")]
    alphabet: Option<Symbols>,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// Rows of numbers, and findings in words
    #[value(alias = "text")]
    Grid,
    /// One line a puzzle
    Line,
    /// What the HTTP route sends. For several puzzles, a line each
    Json,
    /// A table: the input's columns, and then the results
    Csv,
}

/// An operation on variants, as a command writes its answers.
pub trait Command: Operation<Puzzle = Puzzle> {
    /// The statuses that leave the exit code at 0.
    const ACCEPTABLE: &[Status] = &[Status::Unique];
    const USUAL_FOR_MANY: Format = Format::Line;

    /// The answer as text, without a final newline.
    fn text(&self, answer: &Self::Answer, format: Format) -> String;

    /// What the route sends for one puzzle.
    fn json(&self, answer: &Self::Answer) -> Vec<u8> {
        json_line(&self.fields(answer))
    }
}

pub fn run<C: Command>(arguments: &Arguments, command: impl Fn(VariantParams) -> C) -> Exit {
    let rows = match arguments.format {
        Some(Format::Line) => Some(RowFormat::Line),
        Some(Format::Json) => Some(RowFormat::Json),
        Some(Format::Csv) if C::COLUMNS.is_empty() => {
            return report(Exit::Unusable, "this command's answers do not fit in a table");
        }
        Some(Format::Csv) => Some(RowFormat::Csv),
        Some(Format::Grid) | None => None,
    };
    let command = |format: Format| {
        let as_lines = matches!(format, Format::Line | Format::Csv);
        let format = as_lines.then_some(shapes::Format::Line);
        command(VariantParams { format, alphabet: arguments.alphabet.clone() })
    };
    let alphabet = arguments.alphabet.as_ref().map(|symbols| &symbols.0);
    match input::open(&arguments.files.paths, alphabet, rows.into()) {
        Opened::Nothing => Exit::Unusable,
        Opened::One(puzzle, exit) => {
            let format = arguments.format.unwrap_or(Format::Grid);
            let command = command(format);
            exit.max(match puzzle.and_then(|puzzle| command.answer(&puzzle, Limits::NONE)) {
                Ok(answer) => print_one(&command, &answer, format),
                Err(problem) => fail(problem, format == Format::Json),
            })
        }
        Opened::Many(input) => {
            let format = arguments.format.unwrap_or(C::USUAL_FOR_MANY);
            let command = command(format);
            let write =
                |text: &mut Vec<u8>, answer: &_| text.extend(command.text(answer, format).bytes());
            let ending = if format == Format::Grid { "\n\n" } else { "\n" };
            let style = Style { format: rows, write: &write, ending };
            stream::run(*input, arguments.threads.threads, &command, &style, C::ACCEPTABLE)
        }
    }
}

fn print_one<C: Command>(command: &C, answer: &C::Answer, format: Format) -> Exit {
    let status = C::status(answer);
    let is_acceptable = status.is_none_or(|status| C::ACCEPTABLE.contains(&status));
    if status == Some(Status::Multiple) && is_acceptable {
        report(Exit::Fine, "the puzzle has more than one solution");
    }
    for remark in C::remarks(answer) {
        report(Exit::Fine, remark);
    }
    let printed = match format {
        Format::Json => print(command.json(answer)),
        _ => print(command.text(answer, format) + "\n"),
    };
    printed.max(if is_acceptable { Exit::Fine } else { Exit::Unsatisfied })
}
