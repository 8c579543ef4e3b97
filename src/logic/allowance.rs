//! How long nested chains may take.

use std::num::NonZero;
use std::time::{Duration, Instant};

use crate::stop::Stop;

/// Each thread takes a few megabytes, and one search has only some hundreds of runs to share.
const MOST_THREADS: NonZero<usize> = NonZero::new(16).unwrap();

/// What may be spent on nested chains, which only the very hardest puzzles need, and which take
/// seconds. Running out is never an error: the rating is then a lower bound.
///
/// ```
/// use std::time::Duration;
///
/// let text = "100020030020400001005001200040600007500008600006030050007080900200009008090500020";
/// let grid: kudo::Grid = text.parse()?;
/// assert!(!grid.rate()?.exact);
/// let rating = grid.rate_nested(kudo::Allowance::time(Duration::from_secs(600)))?;
/// assert_eq!((rating.score.tenths(), rating.exact), (100, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    limit: Limit<'a>,
    pub(super) threads: NonZero<usize>,
}

#[derive(Clone, Copy)]
enum Limit<'a> {
    Nothing,
    Time(Duration),
    Until(Stop<'a>),
}

impl<'a> Allowance<'a> {
    /// No nested chains.
    pub const NONE: Self = Self::new(Limit::Nothing);
    /// As long as they take.
    pub const UNLIMITED: Self = Self::until(&|| false);

    const fn new(limit: Limit<'a>) -> Self {
        Self { limit, threads: NonZero::<usize>::MIN }
    }

    /// This long, from when they are first needed.
    pub const fn time(time: Duration) -> Self {
        Self::new(Limit::Time(time))
    }

    /// Until `is_over` says so. It is not asked before they are needed.
    pub const fn until(is_over: Stop<'a>) -> Self {
        Self::new(Limit::Until(is_over))
    }

    /// Shares each search among this many threads, up to 16. The result is the same.
    #[must_use]
    pub fn threads(self, threads: NonZero<usize>) -> Self {
        Self { threads: threads.min(MOST_THREADS), ..self }
    }

    /// `started` is for this to keep its time in.
    pub(super) fn is_over(&self, started: &std::cell::OnceCell<Instant>) -> bool {
        match self.limit {
            Limit::Nothing => true,
            Limit::Time(time) => started.get_or_init(Instant::now).elapsed() >= time,
            Limit::Until(is_over) => is_over(),
        }
    }
}

impl std::fmt::Debug for Allowance<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Allowance").field("threads", &self.threads).finish_non_exhaustive()
    }
}
