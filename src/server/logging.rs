//! The log: tracing, through a buffer that a thread of its own writes to standard error.
//!
//! A request thus pays for no system call, and a log collector that stalls cannot stall it.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, mpsc};
use std::thread;
use std::time::Duration;

use axum::http::Method;
use tracing::Level;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::fmt::MakeWriter;

use super::lock::lock;
use super::request_id::RequestId;
use super::settings::{LogFormat, Settings};

const FLUSH_EVERY: Duration = Duration::from_millis(20);
/// Lines past this much unwritten text, or this many requests, are dropped and counted.
const BUFFER_LIMIT: usize = 1 << 20;
const REQUEST_LIMIT: usize = 32_768;

#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<Buffer>>);

#[derive(Default)]
struct Buffer {
    text: Vec<u8>,
    /// Requests whose lines are yet to be made.
    requests: Vec<RequestLine>,
    dropped: u64,
}

/// What the log says about a request.
pub struct RequestLine {
    pub id: RequestId,
    pub method: Method,
    pub route: &'static str,
    pub status: u16,
    pub elapsed: Duration,
    pub level: Level,
}

impl RequestLine {
    fn emit(&self) {
        let (request_id, route, status) = (self.id.as_str(), self.route, self.status);
        let (method, micros) = (self.method.as_str(), self.elapsed.as_micros() as u64);
        let method = method.get(..16).unwrap_or(method);
        match self.level {
            Level::ERROR => tracing::error!(request_id, method, route, status, micros, "request"),
            Level::INFO => tracing::info!(request_id, method, route, status, micros, "request"),
            _ => tracing::debug!(request_id, method, route, status, micros, "request"),
        }
    }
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
    fn buffer(&self) -> MutexGuard<'_, Buffer> {
        lock(&self.0)
    }

    /// Formatting a line costs as much as an easy solve, so that too is left to the log's thread.
    pub fn request(&self, line: RequestLine) {
        if line.level <= LevelFilter::current() {
            let mut buffer = self.buffer();
            if buffer.requests.len() < REQUEST_LIMIT {
                buffer.requests.push(line)
            } else {
                buffer.dropped += 1
            }
        }
    }

    pub fn flush(&self) {
        // Taking standard error first keeps two flushes in order.
        let mut output = io::stderr().lock();
        let requests = std::mem::take(&mut self.buffer().requests);
        for lines in requests.chunks(256).chain([&[][..]]) {
            lines.iter().for_each(RequestLine::emit);
            let text = std::mem::take(&mut self.buffer().text);
            let _ = output.write_all(&text);
        }
        let dropped = std::mem::take(&mut self.buffer().dropped);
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
        let mut buffer = self.buffer();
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
