//! One piece of work for the pool, and its time on a thread.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

/// The longest that a bulk job keeps its thread to itself, after lending it to long jobs.
const LONGEST_TURN: Duration = Duration::from_millis(20);

/// Kinds of job, the most urgent first.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// One solve: milliseconds at the very most.
    Quick,
    /// Any other request about one puzzle.
    Long,
    /// A piece of a batch.
    Bulk,
}

/// The job panicked.
#[derive(Debug)]
pub struct Panicked;

/// Runs the waiting jobs of a kind on this thread, and returns how long that took.
pub type Lend<'a> = &'a dyn Fn(Kind) -> Duration;

pub trait Job: Send {
    fn is_wanted(&self) -> bool;
    fn run(&mut self, kind: Kind, lend: Lend<'_>);
    /// Wakes the request with the result.
    fn deliver(self: Box<Self>);
}

/// A job, and the future of its result. Dropping the future tells the work to stop.
pub fn new<T: Send + 'static, W: FnOnce(&Turn<'_>) -> T + Send + 'static>(
    work: W,
) -> (Box<dyn Job>, impl Future<Output = Result<T, Panicked>> + use<T, W>) {
    let (reply, receiver) = oneshot::channel();
    (Box::new(Task { work: Some(work), result: None, reply }), async {
        receiver.await.map_err(|_| Panicked)
    })
}

struct Task<W, T> {
    work: Option<W>,
    result: Option<T>,
    reply: oneshot::Sender<T>,
}

impl<T: Send, W: FnOnce(&Turn<'_>) -> T + Send> Job for Task<W, T> {
    fn is_wanted(&self) -> bool {
        !self.reply.is_closed()
    }

    fn run(&mut self, kind: Kind, lend: Lend<'_>) {
        let Some(work) = self.work.take().filter(|_| self.is_wanted()) else { return };
        let (lent, own_until) = Default::default();
        let turn = Turn { lend, kind, is_abandoned: &|| self.reply.is_closed(), lent, own_until };
        self.result = catch_unwind(AssertUnwindSafe(|| work(&turn))).ok();
    }

    /// After a panic there is no result. The sender is dropped, and so the request learns of it.
    fn deliver(self: Box<Self>) {
        if let Some(result) = self.result {
            let _ = self.reply.send(result);
        }
    }
}

/// A job's time on a thread.
pub struct Turn<'a> {
    lend: Lend<'a>,
    kind: Kind,
    is_abandoned: &'a dyn Fn() -> bool,
    lent: Cell<Duration>,
    /// Until then the thread is not lent to long jobs again, so that batches keep moving.
    own_until: Cell<Option<Instant>>,
}

impl Turn<'_> {
    /// Lets more urgent jobs run, and then says whether the result is no longer wanted.
    pub fn should_stop(&self) -> bool {
        if self.kind != Kind::Quick {
            self.lent.update(|lent| lent + (self.lend)(Kind::Quick));
        }
        if self.kind == Kind::Bulk
            && self.own_until.get().is_none_or(|until| Instant::now() >= until)
        {
            let time = (self.lend)(Kind::Long);
            self.lent.update(|lent| lent + time);
            self.own_until.set((!time.is_zero()).then(|| Instant::now() + time.min(LONGEST_TURN)));
        }
        (self.is_abandoned)()
    }

    /// How long the thread has spent on other jobs during this one.
    pub fn lent(&self) -> Duration {
        self.lent.get()
    }
}
