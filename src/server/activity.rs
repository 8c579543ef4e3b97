//! What one connection is doing, and for how long it has been.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::lock::lock;
use super::settings::Settings;

/// How long a client that is still sending gets to read its refusal.
const LINGER: Duration = Duration::from_secs(5);

/// A client that closes its side may still be reading, as `nc` does. A prompt reply is sent to it.
const HANG_UP_GRACE: Duration = Duration::from_millis(20);

/// The stages of a request. Over HTTP/2 a connection has many requests at once.
#[derive(Clone, Copy)]
pub enum Stage {
    /// Its body is still arriving. This overlaps `Working`.
    Receiving,
    /// The server has it.
    Working,
    /// A piece of its reply is waiting for the client to take it.
    Sending,
}

pub struct Activity(Mutex<Record>);

pub struct Record {
    requests: [u32; 3],
    /// When a request last changed stage, or else when the connection opened.
    changed: Instant,
    /// When the first byte came of headers that are not yet complete.
    pub head_started: Option<Instant>,
    /// Since when the socket has taken no more of a reply.
    pub write_blocked: Option<Instant>,
    /// Since when the connection is closed for writing, and input is being thrown away.
    pub lingering: Option<Instant>,
    /// Since when the client has stopped sending, with a request still being worked on.
    pub hung_up: Option<Instant>,
    /// A request was answered before all of its body had been read.
    pub unread_body: bool,
    /// HTTP/2 has traffic between requests, so a byte is no sign of new headers.
    pub multiplexed: bool,
}

impl Record {
    pub fn is_between_requests(&self) -> bool {
        self.requests == [0; 3]
    }

    /// Whether an HTTP/1 request has all arrived, and is being worked on.
    pub fn is_waiting_for_us(&self) -> bool {
        self.requests == [0, 1, 0] && !self.multiplexed
    }

    pub fn is_overdue(&self, now: Instant, settings: &Settings) -> bool {
        let past = |since: Option<Instant>, limit| since.is_some_and(|since| now - since > limit);
        let [_, working, sending] = self.requests;
        let quiet_limit = if sending > 0 { settings.write_timeout } else { settings.idle_timeout };
        past(self.head_started, settings.header_timeout)
            || past(self.write_blocked, settings.write_timeout)
            || past(self.lingering, LINGER)
            || past(self.hung_up, HANG_UP_GRACE)
            || past(
                Some(self.changed).filter(|_| {
                    working == 0 && self.head_started.is_none() && self.write_blocked.is_none()
                }),
                quiet_limit,
            )
    }

    /// Since when the server has had nothing to do here but wait for input.
    pub fn waiting_since(&self) -> Option<Instant> {
        let [receiving, working, sending] = self.requests;
        (working <= receiving && sending == 0).then_some(self.changed)
    }
}

impl Activity {
    pub fn new() -> Arc<Self> {
        Arc::new(Activity(Mutex::new(Record {
            requests: [0; 3],
            changed: Instant::now(),
            head_started: None,
            write_blocked: None,
            lingering: None,
            hung_up: None,
            unread_body: false,
            multiplexed: false,
        })))
    }

    pub fn record(&self) -> MutexGuard<'_, Record> {
        lock(&self.0)
    }

    /// Counts a request as being at `stage` for as long as the guard lives.
    pub fn enter(self: &Arc<Self>, stage: Stage) -> StageGuard {
        self.record().requests[stage as usize] += 1;
        StageGuard { activity: Arc::clone(self), stage }
    }
}

pub struct StageGuard {
    pub activity: Arc<Activity>,
    stage: Stage,
}

impl StageGuard {
    pub fn move_to(&mut self, stage: Stage) {
        let mut record = self.activity.record();
        record.requests[self.stage as usize] -= 1;
        record.requests[stage as usize] += 1;
        record.changed = Instant::now();
        self.stage = stage;
    }
}

impl Drop for StageGuard {
    fn drop(&mut self) {
        let mut record = self.activity.record();
        record.requests[self.stage as usize] -= 1;
        record.changed = Instant::now();
    }
}
