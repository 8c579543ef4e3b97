//! `kudo rate`.

use kudo::{Rating, Technique};

use crate::io::input::{self, Files, Opened, Output, Threads};
use crate::io::outcome::{Exit, LineOrJson, fail, print, print_json};
use crate::io::stream::{self, Style};
use kudo::api::logic::RatingJson;
use kudo::api::operations::Rate;
use kudo::api::shapes::Status;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    /// A line is the rating (with `+` if it is a lower bound), the difficulty and the hardest technique
    #[arg(long, default_value = "line")]
    format: LineOrJson,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(arguments: &Arguments) -> Exit {
    let as_json = arguments.format == LineOrJson::Json;
    match input::open(&arguments.files.paths, Output::same_if(!as_json)) {
        Opened::Nothing => Exit::Unusable,
        Opened::One(record, exit) => exit.max(match record.and_then(|grid| Ok(grid.rate()?)) {
            Ok(rating) if as_json => print_json(&RatingJson::from(&rating)),
            Ok(rating) => print(line(&rating) + "\n"),
            Err(problem) => fail(problem, as_json),
        }),
        Opened::Many(input) => {
            let write = |output: &mut Vec<u8>, rating: &Rating| output.extend(line(rating).bytes());
            let style = if as_json { Style::Json } else { Style::Text { write, ending: "\n" } };
            stream::run(*input, arguments.threads.threads, Rate, &style, &[Status::Unique])
        }
    }
}

pub fn line(rating: &Rating) -> String {
    let (score, bound) = (rating.score, if rating.exact { "" } else { "+" });
    format!(
        "{score}{bound} {} {}",
        score.difficulty().name(),
        rating.hardest.map_or("none", Technique::id)
    )
}
