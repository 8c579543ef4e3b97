//! `kudo print` and `kudo variant print`.

use std::path::{Path, PathBuf};

use kudo::api::operation::AnyPuzzle;
use kudo::api::params::{Switch, named};
use kudo::api::print::{self as api, FirstNumber, Layer, Medium, PrintParams};
use kudo::api::problem::Problem;
use kudo::api::variant::board::Symbols;
use kudo::{Entry, PageSize, PerPage};

use crate::io::files;
use crate::io::input::{self, Files, Opened, Output};
use crate::io::outcome::{Exit, fail, print, report};

/// In an SVG's name, it stands for each puzzle's number.
const NUMBER: &str = "{n}";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub files: Files,
    /// The file to write, which ends in .pdf or .svg. `-` is standard output. With a placeholder, n in braces, an SVG's name makes one file a puzzle
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// pdf or svg [default: by the file's ending]
    #[arg(long, value_parser = named::<Medium>)]
    format: Option<Medium>,
    /// a4, a5, letter, or width by height: 6x9in, 148x210mm [default: a4]
    #[arg(long)]
    paper: Option<PageSize>,
    /// 1, 2, 4, 6, 9 or 12 [default: 1 for one puzzle, 4 for more]
    #[arg(long, value_name = "N", value_parser = api::per_page)]
    per_page: Option<PerPage>,
    /// The heading of every page
    #[arg(long, default_value = "", hide_default_value = true)]
    title: String,
    /// Add an answer key after the puzzles
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL", value_parser = named::<Switch>)]
    solutions: Option<Switch>,
    /// For the answer key [default: as --per-page]
    #[arg(long, value_name = "N", value_parser = api::per_page)]
    answers_per_page: Option<PerPage>,
    /// The number of the first puzzle, for a book made in parts
    #[arg(long, value_name = "N", default_value_t)]
    first_number: FirstNumber,
    /// The number of the first page [default: 1]
    #[arg(long, value_name = "N")]
    first_page: Option<FirstNumber>,
    /// Hold the file to the rules of print-on-demand services
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL", value_parser = named::<Switch>)]
    press: Option<Switch>,
    /// Whether a variant's rules are put in words [default: true]
    #[arg(long, num_args = 0..=1, default_missing_value = "true", value_name = "BOOL", value_parser = named::<Switch>)]
    captions: Option<Switch>,
    /// all, or rules: an SVG with no digits and no words, for which nothing is solved
    #[arg(long, default_value = "all", value_parser = named::<Layer>)]
    layer: Layer,
    /// The symbols of a variant's text, in order: 0123456789ABCDEF
    #[arg(long, value_name = "SYMBOLS")]
    alphabet: Option<Symbols>,
}

impl Arguments {
    fn params(&self, format: Medium) -> PrintParams {
        PrintParams {
            format,
            paper: self.paper,
            per_page: self.per_page,
            title: self.title.clone(),
            solutions: self.solutions.unwrap_or_default(),
            answers_per_page: self.answers_per_page,
            first_number: self.first_number,
            first_page: self.first_page,
            press: self.press.unwrap_or_default(),
            captions: self.captions,
            layer: self.layer,
            alphabet: None,
        }
    }
}

pub fn run<P: AnyPuzzle + Into<Entry>>(arguments: &Arguments) -> Exit {
    let by_ending = || named(arguments.output.extension()?.to_str()?).ok();
    let Some(format) = arguments.format.or_else(by_ending) else {
        return report(Exit::Unusable, "--output must end in .pdf or .svg, or come with --format");
    };
    let alphabet = arguments.alphabet.as_ref().map(|symbols| &symbols.0);
    let Opened::Many(mut input) =
        input::open::<P>(&arguments.files.paths, alphabet, Output::AlwaysMany)
    else {
        return Exit::Unusable;
    };
    let mut entries = Vec::new();
    while let Some(record) = input.take_chunk(1).pop() {
        match record.puzzle {
            Ok(puzzle) => entries.push(api::entry(puzzle, record.origin.as_ref())),
            Err(problem) => {
                return fail(problem.prefixed(&format!("puzzle {}", entries.len() + 1)), false);
            }
        }
    }
    if input.exit() != Exit::Fine {
        return input.exit();
    }
    match draw(&entries, &arguments.params(format), &arguments.output) {
        Ok(files) => write(&files, &arguments.files.paths),
        Err(problem) => fail(problem, false),
    }
}

/// All the files are made before any is written, so that a bad puzzle leaves none behind.
fn draw(
    entries: &[Entry],
    params: &PrintParams,
    output: &Path,
) -> Result<Vec<(PathBuf, Vec<u8>)>, Problem> {
    let pattern =
        output.to_str().filter(|name| params.format == Medium::Svg && name.contains(NUMBER));
    let Some(pattern) = pattern else {
        return Ok(vec![(output.to_owned(), params.print(entries, &|| false)?)]);
    };
    let file = |(at, entry): (usize, &Entry)| {
        let name = pattern.replace(NUMBER, &(usize::from(params.first_number) + at).to_string());
        Ok((name.into(), params.svg(entry, at + 1, &|| false)?))
    };
    entries.iter().enumerate().map(file).collect()
}

fn write(outputs: &[(PathBuf, Vec<u8>)], inputs: &[PathBuf]) -> Exit {
    for (path, _) in outputs {
        if inputs.iter().any(|input| files::is_same(input, path)) {
            return report(
                Exit::Unusable,
                format!("{} is an input, and would be overwritten", path.display()),
            );
        }
    }
    for (path, bytes) in outputs {
        if path == "-" {
            return print(bytes);
        }
        if let Err(error) = files::replace(path, bytes) {
            return report(Exit::Unusable, format!("cannot write {}: {error}", path.display()));
        }
    }
    Exit::Fine
}
