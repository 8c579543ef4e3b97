//! The open connections, and their limit.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::activity::Activity;
use crate::server::lock::lock;

/// How long to wait before looking again for a connection that can be closed.
const PAUSE: Duration = Duration::from_millis(20);
/// So few connections take little memory, whatever their kind.
const FEW_CONNECTIONS: usize = 256;

#[derive(Clone)]
pub struct Open {
    permits: Arc<Semaphore>,
    limit: usize,
    /// By the address of each.
    activities: Arc<Mutex<HashMap<usize, Arc<Activity>>>>,
    gauge: Gauge,
}

/// A connection's place among the open ones, which it leaves when this is dropped.
pub struct Place {
    pub activity: Arc<Activity>,
    open: Open,
    permits: Vec<OwnedSemaphorePermit>,
}

impl Open {
    pub fn new(limit: usize, gauge: Gauge) -> Self {
        let permits = Arc::new(Semaphore::new(limit.min(Semaphore::MAX_PERMITS)));
        Self { permits, limit, activities: Arc::default(), gauge }
    }

    pub fn enter(&self, permit: Option<OwnedSemaphorePermit>) -> Place {
        let activity = Arc::new(Activity::new());
        lock(&self.activities).insert(Arc::as_ptr(&activity).addr(), Arc::clone(&activity));
        self.gauge.inc();
        Place { activity, open: self.clone(), permits: Vec::from_iter(permit) }
    }

    /// Without closing others, idle sockets could lock out everyone else, health checks included.
    pub async fn make_room(&self, permits: u32) -> OwnedSemaphorePermit {
        loop {
            match Arc::clone(&self.permits).try_acquire_many_owned(permits) {
                Ok(permit) => return permit,
                Err(_) => self.close_one_or_wait().await,
            }
        }
    }

    /// Closes the connection that has kept the server waiting longest, if there is one.
    pub async fn close_one_or_wait(&self) {
        let first = {
            let activities = lock(&self.activities);
            let waiting = activities.values().filter_map(|it| Some((it.waiting_for_client()?, it)));
            let first = waiting.min_by_key(|(waiting, _)| *waiting);
            first.filter(|(waiting, _)| waiting.is_long()).map(|(_, activity)| Arc::clone(activity))
        };
        let Some(activity) = first else { return tokio::time::sleep(PAUSE).await };
        activity.evict.notify_one();
        let _ = tokio::time::timeout(PAUSE, activity.has_closed.notified()).await;
    }
}

impl Place {
    /// How many more permits a connection takes that needs the memory of `connections` plain ones.
    fn extra(&self, connections: usize) -> u32 {
        (connections - 1).min(self.open.limit / FEW_CONNECTIONS) as u32
    }

    pub async fn grow_to(&mut self, connections: usize) {
        let permit = self.open.make_room(self.extra(connections)).await;
        self.permits.push(permit);
    }

    pub fn try_to_grow_to(&mut self, connections: usize) -> bool {
        let permit = Arc::clone(&self.open.permits).try_acquire_many_owned(self.extra(connections));
        permit.map(|permit| self.permits.push(permit)).is_ok()
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        lock(&self.open.activities).remove(&Arc::as_ptr(&self.activity).addr());
        self.open.gauge.dec();
        self.permits.clear();
        self.activity.has_closed.notify_one();
    }
}
