//! `kudo check`.

use std::fmt::Display;
use std::io::Write;

use kudo::{Candidate, Cell, Check, Finding, Grid};

use crate::io::formats::RowFormat;
use crate::io::input::{self, Files, Opened, Threads};
use crate::io::outcome::{Exit, fail, print, print_json};
use crate::io::stream::{self, Style};
use kudo::api::check::{CheckReply, Count, CountUpTo, Limit};
use kudo::api::shapes::{self, Status};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    /// Where counting stops, from 2 to 1000000
    #[arg(long, default_value_t, value_name = "N")]
    limit: Limit,
    /// A line is the status and the count: `unique 1`, `multiple 2+` [default: in words for one puzzle, line for several]
    #[arg(long)]
    format: Option<RowFormat>,
    /// Do not show the solution, for a player who does not want it spoilt
    #[arg(long)]
    no_solution: bool,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(arguments: &Arguments) -> Exit {
    let as_json = arguments.format == Some(RowFormat::Json);
    match input::open(&arguments.files.paths, None, arguments.format.into()) {
        Opened::Nothing => Exit::Unusable,
        Opened::One(Err(problem), _) => fail(problem, as_json),
        Opened::One(Ok(grid), exit) => exit.max(check_one(&grid, arguments)),
        Opened::Many(input) => {
            let style = Style { format: arguments.format, write: &write_count, ending: "\n" };
            stream::run(
                *input,
                arguments.threads.threads,
                &CountUpTo(arguments.limit),
                &style,
                &[Status::Unique],
            )
        }
    }
}

fn check_one(grid: &Grid, arguments: &Arguments) -> Exit {
    let check = grid.check(arguments.limit.get());
    let count = Count::new(grid, check.solutions, arguments.limit.get());
    let exit = if count.status == Status::Unique { Exit::Fine } else { Exit::Unsatisfied };
    exit.max(match arguments.format {
        None => print(in_words(grid, &check, !arguments.no_solution)),
        Some(RowFormat::Json) => {
            let reply = CheckReply::new(grid, check, shapes::Format::Array);
            print_json(&if arguments.no_solution { reply.without_solutions() } else { reply })
        }
        Some(RowFormat::Line | RowFormat::Csv) => {
            let mut line = Vec::new();
            write_count(&mut line, &count);
            line.push(b'\n');
            print(line)
        }
    })
}

fn write_count(output: &mut Vec<u8>, count: &Count) {
    output.extend_from_slice(count.status.name().as_bytes());
    match count.solutions {
        digit @ 0..=9 => output.extend([b' ', b'0' + digit as u8]),
        solutions => drop(write!(output, " {solutions}")),
    }
    if !count.exact {
        output.push(b'+');
    }
}

fn in_words(grid: &Grid, check: &Check, shows_solutions: bool) -> String {
    let givens = grid.givens().count();
    let mut lines = Vec::new();
    match &check.finding {
        Finding::Unique { solution, redundant, .. } => {
            lines.push(format!("unique: the {givens} givens have exactly one solution."));
            lines.push(match &redundant[..] {
                [] => "The puzzle is minimal: it needs every given.".to_owned(),
                _ => format!(
                    "It is not minimal. Any one of these givens is redundant: {}.",
                    join(redundant)
                ),
            });
            lines.extend(shows_solutions.then(|| format!("\n{solution}")));
        }
        Finding::Multiple { solution, other_solution, .. } => {
            let bound = if check.exact { "exactly" } else { "at least" };
            let differing =
                Cell::all().filter(|&cell| solution.get(cell) != other_solution.get(cell));
            lines.push(format!(
                "multiple: the {givens} givens have {bound} {} solutions.",
                check.solutions
            ));
            lines.push(format!("Two of them differ at {}.", join(differing)));
            lines.extend(shows_solutions.then(|| format!("\n{solution}\n\n{other_solution}")));
        }
        Finding::NoSolution { contradiction, suspects, corrections, .. } => {
            lines.push(format!("no_solution: the {givens} givens cannot be completed."));
            lines.push(typos(grid, corrections));
            lines.push(match &suspects[..] {
                [] => "Removing any one given is not enough, so more than one is wrong.".to_owned(),
                _ => {
                    format!("Suspects, whose removal alone makes it solvable: {}.", join(suspects))
                }
            });
            lines.push(format!(
                "These givens are a contradiction by themselves: {}.",
                join(contradiction)
            ));
        }
        Finding::DuplicateGivens { conflicts, corrections, .. } => {
            lines.push(format!("duplicate_givens: {}.", join(conflicts)));
            lines.push(typos(grid, corrections));
        }
    }
    lines.join("\n") + "\n"
}

fn typos(grid: &Grid, corrections: &[Candidate]) -> String {
    let describe = |&Candidate { cell, digit }: &Candidate| {
        format!("{cell} should be {digit}, not {}", grid.get(cell).map_or(0, kudo::Digit::get))
    };
    match corrections {
        [] => "No change of one digit makes the puzzle unique.".to_owned(),
        _ => format!(
            "Likely typo: {}.",
            corrections.iter().map(describe).collect::<Vec<_>>().join("; or ")
        ),
    }
}

fn join(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
