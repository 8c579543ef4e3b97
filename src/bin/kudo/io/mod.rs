//! Files, pipes, the terminal, signals and the log.

pub mod files;
pub mod formats;
pub mod input;
pub mod logging;
pub mod ordered;
pub mod outcome;
pub mod pace;
pub mod progress;
pub mod signals;
pub mod stream;
