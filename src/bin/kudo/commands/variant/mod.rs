//! `kudo variant …`.

mod answer;
mod generate;

use kudo::variant::Puzzle;

use super::print;
use crate::io::outcome::Exit;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve puzzles: JSON with rules, arrays, text or f-puzzles links
    Solve(answer::Arguments),
    /// Say whether puzzles have exactly one solution
    Check(answer::CheckArguments),
    /// Write puzzles in Kudo's own form, a line of JSON each
    Read(answer::Arguments),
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
        Command::Read(arguments) => answer::read(arguments),
        Command::Print(arguments) => print::run::<Puzzle>(arguments),
    }
}
