//! The open connections, and which to close: when overdue, or to make room.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use prometheus_client::metrics::gauge::Gauge;
use tokio::task::{AbortHandle, Id};

use super::activity::{Activity, PLAIN_MEMORY};
use super::backlog::Backlog;
use super::io_threads::IoThreads;
use crate::server::lock::lock;
use crate::server::settings::Settings;

const SWEEP_EVERY: Duration = Duration::from_millis(50);
/// However few connections are allowed, they may hold this much between them.
const LEAST_MEMORY: usize = 64 << 20;

#[derive(Clone)]
pub struct Registry(Arc<Shared>);

struct Shared {
    open: Mutex<HashMap<Id, (Activity, AbortHandle)>>,
    gauge: Gauge,
    most: usize,
    /// What the connections held at the last sweep.
    memory: AtomicUsize,
}

impl Registry {
    pub fn new(most: usize, gauge: Gauge) -> Self {
        Self(Arc::new(Shared { open: Mutex::default(), gauge, most, memory: AtomicUsize::new(0) }))
    }

    pub fn len(&self) -> usize {
        lock(&self.0.open).len()
    }

    /// There is memory for the limit's number of plain connections. Others count as several.
    pub fn is_full(&self) -> bool {
        self.len() >= self.0.most || self.is_over_budget()
    }

    fn is_over_budget(&self) -> bool {
        self.0.memory.load(Relaxed) > self.0.most.saturating_mul(PLAIN_MEMORY).max(LEAST_MEMORY)
    }

    /// Runs a connection as a task, and tracks it until it ends.
    pub fn add<F: Future<Output = ()> + Send + 'static>(
        &self,
        threads: &IoThreads,
        serve: impl FnOnce(Activity) -> F,
    ) {
        struct Leave(Registry, Id);

        impl Drop for Leave {
            fn drop(&mut self) {
                self.0.remove(self.1);
            }
        }

        let (activity, registry) = (Activity::new(), self.clone());
        let connection = Box::pin(serve(activity.clone()));
        self.0.gauge.inc();
        // Holding the lock keeps the task from leaving before it has been entered.
        let mut open = lock(&self.0.open);
        let task = threads.spawn(async move {
            let _leave = Leave(registry, tokio::task::id());
            connection.await;
        });
        open.insert(task.id(), (activity, task.abort_handle()));
    }

    fn remove(&self, id: Id) -> Option<(Activity, AbortHandle)> {
        let connection = lock(&self.0.open).remove(&id)?;
        self.0.gauge.dec();
        Some(connection)
    }

    fn close(&self, id: Id) {
        if let Some((activity, task)) = self.remove(id) {
            let freed = activity.state().memory();
            let _ = self
                .0
                .memory
                .fetch_update(Relaxed, Relaxed, |held| Some(held.saturating_sub(freed)));
            task.abort();
        }
    }

    /// Closes the connection that has kept the server waiting longest, if there is one. Idle ones
    /// go before those that are part way through a request.
    pub fn evict(&self) -> bool {
        let open = lock(&self.0.open);
        let candidates =
            open.iter().filter_map(|(id, (activity, _))| Some((activity.state().eviction()?, *id)));
        let first = candidates.min_by(|((one, _), _), ((other, _), _)| one.cmp(other));
        drop(open);
        let Some(((_, true), id)) = first else { return false };
        self.close(id);
        true
    }

    /// Enforces the timeouts and the budget, for ever. One sweep is far cheaper than timers on
    /// every request.
    pub async fn enforce_limits(&self, settings: &Settings, backlog: &Backlog) {
        loop {
            backlog.swept();
            let _ = tokio::time::timeout(SWEEP_EVERY, backlog.sweep_is_due()).await;
            let (now, mut overdue, mut heavy, mut memory) =
                (Instant::now(), Vec::new(), Vec::new(), 0);
            for (id, (activity, _)) in lock(&self.0.open).iter() {
                let state = activity.state();
                memory += state.memory();
                if state.is_overdue(now, settings) {
                    overdue.push(*id);
                } else if state.memory() > PLAIN_MEMORY
                    && let Some((rank, _)) = state.eviction()
                {
                    heavy.push((rank, *id));
                }
            }
            self.0.memory.store(memory, Relaxed);
            overdue.into_iter().for_each(|id| self.close(id));
            if self.is_over_budget() {
                heavy.sort_unstable();
                heavy
                    .into_iter()
                    .take_while(|_| self.is_over_budget())
                    .for_each(|(_, id)| self.close(id));
            }
        }
    }

    pub async fn all_closed(&self) {
        while self.len() > 0 {
            tokio::time::sleep(SWEEP_EVERY / 5).await;
        }
    }

    pub fn close_all(&self) {
        let all: Vec<Id> = lock(&self.0.open).keys().copied().collect();
        all.into_iter().for_each(|id| self.close(id));
    }
}
