//! `kudo print`.

use std::path::PathBuf;

use kudo::api::params::named;
use kudo::api::print::{self as api, Medium, PrintParams, Printable, Switch};
use kudo::api::problem::Problem;
use kudo::{Paper, PerPage};

use crate::io::input::{self, Files, Opened, Output};
use crate::io::outcome::{Exit, fail, print, report};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub files: Files,
    /// The file to write, which ends in .pdf or .svg. `-` is standard output
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// pdf or svg [default: by the file's ending]
    #[arg(long, value_parser = named::<Medium>)]
    format: Option<Medium>,
    /// a4 or letter [default: a4]
    #[arg(long, value_parser = named::<Paper>)]
    paper: Option<Paper>,
    /// 1, 2, 4 or 6 [default: 1 for one puzzle, 4 for more]
    #[arg(long, value_name = "N", value_parser = api::per_page)]
    per_page: Option<PerPage>,
    /// The heading of every page
    #[arg(long, default_value = "", hide_default_value = true)]
    title: String,
    /// Add an answer key after the puzzles
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL", value_parser = named::<Switch>)]
    solutions: Option<Switch>,
}

pub fn run(arguments: &Arguments) -> Exit {
    let Opened::Many(mut input) = input::open(&arguments.files.paths, Output::AlwaysMany) else {
        return Exit::Unusable;
    };
    let records: Vec<_> =
        std::iter::from_fn(|| input.take_chunk(1).pop()).map(|it| it.puzzle).collect();
    match input.exit() {
        Exit::Fine => write(records, arguments),
        exit => exit,
    }
}

pub fn write<P: Printable>(records: Vec<Result<P, Problem>>, arguments: &Arguments) -> Exit {
    let Arguments { output, paper, per_page, title, solutions, .. } = arguments;
    let by_ending = || named(output.extension()?.to_str()?).ok();
    let Some(format) = arguments.format.or_else(by_ending) else {
        return report(Exit::Unusable, "--output must end in .pdf or .svg, or come with --format");
    };
    let (paper, per_page, solutions) = (*paper, *per_page, solutions.unwrap_or_default());
    let params = PrintParams { format, paper, per_page, title: title.clone(), solutions };
    let named_if_bad = |(record, number): (Result<P, Problem>, u64)| {
        record.map_err(|problem| problem.prefixed(&format!("puzzle {number}")))
    };
    let puzzles: Result<Vec<P>, _> = records.into_iter().zip(1..).map(named_if_bad).collect();
    match puzzles.and_then(|puzzles| api::print(&puzzles, &params, &|| false)) {
        Err(problem) => fail(problem, false),
        Ok(file) if output == "-" => print(file),
        Ok(file) => match std::fs::write(output, file) {
            Ok(()) => Exit::Fine,
            Err(error) => {
                report(Exit::Unusable, format!("cannot write {}: {error}", output.display()))
            }
        },
    }
}
