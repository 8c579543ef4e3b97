//! The log: tracing, written to standard error by a thread of its own.
//!
//! A request thus pays for no system call, and a log collector that stalls cannot stall it.

use std::io::{self, BufWriter};
use std::sync::{Mutex, OnceLock};

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;

use crate::settings::Config;
use crate::settings::values::LogFormat;

/// Lines past this many unwritten ones are dropped and counted. They take about 4 MB.
const MOST_WAITING_LINES: usize = 16_384;

static DROPPED: OnceLock<ErrorCounter> = OnceLock::new();
static WRITER: Mutex<Option<WorkerGuard>> = Mutex::new(None);

/// Calls [`flush`] when it is dropped.
pub struct FlushAtExit;

pub fn start(config: &Config) -> Result<FlushAtExit, String> {
    let filter = EnvFilter::builder()
        .with_default_directive(config.log_level.unwrap_or(LevelFilter::INFO).into());
    let filter = match config.log_level {
        Some(_) => filter.parse_lossy(""),
        None => filter.from_env().map_err(|error| format!("RUST_LOG: {error}"))?,
    };
    let (writer, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(MOST_WAITING_LINES)
        .finish(BufWriter::new(io::stderr()));
    DROPPED.get_or_init(|| writer.error_counter());
    if let Ok(mut slot) = WRITER.lock() {
        *slot = Some(guard);
    }

    let format =
        tracing_subscriber::fmt().with_env_filter(filter).with_target(false).with_writer(writer);
    match config.log_format {
        LogFormat::Text => format.init(),
        LogFormat::Json => format.json().flatten_event(true).with_span_list(false).init(),
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!(panic = panic.to_string(), "panicked")));
    Ok(FlushAtExit)
}

pub fn dropped_lines() -> u64 {
    DROPPED.get().map_or(0, |counter| counter.dropped_lines() as u64)
}

/// Ends the log. It waits about a second at the most, so a stalled reader cannot hold up the exit.
pub fn flush() {
    let guard = WRITER.lock().ok().and_then(|mut slot| slot.take());
    let (done, wait) = std::sync::mpsc::channel();
    // When it gives up, the guard says so on standard output, which may be the same stalled pipe.
    std::thread::spawn(move || {
        drop(guard);
        done.send(())
    });
    let _ = wait.recv_timeout(std::time::Duration::from_secs(1));
}

impl Drop for FlushAtExit {
    fn drop(&mut self) {
        flush();
    }
}
