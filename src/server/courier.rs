//! The task that stands between one thread's requests and the pool.
//!
//! Waking a thread costs more than most solves, so jobs cross over in groups. A courier calls a
//! worker once the other tasks that are ready have queued their jobs too, and is itself woken once
//! for each group of results.

use std::sync::Mutex;

use tokio::sync::Notify;

use super::job::Job;
use super::lock::lock;

#[derive(Default)]
pub struct Courier {
    finished: Mutex<Vec<Box<dyn Job>>>,
    errand: Notify,
}

impl Courier {
    /// Starts a courier on the current runtime, for the life of the process.
    pub fn start(
        jobs_are_waiting: impl Fn() -> bool + Send + 'static,
        call_worker: impl Fn() + Send + 'static,
    ) -> &'static Self {
        let courier: &'static Self = Box::leak(Box::default());
        tokio::spawn(async move {
            let mut finished = Vec::new();
            loop {
                courier.errand.notified().await;
                std::mem::swap(&mut finished, &mut lock(&courier.finished));
                finished.drain(..).for_each(Job::deliver);
                if jobs_are_waiting() {
                    tokio::task::yield_now().await;
                    call_worker();
                }
            }
        });
        courier
    }

    /// Leaves a finished job, to be delivered when the courier next wakes.
    pub fn leave(&self, job: Box<dyn Job>) {
        lock(&self.finished).push(job);
    }

    pub fn wake(&self) {
        self.errand.notify_one();
    }
}
