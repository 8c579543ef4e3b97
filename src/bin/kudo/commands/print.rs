//! `kudo print`.

use std::path::PathBuf;

use kudo::api::params::named;
use kudo::api::print::{self as api, Medium, PrintParams, Printable, Switch};
use kudo::{Paper, PerPage};

use crate::io::files;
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

pub fn run<P: Printable>(arguments: &Arguments) -> Exit {
    let Arguments { output, paper, per_page, title, solutions, .. } = arguments;
    let by_ending = || named(output.extension()?.to_str()?).ok();
    let Some(format) = arguments.format.or_else(by_ending) else {
        return report(Exit::Unusable, "--output must end in .pdf or .svg, or come with --format");
    };
    let (paper, per_page, solutions) = (*paper, *per_page, solutions.unwrap_or_default());
    let params = PrintParams { format, paper, per_page, title: title.clone(), solutions };
    if arguments.files.paths.iter().any(|input| files::is_same(input, output)) {
        return report(
            Exit::Unusable,
            format!("{} is an input, and would be overwritten", output.display()),
        );
    }
    let Opened::Many(mut input) = input::open(&arguments.files.paths, None, Output::AlwaysMany)
    else {
        return Exit::Unusable;
    };
    let mut puzzles: Vec<P> = Vec::new();
    while let Some(record) = input.take_chunk(1).pop() {
        match record.puzzle {
            Ok(puzzle) => puzzles.push(puzzle),
            Err(problem) => {
                return fail(problem.prefixed(&format!("puzzle {}", puzzles.len() + 1)), false);
            }
        }
    }
    if input.exit() != Exit::Fine {
        return input.exit();
    }
    match api::print(&puzzles, &params, &|| false) {
        Err(problem) => fail(problem, false),
        Ok(file) if output == "-" => print(file),
        Ok(file) => match files::replace(output, &file) {
            Ok(()) => Exit::Fine,
            Err(error) => {
                report(Exit::Unusable, format!("cannot write {}: {error}", output.display()))
            }
        },
    }
}
