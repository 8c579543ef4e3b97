//! `kudo variant rate`, `explain` and `hint`.

use kudo::api::explain::Detail;
use kudo::api::params::named;
use kudo::api::variant::board::Symbols;
use kudo::api::variant::explain::Explain;
use kudo::api::variant::hint::{Request, VariantHintParams};
use kudo::api::variant::rate::{Rate, VariantRating};
use kudo::variant::{Explanation, Hint, Step};

use super::answer::{Arguments, Command, Format, run};
use crate::commands::explain::{
    self, HintFlags, NO_TECHNIQUE, SOLVED, mistake_in_words, with_inner_steps,
};
use crate::io::outcome::{Exit, print, print_json};

#[derive(clap::Args)]
pub struct ExplainArguments {
    #[command(flatten)]
    input: Arguments,
    /// full, or brief: a step has only its technique, its level and what it changes
    #[arg(long, default_value = "full", value_parser = named::<Detail>)]
    detail: Detail,
}

#[derive(clap::Args)]
pub struct HintArguments {
    #[command(flatten)]
    flags: HintFlags,
    /// The symbols of a text, in order: 0123456789ABCDEF
    #[arg(long, value_name = "SYMBOLS")]
    alphabet: Option<Symbols>,
}

pub fn rate(arguments: &Arguments) -> Exit {
    run(arguments, Rate)
}

pub fn explain(ExplainArguments { input, detail }: &ExplainArguments) -> Exit {
    run(input, |params| Explain {
        detail: *detail,
        alphabet: params.alphabet,
        ..Explain::default()
    })
}

pub fn hint(HintArguments { flags, alphabet }: &HintArguments) -> Exit {
    let params =
        VariantHintParams { goal: flags.goal, alphabet: alphabet.clone(), ..Default::default() };
    flags.answer(|bytes| {
        let request = Request::read(bytes, &params, &|| false)?;
        let hint = request.hint(flags.goal, &|| false)?;
        Ok(match flags.format {
            explain::Format::Json => print_json(&request.reply(hint, &params)?),
            explain::Format::Text => print(hint_in_words(&hint, flags.nudge.into())),
        })
    })
}

impl Command for Rate {
    fn text(&self, rating: &VariantRating, _: Format) -> String {
        line(rating)
    }
}

impl Command for Explain {
    const USUAL_FOR_MANY: Format = Format::Grid;

    fn text(&self, Explanation { rating, steps, .. }: &Explanation, format: Format) -> String {
        let mut text = String::new();
        for (step, number) in steps.iter().zip(1..) {
            text += &match self.detail {
                Detail::Full => format!("{number}. {}", step_in_words(step)),
                Detail::Brief => {
                    format!("{number}. {} (level {})\n", step.technique.name(), step.level)
                }
            };
        }
        if !rating.exact {
            text += "No step was found from here, so the level is a lower bound.\n";
        }
        text += &format!("Level: {}", line(&rating.into()));
        if format == Format::Line { text.replace('\n', " ") } else { text }
    }
}

fn line(rating: &VariantRating) -> String {
    format!(
        "{}{} {}",
        rating.level,
        if rating.exact { "" } else { "+" },
        rating.hardest.unwrap_or("none")
    )
}

fn step_in_words(step: &Step) -> String {
    let text = format!("{} (level {}): {}\n", step.technique.name(), step.level, step.text);
    with_inner_steps(text, step.inner.iter().map(step_in_words))
}

fn hint_in_words(hint: &Hint, nudges: usize) -> String {
    match hint {
        Hint::Mistakes(mistakes) => {
            mistakes.iter().map(|(place, mistake)| mistake_in_words(place, *mistake)).collect()
        }
        Hint::Steps(steps, _) if nudges > 0 => {
            let first = steps.iter().take(1).flat_map(|step| &step.nudges);
            first.take(nudges).map(|nudge| format!("{nudge}\n")).collect()
        }
        Hint::Steps(steps, _) => steps.iter().map(step_in_words).collect(),
        Hint::Beyond(..) if nudges > 0 => format!("{NO_TECHNIQUE}\n"),
        Hint::Beyond(digit, _) => {
            format!("{NO_TECHNIQUE} In the solution, {} is {}.\n", digit.place, digit.digit)
        }
        _ => SOLVED.to_owned(),
    }
}
