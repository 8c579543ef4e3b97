//! What one connection is doing, and for how long it has been.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use tokio::io::Interest;
use tokio::net::TcpStream;

use super::frames::Frames;
use crate::server::lock::lock;
use crate::server::settings::Settings;

/// How long a client that is still sending gets to read its refusal.
const LINGER: Duration = Duration::from_secs(5);
/// A client that closes its side may still be reading, as `nc` does. A prompt reply is sent to it.
const HANG_UP_GRACE: Duration = Duration::from_millis(20);
/// A connection that has been idle for less than this may be about to speak, and is not evicted.
const IDLE_EVICTION_AGE: Duration = Duration::from_millis(100);
/// The same for one that is part way through a request or a reply.
const STALLED_EVICTION_AGE: Duration = Duration::from_secs(1);

/// What an HTTP/1 connection holds, as long as it reads little at a time.
pub const PLAIN_MEMORY: usize = 14 << 10;
/// The buffers and tables of an HTTP/2 connection, and its streams' short replies.
const HTTP2_MEMORY: usize = 192 << 10;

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

#[derive(Clone)]
pub struct Activity(Arc<Mutex<State>>);

pub struct State {
    /// It is here so that the sweep can see a client leave, even with its bytes unread.
    pub stream: Option<TcpStream>,
    requests: [u32; 3],
    /// When a request last changed stage, or else when the connection opened.
    changed: Instant,
    /// When a byte was last read or written.
    pub last_moved: Instant,
    /// When the first byte came of headers that are not yet complete.
    pub head_started: Option<Instant>,
    /// Since when the socket has taken no more of a reply.
    pub write_blocked: Option<Instant>,
    /// Since when the connection is closed for writing, and input is being thrown away.
    pub lingering: Option<Instant>,
    /// A request was answered before all of its body had been read.
    pub has_unread_body: bool,
    /// The last bytes that were read, and those of the last request's body.
    pub last_read: Tail,
    pub last_of_body: Tail,
    /// The most that was read at once, or for one request's headers.
    pub largest_read: usize,
    pub frames: Frames,
}

/// The last four bytes of something.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tail([u8; 4]);

impl Tail {
    pub fn add(&mut self, bytes: &[u8]) {
        for &byte in &bytes[bytes.len().saturating_sub(4)..] {
            self.0.rotate_left(1);
            self.0[3] = byte;
        }
    }
}

impl State {
    pub fn is_between_requests(&self) -> bool {
        self.requests == [0; 3]
    }

    /// Whether the input so far ends where a request does. If not, hyper holds the start of the next.
    fn ends_with_a_request(&self) -> bool {
        let (read, body) = (self.last_read.0, self.last_of_body.0);
        let body_length = body.iter().skip_while(|&&byte| byte == 0).count();
        let ends_with_the_body = body_length > 0 && read.ends_with(&body[4 - body_length..]);
        ends_with_the_body || read.ends_with(b"\n\r\n") || read.ends_with(b"\n\n")
    }

    pub fn is_overdue(&self, now: Instant, settings: &Settings) -> bool {
        let past = |since: Option<Instant>, limit| since.is_some_and(|since| now - since > limit);
        let is_idle = self.is_between_requests()
            && self.head_started.is_none()
            && self.write_blocked.is_none();
        past(self.head_started, settings.header_timeout)
            || past(self.write_blocked, settings.write_timeout)
            || past(self.lingering, LINGER)
            || is_idle && now - self.changed > settings.idle_timeout
            || now - self.changed > HANG_UP_GRACE && self.has_left()
    }

    /// Whether the client of an HTTP/1 request that is being worked on has closed its side.
    fn has_left(&self) -> bool {
        let is_closed = |stream: &TcpStream| {
            let ready = tokio::task::unconstrained(stream.ready(Interest::READABLE)).now_or_never();
            ready.is_some_and(|ready| ready.map_or(true, |ready| ready.is_read_closed()))
        };
        self.requests == [0, 1, 0]
            && !self.frames.is_http2()
            && self.stream.as_ref().is_some_and(is_closed)
    }

    /// If the server has nothing to do here but wait for the client: its rank among those to evict,
    /// and whether it has waited long enough.
    pub fn eviction(&self) -> Option<(impl Ord + use<>, bool)> {
        let [receiving, working, _] = self.requests;
        let is_busy = !self.is_between_requests() || self.write_blocked.is_some();
        let (since, least_age) = match is_busy {
            false => (self.changed, IDLE_EVICTION_AGE),
            true => (self.last_moved, STALLED_EVICTION_AGE),
        };
        let has_waited = self.changed.elapsed() >= least_age;
        (working <= receiving || self.write_blocked.is_some())
            .then_some(((is_busy, since), has_waited))
    }

    /// About how many bytes the connection holds, beside those that its requests are charged for.
    pub fn memory(&self) -> usize {
        // hyper's read buffer doubles as it fills, and a request keeps the old one alive.
        let grown = if self.largest_read > PLAIN_MEMORY / 2 { 3 * self.largest_read } else { 0 };
        if self.frames.is_http2() { HTTP2_MEMORY } else { PLAIN_MEMORY + grown }
    }
}

impl Activity {
    pub fn new() -> Self {
        let now = Instant::now();
        Self(Arc::new(Mutex::new(State {
            stream: None,
            requests: [0; 3],
            changed: now,
            last_moved: now,
            head_started: None,
            write_blocked: None,
            lingering: None,
            has_unread_body: false,
            last_read: Tail::default(),
            last_of_body: Tail::default(),
            largest_read: 0,
            frames: Frames::default(),
        })))
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.0)
    }

    /// Counts a new request as being worked on, for as long as the guard lives.
    pub fn start_request(&self) -> StageGuard {
        let mut state = self.state();
        if !state.frames.is_http2() {
            state.head_started = None;
        }
        state.has_unread_body = false;
        state.last_of_body = Tail::default();
        state.changed = state.last_moved;
        drop(state);
        self.enter(Stage::Working)
    }

    /// Counts a request as being at `stage` for as long as the guard lives.
    pub fn enter(&self, stage: Stage) -> StageGuard {
        self.state().requests[stage as usize] += 1;
        StageGuard { activity: self.clone(), stage }
    }
}

pub struct StageGuard {
    pub activity: Activity,
    stage: Stage,
}

impl StageGuard {
    pub fn move_to(&mut self, stage: Stage) {
        if self.stage as usize == stage as usize {
            return;
        }
        let mut state = self.activity.state();
        state.requests[self.stage as usize] -= 1;
        state.requests[stage as usize] += 1;
        state.changed = Instant::now();
        self.stage = stage;
    }
}

impl Drop for StageGuard {
    fn drop(&mut self) {
        let mut state = self.activity.state();
        state.requests[self.stage as usize] -= 1;
        state.changed = Instant::now();
        if state.is_between_requests() && !state.frames.is_http2() && !state.ends_with_a_request() {
            state.head_started = Some(state.changed);
        }
    }
}
