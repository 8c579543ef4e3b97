//! A thread's loop, and how a slow job shares its thread.

use std::cell::{Cell, OnceCell};
use std::sync::PoisonError;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::Shared;
use super::job::Job;
use super::queue::{LONG_TRIAL, Turn};

/// A job that has waited this long shows that one thread is not keeping up.
const FALLING_BEHIND: Duration = Duration::from_micros(250);

pub fn work(shared: &Shared) {
    let now = Instant::now();
    let worker =
        Worker { shared, trials: Share(Cell::new(now)), long_trials: Share(Cell::new(now)) };
    while let Some((job, turn)) = worker.next_job() {
        worker.run(job, turn, false);
    }
}

struct Worker<'a> {
    shared: &'a Shared,
    trials: Share,
    long_trials: Share,
}

/// The time from which a thread may next be lent, which holds lending to a share of its time.
struct Share(Cell<Instant>);

impl Share {
    /// How much unused time is saved up.
    const BURST: Duration = Duration::from_millis(200);

    fn is_due(&self) -> bool {
        self.0.get() <= Instant::now()
    }

    /// Charges the time since `started`, as one part in `parts`.
    fn charge(&self, started: Instant, parts: u32) {
        let saved_from = started.checked_sub(Self::BURST).unwrap_or(started);
        self.0.set(self.0.get().max(saved_from) + started.elapsed() * parts);
    }
}

impl Worker<'_> {
    /// Work that gets done may take half of a slow job's time.
    const USEFUL_PARTS: u32 = 2;
    /// Long trials that fail may take a twelfth.
    const WASTED_PARTS: u32 = 12;

    /// `None` once the pool is closed.
    fn next_job(&self) -> Option<(Job, Turn)> {
        let mut state = self.shared.lock();
        loop {
            // A slow job lends its thread to trials, so taking it first holds none of them up.
            let next = state.queue.next_slow().or_else(|| state.queue.next_trial());
            self.shared.depth.store(state.queue.len(), Relaxed);
            if next.is_some() || state.is_closed {
                return next;
            }
            state.sleepers += 1;
            state = self.shared.work_arrived.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.sleepers -= 1;
            state.is_waking = false;
        }
    }

    /// Returns whether the job is done with.
    fn run(&self, mut job: Job, turn: Turn, is_borrowed: bool) -> bool {
        let started = Instant::now();
        if started - job.arrived > FALLING_BEHIND {
            self.shared.wake_a_worker();
        }
        let attempt = Attempt {
            worker: self,
            started,
            lent: Cell::default(),
            turn: Cell::new(Some(turn)),
            is_borrowed,
            class: job.class,
            deadline: job.deadline,
            extras_started: OnceCell::new(),
        };
        if turn == Turn::Slow {
            attempt.lend();
        }
        job.run(&attempt);
        match attempt.turn.get() {
            None => {
                self.shared.change(|state| state.queue.retry(job, attempt.own_time()));
                self.shared.wake_a_worker();
            }
            Some(Turn::Trial(_)) => {}
            Some(_) => {
                let needed =
                    attempt.extras_started.get().map_or(started.elapsed(), |it| *it - started);
                self.shared.change(|state| state.queue.learn_cost(job.class, needed));
            }
        }
        !attempt.was_cut()
    }
}

/// One run of a job.
pub struct Attempt<'a> {
    worker: &'a Worker<'a>,
    pub started: Instant,
    lent: Cell<Duration>,
    /// `None` once it has been cut short.
    turn: Cell<Option<Turn>>,
    /// The thread belongs to a slow job, which is waiting to have it back.
    is_borrowed: bool,
    class: usize,
    pub deadline: Option<Instant>,
    /// When the job began work that it can do without, which is no part of its cost.
    extras_started: OnceCell<Instant>,
}

impl Attempt<'_> {
    pub fn own_time(&self) -> Duration {
        self.started.elapsed().saturating_sub(self.lent.get())
    }

    pub fn was_cut(&self) -> bool {
        self.turn.get().is_none()
    }

    /// Whether work that the job can do without should end: others are waiting for more than it
    /// can lend them, or else it would be sent back to the queue, and might be refused there.
    pub fn is_pressed(&self) -> bool {
        let Worker { shared, trials, .. } = self.worker;
        self.extras_started.get_or_init(Instant::now);
        let may_be_refused = self.deadline.is_some() && self.turn.get() != Some(Turn::Slow);
        if shared.depth.load(Relaxed) == 0 {
            return may_be_refused && self.is_borrowed;
        }
        let state = shared.lock();
        may_be_refused && (self.is_borrowed || state.queue.has_slow_jobs())
            || state.sleepers == 0 && (state.queue.has_slow_requests() || !trials.is_due())
    }

    /// Lets other jobs have their share of the thread, and says whether this one's time is up.
    pub fn must_yield(&self) -> bool {
        let shared = self.worker.shared;
        match self.turn.get() {
            Some(Turn::Trial(length)) if self.own_time() > length => {
                let may_stay = !self.is_borrowed && !shared.lock().queue.has_slow_jobs();
                self.turn.set(may_stay.then_some(Turn::Slow));
            }
            Some(Turn::Trial(_)) => shared.wake_a_worker(),
            Some(Turn::LongTrial) if self.own_time() > LONG_TRIAL => self.turn.set(None),
            Some(Turn::LongTrial | Turn::Slow) => self.lend(),
            None => {}
        }
        self.was_cut()
    }

    fn lend(&self) {
        let Worker { shared, trials, long_trials } = self.worker;
        if shared.depth.load(Relaxed) == 0 {
            return;
        }
        // On an idle thread, a job that proves slow can stay.
        if shared.lock().sleepers > 0 {
            return shared.wake_a_worker();
        }
        let first_started = Instant::now();
        while trials.is_due()
            && let Some((job, turn)) = shared.change(|state| state.queue.next_trial())
        {
            let started = Instant::now();
            self.worker.run(job, turn, true);
            trials.charge(started, Worker::USEFUL_PARTS);
        }
        if self.turn.get() == Some(Turn::Slow)
            && trials.is_due()
            && let Some(job) = shared.change(|state| state.queue.next_stray(self.class))
        {
            let started = Instant::now();
            self.worker.run(job, Turn::LongTrial, true);
            trials.charge(started, Worker::USEFUL_PARTS);
        }
        // Without this, a job of 20 ms would wait for those of many seconds.
        let is_very_slow = self.turn.get() == Some(Turn::Slow) && self.own_time() > LONG_TRIAL;
        if is_very_slow
            && long_trials.is_due()
            && let Some(job) = shared.change(|state| state.queue.next_long_trial())
        {
            let started = Instant::now();
            let is_done = self.worker.run(job, Turn::LongTrial, true);
            long_trials
                .charge(started, if is_done { Worker::USEFUL_PARTS } else { Worker::WASTED_PARTS });
        }
        self.lent.update(|lent| lent + first_started.elapsed());
    }
}
