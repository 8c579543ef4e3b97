//! `kudo generate`.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};

use clap::value_parser;
use kudo::{Generator, Stop};

use super::input::Threads;
use super::ordered;
use super::outcome::{Exit, complain, fail, write_failure, write_out};
use super::progress::Progress;
use super::solve::Format;
use crate::reply::generate::{GENERATORS, NewPuzzle, SEEDS, Wishes, fresh_seed};
use crate::reply::problem::Problem;
use crate::reply::{shapes, write_json_line};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    wishes: Wishes,
    /// The same seed and flags always give the same puzzles [default: a fresh one, which is reported]
    #[arg(long, value_parser = value_parser!(u64).range(SEEDS))]
    seed: Option<u64>,
    /// How many puzzles
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    count: u64,
    /// The version of what a seed gives
    #[arg(long, default_value_t = 1, value_name = "VERSION", value_parser = value_parser!(u64).range(GENERATORS))]
    generator: u64,
    /// How to write the puzzles
    #[arg(long, default_value = "line")]
    format: Format,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(arguments: &Arguments) -> Exit {
    let (seed, as_json) =
        (arguments.seed.unwrap_or_else(fresh_seed), arguments.format == Format::Json);
    let generator = match arguments.wishes.generator(seed) {
        Ok(generator) => generator,
        Err(problem) => return fail(problem, as_json),
    };
    if arguments.seed.is_none() {
        complain(Exit::Fine, format!("seed {seed}"));
    }

    let (threads, progress) = (arguments.threads.threads, Progress::of_puzzles(arguments.count));
    let chunk = (arguments.count / threads.get() as u64 / 8).clamp(1, 32);
    let mut chunks = (0..arguments.count)
        .step_by(chunk as usize)
        .map(|start| start..start.saturating_add(chunk).min(arguments.count));
    let (ended, mut made, mut exit) = (AtomicBool::new(false), 0, Exit::Fine);
    let work =
        |indices| make(arguments, seed, &generator, indices, &|| ended.load(Ordering::Relaxed));
    ordered::run(
        threads,
        || chunks.next(),
        work,
        |Made { text, count, failure }| {
            made += count;
            progress.show(made);
            exit = progress.suspend(|| match (write_out(&text), failure) {
                (Ok(()), None) => Exit::Fine,
                (written, failure) => {
                    ended.store(true, Ordering::Relaxed);
                    let failed =
                        failure.map_or(Exit::Fine, |problem| fail(problem, as_json && made == 0));
                    written.map_or_else(|error| write_failure(&error), |()| failed)
                }
            });
            if ended.load(Ordering::Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        },
    );
    progress.finish(&[("generated", made)]);
    exit
}

/// The puzzles of a chunk, as far as the first that failed.
#[derive(Default)]
struct Made {
    text: Vec<u8>,
    count: u64,
    failure: Option<Problem>,
}

fn make(
    arguments: &Arguments,
    seed: u64,
    generator: &Generator,
    mut indices: Range<u64>,
    stop: Stop<'_>,
) -> Made {
    let mut made = Made::default();
    let written = indices.try_for_each(|index| {
        let (puzzle, is_last) =
            (generator.puzzle_until(index, stop)??, index + 1 == arguments.count);
        if arguments.format == Format::Json {
            // The route's one object, written a puzzle at a time because the count has no cap.
            let reply = NewPuzzle::new(puzzle, shapes::Format::Array, stop)?;
            let opening =
                format!("{{\"seed\":{seed},\"generator\":{},\"puzzles\":[", arguments.generator);
            made.text.extend(if index == 0 { &opening } else { "," }.bytes());
            write_json_line(&mut made.text, &reply);
            made.text.pop();
            made.text.extend(if is_last { "]}\n" } else { "" }.bytes());
        } else {
            arguments.format.write(&mut made.text, &puzzle);
            made.text.extend(
                if is_last || arguments.format == Format::Line { "\n" } else { "\n\n" }.bytes(),
            );
        }
        made.count += 1;
        Ok(())
    });
    Made { failure: written.err(), ..made }
}
