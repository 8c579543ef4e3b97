//! The threads that do the work, and their bounded queues.
//!
//! There are no more threads than CPUs, so a long job would keep short ones waiting. Instead,
//! whenever it asks whether to stop, its thread first runs the waiting jobs of more urgent kinds.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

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

const KINDS: [Kind; 3] = [Kind::Quick, Kind::Long, Kind::Bulk];
/// The longest that a bulk job keeps its thread to itself, after lending it to long jobs.
const LONGEST_TURN: Duration = Duration::from_millis(20);

/// The job panicked.
#[derive(Debug)]
pub struct Panicked;

pub struct Pool {
    queues: Mutex<Queues>,
    /// The queues' lengths, to be read without the lock.
    lengths: [AtomicUsize; 3],
    work_arrived: Condvar,
    capacity: usize,
}

#[derive(Default)]
struct Queues {
    /// Jobs with their places in the order of arrival.
    jobs: [VecDeque<(u64, Box<dyn Job>)>; 3],
    arrivals: u64,
    sleepers: usize,
    /// Sleepers that have been called and are not yet up.
    called: usize,
}

impl Pool {
    pub fn start(threads: usize, capacity: usize) -> io::Result<&'static Self> {
        let (queues, lengths, work_arrived) = Default::default();
        let pool: &'static Self =
            Box::leak(Box::new(Self { queues, lengths, work_arrived, capacity }));
        for _ in 0..threads {
            std::thread::Builder::new().name("kudo-worker".to_owned()).spawn(|| pool.work())?;
        }
        Ok(pool)
    }

    pub fn depth(&self) -> usize {
        self.lengths.iter().map(|length| length.load(Relaxed)).sum()
    }

    /// Queues `work`, unless its queue is full. Dropping the future tells the work to stop.
    pub fn try_run<T: Send + 'static, W: FnOnce(&Turn<'_>) -> T + Send + 'static>(
        &self,
        kind: Kind,
        work: W,
    ) -> Option<impl Future<Output = Result<T, Panicked>> + use<T, W>> {
        let mut queues = self.lock();
        let jobs = &mut queues.jobs[kind as usize];
        if jobs.len() >= self.capacity {
            jobs.retain(|(_, job)| job.is_wanted());
        }
        (jobs.len() < self.capacity).then(|| self.push(queues, kind, work))
    }

    /// Queues a further piece of a batch that has been let in, and so cannot be refused.
    pub fn continue_bulk<T: Send + 'static, W: FnOnce(&Turn<'_>) -> T + Send + 'static>(
        &self,
        work: W,
    ) -> impl Future<Output = Result<T, Panicked>> + use<T, W> {
        self.push(self.lock(), Kind::Bulk, work)
    }

    /// Runs the solves that are waiting, on this thread.
    pub fn run_quick_jobs(&self) {
        self.run_waiting(Kind::Quick);
    }

    fn push<T: Send + 'static, W: FnOnce(&Turn<'_>) -> T + Send + 'static>(
        &self,
        mut queues: MutexGuard<'_, Queues>,
        kind: Kind,
        work: W,
    ) -> impl Future<Output = Result<T, Panicked>> + use<T, W> {
        let (reply, receiver) = oneshot::channel();
        queues.arrivals += 1;
        let arrival = queues.arrivals;
        queues.jobs[kind as usize].push_back((arrival, Box::new(Task { work, reply })));
        self.lengths[kind as usize].store(queues.jobs[kind as usize].len(), Relaxed);
        self.call_worker(queues);
        async { receiver.await.map_err(|_| Panicked) }
    }

    /// Wakes a thread, unless one is on its way: a wake-up costs more than most solves.
    fn call_worker(&self, mut queues: MutexGuard<'_, Queues>) {
        if queues.sleepers > 0 && queues.called == 0 {
            queues.called += 1;
            drop(queues);
            self.work_arrived.notify_one();
        }
    }

    fn lock(&self) -> MutexGuard<'_, Queues> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn pop(&self, queues: &mut Queues, kind: Kind) -> Option<Box<dyn Job>> {
        let (_, job) = queues.jobs[kind as usize].pop_front()?;
        self.lengths[kind as usize].store(queues.jobs[kind as usize].len(), Relaxed);
        Some(job)
    }

    fn work(&self) {
        let mut queues = self.lock();
        loop {
            let heads = KINDS
                .iter()
                .filter_map(|&kind| Some((queues.jobs[kind as usize].front()?.0, kind)));
            let oldest = heads.min_by_key(|&(arrival, _)| arrival).map(|(_, kind)| kind);
            if let Some((kind, job)) =
                oldest.and_then(|kind| Some((kind, self.pop(&mut queues, kind)?)))
            {
                if self.depth() > 0 {
                    self.call_worker(queues)
                } else {
                    drop(queues)
                }
                job.run(self, kind);
                queues = self.lock();
            } else {
                queues.sleepers += 1;
                queues = self.work_arrived.wait(queues).unwrap_or_else(PoisonError::into_inner);
                queues.sleepers -= 1;
                queues.called = queues.called.saturating_sub(1);
            }
        }
    }

    /// Runs as many jobs of this kind as are waiting now, and returns how long that took.
    fn run_waiting(&self, kind: Kind) -> Duration {
        let waiting = self.lengths[kind as usize].load(Relaxed);
        if waiting == 0 {
            return Duration::ZERO;
        }
        let started = Instant::now();
        for _ in 0..waiting {
            let job = self.pop(&mut self.lock(), kind);
            job.into_iter().for_each(|job| job.run(self, kind));
        }
        started.elapsed()
    }
}

/// A job's time on a thread.
pub struct Turn<'a> {
    pool: &'a Pool,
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
            self.lent.update(|lent| lent + self.pool.run_waiting(Kind::Quick));
        }
        if self.kind == Kind::Bulk
            && self.own_until.get().is_none_or(|until| Instant::now() >= until)
        {
            let time = self.pool.run_waiting(Kind::Long);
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

trait Job: Send {
    fn is_wanted(&self) -> bool;
    fn run(self: Box<Self>, pool: &Pool, kind: Kind);
}

struct Task<W, T> {
    work: W,
    reply: oneshot::Sender<T>,
}

impl<T: Send, W: FnOnce(&Turn<'_>) -> T + Send> Job for Task<W, T> {
    fn is_wanted(&self) -> bool {
        !self.reply.is_closed()
    }

    fn run(self: Box<Self>, pool: &Pool, kind: Kind) {
        let Self { work, reply } = *self;
        if reply.is_closed() {
            return;
        }
        let (lent, own_until) = Default::default();
        let turn = Turn { pool, kind, is_abandoned: &|| reply.is_closed(), lent, own_until };
        // After a panic the sender is dropped, which is how the request learns of it.
        if let Ok(result) = catch_unwind(AssertUnwindSafe(|| work(&turn))) {
            let _ = reply.send(result);
        }
    }
}
