//! `kudo hint` and `kudo explain`.

use std::fmt::Display;
use std::path::PathBuf;

use kudo::api::explain::{Detail, Explain};
use kudo::api::hint::{HintParams, HintReply, HintRequest};
use kudo::api::operation::Operation;
use kudo::api::params::named;
use kudo::api::problem::Problem;
use kudo::api::shapes::Status;
use kudo::{Advice, Explanation, Goal, Hint, Mistake, Step};

use super::rate::Effort;
use crate::io::files::{ONE_PUZZLE_MIB, read_whole};
use crate::io::formats::RowFormat;
use crate::io::input::{self, Files, Opened, Output};
use crate::io::outcome::{Exit, fail, print, print_json};
use crate::io::stream::{self, Style};

pub const NO_TECHNIQUE: &str = "No known technique applies here.";
pub const SOLVED: &str = "The puzzle is solved.\n";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    /// How to write the steps
    #[arg(long, default_value = "text")]
    format: Format,
    /// full, or brief: a step's JSON has only its technique, its rating and what it changes
    #[arg(long, default_value = "full", value_parser = named::<Detail>)]
    detail: Detail,
    #[command(flatten)]
    effort: Effort,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// In words
    Text,
    /// What the HTTP route sends
    Json,
}

#[derive(clap::Args)]
pub struct HintArguments {
    #[command(flatten)]
    request: HintFlags,
    #[command(flatten)]
    effort: Effort,
}

/// What `kudo hint` and `kudo variant hint` share.
#[derive(clap::Args)]
pub struct HintFlags {
    /// A file with one puzzle. `-`, or none, is standard input
    #[arg(value_name = "INPUT", default_value = "-", hide_default_value = true)]
    pub path: PathBuf,
    /// How to write the steps
    #[arg(long, default_value = "text")]
    pub format: Format,
    /// step: the next step of the rating's path. digit: the steps that place one more digit
    #[arg(long, default_value = "step", value_parser = named::<Goal>)]
    pub goal: Goal,
    /// Give a nudge towards the step, and not the step. Each repeat of the flag adds a nearer one
    #[arg(long, action = clap::ArgAction::Count)]
    pub nudge: u8,
}

impl HintFlags {
    pub fn answer(&self, answer: impl FnOnce(&[u8]) -> Result<Exit, Problem>) -> Exit {
        match read_whole(&self.path, ONE_PUZZLE_MIB).map(|bytes| answer(&bytes)) {
            Ok(Ok(exit)) | Err(exit) => exit,
            Ok(Err(problem)) => fail(problem, self.format == Format::Json),
        }
    }
}

pub fn hint(HintArguments { request: flags, effort }: &HintArguments) -> Exit {
    flags.answer(|bytes| {
        let request = HintRequest::read(bytes, Problem::from)?;
        let advice = request.advice(flags.goal, effort.nested_time(), effort.limits())?;
        let params = HintParams { goal: flags.goal, ..HintParams::default() };
        Ok(match (flags.format, flags.nudge) {
            (Format::Json, _) => print_json(&HintReply::new(&request, advice, params)),
            (Format::Text, 1..) => print(nudges(&advice, flags.nudge.into())),
            (Format::Text, 0) => {
                let lead_up: String = advice.lead_up.iter().map(step_in_words).collect();
                print(lead_up + &hint_in_words(&advice.hint))
            }
        })
    })
}

pub fn explain(Arguments { files, format, detail, effort }: &Arguments) -> Exit {
    let explain = Explain { detail: *detail, nested_time: effort.nested_time() };
    let as_json = *format == Format::Json;
    let in_words = |explanation: &Explanation| explanation_in_words(explanation, *detail);
    match input::open(&files.paths, None, Output::DifferentForOne) {
        Opened::Nothing => Exit::Unusable,
        Opened::One(puzzle, exit) => {
            exit.max(match puzzle.and_then(|grid| explain.answer(&grid, effort.limits())) {
                Ok(explanation) if as_json => print_json(&explain.fields(&explanation)),
                Ok(explanation) => print(in_words(&explanation) + "\n"),
                Err(problem) => fail(problem, as_json),
            })
        }
        Opened::Many(input) => {
            let write = |text: &mut Vec<u8>, explanation: &Explanation| {
                text.extend(in_words(explanation).bytes())
            };
            let style =
                Style { format: as_json.then_some(RowFormat::Json), write: &write, ending: "\n\n" };
            stream::run(*input, effort.threads.threads, &explain, &style, &[Status::Unique])
        }
    }
}

fn step_in_words(step: &Step) -> String {
    let text = format!("{} ({}): {}\n", step.technique.name(), step.score, step.text);
    with_inner_steps(text, step.inner.iter().map(step_in_words))
}

pub fn with_inner_steps(mut text: String, inner: impl Iterator<Item = String>) -> String {
    for (inner, number) in inner.zip(1..) {
        let words = format!("Inner step {number}. {inner}");
        text.extend(words.lines().map(|line| format!("    {line}\n")));
    }
    text
}

fn nudges(advice: &Advice, count: usize) -> String {
    match &advice.hint {
        Hint::Step(last, _) => {
            let first = advice.lead_up.first().unwrap_or(last);
            first.nudges.iter().take(count).map(|nudge| format!("{nudge}\n")).collect()
        }
        Hint::Beyond(..) => format!("{NO_TECHNIQUE}\n"),
        hint => hint_in_words(hint),
    }
}

pub fn mistake_in_words(cell: impl Display, mistake: Mistake) -> String {
    match mistake {
        Mistake::WrongDigit => format!("Mistake: the digit in {cell} is wrong.\n"),
        Mistake::MissingCandidate => {
            format!("Mistake: the pencil marks of {cell} lack the right digit.\n")
        }
    }
}

fn hint_in_words(hint: &Hint) -> String {
    match hint {
        Hint::Mistakes(mistakes) => {
            mistakes.iter().map(|(cell, mistake)| mistake_in_words(cell, *mistake)).collect()
        }
        Hint::Step(step, _) => step_in_words(step),
        Hint::Beyond(place, _) => {
            format!("{NO_TECHNIQUE} In the solution, {} is {}.\n", place.cell, place.digit)
        }
        Hint::Solved => SOLVED.to_owned(),
    }
}

fn explanation_in_words(Explanation { rating, steps, .. }: &Explanation, detail: Detail) -> String {
    let in_words = |step: &Step| match detail {
        Detail::Full => step_in_words(step),
        Detail::Brief => format!("{} ({})\n", step.technique.name(), step.score),
    };
    let steps: String = steps
        .iter()
        .zip(1..)
        .map(|(step, number)| format!("{number}. {}", in_words(step)))
        .collect();
    let stuck = if rating.exact {
        ""
    } else {
        "No step was found from here, so the rating is a lower bound.\n"
    };
    format!("{steps}{stuck}Rating: {}", super::rate::line(rating))
}
