//! `kudo variant …`.

mod answer;
mod generate;

use std::path::PathBuf;

use kudo::api::variant::{VariantParams, text_of};

use super::print;
use crate::io::files::read_whole;
use crate::io::outcome::Exit;

/// An input is read whole, since only all of it shows whether it is one puzzle or many.
const MOST_MIB: u64 = 256;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve puzzles: JSON with rules, arrays, text or f-puzzles links
    Solve(answer::Arguments),
    /// Say whether puzzles have exactly one solution
    Check(answer::CheckArguments),
    /// Make new puzzles, each a line of JSON
    Generate(generate::Arguments),
    /// Draw puzzles as a PDF booklet, or one as SVG
    Print(print::Arguments),
}

pub fn run(command: &Command) -> Exit {
    match command {
        Command::Solve(arguments) => answer::solve(arguments),
        Command::Check(arguments) => answer::check(arguments),
        Command::Generate(arguments) => generate::run(arguments),
        Command::Print(arguments) => match texts(&arguments.files.paths) {
            Ok(texts) => {
                let reading = VariantParams::default();
                let records = texts.iter().flat_map(|text| reading.records(text));
                print::write(
                    records.map(|record| reading.read(record.as_bytes())).collect(),
                    arguments,
                )
            }
            Err(exit) => exit,
        },
    }
}

fn texts(paths: &[PathBuf]) -> Result<Vec<String>, Exit> {
    let standard_input = [PathBuf::from("-")];
    let paths = if paths.is_empty() { &standard_input } else { paths };
    paths.iter().map(|path| Ok(text_of(&read_whole(path, MOST_MIB)?))).collect()
}
