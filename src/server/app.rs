//! What every request shares, and how it has work done.

use std::cell::OnceCell;
use std::io;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use serde::Serialize;

use super::budget::{Budget, OutOfMemory};
use super::metrics::Metrics;
use super::pool::{Failure, JobContext, Pool};
use super::respond::Json;
use super::settings::Settings;
use crate::Stopped;
use crate::api::json_line;
use crate::api::limits::{DEADLINE_RESERVE, Limits};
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
    pub pool: Pool,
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
            pool: Pool::start(settings.threads, settings.queue)?,
            metrics: Metrics::new(),
            request_memory: Budget::new(REQUEST_MEMORY),
            batch_memory: Budget::new(settings.batch_memory_bytes),
            draining: AtomicBool::new(false),
            settings,
        })))
    }

    /// Runs `job` on the pool, under the deadline. If the caller goes away, the work stops.
    ///
    /// Jobs of one `class` share a place in the queue. A job that is slow may be stopped and run again.
    pub async fn run<T: Send + 'static>(
        &self,
        class: &'static str,
        job: impl FnMut(&JobContext<'_>) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        self.pool.run(class, Some(Instant::now() + self.settings.deadline), job).await?
    }

    /// [`App::run`] for a job about one puzzle, whose outcome is counted.
    pub async fn answer<T: Send + 'static>(
        &self,
        class: &'static str,
        job: impl FnMut(&JobContext<'_>) -> Result<Answer<T>, Problem> + Send + 'static,
    ) -> Result<Answer<T>, Problem> {
        let outcome = self.run(class, job).await;
        self.metrics.count_puzzle(outcome.as_ref().map(|answer| answer.status));
        outcome
    }

    /// [`App::answer`] as JSON. A long explanation is a lot of it, so that too is made on the pool.
    pub async fn answer_json<T: Serialize>(
        &self,
        class: &'static str,
        mut job: impl FnMut(&JobContext<'_>) -> Result<Answer<T>, Problem> + Send + 'static,
    ) -> Result<Json<T>, Problem> {
        let answer = self.answer(class, move |context| Ok(job(context)?.map(|it| json_line(&it))));
        Ok(Json::serialized(self.hold_reply(answer.await?.reply)?))
    }

    /// Runs `work` within the limits of `job`, in which each puzzle has `deadline`, if any.
    pub fn within<T>(
        &self,
        job: &JobContext<'_>,
        deadline: Option<Duration>,
        work: impl FnOnce(Limits<'_>) -> T,
    ) -> T {
        let memory = OnceCell::new();
        let reserve = || {
            self.batch_memory.reserve(NESTED_MEMORY).ok().filter(|_| self.batch_memory.has_plenty())
        };
        let is_pressed = || {
            let is_late = job
                .time_left()
                .is_some_and(|left| left < self.settings.deadline / DEADLINE_RESERVE);
            job.is_pressed() || is_late || memory.get_or_init(reserve).is_none()
        };
        work(Limits {
            stop: job.stop,
            clock: &|| job.own_time(),
            deadline,
            is_pressed: &is_pressed,
            ..Limits::NONE
        })
    }

    /// [`App::answer_json`] for a job that may use nested chains.
    pub async fn reason<T: Serialize>(
        &self,
        class: &'static str,
        work: impl Fn(Limits<'_>) -> Result<Answer<T>, Problem> + Send + 'static,
    ) -> Result<Json<T>, Problem> {
        let app = self.clone();
        self.answer_json(class, move |job| app.within(job, None, &work)).await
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
