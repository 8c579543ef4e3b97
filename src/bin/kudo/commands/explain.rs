//! `kudo hint` and `kudo explain`.

use std::path::PathBuf;

use kudo::api::hint::{HintReply, HintRequest};
use kudo::api::logic::ExplanationJson;
use kudo::api::problem::Problem;
use kudo::api::shapes;
use kudo::{Explanation, Grid, Hint, Mistake, Step};

use crate::io::files::read_whole;
use crate::io::outcome::{Exit, fail, print, print_json};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file with one puzzle. `-`, or none, is standard input
    #[arg(value_name = "INPUT", default_value = "-", hide_default_value = true)]
    path: PathBuf,
    /// How to write the steps
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// In words
    Text,
    /// What the HTTP route sends
    Json,
}

pub fn hint(arguments: &Arguments) -> Exit {
    on_input(arguments, |bytes| {
        let request = HintRequest::read(bytes, Problem::from)?;
        let hint = request.puzzle.hint(&request.progress)?;
        Ok(match arguments.format {
            Format::Json => print_json(&HintReply::new(hint, shapes::Format::Array)),
            Format::Text => print(hint_in_words(&hint)),
        })
    })
}

pub fn explain(arguments: &Arguments) -> Exit {
    on_input(arguments, |bytes| {
        let explanation = Grid::from_bytes(bytes)?.explain()?;
        Ok(match arguments.format {
            Format::Json => print_json(&ExplanationJson::from(explanation)),
            Format::Text => print(explanation_in_words(&explanation)),
        })
    })
}

fn on_input(arguments: &Arguments, answer: impl FnOnce(&[u8]) -> Result<Exit, Problem>) -> Exit {
    match read_whole(&arguments.path).map(|bytes| answer(&bytes)) {
        Ok(Ok(exit)) | Err(exit) => exit,
        Ok(Err(problem)) => fail(problem, arguments.format == Format::Json),
    }
}

fn step_in_words(step: &Step) -> String {
    format!("{} ({}): {}\n", step.technique.name(), step.score, step.text)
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
        "No known technique applies from here, so the rating is a lower bound.\n"
    };
    format!("{steps}{stuck}Rating: {}\n", super::rate::line(rating))
}
