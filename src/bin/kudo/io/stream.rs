//! Answering many puzzles, so that result N always belongs to puzzle N.

use std::io::{self, Write};
use std::num::NonZero;
use std::ops::ControlFlow;

use kudo::api::batch::{Chunk, Limits, status_of, write_row};
use kudo::api::operations::BatchOperation;
use kudo::api::shapes::{Format, Status};

use super::input::Input;
use super::ordered;
use super::outcome::{Exit, write_failure, write_out};
use super::pace::Pace;

/// How the answers are written.
pub enum Style<A> {
    /// The lines of the batch route.
    Json,
    /// Each answer, or else its error code, followed by `ending`.
    Text { write: fn(&mut Vec<u8>, &A), ending: &'static str },
}

#[derive(Default)]
struct Written {
    results: Vec<u8>,
    messages: Vec<u8>,
    tally: Tally,
}

/// Puzzles by status, and then the unreadable ones.
type Tally = [u64; UNREADABLE + 1];
const UNREADABLE: usize = Status::ALL.len();

/// `acceptable` lists the statuses that leave the exit code at 0.
pub fn run<O: BatchOperation>(
    mut input: Input,
    threads: NonZero<usize>,
    operation: O,
    style: &Style<O::Answer>,
    acceptable: &[Status],
) -> Exit {
    let (progress, pace) = (input.progress.clone(), Pace::up_to(operation.chunk_size()));
    let (mut read, mut total, mut exit) = (0, Tally::default(), Exit::Fine);
    let next = || {
        let chunk = Chunk { first_index: read + 1, records: input.take_chunk(pace.chunk_size()) };
        read += chunk.records.len() as u64;
        (!chunk.records.is_empty()).then_some(chunk)
    };
    let work = |chunk: Chunk| pace.timed(chunk.records.len(), || answer(&chunk, operation, style));
    let emit = |output: Written| {
        let written = progress.suspend(|| {
            write_out(&output.results)?;
            let _ = io::stderr().write_all(&output.messages);
            Ok(())
        });
        total.iter_mut().zip(output.tally).for_each(|(total, count)| *total += count);
        progress.show(total.iter().sum());
        let Err(error) = written else { return ControlFlow::Continue(()) };
        exit = write_failure(&error);
        ControlFlow::Break(())
    };
    ordered::run(threads, next, work, emit);

    let names = Status::ALL.iter().map(|status| status.name()).chain(["unreadable"]);
    progress.finish(&names.zip(total).collect::<Vec<_>>());
    let is_unwelcome =
        |status: &Status| total[*status as usize] > 0 && !acceptable.contains(status);
    let puzzles = match total[UNREADABLE] {
        1.. => Exit::Unusable,
        0 if Status::ALL.iter().any(is_unwelcome) => Exit::Unsatisfied,
        0 => Exit::Fine,
    };
    exit.max(input.exit()).max(puzzles)
}

fn answer<O: BatchOperation>(chunk: &Chunk, operation: O, style: &Style<O::Answer>) -> Written {
    let mut output = Written::default();
    let answers = chunk.answer(operation, Limits::NONE).unwrap_or_default();
    for (answer, index) in answers.iter().zip(chunk.first_index..) {
        match style {
            Style::Json => write_row::<O>(&mut output.results, index, answer, Format::Line),
            Style::Text { write, ending } => {
                match answer {
                    Ok(answer) => write(&mut output.results, answer),
                    Err(problem) => output.results.extend(problem.code.name().bytes()),
                }
                output.results.extend(ending.bytes());
            }
        }
        if let Err(problem) = answer {
            let _ = writeln!(output.messages, "kudo: puzzle {index}: {}", problem.detail);
        }
        output.tally[status_of::<O>(answer).map_or(UNREADABLE, |status| status as usize)] += 1;
    }
    output
}
