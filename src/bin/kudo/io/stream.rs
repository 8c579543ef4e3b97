//! Answering many puzzles, so that result N always belongs to puzzle N.

use std::io::{self, Write};
use std::num::NonZero;
use std::ops::ControlFlow;

use kudo::api::batch::{Chunk, status_of};
use kudo::api::limits::Limits;
use kudo::api::operation::Operation;
use kudo::api::rows::Rows;
use kudo::api::shapes::Status;

use super::formats::RowFormat;
use super::input::Input;
use super::ordered;
use super::outcome::{Exit, write_failure, write_out};
use super::pace::Pace;

/// How the answers are written.
pub struct Style<'a, A> {
    /// With `Line` or `None`, each is written as text: by `write`, or else as its error code.
    pub format: Option<RowFormat>,
    pub write: &'a (dyn Fn(&mut Vec<u8>, &A) + Sync),
    pub ending: &'static str,
}

#[derive(Default)]
struct Written {
    results: Vec<u8>,
    messages: Vec<u8>,
    tally: Tally,
}

/// Puzzles by status, then the unreadable ones, and then those whose status was not asked for.
type Tally = [u64; UNJUDGED + 1];
const UNREADABLE: usize = Status::ALL.len();
const UNJUDGED: usize = UNREADABLE + 1;

/// `acceptable` lists the statuses that leave the exit code at 0.
pub fn run<O: Operation>(
    mut input: Input<O::Puzzle>,
    threads: NonZero<usize>,
    operation: &O,
    style: &Style<'_, O::Answer>,
    acceptable: &[Status],
) -> Exit {
    let rows = match style.format {
        Some(RowFormat::Json) => Some(Rows::Json),
        Some(RowFormat::Csv) => Some(Rows::csv::<O>(input.first_origin())),
        Some(RowFormat::Line) | None => None,
    };
    if let Some(Err(error)) = rows.as_ref().map(|rows| write_out(&rows.header())) {
        return write_failure(&error);
    }
    let progress = input.progress.clone();
    let pace = Pace::up_to(operation.chunk_size());
    let mut read = 0;
    let mut total = Tally::default();
    let mut exit = Exit::Fine;
    let next = || {
        let chunk = Chunk { first_index: read + 1, records: input.take_chunk(pace.chunk_size()) };
        read += chunk.records.len() as u64;
        (!chunk.records.is_empty()).then_some(chunk)
    };
    let work = |chunk: Chunk<O::Puzzle>| {
        pace.timed(chunk.records.len(), || answer(&chunk, operation, rows.as_ref(), style))
    };
    let emit = |output: Written| {
        let written = progress.suspend(|| {
            write_out(&output.results)?;
            let _ = io::stderr().write_all(&output.messages);
            Ok(())
        });
        for (total, count) in total.iter_mut().zip(output.tally) {
            *total += count;
        }
        progress.show(total.iter().sum());
        let Err(error) = written else { return ControlFlow::Continue(()) };
        exit = write_failure(&error);
        ControlFlow::Break(())
    };
    ordered::run(threads, next, work, emit);

    let names = Status::ALL.iter().map(|status| status.name()).chain(["unreadable", "done"]);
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

fn answer<O: Operation>(
    chunk: &Chunk<O::Puzzle>,
    operation: &O,
    rows: Option<&Rows>,
    style: &Style<'_, O::Answer>,
) -> Written {
    let answers = chunk.answer(operation, Limits::NONE).unwrap_or_default();
    let results = rows.map(|rows| rows.write(operation, chunk, &answers)).unwrap_or_default();
    let mut output = Written { results, ..Written::default() };
    for (answer, index) in answers.iter().zip(chunk.first_index..) {
        if rows.is_none() {
            match answer {
                Ok(answer) => (style.write)(&mut output.results, answer),
                Err(problem) => output.results.extend(problem.code.name().bytes()),
            }
            output.results.extend(style.ending.bytes());
        }
        for message in answer.as_ref().map_or_else(|it| vec![it.detail.clone()], O::remarks) {
            let _ = writeln!(output.messages, "kudo: puzzle {index}: {message}");
        }
        let unknown = if answer.is_ok() { UNJUDGED } else { UNREADABLE };
        output.tally[status_of::<O>(answer).map_or(unknown, |status| status as usize)] += 1;
    }
    output
}
