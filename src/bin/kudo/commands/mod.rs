//! The command line.

mod canonical;
mod check;
mod explain;
mod generate;
mod ping;
mod print;
mod rate;
mod serve;
mod solve;
mod variant;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};
use kudo::VectorPath;

use crate::io::outcome::{Exit, print, report};
use crate::settings;

/// Solve, check, rate, explain, generate and print Sudoku, from the command line or over HTTP.
#[derive(Parser)]
#[command(
    name = "kudo",
    version,
    after_help = "Exit codes: 0 all went well; 1 a puzzle was impossible, or not unique where it had to be; \
    2 bad usage, unreadable input, or a server that could not start."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    /// Use these vector instructions, and not the fastest that the CPU has
    #[arg(long, global = true, env = "KUDO_VECTOR_PATH", value_name = "PATH", hide_short_help = true, value_parser = vector_path)]
    vector_path: Option<VectorPath>,
}

#[derive(Subcommand)]
enum Command {
    /// Solve puzzles
    Solve(solve::Arguments),
    /// Say whether puzzles have exactly one solution, and where a typo may be
    Check(check::Arguments),
    /// Rate puzzles on the Sudoku Explainer scale
    Rate(rate::Arguments),
    /// Give the next step, from a puzzle or from JSON with a position and pencil marks
    Hint(explain::HintArguments),
    /// Give every step of a puzzle's solution
    Explain(explain::Arguments),
    /// Make new puzzles
    Generate(generate::Arguments),
    /// Find the form that a puzzle shares with all its disguises
    Canonical(canonical::Arguments),
    /// Draw puzzles as a PDF booklet, or one as SVG
    Print(print::Arguments),
    /// Solve, check, generate and print other sizes and rules
    #[command(subcommand)]
    Variant(variant::Command),
    /// Run the HTTP service
    Serve(Box<settings::Given>),
    /// Print "pong!", or ask a server whether it is alive
    Ping(ping::Arguments),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

pub fn run() -> Exit {
    let cli = Cli::try_parse().unwrap_or_else(|error| with_its_variable(error).exit());
    if let Some(path) = cli.vector_path.filter(|path| !path.force()) {
        return report(Exit::Unusable, format!("this CPU cannot run {}", path.name()));
    }
    match cli.command {
        None => print(Cli::command().render_help().to_string()),
        Some(Command::Solve(arguments)) => solve::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Rate(arguments)) => rate::run(&arguments),
        Some(Command::Hint(arguments)) => explain::hint(&arguments),
        Some(Command::Explain(arguments)) => explain::explain(&arguments),
        Some(Command::Generate(arguments)) => generate::run(&arguments),
        Some(Command::Canonical(arguments)) => canonical::run(&arguments),
        Some(Command::Print(arguments)) => print::run::<kudo::Grid>(&arguments),
        Some(Command::Variant(command)) => variant::run(&command),
        Some(Command::Serve(given)) => serve::run(&given),
        Some(Command::Ping(arguments)) => ping::run(&arguments),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "kudo", &mut script);
            print(script)
        }
    }
}

/// clap names the flag of a bad value, even if the value came from that flag's variable.
fn with_its_variable(mut error: clap::Error) -> clap::Error {
    let flag = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let name = flag.trim_start_matches('-').split(' ').next().unwrap_or_default();
    let variable = format!("KUDO_{}", name.to_uppercase().replace('-', "_"));
    let value = error.get(ContextKind::InvalidValue).map(ToString::to_string);
    if value.is_some() && std::env::var(&variable).ok() == value {
        error.insert(ContextKind::InvalidArg, ContextValue::String(variable));
    }
    error
}

fn vector_path(name: &str) -> Result<VectorPath, String> {
    VectorPath::supported().find(|path| path.name() == name).ok_or_else(|| {
        let names: Vec<_> = VectorPath::supported().map(VectorPath::name).collect();
        format!("the flag and KUDO_VECTOR_PATH take one of {}", names.join(", "))
    })
}
