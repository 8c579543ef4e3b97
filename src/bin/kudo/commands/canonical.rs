//! `kudo canonical`.

use kudo::Grid;
use kudo::api::canonical::Canonical;
use kudo::api::shapes::Format;

use super::solve::print_grid;
use crate::io::formats::GridFormat;
use crate::io::input::{self, Files, Opened, Threads};
use crate::io::outcome::{Exit, fail};
use crate::io::stream::{self, Style};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    /// How to write the forms. Pipe lines to `sort -u` to drop disguised repeats
    #[arg(long, default_value = "line")]
    format: GridFormat,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(Arguments { files, format, threads }: &Arguments) -> Exit {
    match input::open::<Grid>(&files.paths, None, format.rows().into()) {
        Opened::Nothing => Exit::Unusable,
        Opened::One(puzzle, exit) => {
            exit.max(match puzzle.and_then(|grid| Ok(grid.canonical()?)) {
                Ok(canonical) => print_grid(&canonical, *format),
                Err(problem) => fail(problem, *format == GridFormat::Json),
            })
        }
        Opened::Many(input) => {
            let write = |text: &mut _, canonical: &Grid| format.write(text, canonical);
            let style = Style { format: format.rows(), write: &write, ending: format.ending() };
            stream::run(*input, threads.threads, &Canonical(Format::Line), &style, &[])
        }
    }
}
