//! The log: tracing, through a buffer that a thread of its own writes to standard error.
//!
//! A request thus pays for no system call, and a log collector that stalls cannot stall it.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use tracing_subscriber::fmt::MakeWriter;

use super::settings::{LogFormat, Settings};

const FLUSH_EVERY: Duration = Duration::from_millis(20);
/// Lines past this much unwritten text are dropped, and counted.
const BUFFER_LIMIT: usize = 2 << 20;

#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<Buffer>>);

#[derive(Default)]
struct Buffer {
    text: Vec<u8>,
    /// Takes the place of `text` while that is written, so that neither has to grow again.
    spare: Vec<u8>,
    dropped: u64,
}

pub fn start(settings: &Settings) -> Log {
    let log = Log::default();
    let format = tracing_subscriber::fmt()
        .with_max_level(settings.log_level)
        .with_target(false)
        .with_writer(log.clone());
    match settings.log_format {
        LogFormat::Text => format.init(),
        LogFormat::Json => format.json().flatten_event(true).init(),
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!(panic = panic.to_string(), "panicked")));
    let writer = log.clone();
    thread::spawn(move || {
        loop {
            thread::sleep(FLUSH_EVERY);
            writer.flush();
        }
    });
    log
}

impl Log {
    pub fn flush(&self) {
        // Taking standard error first keeps two flushes in order.
        let mut output = io::stderr().lock();
        let mut buffer = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = std::mem::take(&mut buffer.spare);
        let (mut text, dropped) =
            (std::mem::replace(&mut buffer.text, spare), std::mem::take(&mut buffer.dropped));
        drop(buffer);
        let _ = output.write_all(&text);
        text.clear();
        self.0.lock().unwrap_or_else(PoisonError::into_inner).spare = text;
        if dropped > 0 {
            tracing::warn!(
                lines = dropped,
                "the log was not read fast enough, so lines were dropped"
            );
        }
    }

    /// Flushes, but does not let a stalled reader keep the process alive.
    pub fn flush_before_exit(self) {
        let (done, wait) = mpsc::channel();
        thread::spawn(move || {
            self.flush();
            done.send(())
        });
        let _ = wait.recv_timeout(Duration::from_millis(500));
    }
}

impl<'a> MakeWriter<'a> for Log {
    type Writer = &'a Self;

    fn make_writer(&'a self) -> &'a Self {
        self
    }
}

/// Each write is one whole line.
impl Write for &Log {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut buffer = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if buffer.text.len() < BUFFER_LIMIT {
            buffer.text.extend_from_slice(line);
        } else {
            buffer.dropped += 1;
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
