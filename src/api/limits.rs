//! What tells a piece of work when to end.

use std::cell::OnceCell;
use std::num::NonZero;
use std::time::Duration;

use super::params::UpTo;
use crate::{Allowance, Stop, Stopped};

/// The seconds that one puzzle may spend on nested chains.
pub type NestedTime = UpTo<86_400>;

/// What a request gets unless it asks.
pub const USUAL_NESTED_TIME: Duration = Duration::from_secs(2);
/// Nested chains leave this part of a deadline, for the reply to be made in.
pub const DEADLINE_RESERVE: u32 = 5;

#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// The work is no longer wanted.
    pub stop: Stop<'a>,
    /// The time that the work has had.
    pub clock: &'a dyn Fn() -> Duration,
    /// How long one puzzle may take.
    pub deadline: Option<Duration>,
    /// Nested chains should end now, because others need the thread or the memory.
    pub is_pressed: Stop<'a>,
    /// How many threads one puzzle may have.
    pub threads: NonZero<usize>,
}

impl Limits<'_> {
    /// Commands have no deadline.
    pub const NONE: Self = Self {
        stop: &|| false,
        clock: &|| std::sync::LazyLock::force(&FIRST_ASKED).elapsed(),
        deadline: None,
        is_pressed: &|| false,
        threads: NonZero::<usize>::MIN,
    };

    /// Runs work on one puzzle, under that puzzle's own deadline.
    pub fn timed<T>(&self, work: impl FnOnce(Stop<'_>) -> T) -> Result<T, Stopped> {
        let result = match self.deadline {
            None => work(self.stop),
            Some(deadline) => {
                let end = (self.clock)().saturating_add(deadline);
                work(&|| (self.stop)() || (self.clock)() > end)
            }
        };
        if (self.stop)() { Err(Stopped) } else { Ok(result) }
    }

    /// [`Limits::timed`], with an allowance of `time` that ends well before the deadline does.
    pub fn with_nested<T>(
        &self,
        time: Duration,
        work: impl FnOnce(Allowance<'_>, Stop<'_>) -> T,
    ) -> Result<T, Stopped> {
        let latest =
            self.deadline.map(|it| (self.clock)().saturating_add(it - it / DEADLINE_RESERVE));
        let started = OnceCell::new();
        let is_over = || {
            let now = (self.clock)();
            now.saturating_sub(*started.get_or_init(|| now)) >= time
                || latest.is_some_and(|latest| now > latest)
                || (self.is_pressed)()
        };
        self.timed(|stop| work(Allowance::until(&is_over).threads(self.threads), stop))
    }
}

static FIRST_ASKED: std::sync::LazyLock<std::time::Instant> =
    std::sync::LazyLock::new(std::time::Instant::now);

/// The time that was asked for, or else `usual`.
pub fn nested_time(asked: Option<NestedTime>, usual: Duration) -> Duration {
    asked.map_or(usual, |seconds| Duration::from_secs_f64(seconds.get()))
}
