//! Answering many puzzles, so that result N always belongs to puzzle N.

use std::io::{self, Write};
use std::num::NonZero;
use std::ops::ControlFlow;

use kudo::{Stop, Stopped};

use super::input::Input;
use super::ordered;
use super::outcome::{Exit, write_failure, write_out};
use crate::batch::{Question, Supervisor};
use crate::reply::row::write_row;
use crate::reply::shapes::{Format, Status};

/// How the answers are written.
pub enum Style<A> {
    /// The lines of the batch route.
    Json,
    /// Each answer, or else its error code, followed by `ending`.
    Text { write: fn(&mut Vec<u8>, &A), ending: &'static str },
}

#[derive(Default)]
struct Output {
    results: Vec<u8>,
    messages: Vec<u8>,
    tally: Tally,
}

/// Puzzles by status, and then the unreadable ones.
type Tally = [u64; 5];
const UNREADABLE: usize = 4;

/// `acceptable` lists the statuses that leave the exit code at 0.
pub fn run<Q: Question>(
    mut input: Input,
    threads: NonZero<usize>,
    question: Q,
    style: &Style<Q::Answer>,
    acceptable: &[Status],
) -> Exit {
    // Having once freed a block this large, glibc stops handing each chunk's memory back to the
    // system, only to fault it in again for the next.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(2 << 20)));
    let progress = input.progress.clone();
    let (mut read, mut total, mut exit) = (0, Tally::default(), Exit::Fine);
    let next = || {
        // Chunks start small, so that a short file is shared out too.
        let share = if threads.get() == 1 {
            usize::MAX
        } else {
            (read as usize / threads.get()).max(question.chunk_size() / 8)
        };
        let records = input.take_chunk(share.clamp(1, question.chunk_size()));
        let first_index = read + 1;
        read += records.len() as u64;
        (!records.is_empty()).then_some((first_index, records))
    };
    let work = |(first_index, records)| {
        let mut output = Output::default();
        for (index, answer) in
            (first_index..).zip(question.answer(records, &NoDeadline).unwrap_or_default())
        {
            match (style, &answer) {
                (Style::Json, _) => write_row(
                    &mut output.results,
                    index,
                    answer.as_ref().map(|a| Q::fields(a, Format::Line)),
                ),
                (Style::Text { write, ending }, _) => {
                    match &answer {
                        Ok(answer) => write(&mut output.results, answer),
                        Err(problem) => output.results.extend(problem.code.name().bytes()),
                    }
                    output.results.extend(ending.bytes());
                }
            }
            let status = answer.map(|answer| Some(Q::status(&answer))).unwrap_or_else(|problem| {
                let _ = writeln!(output.messages, "kudo: puzzle {index}: {}", problem.detail);
                problem.code.puzzle_status()
            });
            output.tally[status.map_or(UNREADABLE, |status| status as usize)] += 1;
        }
        output
    };
    let emit = |output: Output| {
        let written = progress.suspend(|| {
            let written = write_out(&output.results);
            if written.is_ok() {
                let _ = io::stderr().write_all(&output.messages);
            }
            written
        });
        total.iter_mut().zip(output.tally).for_each(|(total, count)| *total += count);
        progress.show(total.iter().sum());
        let Err(error) = written else { return ControlFlow::Continue(()) };
        exit = write_failure(&error);
        ControlFlow::Break(())
    };
    ordered::run(threads, next, work, emit);

    let names = Status::ALL.map(Status::name).into_iter().chain(["unreadable"]);
    progress.finish(&names.zip(total).collect::<Vec<_>>());
    let unsatisfied = Status::ALL
        .iter()
        .any(|status| total[*status as usize] > 0 && !acceptable.contains(status));
    let puzzles = match (total[UNREADABLE], unsatisfied) {
        (1.., _) => Exit::Unusable,
        (0, true) => Exit::Unsatisfied,
        (0, false) => Exit::Fine,
    };
    exit.max(input.exit).max(puzzles)
}

/// Commands have no deadline.
struct NoDeadline;

impl Supervisor for NoDeadline {
    fn briefly<T>(&self, work: impl FnOnce(Stop<'_>) -> Result<T, Stopped>) -> Result<T, Stopped> {
        work(&|| false)
    }

    fn timed<T>(
        &self,
        work: impl FnOnce(Stop<'_>) -> Result<T, Stopped>,
    ) -> Result<Result<T, Stopped>, Stopped> {
        Ok(work(&|| false))
    }
}
