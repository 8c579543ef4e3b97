//! The `kudo` command: a command line and a server on the library's public API.

mod batch;
mod cli;
mod reply;
mod server;

fn main() -> std::process::ExitCode {
    cli::run()
}
