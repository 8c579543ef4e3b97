//! What can be set about the service.

use std::num::NonZero;
use std::time::Duration;

use axum::http::HeaderValue;

/// The service's limits and options. Start from the default, and change what you need.
///
/// ```
/// let mut settings = kudo::server::Settings::default();
/// settings.playground = false;
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// Threads that solve, in each of the two lanes. By default one for each CPU that the process may use.
    pub threads: NonZero<usize>,
    /// Threads that serve connections. By default one fewer than those that solve, from 1 to 8.
    pub io_threads: Option<NonZero<usize>>,
    /// Requests that may wait for a thread. Of slow ones, at most 32 wait for each thread.
    pub queue: usize,
    /// How long the work on one puzzle may take, time in the queue included.
    pub deadline: Duration,
    /// Open connections. At the limit, the one that has kept the server waiting longest is closed.
    pub max_connections: usize,
    /// The size of a request's headers. Less than 8 KiB counts as that.
    pub max_header_bytes: usize,
    /// The size of a one-puzzle body.
    pub max_body_bytes: usize,
    /// The size of a batch's body.
    pub max_batch_bytes: usize,
    /// The bytes that batches, and other work that needs much memory, may hold between them.
    pub batch_memory_bytes: usize,
    /// How long a request's headers may take, from their first byte.
    pub header_timeout: Duration,
    /// How long a request's body may take.
    pub body_timeout: Duration,
    /// How long a client may take none of its reply.
    pub write_timeout: Duration,
    /// How long a connection may be idle. Keep it above the load balancer's limit.
    pub idle_timeout: Duration,
    /// How long to go on serving, with `/ready` failing, once shutdown has begun.
    pub drain_delay: Duration,
    /// How long open requests then get to finish.
    pub shutdown_timeout: Duration,
    /// The origins whose pages may call the API.
    pub cors_origins: Origins,
    /// Whether `/` serves the playground.
    pub playground: bool,
    /// How many lines the application's log has dropped, for `/metrics`.
    pub dropped_log_lines: fn() -> u64,
}

/// The origins whose pages may call the API.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origins {
    /// Every origin.
    Any,
    /// Those listed, such as `https://example.com`.
    Only(Vec<HeaderValue>),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            // This honours a container's CPU quota.
            threads: std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN),
            io_threads: None,
            queue: 1024,
            deadline: Duration::from_secs(10),
            max_connections: 10_000,
            max_header_bytes: 32 << 10,
            max_body_bytes: 64 << 10,
            max_batch_bytes: 16 << 20,
            batch_memory_bytes: 160 << 20,
            header_timeout: Duration::from_secs(10),
            body_timeout: Duration::from_secs(30),
            write_timeout: Duration::from_secs(30),
            idle_timeout: Duration::from_secs(620),
            drain_delay: Duration::ZERO,
            shutdown_timeout: Duration::from_secs(20),
            cors_origins: Origins::Any,
            playground: true,
            dropped_log_lines: || 0,
        }
    }
}

impl Settings {
    /// Leaving a CPU free means that a thread which wakes to solve displaces no other. Past a few
    /// threads, each more would only cost memory and file descriptors.
    pub(super) fn io_thread_count(&self) -> usize {
        self.io_threads.map_or((self.threads.get() - 1).clamp(1, 8), NonZero::get)
    }
}
