//! The threads that do the work, and their bounded queues.
//!
//! There are no more threads than CPUs, so a long job would keep short ones waiting. Instead,
//! whenever it asks whether to stop, its thread first runs the waiting jobs of more urgent kinds.
//!
//! Waking a thread costs more than most solves, so jobs cross over in groups. A *courier* task
//! wakes a worker once the other tasks that are ready have queued their jobs too, and is itself
//! woken once for each group of results.

use std::collections::VecDeque;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use super::job::{self, Job, Kind, Panicked, Turn};

const KINDS: [Kind; 3] = [Kind::Quick, Kind::Long, Kind::Bulk];
/// How long a worker goes on solving before it sends its results back and calls for help.
const GROUP_TIME: Duration = Duration::from_micros(250);

/// This many waiting solves are worth a wake-up without the courier.
const FULL_GROUP: usize = 24;

pub struct Pool {
    queues: Mutex<Queues>,
    /// The queues' lengths, to be read without the lock.
    lengths: [AtomicUsize; 3],
    work_arrived: Condvar,
    courier: Notify,
    capacity: usize,
}

#[derive(Default)]
struct Queues {
    /// Jobs with their places in the order of arrival.
    waiting: [VecDeque<(u64, Box<dyn Job>)>; 3],
    finished: Vec<Box<dyn Job>>,
    arrivals: u64,
    sleepers: usize,
    /// A sleeper has been called, and is not yet up.
    called: bool,
}

impl Pool {
    /// Must be called inside the runtime.
    pub fn start(threads: usize, capacity: usize) -> io::Result<&'static Self> {
        let (queues, lengths, work_arrived, courier) = Default::default();
        let pool: &'static Self =
            Box::leak(Box::new(Self { queues, lengths, work_arrived, courier, capacity }));
        for _ in 0..threads {
            std::thread::Builder::new().name("kudo-worker".to_owned()).spawn(|| pool.work())?;
        }
        tokio::spawn(pool.carry());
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
        let (job, result) = job::new(work);
        let mut queues = self.lock();
        // Jobs that a sleeping thread is about to take are not waiting.
        let capacity = self.capacity + queues.sleepers;
        let jobs = &mut queues.waiting[kind as usize];
        if jobs.len() >= capacity {
            jobs.retain(|(_, job)| job.is_wanted());
        }
        (jobs.len() < capacity).then(|| self.push(queues, kind, job)).map(|()| result)
    }

    /// Queues a further piece of a batch that has been let in, and so cannot be refused.
    pub fn continue_bulk<T: Send + 'static, W: FnOnce(&Turn<'_>) -> T + Send + 'static>(
        &self,
        work: W,
    ) -> impl Future<Output = Result<T, Panicked>> + use<T, W> {
        let (job, result) = job::new(work);
        self.push(self.lock(), Kind::Bulk, job);
        result
    }

    /// Runs as many jobs of this kind as are waiting now, and returns how long that took.
    pub fn run_waiting(&self, kind: Kind) -> Duration {
        let waiting = self.lengths[kind as usize].load(Relaxed);
        if waiting == 0 {
            return Duration::ZERO;
        }
        let started = Instant::now();
        for _ in 0..waiting {
            let Some(mut job) = self.pop(&mut self.lock(), kind) else { break };
            job.run(kind, &|kind| self.run_waiting(kind));
            job.deliver();
        }
        started.elapsed()
    }

    fn lock(&self) -> MutexGuard<'_, Queues> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn push(&self, mut queues: MutexGuard<'_, Queues>, kind: Kind, job: Box<dyn Job>) {
        queues.arrivals += 1;
        let arrival = queues.arrivals;
        let jobs = &mut queues.waiting[kind as usize];
        jobs.push_back((arrival, job));
        let length = jobs.len();
        self.lengths[kind as usize].store(length, Relaxed);
        if kind != Kind::Quick || length >= FULL_GROUP.min(self.capacity / 2) {
            self.call_worker(queues);
        } else if length == 1 {
            drop(queues);
            self.courier.notify_one();
        }
    }

    fn pop(&self, queues: &mut Queues, kind: Kind) -> Option<Box<dyn Job>> {
        let (_, job) = queues.waiting[kind as usize].pop_front()?;
        self.lengths[kind as usize].store(queues.waiting[kind as usize].len(), Relaxed);
        Some(job)
    }

    /// Wakes a thread if there is work for it, unless one is on its way.
    fn call_worker(&self, mut queues: MutexGuard<'_, Queues>) {
        if self.depth() > 0 && queues.sleepers > 0 && !std::mem::replace(&mut queues.called, true) {
            drop(queues);
            self.work_arrived.notify_one();
        }
    }

    async fn carry(&self) {
        let mut finished = Vec::new();
        loop {
            self.courier.notified().await;
            std::mem::swap(&mut finished, &mut self.lock().finished);
            finished.drain(..).for_each(Job::deliver);
            if self.depth() > 0 {
                tokio::task::yield_now().await;
                self.call_worker(self.lock());
            }
        }
    }

    /// Takes jobs of all kinds in their order of arrival, so that none starves.
    fn work(&self) {
        let mut group_started = None::<Instant>;
        let mut queues = self.lock();
        loop {
            let heads = KINDS
                .iter()
                .filter_map(|&kind| Some((queues.waiting[kind as usize].front()?.0, kind)));
            let oldest = heads.min_by_key(|&(arrival, _)| arrival).map(|(_, kind)| kind);
            if group_started
                .take_if(|started| oldest != Some(Kind::Quick) || started.elapsed() > GROUP_TIME)
                .is_some()
            {
                drop(queues);
                self.courier.notify_one();
                queues = self.lock();
            } else if let Some((kind, mut job)) =
                oldest.and_then(|kind| Some((kind, self.pop(&mut queues, kind)?)))
            {
                if kind == Kind::Quick {
                    drop(queues)
                } else {
                    self.call_worker(queues)
                }
                group_started.get_or_insert_with(Instant::now);
                job.run(kind, &|kind| self.run_waiting(kind));
                queues = self.lock();
                queues.finished.push(job);
            } else {
                queues.sleepers += 1;
                queues = self.work_arrived.wait(queues).unwrap_or_else(PoisonError::into_inner);
                (queues.sleepers, queues.called) = (queues.sleepers - 1, false);
            }
        }
    }
}
