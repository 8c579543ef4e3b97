//! `kudo variant …`.

mod answer;
mod check;
mod generate;
mod logic;
mod solve;

use kudo::variant::Puzzle;

use super::print;
use crate::io::outcome::Exit;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve puzzles: JSON with rules, arrays, text or setters' links
    Solve(answer::Arguments),
    /// Say whether puzzles have exactly one solution
    Check(check::Arguments),
    /// Write puzzles in Kudo's own form, a line of JSON each
    Read(answer::Arguments),
    /// Find the true candidates, the clues that can go, or the clues that clash
    Analyze(check::AnalyzeArguments),
    /// Write puzzles as links that SudokuPad or f-puzzles opens
    Link(solve::LinkArguments),
    /// Give each puzzle's level, from 1 to 5, and its hardest technique
    Rate(answer::Arguments),
    /// Explain every step of puzzles
    Explain(logic::ExplainArguments),
    /// Find a player's mistakes, or else the next step
    Hint(logic::HintArguments),
    /// Make new puzzles, each a line of JSON
    Generate(generate::Arguments),
    /// Draw puzzles as a PDF booklet, or as SVG
    Print(print::Arguments),
}

pub fn run(command: &Command) -> Exit {
    match command {
        Command::Solve(arguments) => solve::solve(arguments),
        Command::Check(arguments) => check::check(arguments),
        Command::Read(arguments) => solve::read(arguments),
        Command::Analyze(arguments) => check::analyze(arguments),
        Command::Link(arguments) => solve::link(arguments),
        Command::Rate(arguments) => logic::rate(arguments),
        Command::Explain(arguments) => logic::explain(arguments),
        Command::Hint(arguments) => logic::hint(arguments),
        Command::Generate(arguments) => generate::run(arguments),
        Command::Print(arguments) => print::run::<Puzzle>(arguments),
    }
}
