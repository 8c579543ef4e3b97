//! The command line.

mod check;
mod explain;
mod generate;
mod input;
mod ordered;
mod outcome;
mod ping;
mod progress;
mod rate;
mod solve;
mod stream;

use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue};
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use kudo::VectorPath;

use crate::server::{self, settings::Settings};
use outcome::{Exit, complain, print};

/// Solve, check, rate, explain and generate Sudoku, from the command line or over HTTP.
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
    #[arg(long, global = true, env = "KUDO_VECTOR_PATH", value_name = "PATH", display_order = 100, value_parser = vector_paths())]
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
    Hint(explain::Arguments),
    /// Give every step of a puzzle's solution
    Explain(explain::Arguments),
    /// Make new puzzles
    Generate(generate::Arguments),
    /// Run the HTTP service
    Serve(Box<Settings>),
    /// Print "pong!", or ask a server whether it is alive
    Ping(ping::Arguments),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

pub fn run() -> ExitCode {
    let matches =
        Cli::command().try_get_matches().unwrap_or_else(|error| naming_the_variable(error).exit());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    if let Some(path) = cli.vector_path.filter(|path| !path.force()) {
        return complain(Exit::Unusable, format!("this CPU cannot run {}", path.name())).into();
    }
    match cli.command {
        None => print(Cli::command().render_help().to_string()),
        Some(Command::Solve(arguments)) => solve::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Rate(arguments)) => rate::run(&arguments),
        Some(Command::Hint(arguments)) => explain::hint(&arguments),
        Some(Command::Explain(arguments)) => explain::explain(&arguments),
        Some(Command::Generate(arguments)) => generate::run(&arguments),
        Some(Command::Serve(_)) => serve(matches.subcommand_matches("serve").unwrap_or(&matches)),
        Some(Command::Ping(arguments)) => ping::run(&arguments),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "kudo", &mut script);
            print(script)
        }
    }
    .into()
}

/// clap blames the flag for a bad value, even when the value came from the flag's variable.
fn naming_the_variable(mut error: clap::Error) -> clap::Error {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (flag, value) = (context(ContextKind::InvalidArg), context(ContextKind::InvalidValue));
    let name = flag.trim_start_matches('-').split(' ').next().unwrap_or_default();
    let variable = format!("KUDO_{}", name.replace('-', "_").to_uppercase());
    if std::env::var(&variable).is_ok_and(|set| set == value) {
        error.insert(ContextKind::InvalidArg, ContextValue::String(variable));
    }
    error
}

fn serve(given: &ArgMatches) -> Exit {
    match Settings::resolve(given).and_then(server::run) {
        Ok(()) => Exit::Fine,
        Err(why) => complain(Exit::Unusable, why),
    }
}

fn vector_paths() -> impl TypedValueParser<Value = VectorPath> {
    let by_name = |name: String| {
        VectorPath::supported().find(|path| path.name() == name).ok_or("unknown path")
    };
    PossibleValuesParser::new(VectorPath::supported().map(VectorPath::name)).try_map(by_name)
}
