//! What every request shares.

use std::future::poll_fn;
use std::io;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;
use std::time::Instant;

use kudo::{Stop, Stopped};
use tokio::sync::{Semaphore, watch};

use super::io_threads::IoThreads;
use super::job::Kind;
use super::logging::Log;
use super::metrics::Metrics;
use super::pool::Pool;
use super::registry::Connections;
use super::settings::Settings;
use crate::reply::problem::{Code, Problem};

/// The most that one-puzzle bodies may hold between them while they arrive in pieces.
const PUZZLE_MEMORY: usize = 32 << 20;

/// The steps of a shutdown.
pub enum Phase {
    /// `/ready` fails, and all else goes on.
    Draining,
    /// Nothing more is accepted, and connections close as their requests finish.
    Closing,
}

pub struct State {
    pub settings: Settings,
    pub pool: &'static Pool,
    pub metrics: Metrics,
    pub log: Log,
    pub connections: Connections,
    /// A permit for each byte that one-puzzle bodies may still take.
    pub puzzle_memory: Semaphore,
    /// A permit for each byte that batches may still take.
    pub batch_memory: Semaphore,
    draining: AtomicBool,
    closing: watch::Sender<bool>,
}

impl State {
    /// The state lasts as long as the process, so requests borrow it and count no references.
    pub fn new(settings: Settings, log: Log) -> io::Result<&'static Self> {
        Ok(Box::leak(Box::new(Self {
            pool: Pool::start(settings.threads.get(), settings.queue)?,
            metrics: Metrics::new(),
            log,
            connections: Connections::new(IoThreads::start(settings.io_threads())?),
            puzzle_memory: Semaphore::new(PUZZLE_MEMORY),
            batch_memory: Semaphore::new((settings.batch_memory << 20).min(Semaphore::MAX_PERMITS)),
            draining: AtomicBool::new(false),
            closing: watch::Sender::new(false),
            settings,
        })))
    }

    /// Runs `work` on the pool, under the deadline. If the caller goes away, the work stops.
    pub async fn run<T: Send + 'static>(
        &self,
        kind: Kind,
        work: impl FnOnce(Stop<'_>) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let deadline = Instant::now() + self.settings.deadline;
        let job = self.pool.try_run(kind, move |turn| {
            if Instant::now() < deadline {
                work(&|| turn.should_stop())
            } else {
                Err(Stopped.into())
            }
        });
        let job = job.ok_or_else(|| self.shed("the queue is full"))?;
        match kind {
            // It waits for no long job and takes milliseconds at most, so it needs no timer.
            Kind::Quick => job.await?,
            _ => Box::pin(tokio::time::timeout_at(deadline.into(), job))
                .await
                .map_err(|_| Stopped)??,
        }
    }

    /// Counts a request as shed, and returns its refusal.
    pub fn shed(&self, cause: &str) -> Problem {
        self.metrics.shed.inc();
        Problem::new(Code::Overloaded, cause).with_advice("Try again shortly")
    }

    pub fn enter(&self, phase: Phase) {
        match phase {
            Phase::Draining => self.draining.store(true, Ordering::Relaxed),
            Phase::Closing => drop(self.closing.send_replace(true)),
        }
    }

    pub fn is_draining(&self) -> bool {
        self.draining.load(Ordering::Relaxed)
    }

    /// Completes when connections should close. Every request polls this, so it is made cheap.
    pub async fn closing(&self) {
        let mut receiver = self.closing.subscribe();
        let (mut closed, mut registered) = (pin!(receiver.wait_for(|&closing| closing)), false);
        poll_fn(|cx| match std::mem::replace(&mut registered, true) && !self.is_draining() {
            true => Poll::Pending,
            false => closed.as_mut().poll(cx).map(drop),
        })
        .await;
    }
}
