//! `kudo solve`.

use kudo::Solution;

use crate::io::input::{self, Files, Opened, Output, Threads};
use crate::io::outcome::{Exit, fail, print, print_json, report};
use crate::io::stream::{self, Style};
use kudo::api::batch::Record;
use kudo::api::operations::Solve;
use kudo::api::shapes::{self, Status};
use kudo::api::spaced_rows;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    /// How to write solutions [default: grid for one puzzle, line for several]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    threads: Threads,
}

/// The ways to write a grid.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// Nine lines of space-separated digits
    Grid,
    /// 81 characters
    Line,
    /// With rules between the boxes
    Boxed,
    /// What the HTTP route sends
    Json,
}

impl Format {
    /// Writes a grid as text, without a final newline.
    pub fn write(self, output: &mut Vec<u8>, grid: &kudo::Grid) {
        match self {
            Self::Grid => output.extend(spaced_rows(grid).trim_end().bytes()),
            Self::Boxed => output.extend(grid.to_string().bytes()),
            Self::Line | Self::Json => output.extend_from_slice(&grid.to_line_bytes()),
        }
    }
}

pub fn run(arguments: &Arguments) -> Exit {
    match input::open(
        &arguments.files.paths,
        Output::same_if(arguments.format == Some(Format::Line)),
    ) {
        Opened::Nothing => Exit::Unusable,
        Opened::One(record, exit) => {
            exit.max(solve_one(record, arguments.format.unwrap_or(Format::Grid)))
        }
        Opened::Many(input) => {
            let style: Style<Solution> = match arguments.format.unwrap_or(Format::Line) {
                Format::Json => Style::Json,
                Format::Line => {
                    Style::Text { write: |out, s| Format::Line.write(out, s.grid()), ending: "\n" }
                }
                Format::Grid => Style::Text {
                    write: |out, s| Format::Grid.write(out, s.grid()),
                    ending: "\n\n",
                },
                Format::Boxed => Style::Text {
                    write: |out, s| Format::Boxed.write(out, s.grid()),
                    ending: "\n\n",
                },
            };
            stream::run(
                *input,
                arguments.threads.threads,
                Solve,
                &style,
                &[Status::Unique, Status::Multiple],
            )
        }
    }
}

fn solve_one(record: Record, format: Format) -> Exit {
    let solution = match record.and_then(|grid| Ok(grid.solve()?)) {
        Ok(solution) => solution,
        Err(problem) => return fail(problem, format == Format::Json),
    };
    if !solution.is_unique() {
        report(Exit::Fine, "the puzzle has more than one solution");
    }
    if format == Format::Json {
        return print_json(&shapes::Format::Array.of(*solution.grid()));
    }
    let mut text = Vec::new();
    format.write(&mut text, solution.grid());
    text.push(b'\n');
    print(text)
}
