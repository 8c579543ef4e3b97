//! `kudo rate`.

use std::time::Duration;

use kudo::{Rating, Technique};

use crate::io::formats::RowFormat;
use crate::io::input::{self, Files, Opened, Threads};
use crate::io::outcome::{Exit, fail, print, print_json};
use crate::io::stream::{self, Style};
use kudo::api::limits::{Limits, Seconds, time_or};
use kudo::api::operation::Operation;
use kudo::api::rate::{Rate, RatingJson};
use kudo::api::shapes::Status;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    /// A line is the rating (with `+` if it is a lower bound), the difficulty and the hardest technique
    #[arg(long, default_value = "line")]
    format: RowFormat,
    #[command(flatten)]
    effort: Effort,
}

/// What a command may spend on the very hardest puzzles.
#[derive(clap::Args)]
pub struct Effort {
    /// The seconds that a puzzle may spend on nested chains [default: no limit]
    #[arg(long, value_name = "SECONDS")]
    nested_time: Option<Seconds>,
    #[command(flatten)]
    pub threads: Threads,
}

impl Effort {
    pub fn nested_time(&self) -> Duration {
        time_or(self.nested_time, Duration::MAX)
    }

    /// A lone puzzle has all the threads.
    pub fn limits(&self) -> Limits<'static> {
        Limits { threads: self.threads.threads, ..Limits::NONE }
    }
}

pub fn run(arguments: &Arguments) -> Exit {
    let effort = &arguments.effort;
    let rate = Rate { nested_time: effort.nested_time() };
    let as_json = arguments.format == RowFormat::Json;
    match input::open(&arguments.files.paths, None, Some(arguments.format).into()) {
        Opened::Nothing => Exit::Unusable,
        Opened::One(record, exit) => {
            exit.max(match record.and_then(|grid| rate.answer(&grid, effort.limits())) {
                Ok(rating) if as_json => print_json(&RatingJson::from(&rating)),
                Ok(rating) => print(line(&rating) + "\n"),
                Err(problem) => fail(problem, as_json),
            })
        }
        Opened::Many(input) => {
            let write = |output: &mut Vec<u8>, rating: &Rating| output.extend(line(rating).bytes());
            let style = Style { format: Some(arguments.format), write: &write, ending: "\n" };
            stream::run(*input, effort.threads.threads, &rate, &style, &[Status::Unique])
        }
    }
}

pub fn line(rating: &Rating) -> String {
    let score = rating.score;
    let bound = if rating.exact { "" } else { "+" };
    format!(
        "{score}{bound} {} {}",
        score.difficulty().name(),
        rating.hardest.map_or("none", Technique::id)
    )
}
