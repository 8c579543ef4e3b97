//! What has been read, and not yet charged to any budget. Reading waits while that is much.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tokio::sync::Notify;

const MOST_WAITING_STREAMS: usize = 1024;
const MOST_GROWTH: usize = 8 << 20;

#[derive(Default)]
pub struct Backlog {
    /// Each HTTP/2 stream holds a clone until its task first runs. One read can open a hundred.
    waiting_streams: Arc<()>,
    /// How many bytes the connections' buffers have grown by since the last sweep.
    growth: AtomicUsize,
    sweep_is_due: Notify,
}

impl Backlog {
    pub fn is_long(&self) -> bool {
        Arc::strong_count(&self.waiting_streams) > MOST_WAITING_STREAMS
            || self.growth.load(Relaxed) > MOST_GROWTH
    }

    /// Counts a stream until the result is dropped.
    pub fn add_stream(&self) -> impl Send + use<> {
        Arc::clone(&self.waiting_streams)
    }

    pub fn add_growth(&self, bytes: usize) {
        if bytes > 0 && self.growth.fetch_add(bytes, Relaxed) + bytes > MOST_GROWTH {
            self.sweep_is_due.notify_one();
        }
    }

    pub async fn sweep_is_due(&self) {
        self.sweep_is_due.notified().await;
    }

    pub fn swept(&self) {
        self.growth.store(0, Relaxed);
    }
}
