//! `kudo hint` and `kudo explain`.

use std::io::{self, Read};
use std::path::PathBuf;

use kudo::{Explanation, Grid, Hint, Mistake, Step};

use super::input;
use super::outcome::{Exit, complain, fail, print, print_json};
use crate::reply::hint_request;
use crate::reply::logic::{ExplanationJson, HintJson};
use crate::reply::problem::Problem;
use crate::reply::shapes;

const LARGEST_INPUT: usize = 1 << 20;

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
    on_input(arguments, |grid, bytes| {
        let hint = grid.hint(&hint_request::progress(bytes)?)?;
        Ok(match arguments.format {
            Format::Json => print_json(&HintJson::new(hint, shapes::Format::Array)),
            Format::Text => print(hint_in_words(&hint)),
        })
    })
}

pub fn explain(arguments: &Arguments) -> Exit {
    on_input(arguments, |grid, _| {
        let explanation = grid.explain()?;
        Ok(match arguments.format {
            Format::Json => print_json(&ExplanationJson::from(explanation)),
            Format::Text => print(explanation_in_words(&explanation)),
        })
    })
}

fn on_input(
    arguments: &Arguments,
    answer: impl FnOnce(Grid, &[u8]) -> Result<Exit, Problem>,
) -> Exit {
    let mut bytes = Vec::new();
    let read = input::reader(&arguments.path)
        .and_then(|file| file.take(LARGEST_INPUT as u64).read_to_end(&mut bytes));
    let too_large = || io::Error::other("this command takes one puzzle, of under 1 MiB");
    if let Err(error) =
        read.and_then(|length| if length < LARGEST_INPUT { Ok(()) } else { Err(too_large()) })
    {
        return complain(Exit::Unusable, format!("{}: {error}", arguments.path.display()));
    }
    let answered =
        Grid::from_bytes(&bytes).map_err(Problem::from).and_then(|grid| answer(grid, &bytes));
    answered.unwrap_or_else(|problem| fail(problem, arguments.format == Format::Json))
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
