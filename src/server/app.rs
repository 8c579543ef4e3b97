//! What every request shares, and how it has work done.

use std::cell::OnceCell;
use std::io;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use axum::body::Bytes;

use super::budget::{Budget, OutOfMemory};
use super::lanes::{Failure, Job, Lanes, Start};
use super::metrics::Metrics;
use super::settings::Settings;
use crate::Stopped;
use crate::api::limits::Limits;
use crate::api::problem::{Code, Problem};
use crate::api::shapes::Answer;

/// The most that one-puzzle requests may hold between them, with their bodies and replies.
const REQUEST_MEMORY: usize = 32 << 20;
/// What nested chains hold. They are done without when memory is short.
const NESTED_MEMORY: usize = 32 << 20;
/// A reply this small fits in the buffers that its connection is charged for.
const SMALL_REPLY: usize = 512;

#[derive(Clone)]
pub struct App(Arc<Shared>);

pub struct Shared {
    pub settings: Settings,
    pub lanes: Lanes,
    pub metrics: Metrics,
    pub request_memory: Budget,
    pub batch_memory: Budget,
    draining: AtomicBool,
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl App {
    pub fn start(settings: Settings) -> io::Result<Self> {
        Ok(Self(Arc::new(Shared {
            lanes: Lanes::start(settings.threads, settings.queue)?,
            metrics: Metrics::new(),
            request_memory: Budget::new(REQUEST_MEMORY),
            batch_memory: Budget::new(settings.batch_memory_bytes),
            draining: AtomicBool::new(false),
            settings,
        })))
    }

    /// Runs `work` off the threads that serve connections, under the deadline. It may be stopped
    /// and run again. If the caller goes away, it stops.
    pub async fn run<T: Send + 'static>(
        &self,
        start: Start,
        work: impl Fn(Limits<'_>) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let deadline = self.settings.deadline;
        let memory = self.batch_memory.clone();
        let arrived = Instant::now();
        let job = move |job: &Job<'_>| within(job, arrived, deadline, &memory, &work);
        match tokio::time::timeout(deadline, self.lanes.run(start, deadline, job)).await {
            Ok(outcome) => outcome?,
            Err(_) => Err(Failure::DeadlineExceeded.into()),
        }
    }

    /// [`App::run`] for work on one puzzle, whose outcome is counted.
    pub async fn answer<T: Send + 'static>(
        &self,
        start: Start,
        work: impl Fn(Limits<'_>) -> Result<Answer<T>, Problem> + Send + 'static,
    ) -> Result<Answer<T>, Problem> {
        let outcome = self.run(start, work).await;
        self.metrics.count_puzzle(outcome.as_ref().map(|answer| answer.status));
        outcome
    }

    /// Charges a reply to the budget until the client has taken it.
    pub fn hold_reply(&self, reply: Vec<u8>) -> Result<Bytes, OutOfMemory> {
        if reply.len() <= SMALL_REPLY {
            return Ok(reply.into());
        }
        Ok(self.request_memory.reserve(reply.capacity())?.attach(reply))
    }

    pub fn start_draining(&self) {
        self.draining.store(true, Relaxed);
    }

    pub fn is_draining(&self) -> bool {
        self.draining.load(Relaxed)
    }
}

/// Runs `work` within the limits of `job`, by a clock that began at `since`.
pub fn within<T>(
    job: &Job<'_>,
    since: Instant,
    deadline: Duration,
    memory: &Budget,
    work: impl FnOnce(Limits<'_>) -> T,
) -> T {
    let for_nested_chains = OnceCell::new();
    let reserve = || memory.reserve(NESTED_MEMORY).ok().filter(|_| memory.has_plenty());
    work(Limits {
        stop: job.stop,
        clock: &|| since.elapsed(),
        deadline: Some(deadline),
        others_are_waiting: &|| {
            (job.others_are_waiting)() || for_nested_chains.get_or_init(reserve).is_none()
        },
        ..Limits::NONE
    })
}

fn overloaded(cause: &str) -> Problem {
    Problem::new(Code::Overloaded, cause).with_advice("Try again shortly")
}

impl From<OutOfMemory> for Problem {
    fn from(OutOfMemory: OutOfMemory) -> Self {
        overloaded("other requests hold all the memory")
    }
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Overloaded => overloaded("the queue is full"),
            Failure::DeadlineExceeded => Stopped.into(),
            Failure::Panicked => Self::new(Code::InternalError, "this is a bug in Kudo"),
        }
    }
}
