//! Bounded, cancellable CPU work, in which cheap jobs do not wait for dear ones.
//!
//! Nobody knows what a job costs until it runs, so every job first gets a *trial* of some
//! milliseconds. One that needs more goes on if no other slow job is waiting, and otherwise is
//! stopped, to be run again in its turn. A slow job *lends* its thread to trials whenever it asks
//! whether to stop, so there are never more threads than CPUs. `queue` has the rules for who runs
//! next and who is refused, and `worker` those for sharing a thread.

mod job;
mod queue;
#[cfg(test)]
mod tests;
mod worker;

use std::io;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::Instant;

use super::lock::lock;
pub use job::JobContext;
use job::{Job, Outcome};
use queue::Queue;

/// Why a job has no result.
#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    Overloaded,
    DeadlineExceeded,
    Panicked,
}

/// Its threads end when it is dropped.
pub struct Pool(Arc<Shared>);

struct Shared {
    state: Mutex<State>,
    work_arrived: Condvar,
    /// How many jobs are waiting, to be read without the lock.
    depth: AtomicUsize,
}

struct State {
    queue: Queue,
    sleepers: usize,
    /// A sleeper has been woken, and is not yet up.
    is_waking: bool,
    is_closed: bool,
}

impl Pool {
    pub fn start(threads: NonZero<usize>, capacity: usize) -> io::Result<Self> {
        let queue = Queue::new(threads, capacity);
        let pool = Self(Arc::new(Shared {
            state: Mutex::new(State { queue, sleepers: 0, is_waking: false, is_closed: false }),
            work_arrived: Condvar::new(),
            depth: AtomicUsize::new(0),
        }));
        for _ in 0..threads.get() {
            let shared = Arc::clone(&pool.0);
            std::thread::Builder::new()
                .name("kudo-worker".to_owned())
                .spawn(move || worker::work(&shared))?;
        }
        Ok(pool)
    }

    /// How many jobs are waiting.
    pub fn depth(&self) -> usize {
        self.0.depth.load(Relaxed)
    }

    /// Runs `work`, unless the pool is too busy. Dropping the future stops the work.
    pub async fn run<T: Send + 'static>(
        &self,
        class: &'static str,
        deadline: Option<Instant>,
        work: impl FnMut(&JobContext<'_>) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let (job, outcome) = Job::new(deadline, work);
        self.0.change(|state| state.queue.admit(class, job, state.sleepers))?;
        match deadline {
            None => self.wait_for(outcome).await,
            Some(deadline) => tokio::time::timeout_at(deadline.into(), self.wait_for(outcome))
                .await
                .unwrap_or(Err(Failure::DeadlineExceeded)),
        }
    }

    /// Runs a further piece of some work that has been let in, and so is never refused.
    pub async fn continue_with<T: Send + 'static>(
        &self,
        work: impl FnMut(&JobContext<'_>) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let (job, outcome) = Job::new(None, work);
        self.0.change(|state| state.queue.push("pieces", job));
        self.wait_for(outcome).await
    }

    async fn wait_for<T>(&self, outcome: Outcome<T>) -> Result<T, Failure> {
        // Waking a thread costs more than most jobs, so other requests queue theirs first.
        tokio::task::yield_now().await;
        self.0.wake_a_worker();
        outcome.await.unwrap_or(Err(Failure::Panicked))
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.0.lock().is_closed = true;
        self.0.work_arrived.notify_all();
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.lock();
        let result = change(&mut state);
        self.depth.store(state.queue.len(), Relaxed);
        result
    }

    /// Wakes a thread if there is work for it, unless one is on its way.
    fn wake_a_worker(&self) {
        if self.depth.load(Relaxed) == 0 {
            return;
        }
        let mut state = self.lock();
        if state.sleepers > 0 && !std::mem::replace(&mut state.is_waking, true) {
            drop(state);
            self.work_arrived.notify_one();
        }
    }
}
