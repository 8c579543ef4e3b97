//! The open connections, and which to close: when overdue, or to make room.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::task::AbortHandle;

use super::activity::Activity;
use super::io_threads::IoThreads;
use super::lock::lock;
use super::settings::Settings;

const SWEEP_EVERY: Duration = Duration::from_millis(50);
/// A connection that has been quiet for less than this may be about to speak, and is not evicted.
const EVICTION_AGE: Duration = Duration::from_millis(100);

type Open = HashMap<tokio::task::Id, (Arc<Activity>, AbortHandle)>;

pub struct Connections {
    open: Mutex<Open>,
    threads: IoThreads,
}

impl Connections {
    pub fn new(threads: IoThreads) -> Self {
        Self { open: Mutex::default(), threads }
    }

    pub fn len(&self) -> usize {
        lock(&self.open).len()
    }

    /// Runs a connection as a task, and tracks it until it ends.
    pub fn spawn<F: Future<Output = ()> + Send + 'static>(
        &'static self,
        serve: impl FnOnce(Arc<Activity>) -> F,
    ) {
        struct Leave(&'static Connections, tokio::task::Id);
        impl Drop for Leave {
            fn drop(&mut self) {
                lock(&self.0.open).remove(&self.1);
            }
        }

        let activity = Activity::new();
        let connection = Box::pin(serve(Arc::clone(&activity)));
        // Holding the lock keeps the task from leaving before it has been entered.
        let mut open = lock(&self.open);
        let task = self.threads.spawn(async move {
            let _leave = Leave(self, tokio::task::id());
            connection.await;
        });
        open.insert(task.id(), (activity, task.abort_handle()));
    }

    /// Closes the connection that has kept the server waiting longest, if there is one.
    pub fn evict(&self) -> bool {
        let mut open = lock(&self.open);
        let waiting = open
            .iter()
            .filter_map(|(id, (activity, _))| Some((activity.record().waiting_since()?, *id)));
        let longest = waiting.min().filter(|(since, _)| since.elapsed() >= EVICTION_AGE);
        let evicted = longest.and_then(|(_, id)| open.remove(&id));
        drop(open);
        evicted.inspect(|(_, task)| task.abort()).is_some()
    }

    /// Enforces the timeouts, for ever. One sweep is far cheaper than timers on every request.
    pub async fn close_overdue(&self, settings: &Settings) {
        loop {
            tokio::time::sleep(SWEEP_EVERY).await;
            let now = Instant::now();
            let overdue: Vec<_> = lock(&self.open)
                .extract_if(|_, (activity, _)| activity.record().is_overdue(now, settings))
                .collect();
            overdue.iter().for_each(|(_, (_, task))| task.abort());
        }
    }

    pub async fn all_closed(&self) {
        while self.len() > 0 {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }
}
