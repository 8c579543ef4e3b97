//! Two queues for CPU work, so that cheap jobs do not wait for dear ones.
//!
//! A job starts in the quick lane. If it is not done after some milliseconds there, it is stopped
//! and starts again in the slow lane, whose threads have a lower priority. The kernel does the rest.

use std::cell::Cell;
use std::collections::{HashMap, VecDeque};
use std::io;
use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use tokio::time::timeout_at;
use tracing::Span;

use super::lock::lock;
use super::threads::{cpu_time, lower_priority};

/// The CPU time that a job gets in the quick lane.
const QUICK_TIME: Duration = Duration::from_millis(10);
/// What it gets if it is known never to be long. In the slow lane it might wait for seconds.
const BRIEF_TIME: Duration = Duration::from_millis(100);
/// What it gets while the slow lane is turning away others of its route. With the full time, a
/// flood of them would keep the CPUs busy with starts that lead nowhere.
const QUICK_TIME_IN_A_FLOOD: Duration = Duration::from_micros(300);
/// How long after a refusal a route counts as flooded.
const FLOOD_TIME: Duration = Duration::from_secs(1);
/// The requests that may wait for each thread of the slow lane.
const SLOW_QUEUE_A_THREAD: usize = 32;
/// A job that has waited this long shows that the threads which are awake are not keeping up.
const FALLING_BEHIND: Duration = Duration::from_micros(250);

/// Why a job has no result.
#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    Overloaded,
    DeadlineExceeded,
    Panicked,
}

/// Where a job starts.
#[derive(Clone, Copy)]
pub enum Start {
    /// In the quick lane, as a job of the route with this name.
    Quick(&'static str),
    /// Likewise, but with more time there: it is nearly always quick, and never long.
    Brief(&'static str),
    /// It is known to be slow.
    Slow,
}

/// What a job can ask while it runs.
pub struct Job<'a> {
    /// Whether to stop. Once it says so, the job's result is thrown away.
    pub stop: &'a dyn Fn() -> bool,
    /// Whether other requests are waiting for this job's thread to be free for long.
    pub others_are_waiting: &'a dyn Fn() -> bool,
    pub started: Instant,
}

/// Its threads end when it is dropped.
pub struct Lanes {
    quick: Arc<Lane>,
    slow: Arc<Lane>,
    /// When the slow lane last turned away a job of each route.
    refusals: Mutex<HashMap<&'static str, Instant>>,
}

impl Lanes {
    pub fn start(threads: NonZero<usize>, queue: usize) -> io::Result<Self> {
        let lanes = Self {
            quick: Lane::new(queue, false),
            slow: Lane::new(queue.min(SLOW_QUEUE_A_THREAD * threads.get()), true),
            refusals: Mutex::default(),
        };
        for _ in 0..threads.get() {
            let quick = Arc::clone(&lanes.quick);
            let slow = Arc::clone(&lanes.slow);
            std::thread::Builder::new().name("kudo-quick".into()).spawn(move || quick.work())?;
            std::thread::Builder::new().name("kudo-slow".into()).spawn(move || {
                lower_priority();
                slow.work();
            })?;
        }
        Ok(lanes)
    }

    /// How many jobs are waiting.
    pub fn depth(&self) -> usize {
        self.quick.depth() + self.slow.depth()
    }

    /// Runs `work`, perhaps twice, unless the lanes are too busy. A job that is still waiting for
    /// the slow lane after half of `deadline` is refused. Dropping the future stops the work.
    pub async fn run<T: Send + 'static>(
        &self,
        start: Start,
        deadline: Duration,
        mut work: impl FnMut(&Job<'_>) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let refuse_at = Instant::now() + deadline / 2;
        let (route, usual_time) = match start {
            Start::Quick(route) => (route, QUICK_TIME),
            Start::Brief(route) => (route, BRIEF_TIME),
            Start::Slow => return self.run_slowly(refuse_at, work).await,
        };
        let is_flooded =
            lock(&self.refusals).get(route).is_some_and(|at| at.elapsed() < FLOOD_TIME);
        let time = if is_flooded { QUICK_TIME_IN_A_FLOOD } else { usual_time };
        let attempt = move |job: &Job<'_>| within(time, job, &mut work).ok_or(work);
        let work = match self.quick.run(Admission::IfThereIsRoom, attempt).await? {
            Ok(result) => return Ok(result),
            Err(work) => work,
        };
        let outcome = Box::pin(self.run_slowly(refuse_at, work)).await;
        if matches!(outcome, Err(Failure::Overloaded)) {
            lock(&self.refusals).insert(route, Instant::now());
        }
        outcome
    }

    async fn run_slowly<T: Send + 'static>(
        &self,
        refuse_at: Instant,
        work: impl FnOnce(&Job<'_>) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let has_started = Arc::new(AtomicBool::new(false));
        let shared = Arc::clone(&has_started);
        let mut outcome = std::pin::pin!(self.slow.run(Admission::IfThereIsRoom, move |job| {
            shared.store(true, Relaxed);
            work(job)
        }));
        match timeout_at(refuse_at.into(), &mut outcome).await {
            Ok(outcome) => outcome,
            // An idle lane is not overloaded, however short the deadline is.
            Err(_) if has_started.load(Relaxed) || self.slow.has_idle_threads() => outcome.await,
            Err(_) => Err(Failure::Overloaded),
        }
    }

