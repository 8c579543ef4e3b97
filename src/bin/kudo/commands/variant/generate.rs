//! `kudo variant generate`.

use kudo::Stop;
use kudo::api::generate::{Seed, Version, fresh_seed};
use kudo::api::json::json_line;
use kudo::api::params::named;
use kudo::api::variant::generate::{Grade, Size, VariantGenerateParams};
use kudo::variant::Kind;

use crate::commands::generate::{Frame, produce};
use crate::io::formats::GridFormat;
use crate::io::input::Threads;
use crate::io::outcome::{Exit, fail};

#[derive(clap::Args)]
pub struct Arguments {
    /// From 4 to 25. Jigsaws and killers go up to 12, and hard puzzles from 6 to 16
    #[arg(long, default_value = "9", value_name = "N")]
    size: Size,
    /// classic, diagonal, windoku, jigsaw or killer
    #[arg(long, default_value = "classic", value_parser = named::<Kind>)]
    kind: Kind,
    /// easy, which singles solve, or hard
    #[arg(long, default_value = "easy", value_parser = named::<Grade>)]
    difficulty: Grade,
    /// The same seed and flags always give the same puzzles [default: a fresh one, which is reported]
    #[arg(long)]
    seed: Option<Seed>,
    /// How many puzzles
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The version of what a seed gives
    #[arg(long, default_value_t, value_name = "VERSION")]
    generator: Version,
    /// How to write the puzzles
    #[arg(long, default_value = "line")]
    format: Format,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// One line of JSON a puzzle, with its rules and its solution
    Line,
    /// What the HTTP route sends
    Json,
}

pub fn run(arguments: &Arguments) -> Exit {
    let Arguments { size, kind, difficulty, .. } = *arguments;
    let (seed, as_json) =
        (arguments.seed.unwrap_or_else(fresh_seed), arguments.format == Format::Json);
    let params = VariantGenerateParams { size: Some(size), kind, difficulty, ..Default::default() };
    let generator = match params.generator(seed) {
        Ok(generator) => generator,
        Err(problem) => return fail(problem, as_json),
    };
    let make = |index, stop: Stop<'_>| {
        let mut line = json_line(&params.puzzle(&generator, index, stop)?);
        line.truncate(line.len() - usize::from(as_json));
        Ok(line)
    };
    let frame = Frame::of(
        if as_json { GridFormat::Json } else { GridFormat::Line },
        seed,
        arguments.generator,
    );
    produce(
        arguments.count,
        arguments.threads.threads,
        frame,
        arguments.seed.is_none().then_some(seed),
        make,
    )
}
