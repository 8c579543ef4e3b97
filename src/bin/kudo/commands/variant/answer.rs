//! `kudo variant solve` and `kudo variant check`.

use std::ops::ControlFlow;

use kudo::api::check::Limit;
use kudo::api::json_line;
use kudo::api::problem::Problem;
use kudo::api::shapes::{self, Answer, Status};
use kudo::api::variant::{self as api, BoardJson, Symbols, VariantCheck, VariantParams};
use kudo::variant::Puzzle;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::io::input::{Files, Threads};
use crate::io::ordered;
use crate::io::outcome::{Exit, fail, print, print_json, report, write_failure, write_out};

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

#[derive(clap::Args)]
pub struct CheckArguments {
    #[command(flatten)]
    input: Arguments,
    /// Where counting stops, from 2 to 1000000
    #[arg(long, default_value_t, value_name = "N")]
    limit: Limit,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// Rows of numbers, and findings in words
    Grid,
    /// One line a puzzle
    Line,
    /// What the HTTP route sends. For several puzzles, a line each
    Json,
}

/// What a command finds out about a puzzle.
trait Finding: Serialize {
    /// The statuses that leave the exit code at 0.
    const ACCEPTABLE: &[Status];

    fn text(&self, format: Format) -> String;
    fn row(answer: Answer<Self>) -> impl Serialize
    where
        Self: Sized;
}

impl Finding for BoardJson {
    const ACCEPTABLE: &[Status] = &[Status::Unique, Status::Multiple];

    fn text(&self, _: Format) -> String {
        self.to_string()
    }

    fn row(Answer { status, reply }: Answer<Self>) -> impl Serialize {
        #[derive(Serialize)]
        struct Solved {
            status: Status,
            solution: BoardJson,
        }

        Solved { status, solution: reply }
    }
}

impl Finding for VariantCheck {
    const ACCEPTABLE: &[Status] = &[Status::Unique];

    fn text(&self, format: Format) -> String {
        let (status, count) = (self.status.name(), self.solutions);
        if format == Format::Line {
            return format!("{status} {count}{}", if self.exact { "" } else { "+" });
        }
        let finding = match &self.why_none {
            Some(why) => why.clone(),
            None if count == 1 => "there is exactly one solution".to_owned(),
            None => format!(
                "there are {} {count} solutions",
                if self.exact { "exactly" } else { "at least" }
            ),
        };
        let boards = self.solution.iter().chain(&self.other_solution);
        format!(
            "{status}: {finding}.{}",
            boards.map(|board| format!("\n\n{board}")).collect::<String>()
        )
    }

    fn row(answer: Answer<Self>) -> impl Serialize {
        answer.reply
    }
}

pub fn solve(arguments: &Arguments) -> Exit {
    run(arguments, |puzzle, params| api::solve(puzzle, params, &|| false))
}

pub fn check(CheckArguments { input, limit }: &CheckArguments) -> Exit {
    run(input, |puzzle, params| api::check(puzzle, *limit, params, &|| false))
}

fn run<F: Finding>(
    arguments: &Arguments,
    find: impl Fn(&Puzzle, &VariantParams) -> Result<Answer<F>, Problem> + Sync,
) -> Exit {
    let texts = match super::texts(&arguments.files.paths) {
        Ok(texts) => texts,
        Err(exit) => return exit,
    };
    let mut params = VariantParams { alphabet: arguments.alphabet.clone(), ..Default::default() };
    let records: Vec<&str> = texts.iter().flat_map(|text| params.records(text)).collect();
    let format =
        arguments.format.unwrap_or(if records.len() == 1 { Format::Grid } else { Format::Line });
    if format == Format::Line {
        params.format = shapes::Format::Line;
    }
    let answer = |record: &str| find(&params.read(record.as_bytes())?, &params);
    if let [record] = records[..] {
        return print_one(answer(record), format);
    }

    let (mut numbered, mut exit) = (records.into_iter().zip(1..), Exit::Fine);
    let work = |(record, index)| row(record, index, answer(record), format);
    let emit = |(text, message, own): (Vec<u8>, Option<String>, Exit)| {
        exit = exit.max(message.map_or(own, |message| report(own, message)));
        let Err(error) = write_out(&text) else { return ControlFlow::Continue(()) };
        exit = exit.max(write_failure(&error));
        ControlFlow::Break(())
    };
    ordered::run(arguments.threads.threads, || numbered.next(), work, emit);
    exit
}

fn exit_of<F: Finding>(answer: &Answer<F>) -> Exit {
    if F::ACCEPTABLE.contains(&answer.status) { Exit::Fine } else { Exit::Unsatisfied }
}

fn print_one<F: Finding>(answer: Result<Answer<F>, Problem>, format: Format) -> Exit {
    let answer = match answer {
        Ok(answer) => answer,
        Err(problem) => return fail(problem, format == Format::Json),
    };
    if answer.status == Status::Multiple && exit_of(&answer) == Exit::Fine {
        report(Exit::Fine, "the puzzle has more than one solution");
    }
    exit_of(&answer).max(if format == Format::Json {
        print_json(&answer.reply)
    } else {
        print(answer.reply.text(format) + "\n")
    })
}

/// The output for one of many puzzles, its message if it has failed, and its exit code.
fn row<F: Finding>(
    record: &str,
    index: u64,
    answer: Result<Answer<F>, Problem>,
    format: Format,
) -> (Vec<u8>, Option<String>, Exit) {
    #[derive(Default, Deserialize, Serialize)]
    struct Identified {
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<Value>,
    }

    #[derive(Serialize)]
    struct Row<T> {
        index: u64,
        #[serde(flatten)]
        id: Identified,
        #[serde(flatten)]
        fields: Option<T>,
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<Problem>,
    }

    let message =
        answer.as_ref().err().map(|problem| format!("puzzle {index}: {}", problem.detail));
    let exit = answer.as_ref().map_or_else(Exit::of, exit_of);
    let ending = if format == Format::Grid { "\n\n" } else { "\n" };
    let text = match answer {
        _ if format == Format::Json => {
            let id = record
                .starts_with('{')
                .then(|| serde_json::from_str(record).ok())
                .flatten()
                .unwrap_or_default();
            let error = answer.as_ref().err().cloned();
            json_line(&Row { index, id, fields: answer.ok().map(F::row), error })
        }
        Ok(answer) => (answer.reply.text(format) + ending).into_bytes(),
        Err(problem) => [problem.code.name(), ending].concat().into_bytes(),
    };
    (text, message, exit)
}
