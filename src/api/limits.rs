//! What tells a piece of work when to end.

use std::cell::OnceCell;
use std::num::NonZero;
use std::time::Duration;

use super::params::UpTo;
use crate::{Allowance, Stop, Stopped};

/// What one puzzle may spend on work that can be done without.
pub type Seconds = UpTo<86_400>;

/// What a request gets unless it asks.
pub const USUAL_NESTED_TIME: Duration = Duration::from_secs(2);
/// Work that can be done without leaves one part in this many of a deadline, for the reply.
const DEADLINE_RESERVE: u32 = 5;

#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// The work is no longer wanted.
    pub stop: Stop<'a>,
    /// The time that the work has had.
    pub clock: &'a dyn Fn() -> Duration,
    /// When, by the clock, the work will be stopped. For a batch, how long each puzzle may take.
    pub deadline: Option<Duration>,
    /// Work that can be done without should end now, because others need the thread or the memory.
    pub others_are_waiting: Stop<'a>,
    /// How many threads one puzzle may have.
    pub threads: NonZero<usize>,
}

impl Limits<'_> {
    /// Commands have no deadline.
    pub const NONE: Self = Self {
        stop: &|| false,
        clock: &|| std::sync::LazyLock::force(&FIRST_ASKED).elapsed(),
        deadline: None,
        others_are_waiting: &|| false,
        threads: NonZero::<usize>::MIN,
    };

    /// Runs work on one puzzle of a batch, under that puzzle's own deadline.
    pub fn for_one_puzzle<T>(&self, work: impl FnOnce(Limits<'_>) -> T) -> Result<T, Stopped> {
        let result = match self.deadline {
            None => work(*self),
            Some(deadline) => {
                let started = (self.clock)();
                let clock = || (self.clock)().saturating_sub(started);
                let stop = || (self.stop)() || clock() > deadline;
                work(Limits { stop: &stop, clock: &clock, ..*self })
            }
        };
        if (self.stop)() { Err(Stopped) } else { Ok(result) }
    }

    /// Gives `work` the question of whether its optional part has had `time`, from when it first
    /// asks. That time also ends well before the deadline does.
    pub fn with_spare_time<T>(&self, time: Duration, work: impl FnOnce(Stop<'_>) -> T) -> T {
        let started = OnceCell::new();
        work(&|| {
            let now = (self.clock)();
            now.saturating_sub(*started.get_or_init(|| now)) >= time
                || self
                    .deadline
                    .is_some_and(|deadline| now > deadline - deadline / DEADLINE_RESERVE)
        })
    }

    /// The same for nested chains, which also give way to other requests.
    pub fn with_allowance<T>(&self, time: Duration, work: impl FnOnce(Allowance<'_>) -> T) -> T {
        self.with_spare_time(time, |is_over| {
            let is_over = || is_over() || (self.others_are_waiting)();
            work(Allowance::until(&is_over).threads(self.threads))
        })
    }
}

static FIRST_ASKED: std::sync::LazyLock<std::time::Instant> =
    std::sync::LazyLock::new(std::time::Instant::now);

/// The time that was asked for, or else `usual`.
pub fn time_or(asked: Option<Seconds>, usual: Duration) -> Duration {
    asked.map_or(usual, |seconds| Duration::from_secs_f64(seconds.get()))
}