    /// Runs a further piece of some work that has been let in, in the slow lane. It is never refused.
    pub async fn continue_with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Job<'_>) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        self.slow.run(Admission::Always, work).await
    }
}

impl Drop for Lanes {
    fn drop(&mut self) {
        for lane in [&self.quick, &self.slow] {
            lock(&lane.state).is_closed = true;
            lane.job_arrived.notify_all();
        }
    }
}

/// `None` if the work needs more than `time` on the CPU.
fn within<T>(time: Duration, job: &Job<'_>, work: &mut impl FnMut(&Job<'_>) -> T) -> Option<T> {
    // Reading the CPU's clock is a system call, which the quickest jobs are spared.
    let first_asked = Cell::new(None);
    let is_over = Cell::new(false);
    let stop = || {
        let elapsed = job.started.elapsed();
        if first_asked.get().is_none() && elapsed > time / 10 {
            first_asked.set(Some(cpu_time()));
        }
        if elapsed > time && first_asked.get().is_some_and(|at| cpu_time() - at > time - time / 10)
        {
            is_over.set(true);
        }
        is_over.get() || (job.stop)()
    };
    let result = work(&Job { stop: &stop, others_are_waiting: &|| false, ..*job });
    (!is_over.get()).then_some(result)
}

#[derive(Clone, Copy, PartialEq)]
enum Admission {
    IfThereIsRoom,
    Always,
}

struct Lane {
    state: Mutex<State>,
    job_arrived: Condvar,
    capacity: usize,
    /// Slow jobs each get a thread at once. Quick ones are mostly done before a second is up.
    wakes_eagerly: bool,
}

#[derive(Default)]
struct State {
    queue: VecDeque<Waiting>,
    idle_threads: usize,
    /// An idle thread has been woken, and is not yet up.
    is_waking: bool,
    is_closed: bool,
}

struct Waiting {
    run: Box<dyn FnOnce(&Lane) + Send>,
    arrived: Instant,
    admission: Admission,
    /// Its caller holds the other reference for as long as it wants the result.
    interest: Arc<()>,
}

impl State {
    fn drop_unwanted(&mut self) {
        self.queue.retain(|job| Arc::strong_count(&job.interest) > 1);
    }

    /// How many requests no thread is about to take.
    fn waiting_requests(&mut self) -> usize {
        self.drop_unwanted();
        let requests = self.queue.iter().filter(|job| job.admission == Admission::IfThereIsRoom);
        requests.count().saturating_sub(self.idle_threads)
    }
}

impl Lane {
    fn new(capacity: usize, wakes_eagerly: bool) -> Arc<Self> {
        Arc::new(Self {
            state: Mutex::default(),
            job_arrived: Condvar::new(),
            capacity,
            wakes_eagerly,
        })
    }

    fn depth(&self) -> usize {
        let mut state = lock(&self.state);
        state.drop_unwanted();
        state.queue.len()
    }

    fn has_idle_threads(&self) -> bool {
        lock(&self.state).idle_threads > 0
    }

    async fn run<T: Send + 'static>(
        &self,
        admission: Admission,
        work: impl FnOnce(&Job<'_>) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let (sender, result) = oneshot::channel();
        // Whatever the work logs is tied to its request.
        let span = Span::current();
        let run = Box::new(move |lane: &Lane| {
            let job = Job {
                stop: &|| sender.is_closed(),
                others_are_waiting: &|| lock(&lane.state).waiting_requests() > 0,
                started: Instant::now(),
            };
            if !sender.is_closed() {
                let result = span.in_scope(|| work(&job));
                let _ = sender.send(result);
            }
        });
        let interest = Arc::new(());
        self.push(Waiting {
            run,
            arrived: Instant::now(),
            admission,
            interest: Arc::clone(&interest),
        })?;
        // Waking a thread costs more than most jobs, so other requests queue theirs first.
        tokio::task::yield_now().await;
        self.wake_a_thread();
        result.await.map_err(|_| Failure::Panicked)
    }

    fn push(&self, job: Waiting) -> Result<(), Failure> {
        let mut state = lock(&self.state);
        let may_be_full =
            job.admission == Admission::IfThereIsRoom && state.queue.len() >= self.capacity;
        if may_be_full && state.waiting_requests() >= self.capacity {
            return Err(Failure::Overloaded);
        }
        state.queue.push_back(job);
        Ok(())
    }

    fn wake_a_thread(&self) {
        let mut state = lock(&self.state);
        if !state.queue.is_empty() && state.idle_threads > 0 && !state.is_waking {
            state.is_waking = true;
            drop(state);
            self.job_arrived.notify_one();
        }
    }

    /// A thread's loop. It empties the queue before it sleeps.
    fn work(&self) {
        let mut state = lock(&self.state);
        while !state.is_closed {
            let Some(job) = state.queue.pop_front() else {
                state.idle_threads += 1;
                state = self.job_arrived.wait(state).unwrap_or_else(PoisonError::into_inner);
                state.idle_threads -= 1;
                state.is_waking = false;
                continue;
            };
            drop(state);
            if self.wakes_eagerly || job.arrived.elapsed() > FALLING_BEHIND {
                self.wake_a_thread();
            }
            // A panic fails one request, whose caller sees its channel close.
            let _ = catch_unwind(AssertUnwindSafe(|| (job.run)(self)));
            state = lock(&self.state);
        }
    }
}

#[cfg(test)]
mod tests;
