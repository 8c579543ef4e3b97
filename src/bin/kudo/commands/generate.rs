//! `kudo generate`.

use std::num::NonZero;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use kudo::api::generate::{
    GenerateParams, Givens, LevelNumber, NewPuzzle, Seed, Version, fresh_seed,
};
use kudo::api::json::json_line;
use kudo::api::params::{RatingBound, named};
use kudo::api::problem::Problem;
use kudo::{Difficulty, Grid, Stop, Symmetry, Technique};

use crate::io::formats::GridFormat;
use crate::io::input::Threads;
use crate::io::ordered;
use crate::io::outcome::{Exit, fail, report, write_failure, write_out};
use crate::io::pace::Pace;
use crate::io::progress::Progress;

const LARGEST_CHUNK: usize = 32;

#[derive(clap::Args)]
pub struct Arguments {
    /// From 1, for a beginner, to 6, which needs chains
    #[arg(long)]
    level: Option<LevelNumber>,
    /// easy, medium, hard or diabolical
    #[arg(long, value_parser = named::<Difficulty>)]
    difficulty: Option<Difficulty>,
    /// The lowest rating to accept
    #[arg(long, value_name = "RATING")]
    min_rating: Option<RatingBound>,
    /// The highest rating to accept
    #[arg(long, value_name = "RATING")]
    max_rating: Option<RatingBound>,
    /// The fewest givens to accept, from 17
    #[arg(long, value_name = "N")]
    min_givens: Option<Givens>,
    /// The most givens to accept, up to 80
    #[arg(long, value_name = "N")]
    max_givens: Option<Givens>,
    /// The technique of the hardest step, such as x_wing
    #[arg(long, value_name = "ID", value_parser = named::<Technique>)]
    technique: Option<Technique>,
    /// none, rotate180, rotate90, mirror (left to right), flip (top to bottom) or diagonal
    #[arg(long, default_value = "none", value_parser = named::<Symmetry>)]
    symmetry: Symmetry,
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
    format: GridFormat,
    #[command(flatten)]
    threads: Threads,
}

impl Arguments {
    fn params(&self) -> GenerateParams {
        GenerateParams {
            level: self.level,
            difficulty: self.difficulty,
            min_rating: self.min_rating,
            max_rating: self.max_rating,
            min_givens: self.min_givens,
            max_givens: self.max_givens,
            technique: self.technique,
            symmetry: self.symmetry,
            ..GenerateParams::default()
        }
    }
}

pub fn run(arguments: &Arguments) -> Exit {
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    let as_json = arguments.format == GridFormat::Json;
    let params = arguments.params();
    let generator = match params.generator(seed) {
        Ok(generator) => generator,
        Err(problem) => return fail(problem, as_json),
    };
    let frame = Frame::of(arguments.format, NewPuzzle::CSV_HEADER, seed, arguments.generator);
    let make = |index, stop: Stop<'_>| {
        make(generator.puzzle_until(index, stop)??, &params, arguments.format, stop)
    };
    produce(
        arguments.count,
        arguments.threads.threads,
        frame,
        arguments.seed.is_none().then_some(seed),
        make,
    )
}

/// Writes `count` puzzles in order. A `fresh_seed` is reported first.
pub fn produce(
    count: u64,
    threads: NonZero<usize>,
    frame: Frame,
    fresh_seed: Option<Seed>,
    make: impl Fn(u64, Stop<'_>) -> Made + Sync,
) -> Exit {
    if let Some(seed) = fresh_seed {
        report(Exit::Fine, format!("seed {seed}"));
    }
    let progress = Progress::of_puzzles(count);
    let pace = Pace::up_to(LARGEST_CHUNK);
    let mut writer = Writer { frame, written: 0, exit: Exit::Fine };
    let has_ended = AtomicBool::new(false);
    let mut start = 0u64;
    let next = || {
        let indices = start..count.min(start.saturating_add(pace.chunk_size() as u64));
        start = indices.end;
        (!indices.is_empty()).then_some(indices)
    };
    let work = |indices: Range<u64>| {
        let make = |index| make(index, &|| has_ended.load(Relaxed));
        pace.timed(indices.clone().count(), || until_failure(indices.map(make)))
    };
    let emit = |puzzles| {
        let flow = progress.suspend(|| writer.write(puzzles));
        progress.show(writer.written);
        has_ended.store(flow.is_break(), Relaxed);
        flow
    };
    ordered::run(threads, next, work, emit);
    progress.finish(&[("generated", writer.written)]);
    writer.finish()
}

pub type Made = Result<Vec<u8>, Problem>;

fn make(puzzle: Grid, params: &GenerateParams, format: GridFormat, stop: Stop<'_>) -> Made {
    let mut text = Vec::new();
    match format {
        GridFormat::Json => {
            text = json_line(&NewPuzzle::new(puzzle, params, stop)?);
            text.pop();
        }
        GridFormat::Csv => text = NewPuzzle::new(puzzle, params, stop)?.csv_row().into(),
        _ => {
            format.write(&mut text, &puzzle);
            text.push(b'\n');
        }
    }
    Ok(text)
}

/// The puzzles as far as the first that fails.
fn until_failure(puzzles: impl Iterator<Item = Made>) -> Vec<Made> {
    let mut made = Vec::new();
    for puzzle in puzzles {
        made.push(puzzle);
        if made.last().is_some_and(Result::is_err) {
            break;
        }
    }
    made
}

/// What stands round and between the puzzles.
#[derive(Default)]
pub struct Frame {
    is_json: bool,
    opening: Vec<u8>,
    between: &'static [u8],
    closing: Vec<u8>,
}

impl Frame {
    pub fn of(format: GridFormat, csv_header: &str, seed: Seed, generator: Version) -> Self {
        match format {
            GridFormat::Line => Self::default(),
            GridFormat::Csv => Self { opening: csv_header.into(), ..Self::default() },
            GridFormat::Grid | GridFormat::Boxed => Self { between: b"\n", ..Self::default() },
            // The route's one object, written a puzzle at a time, because the count has no cap.
            GridFormat::Json => {
                let opening = format!(r#"{{"seed":{seed},"generator":{generator},"puzzles":["#);
                Self {
                    is_json: true,
                    opening: opening.into(),
                    between: b",",
                    closing: "]}\n".into(),
                }
            }
        }
    }
}

struct Writer {
    frame: Frame,
    written: u64,
    exit: Exit,
}

impl Writer {
    fn write(&mut self, puzzles: Vec<Made>) -> ControlFlow<()> {
        let mut text = Vec::new();
        let mut failure = None;
        for puzzle in puzzles {
            match puzzle {
                Ok(puzzle) => {
                    text.extend(if self.written == 0 {
                        &self.frame.opening[..]
                    } else {
                        self.frame.between
                    });
                    text.extend(puzzle);
                    self.written += 1;
                }
                Err(problem) => failure = Some(problem),
            }
        }
        self.exit = match (write_out(&text), failure) {
            (Ok(()), None) => return ControlFlow::Continue(()),
            (Ok(()), Some(problem)) => fail(problem, self.frame.is_json && self.written == 0),
            (Err(error), _) => {
                self.frame.closing.clear();
                write_failure(&error)
            }
        };
        ControlFlow::Break(())
    }

    /// Closes what has been opened, even if a puzzle has failed.
    fn finish(self) -> Exit {
        let closing = if self.written == 0 { &[][..] } else { &self.frame.closing };
        write_out(closing)
            .map_or_else(|error| write_failure(&error), |()| Exit::Fine)
            .max(self.exit)
    }
}
