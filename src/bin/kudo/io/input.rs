//! The puzzles of a command's files, as one sequence.

use std::collections::VecDeque;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use kudo::api::batch::Record;
use kudo::api::operation::AnyPuzzle;
use kudo::api::problem::Problem;
use kudo::variant::Alphabet;
use kudo::{Origin, ParseErrorKind, ReadError};

use super::files::{self, Reader};
use super::outcome::{Exit, report};
use super::progress::Progress;
use crate::settings::values::Count;

/// How long a pipe gets to show that its first puzzle is its only one, as `echo` does at once.
const WAIT_FOR_SECOND: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct Threads {
    /// Threads to work on, or `auto` for one on each CPU
    #[arg(long, env = "KUDO_THREADS", value_name = "N", default_value = "auto", value_parser = |text: &str| text.parse().map(Count::or_one_for_each_cpu))]
    pub threads: NonZero<usize>,
}

#[derive(clap::Args)]
pub struct Files {
    /// Files of puzzles in any form, or a puzzle's line. `-`, or none, is standard input
    #[arg(value_name = "INPUT")]
    pub paths: Vec<PathBuf>,
}

/// What the input turned out to hold.
pub enum Opened<P> {
    /// No record, and the reason has been reported.
    Nothing,
    /// One record, and how the rest of the input went.
    One(Result<P, Problem>, Exit),
    Many(Box<Input<P>>),
}

/// Whether the output for one puzzle is written like that for many.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    SameForOne,
    DifferentForOne,
    /// One puzzle is answered as the first of many.
    AlwaysMany,
}

/// Reads as far as the second record, because one puzzle is answered differently from many. Where
/// that is only in the messages, it does not keep a pipe waiting for its first answer.
pub fn open<P: AnyPuzzle>(
    paths: &[PathBuf],
    alphabet: Option<&Alphabet>,
    output: Output,
) -> Opened<P> {
    let paths = if paths.is_empty() { vec![PathBuf::from("-")] } else { paths.to_vec() };
    let size =
        |path: &PathBuf| path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
    let progress = Progress::of_bytes(paths.iter().map(size).sum());
    let mut records = Box::new(Records {
        alphabet: alphabet.cloned(),
        paths: paths.into(),
        current: None,
        progress: progress.clone(),
        exit: Exit::Fine,
    });
    let Some(first) = records.next() else { return Opened::Nothing };

    if output == Output::AlwaysMany {
        let ahead = [first].into();
        let rest = Rest::Here(records);
        return Opened::Many(Box::new(Input { ahead, rest, progress }));
    }

    let (sender, receiver) = mpsc::channel();
    let may_wait = output == Output::SameForOne && records.is_caught_up();
    let read_second = move || sender.send((records.next::<P>(), records)).is_ok();
    if may_wait {
        std::thread::spawn(read_second);
    } else {
        read_second();
    }
    let (ahead, rest) = match receiver.recv_timeout(WAIT_FOR_SECOND) {
        Ok((None, records)) => return Opened::One(first.puzzle, records.exit),
        Ok((Some(second), records)) => (vec![first, second], Rest::Here(records)),
        Err(_) => (vec![first], Rest::Reading(receiver)),
    };
    Opened::Many(Box::new(Input { ahead: ahead.into(), rest, progress }))
}

pub struct Input<P> {
    ahead: VecDeque<Record<P>>,
    rest: Rest<P>,
    pub progress: Progress,
}

enum Rest<P> {
    Here(Box<Records>),
    /// Another thread is waiting for the second record.
    Reading(Receiver<(Option<Record<P>>, Box<Records>)>),
}

impl<P: AnyPuzzle> Input<P> {
    /// Up to `size` records, and fewer if more would mean waiting for them. None at the end.
    pub fn take_chunk(&mut self, size: usize) -> Vec<Record<P>> {
        if self.ahead.is_empty()
            && let Rest::Reading(receiver) = &self.rest
            && let Ok((second, records)) = receiver.recv()
        {
            self.ahead.extend(second);
            self.rest = Rest::Here(records);
        }
        let mut chunk = Vec::with_capacity(size);
        chunk.extend(self.ahead.drain(..size.min(self.ahead.len())));
        if let Rest::Here(records) = &mut self.rest {
            while chunk.len() < size
                && (chunk.is_empty() || !records.is_caught_up())
                && let Some(record) = records.next()
            {
                chunk.push(record);
            }
        }
        chunk
    }

    /// What stood beside the first record, until that has been taken.
    pub fn first_origin(&self) -> Option<&Origin> {
        self.ahead.front()?.origin.as_ref()
    }

    /// How the reading went, apart from the records.
    pub fn exit(&self) -> Exit {
        match &self.rest {
            Rest::Here(records) => records.exit,
            Rest::Reading(_) => Exit::Fine,
        }
    }
}

struct Records {
    paths: VecDeque<PathBuf>,
    alphabet: Option<Alphabet>,
    /// The open file, with its name unless it is standard input.
    current: Option<(Option<String>, kudo::api::Records<Reader>)>,
    progress: Progress,
    exit: Exit,
}

impl Records {
    #[inline]
    fn is_caught_up(&self) -> bool {
        self.current.as_ref().is_some_and(|(_, puzzles)| puzzles.is_caught_up())
    }

    #[inline]
    fn next<P: AnyPuzzle>(&mut self) -> Option<Record<P>> {
        loop {
            let Some((name, puzzles)) = &mut self.current else {
                let path = self.paths.pop_front()?;
                self.open_file::<P>(&path);
                continue;
            };
            let failure = match P::next(puzzles, &|| false).ok()? {
                Some(Ok(puzzle)) => {
                    return Some(Record { puzzle: Ok(puzzle), origin: puzzles.take_origin() });
                }
                Some(Err(ReadError::Parse(error))) if error.kind() != ParseErrorKind::NoPuzzle => {
                    let problem = Problem::from(error);
                    let puzzle = Err(match name {
                        Some(name) => problem.prefixed(name),
                        None => problem,
                    });
                    return Some(Record { puzzle, origin: puzzles.take_origin() });
                }
                Some(Err(error)) => {
                    Some(format!("{}: {error}", name.as_deref().unwrap_or("standard input")))
                }
                None => None,
            };
            self.current = None;
            if let Some(failure) = failure {
                self.report(failure);
            }
        }
    }

    fn open_file<P: AnyPuzzle>(&mut self, path: &Path) {
        let name = (path != "-").then(|| path.display().to_string());
        match files::open(path).and_then(|file| files::inflated(self.progress.watch(file))) {
            Ok(file) => self.current = Some((name, P::records(file, self.alphabet.as_ref()))),
            Err(error) => self.report(format!("{}: {error}", path.display())),
        }
    }

    fn report(&mut self, cause: String) {
        self.exit = self.progress.suspend(|| report(Exit::Unusable, cause));
    }
}
