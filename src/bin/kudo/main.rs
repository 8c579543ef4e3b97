//! The `kudo` command: flags, files, signals and the log, round the library.

mod commands;
mod io;
mod settings;

fn main() -> std::process::ExitCode {
    commands::run().into()
}
