//! What one connection is waiting for, and since when.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use crate::server::lock::lock;
use crate::server::settings::Settings;

pub struct Activity {
    state: Mutex<State>,
    pub evict: Notify,
    pub has_closed: Notify,
}

pub struct State {
    /// Requests whose replies are not yet all handed over. HTTP/2 has many at once.
    pub requests: usize,
    /// Those of them whose bodies are still arriving, or whose replies wait for the client.
    pub requests_on_hold: usize,
    /// When a request last began or ended, or else when the connection opened.
    pub changed: Instant,
    pub last_read: Instant,
    /// When the first byte came of HTTP/1 headers that are not yet complete.
    pub head_started: Option<Instant>,
    /// Since when the socket has taken no more of a reply.
    pub write_blocked: Option<Instant>,
    /// A request was answered before all of its body had been read.
    pub has_unread_body: bool,
}

/// Since when the server has had nothing to do but wait for a client. Idle ones sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Waiting {
    Idle(Instant),
    /// Part way through a request or a reply.
    Stalled(Instant),
}

impl Waiting {
    /// Until then, the client may be about to speak.
    pub fn is_long(self) -> bool {
        match self {
            Self::Idle(since) => since.elapsed() >= Duration::from_millis(100),
            Self::Stalled(since) => since.elapsed() >= Duration::from_secs(1),
        }
    }
}

impl Activity {
    pub fn new() -> Self {
        let now = Instant::now();
        let state = State {
            requests: 0,
            requests_on_hold: 0,
            changed: now,
            last_read: now,
            head_started: None,
            write_blocked: None,
            has_unread_body: false,
        };
        Self { state: Mutex::new(state), evict: Notify::new(), has_closed: Notify::new() }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    pub fn waiting_for_client(&self) -> Option<Waiting> {
        let state = self.state();
        match (state.requests, state.write_blocked) {
            (_, Some(since)) => Some(Waiting::Stalled(since)),
            (0, None) => Some(Waiting::Idle(state.changed)),
            _ if state.requests <= state.requests_on_hold => {
                Some(Waiting::Stalled(state.last_read.max(state.changed)))
            }
            _ => None,
        }
    }

    /// Completes when a timeout has passed. No request has to set a timer: none of the timeouts
    /// can pass sooner than the shortest, so it is enough to look that often.
    pub async fn timed_out(&self, settings: &Settings) {
        let shortest =
            settings.header_timeout.min(settings.write_timeout).min(settings.idle_timeout);
        loop {
            let left = {
                let state = self.state();
                let is_idle =
                    state.requests == 0 && state.head_started.or(state.write_blocked).is_none();
                let timeouts = [
                    (state.head_started, settings.header_timeout),
                    (state.write_blocked, settings.write_timeout),
                    (is_idle.then_some(state.changed), settings.idle_timeout),
                ];
                let left =
                    timeouts.map(|(since, limit)| Some(limit.saturating_sub(since?.elapsed())));
                left.into_iter().flatten().fold(shortest, Duration::min)
            };
            if left.is_zero() {
                return;
            }
            tokio::time::sleep(left).await;
        }
    }
}
