//! `kudo variant generate`.

use kudo::api::generate::{Seed, Version, fresh_seed};
use kudo::api::json::json_line;
use kudo::api::params::named;
use kudo::api::variant::generate::{
    Givens, Grade, LevelNumber, NewVariant, Size, VariantGenerateParams,
};
use kudo::variant::Kind;
use kudo::{Stop, Symmetry};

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
    /// easy, which singles solve, or hard [default: easy]
    #[arg(long, value_parser = named::<Grade>)]
    difficulty: Option<Grade>,
    /// From 1 to 5, in place of a difficulty, for sizes up to 12
    #[arg(long)]
    level: Option<LevelNumber>,
    /// With a level: none, rotate180, rotate90, mirror, flip or diagonal
    #[arg(long, default_value = "none", value_parser = named::<Symmetry>)]
    symmetry: Symmetry,
    /// With a level: the fewest givens to accept
    #[arg(long, value_name = "N")]
    min_givens: Option<Givens>,
    /// With a level: the most givens to accept
    #[arg(long, value_name = "N")]
    max_givens: Option<Givens>,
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
    /// A table
    Csv,
}

pub fn run(arguments: &Arguments) -> Exit {
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    let params = VariantGenerateParams {
        size: Some(arguments.size),
        kind: arguments.kind,
        difficulty: arguments.difficulty,
        level: arguments.level,
        symmetry: arguments.symmetry,
        min_givens: arguments.min_givens,
        max_givens: arguments.max_givens,
        ..Default::default()
    };
    let generator = match params.generator(seed) {
        Ok(generator) => generator,
        Err(problem) => return fail(problem, arguments.format == Format::Json),
    };
    let make = |index, stop: Stop<'_>| {
        let puzzle = generator.puzzle(index, stop)?;
        let described = params.describe(&puzzle, stop)?;
        Ok(match arguments.format {
            Format::Line => json_line(&described),
            Format::Json => json_line(&described).trim_ascii_end().to_vec(),
            Format::Csv => described.csv_row(&puzzle).into(),
        })
    };
    let format = match arguments.format {
        Format::Line => GridFormat::Line,
        Format::Json => GridFormat::Json,
        Format::Csv => GridFormat::Csv,
    };
    let frame = Frame::of(format, NewVariant::CSV_HEADER, seed, arguments.generator);
    produce(
        arguments.count,
        arguments.threads.threads,
        frame,
        arguments.seed.is_none().then_some(seed),
        make,
    )
}
