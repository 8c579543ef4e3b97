//! Ending long work early.

/// What the `*_until` functions ask, every millisecond or sooner: `true` ends the work.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// let deadline = Instant::now() + Duration::from_millis(5);
/// let count = kudo::Grid::default().count_solutions_until(u64::MAX, &|| Instant::now() > deadline);
/// assert_eq!(count, Err(kudo::Stopped));
/// ```
pub type Stop<'a> = &'a dyn Fn() -> bool;

/// The work was stopped before it had an answer. This says nothing about the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the work was stopped before it had an answer")]
pub struct Stopped;

pub(crate) fn poll(stop: Stop<'_>) -> Result<(), Stopped> {
    if stop() { Err(Stopped) } else { Ok(()) }
}

/// Runs `work` to its end.
#[inline]
pub(crate) fn never<T>(work: impl FnOnce(Stop<'_>) -> Result<T, Stopped>) -> T {
    work(&|| false).unwrap_or_else(|Stopped| unreachable!("nothing asked the work to stop"))
}
