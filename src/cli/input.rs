//! The puzzles of a command's files, as one sequence.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use kudo::{ParseErrorKind, Puzzles, ReadError};

use super::outcome::{Exit, complain};
use super::progress::Progress;
use crate::batch::Record;
use crate::reply::problem::Problem;
use crate::server::settings::threads;

#[derive(clap::Args)]
pub struct Threads {
    /// Threads to work on, or `auto` for one on each CPU
    #[arg(long, env = "KUDO_THREADS", value_name = "N", default_value = "auto", value_parser = threads)]
    pub threads: NonZero<usize>,
}

#[derive(clap::Args)]
pub struct Files {
    /// Files of puzzles in any form. `-`, or none, is standard input
    #[arg(value_name = "INPUT")]
    pub paths: Vec<PathBuf>,
}

/// What the input turned out to hold.
pub enum Opened {
    /// No record, and the reason has been reported.
    Nothing,
    /// One record, and how the rest of the input went.
    One(Record, Exit),
    Many(Box<Input>),
}

type Reader = Box<dyn Read + Send>;

pub struct Input {
    paths: VecDeque<PathBuf>,
    /// The open file, with its name unless it is standard input.
    current: Option<(Option<String>, Puzzles<Reader>)>,
    ahead: Vec<Record>,
    pub progress: Progress,
    pub exit: Exit,
}

/// Reads as far as the second record, because one puzzle is answered differently from many.
pub fn open(paths: &[PathBuf]) -> Opened {
    let paths = if paths.is_empty() { vec![PathBuf::from("-")] } else { paths.to_vec() };
    let size =
        |path: &PathBuf| path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
    let progress = Progress::of_bytes(paths.iter().map(size).sum());
    let mut input =
        Input { paths: paths.into(), current: None, ahead: Vec::new(), progress, exit: Exit::Fine };
    match (input.next(), input.next()) {
        (None, _) => Opened::Nothing,
        (Some(only), None) => Opened::One(only, input.exit),
        (Some(first), Some(second)) => {
            input.ahead = vec![first, second];
            Opened::Many(Box::new(input))
        }
    }
}

impl Input {
    /// Up to `size` records, and fewer if more would mean waiting for them. None at the end.
    pub fn take_chunk(&mut self, size: usize) -> Vec<Record> {
        let mut records = std::mem::take(&mut self.ahead);
        records.reserve(size);
        while records.len() < size {
            let caught_up =
                self.current.as_ref().is_some_and(|(_, puzzles)| puzzles.is_caught_up());
            if caught_up && !records.is_empty() {
                break;
            }
            let Some(record) = self.next() else { break };
            records.push(record);
        }
        records
    }

    #[inline]
    fn next(&mut self) -> Option<Record> {
        loop {
            let Some((name, puzzles)) = &mut self.current else {
                let path = self.paths.pop_front()?;
                self.open_file(&path);
                continue;
            };
            let cause = match puzzles.next() {
                Some(Ok(grid)) => return Some(Ok(grid)),
                Some(Err(ReadError::Parse(error))) if error.kind() != ParseErrorKind::NoPuzzle => {
                    return Some(Err(name
                        .iter()
                        .fold(Problem::from(error), |problem, name| problem.prefixed(name))));
                }
                Some(Err(error)) => {
                    Some(format!("{}: {error}", name.as_deref().unwrap_or("standard input")))
                }
                None => None,
            };
            self.current = None;
            cause.into_iter().for_each(|cause| self.report(cause));
        }
    }

    fn open_file(&mut self, path: &Path) {
        let name = (path != "-").then(|| path.display().to_string());
        match reader(path) {
            Ok(file) => {
                self.current = Some((name, Puzzles::new(Box::new(self.progress.watch(file)))))
            }
            Err(error) => self.report(format!("{}: {error}", path.display())),
        }
    }

    fn report(&mut self, cause: String) {
        self.exit = self.progress.suspend(|| complain(Exit::Unusable, cause));
    }
}

/// The file, or standard input for `-`.
pub fn reader(path: &Path) -> io::Result<Reader> {
    if path != "-" {
        return Ok(Box::new(File::open(path)?));
    }
    if io::stdin().is_terminal() {
        complain(Exit::Fine, "type or paste the input, then press Ctrl-D");
    }
    Ok(Box::new(io::stdin()))
}
