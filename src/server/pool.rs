//! The threads that do the work, and their bounded queues.
//!
//! There are no more threads than CPUs, so a long job would keep short ones waiting. Instead,
//! whenever it asks whether to stop, its thread first runs the waiting jobs of more urgent kinds.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::courier::Courier;
use super::job::{self, Job, Kind, Panicked, Turn};
use super::lock::lock;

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
    capacity: usize,
}

struct Waiting {
    /// Its place in the order of arrival.
    arrival: u64,
    job: Box<dyn Job>,
    courier: &'static Courier,
}

#[derive(Default)]
struct Queues {
    waiting: [VecDeque<Waiting>; 3],
    arrivals: u64,
    sleepers: usize,
    /// A sleeper has been called, and is not yet up.
    called: bool,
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
        &'static self,
        kind: Kind,
        work: W,
    ) -> Option<impl Future<Output = Result<T, Panicked>> + use<T, W>> {
        let (job, result) = job::new(work);
        let mut queues = self.lock();
        // Jobs that a sleeping thread is about to take are not waiting.
        let capacity = self.capacity + queues.sleepers;
        let jobs = &mut queues.waiting[kind as usize];
        if jobs.len() >= capacity {
            jobs.retain(|waiting| waiting.job.is_wanted());
        }
        (jobs.len() < capacity).then(|| self.push(queues, kind, job)).map(|()| result)
    }

    /// Queues a further piece of a batch that has been let in, and so cannot be refused.
    pub fn continue_bulk<T: Send + 'static, W: FnOnce(&Turn<'_>) -> T + Send + 'static>(
        &'static self,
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
            let Some(Waiting { mut job, .. }) = self.pop(&mut self.lock(), kind) else { break };
            job.run(kind, &|kind| self.run_waiting(kind));
            job.deliver();
        }
        started.elapsed()
    }

    fn lock(&self) -> MutexGuard<'_, Queues> {
        lock(&self.queues)
    }

    /// The courier of the thread that asks.
    fn courier(&'static self) -> &'static Courier {
        thread_local!(static COURIER: OnceCell<&'static Courier> = const { OnceCell::new() });
        let start = || Courier::start(|| self.depth() > 0, || self.call_worker(self.lock()));
        COURIER.with(|courier| *courier.get_or_init(start))
    }

    fn push(&'static self, mut queues: MutexGuard<'_, Queues>, kind: Kind, job: Box<dyn Job>) {
        let courier = self.courier();
        queues.arrivals += 1;
        let arrival = queues.arrivals;
        let jobs = &mut queues.waiting[kind as usize];
        jobs.push_back(Waiting { arrival, job, courier });
        let length = jobs.len();
        self.lengths[kind as usize].store(length, Relaxed);
        if kind != Kind::Quick || length >= FULL_GROUP.min(self.capacity / 2) {
            self.call_worker(queues);
        } else if length == 1 {
            drop(queues);
            courier.wake();
        }
    }

    fn pop(&self, queues: &mut Queues, kind: Kind) -> Option<Waiting> {
        let oldest = queues.waiting[kind as usize].pop_front()?;
        self.lengths[kind as usize].store(queues.waiting[kind as usize].len(), Relaxed);
        Some(oldest)
    }

    /// Wakes a thread if there is work for it, unless one is on its way.
    fn call_worker(&self, mut queues: MutexGuard<'_, Queues>) {
        if self.depth() > 0 && queues.sleepers > 0 && !std::mem::replace(&mut queues.called, true) {
            drop(queues);
            self.work_arrived.notify_one();
        }
    }

    /// Takes jobs of all kinds in their order of arrival, so that none starves.
    fn work(&self) {
        let mut group_started = None::<Instant>;
        let mut couriers_to_wake = Vec::<&Courier>::new();
        let mut queues = self.lock();
        loop {
            let heads = KINDS
                .iter()
                .filter_map(|&kind| Some((queues.waiting[kind as usize].front()?.arrival, kind)));
            let oldest = heads.min_by_key(|&(arrival, _)| arrival).map(|(_, kind)| kind);
            if group_started
                .take_if(|started| oldest != Some(Kind::Quick) || started.elapsed() > GROUP_TIME)
                .is_some()
            {
                drop(queues);
                couriers_to_wake.drain(..).for_each(Courier::wake);
                queues = self.lock();
            } else if let Some((kind, Waiting { mut job, courier, .. })) =
                oldest.and_then(|kind| Some((kind, self.pop(&mut queues, kind)?)))
            {
                if kind == Kind::Quick {
                    drop(queues)
                } else {
                    self.call_worker(queues)
                }
                group_started.get_or_insert_with(Instant::now);
                job.run(kind, &|kind| self.run_waiting(kind));
                courier.leave(job);
                if !couriers_to_wake.iter().any(|&known| std::ptr::eq(known, courier)) {
                    couriers_to_wake.push(courier);
                }
                queues = self.lock();
            } else {
                queues.sleepers += 1;
                queues = self.work_arrived.wait(queues).unwrap_or_else(PoisonError::into_inner);
                (queues.sleepers, queues.called) = (queues.sleepers - 1, false);
            }
        }
    }
}
