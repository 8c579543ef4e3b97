//! `kudo hint` and `kudo explain`.

use std::path::PathBuf;

use kudo::api::hint::{HintParams, HintReply, HintRequest};
use kudo::api::logic::{ExplanationJson, explanation};
use kudo::api::params::named;
use kudo::api::problem::Problem;
use kudo::{Advice, Explanation, Goal, Grid, Hint, Mistake, Step};

use super::rate::Effort;
use crate::io::files::{ONE_PUZZLE_MIB, read_whole};
use crate::io::outcome::{Exit, fail, print, print_json};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file with one puzzle. `-`, or none, is standard input
    #[arg(value_name = "INPUT", default_value = "-", hide_default_value = true)]
    path: PathBuf,
    /// How to write the steps
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    effort: Effort,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// In words
    Text,
    /// What the HTTP route sends
    Json,
}

#[derive(clap::Args)]
pub struct HintArguments {
    #[command(flatten)]
    input: Arguments,
    /// step: the next step of the rating's path. digit: the steps that place one more digit
    #[arg(long, default_value = "step", value_parser = named::<Goal>)]
    goal: Goal,
    /// Give a nudge towards the step, and not the step. Each repeat of the flag adds a nearer one
    #[arg(long, action = clap::ArgAction::Count)]
    nudge: u8,
}

pub fn hint(&HintArguments { ref input, goal, nudge }: &HintArguments) -> Exit {
    on_input(input, |bytes| {
        let request = HintRequest::read(bytes, Problem::from)?;
        let advice = request.advice(goal, input.effort.nested_time(), input.effort.limits())?;
        let params = HintParams { goal, ..HintParams::default() };
        Ok(match (input.format, nudge) {
            (Format::Json, _) => print_json(&HintReply::new(&request, advice, params)),
            (Format::Text, 1..) => print(nudges(&advice, nudge.into())),
            (Format::Text, 0) => {
                let lead_up: String = advice.lead_up.iter().map(step_in_words).collect();
                print(lead_up + &hint_in_words(&advice.hint))
            }
        })
    })
}

pub fn explain(arguments: &Arguments) -> Exit {
    on_input(arguments, |bytes| {
        let effort = &arguments.effort;
        let explanation =
            explanation(&Grid::from_bytes(bytes)?, effort.nested_time(), effort.limits())?;
        Ok(match arguments.format {
            Format::Json => print_json(&ExplanationJson::from(explanation)),
            Format::Text => print(explanation_in_words(&explanation)),
        })
    })
}

fn on_input(arguments: &Arguments, answer: impl FnOnce(&[u8]) -> Result<Exit, Problem>) -> Exit {
    match read_whole(&arguments.path, ONE_PUZZLE_MIB).map(|bytes| answer(&bytes)) {
        Ok(Ok(exit)) | Err(exit) => exit,
        Ok(Err(problem)) => fail(problem, arguments.format == Format::Json),
    }
}

fn step_in_words(step: &Step) -> String {
    let mut text = format!("{} ({}): {}\n", step.technique.name(), step.score, step.text);
    for (inner, number) in step.inner.iter().zip(1..) {
        let words = format!("Inner step {number}. {}", step_in_words(inner));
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
        Hint::Beyond(..) => "No known technique applies here.\n".to_owned(),
        hint => hint_in_words(hint),
    }
}

fn hint_in_words(hint: &Hint) -> String {
    let mistake = |(cell, mistake): &(kudo::Cell, Mistake)| match mistake {
        Mistake::WrongDigit => format!("Mistake: the digit in {cell} is wrong.\n"),
        Mistake::MissingCandidate => {
            format!("Mistake: the pencil marks of {cell} lack the right digit.\n")
        }
    };
    match hint {
        Hint::Mistakes(mistakes) => mistakes.iter().map(mistake).collect(),
        Hint::Step(step, _) => step_in_words(step),
        Hint::Beyond(place, _) => format!(
            "No known technique applies here. In the solution, {} is {}.\n",
            place.cell, place.digit
        ),
        Hint::Solved => "The puzzle is solved.\n".to_owned(),
    }
}

fn explanation_in_words(Explanation { rating, steps, .. }: &Explanation) -> String {
    let steps: String = steps
        .iter()
        .zip(1..)
        .map(|(step, number)| format!("{number}. {}", step_in_words(step)))
        .collect();
    let stuck = if rating.exact {
        ""
    } else {
        "No step was found from here, so the rating is a lower bound.\n"
    };
    format!("{steps}{stuck}Rating: {}\n", super::rate::line(rating))
}
