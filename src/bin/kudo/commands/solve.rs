//! `kudo solve`.

use kudo::api::json::summary_line;
use kudo::api::json::write_json_line;
use kudo::api::problem::Problem;
use kudo::api::shapes::{Format, Status};
use kudo::api::solutions::{PIECE_BYTES, SolutionLine, SolutionsSummary};
use kudo::api::solve::Solve;
use kudo::{Grid, Solution};

use crate::io::formats::GridFormat;
use crate::io::input::{self, Files, Opened, Output, Threads};
use crate::io::outcome::{Exit, fail, print, print_json, report, write_failure, write_out};
use crate::io::stream::{self, Style};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    /// How to write solutions [default: grid for one puzzle, line for several]
    #[arg(long)]
    format: Option<GridFormat>,
    /// List every solution of one puzzle, a line each
    #[arg(long)]
    all: bool,
    /// Where --all stops [default: no limit]
    #[arg(long, requires = "all", value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(arguments: &Arguments) -> Exit {
    let rows = arguments.format.and_then(GridFormat::rows);
    let as_lines = arguments.format.unwrap_or(GridFormat::Line);
    let output = if arguments.all { Output::DifferentForOne } else { rows.into() };
    match input::open(&arguments.files.paths, None, output) {
        Opened::Nothing => Exit::Unusable,
        Opened::One(puzzle, exit) if arguments.all => {
            exit.max(list(puzzle, as_lines, arguments.limit))
        }
        Opened::One(puzzle, exit) => {
            exit.max(solve_one(puzzle, arguments.format.unwrap_or(GridFormat::Grid)))
        }
        Opened::Many(_) if arguments.all => {
            report(Exit::Unusable, "--all takes one puzzle, and there are several")
        }
        Opened::Many(input) => {
            let write = |text: &mut _, solution: &Solution| as_lines.write(text, solution.grid());
            let style = Style { format: rows, write: &write, ending: as_lines.ending() };
            let solvable = [Status::Unique, Status::Multiple];
            stream::run(*input, arguments.threads.threads, &Solve(Format::Line), &style, &solvable)
        }
    }
}

fn solve_one(puzzle: Result<Grid, Problem>, format: GridFormat) -> Exit {
    let solution = match puzzle.and_then(|grid| Ok(grid.solve()?)) {
        Ok(solution) => solution,
        Err(problem) => return fail(problem, format == GridFormat::Json),
    };
    if !solution.is_unique() {
        report(Exit::Fine, "the puzzle has more than one solution");
    }
    print_grid(solution.grid(), format)
}

pub fn print_grid(grid: &Grid, format: GridFormat) -> Exit {
    if format == GridFormat::Json {
        return print_json(grid);
    }
    let mut text = Vec::new();
    format.write(&mut text, grid);
    text.push(b'\n');
    print(text)
}

fn list(puzzle: Result<Grid, Problem>, format: GridFormat, limit: Option<u64>) -> Exit {
    let solutions = match puzzle.and_then(|grid| Ok(grid.solutions()?)) {
        Ok(solutions) => solutions,
        Err(problem) => return fail(problem, format == GridFormat::Json),
    };
    let limit = limit.unwrap_or(u64::MAX);
    let mut listed = 0;
    let mut text = Vec::from(if format == GridFormat::Csv { "kudo_solution\n" } else { "" });
    for (_, solution) in (0..limit).zip(solutions) {
        listed += 1;
        if format == GridFormat::Json {
            write_json_line(&mut text, &SolutionLine { solution: Format::Line.of(solution) });
        } else {
            format.write(&mut text, &solution);
            text.extend(format.ending().bytes());
        }
        if text.len() >= PIECE_BYTES
            && let Err(error) = write_out(&std::mem::take(&mut text))
        {
            return write_failure(&error);
        }
    }
    if format == GridFormat::Json {
        text.extend(summary_line(SolutionsSummary { solutions: listed, exact: listed < limit }));
    }
    print(text)
}
