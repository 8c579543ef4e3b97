//! Who runs next, and who is refused.
//!
//! Each class of job has its own line for trials, and the classes take turns, so a flood on one
//! route holds up no other. Slow jobs wait in one line. A job is refused there as soon as the
//! work ahead of it would use up its time, and not when its deadline has passed.

use std::collections::VecDeque;
use std::num::NonZero;
use std::time::{Duration, Instant};

use super::Failure;
use super::job::Job;

const LONGEST_TRIAL: Duration = Duration::from_millis(10);
const SHORTEST_TRIAL: Duration = Duration::from_micros(200);
/// The second trial, which a slow job may get while it waits for a much slower one.
pub const LONG_TRIAL: Duration = Duration::from_millis(100);
/// The share of the threads' time that failed trials may take in the long run.
const WASTE_SHARE: f64 = 0.1;
/// How much more than that share one class may waste, on each thread, before it gets no trials.
const WASTE_BURST: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq)]
pub enum Turn {
    Trial(Duration),
    LongTrial,
    Slow,
}

pub struct Queue {
    threads: u32,
    capacity: usize,
    classes: Vec<Class>,
    /// The class that had the last trial.
    last_class: usize,
    untried: usize,
    slow: VecDeque<Job>,
    waste_forgiven_at: Instant,
}

#[derive(Default)]
struct Class {
    name: &'static str,
    untried: VecDeque<Job>,
    /// How many of the slow jobs are of this class.
    slow: u32,
    /// What its slow jobs have lately taken.
    cost: Option<Duration>,
    /// The time spent on its failed trials, which is forgiven as time passes.
    waste: Duration,
}

impl Queue {
    pub fn new(threads: NonZero<usize>, capacity: usize) -> Self {
        Self {
            threads: threads.get() as u32,
            capacity,
            classes: Vec::new(),
            last_class: 0,
            untried: 0,
            slow: VecDeque::new(),
            waste_forgiven_at: Instant::now(),
        }
    }

    pub fn len(&self) -> usize {
        self.untried + self.slow.len()
    }

    pub fn has_slow_jobs(&self) -> bool {
        !self.slow.is_empty()
    }

    /// Whether a slow job is waiting whose deadline may pass.
    pub fn has_slow_requests(&self) -> bool {
        self.slow.iter().any(|job| job.deadline.is_some())
    }

    /// Queues a new job for its trial. `idle_threads` are about to take that many.
    pub fn admit(
        &mut self,
        class: &'static str,
        mut job: Job,
        idle_threads: usize,
    ) -> Result<(), Failure> {
        job.class = self.class_named(class);
        let line = &mut self.classes[job.class].untried;
        let capacity = self.capacity + idle_threads;
        if line.len() >= capacity {
            let before = line.len();
            line.retain(Job::is_wanted);
            self.untried -= before - line.len();
        }
        let is_full = line.len() >= capacity;
        if is_full || self.patience_with(job.class) == 0.0 && !self.make_room_for(&job) {
            return Err(Failure::Overloaded);
        }
        self.push(class, job);
        Ok(())
    }

    /// Queues a job for its trial, however many are waiting.
    pub fn push(&mut self, class: &'static str, mut job: Job) {
        job.class = self.class_named(class);
        self.untried += 1;
        self.classes[job.class].untried.push_back(job);
    }

    fn class_named(&mut self, name: &'static str) -> usize {
        self.classes.iter().position(|class| class.name == name).unwrap_or_else(|| {
            self.classes.push(Class { name, ..Class::default() });
            self.classes.len() - 1
        })
    }

    pub fn next_trial(&mut self) -> Option<(Job, Turn)> {
        let count = self.classes.len();
        let mut in_turn = (1..=count).map(|offset| (self.last_class + offset) % count);
        let class = in_turn.find(|&class| !self.classes[class].untried.is_empty())?;
        self.last_class = class;
        // Trials shorten as they fail, and as a line grows, so that the line keeps moving.
        let by_waste = LONGEST_TRIAL.mul_f64(self.patience_with(class).powi(2));
        let line = &mut self.classes[class].untried;
        let by_backlog = LONGEST_TRIAL * 4 * self.threads / line.len() as u32;
        self.untried -= 1;
        Some((line.pop_front()?, Turn::Trial(by_waste.min(by_backlog).max(SHORTEST_TRIAL))))
    }

    /// From 1, for a class whose trials have not failed lately, to 0.
    fn patience_with(&mut self, class: usize) -> f64 {
        if self.classes[class].waste.is_zero() {
            return 1.0;
        }
        self.forgive_waste();
        (1.0 - self.classes[class].waste.div_duration_f64(WASTE_BURST * self.threads)).max(0.0)
    }

    fn forgive_waste(&mut self) {
        let passed = std::mem::replace(&mut self.waste_forgiven_at, Instant::now()).elapsed();
        let wasteful = self.classes.iter().filter(|class| !class.waste.is_zero()).count() as u32;
        let forgiven = passed.mul_f64(WASTE_SHARE) * self.threads / wasteful.max(1);
        for class in &mut self.classes {
            class.waste = class.waste.saturating_sub(forgiven);
        }
    }

    /// Takes back a job whose trial has failed after `wasted`.
    pub fn retry(&mut self, job: Job, wasted: Duration) {
        if job.had_long_trial {
            // It keeps the place that it had.
            let place = self.slow.partition_point(|other| other.arrived < job.arrived);
            self.classes[job.class].slow += 1;
            return self.slow.insert(place, job);
        }
        self.forgive_waste();
        let most = WASTE_BURST * self.threads + LONGEST_TRIAL;
        let class = &mut self.classes[job.class];
        class.waste = (class.waste + wasted).min(most);
        if job.deadline.is_some() && !self.make_room_for(&job) {
            return job.refuse();
        }
        self.classes[job.class].slow += 1;
        self.slow.push_back(job);
    }

    /// Whether `job` may wait among the slow ones, if need be in place of one that has no hope.
    fn make_room_for(&mut self, job: &Job) -> bool {
        if self.has_room_for(job) {
            return true;
        }
        self.drop_unwanted();
        // A job that runs has on average half of its work left.
        let is_doomed = |oldest: &Job| !self.has_time(oldest, self.cost_of(oldest) / 2);
        if !self.has_room_for(job) && self.slow.front().is_some_and(is_doomed) {
            self.take_slow(0).into_iter().for_each(Job::refuse);
        }
        self.has_room_for(job)
    }

    /// A short line is always let in, and so is the only one of its class. A longer one may use half of a job's time, because costs vary.
    fn has_room_for(&self, job: &Job) -> bool {
        let ahead: Duration =
            self.classes.iter().map(|class| class.cost.unwrap_or_default() * class.slow).sum();
        let is_short =
            self.slow.len() < 2 * self.threads as usize || self.classes[job.class].slow == 0;
        let wait = ahead / self.threads;
        self.slow.len() < self.capacity && (is_short || self.has_time(job, wait * 2))
    }

    /// Whether `job` is likely to finish in time if it starts after `wait`.
    fn has_time(&self, job: &Job, wait: Duration) -> bool {
        let cost_with_margin = self.cost_of(job) * 5 / 4;
        job.deadline.is_none_or(|deadline| Instant::now() + wait + cost_with_margin <= deadline)
    }

    fn cost_of(&self, job: &Job) -> Duration {
        self.classes[job.class].cost.unwrap_or_default()
    }

    fn drop_unwanted(&mut self) {
        self.slow.retain(|job| {
            self.classes[job.class].slow -= u32::from(!job.is_wanted());
            job.is_wanted()
        });
    }

    fn take_slow(&mut self, place: usize) -> Option<Job> {
        let job = self.slow.remove(place)?;
        self.classes[job.class].slow -= 1;
        Some(job)
    }

    /// The oldest slow job that has time to finish. The last one is tried whatever its chances.
    pub fn next_slow(&mut self) -> Option<(Job, Turn)> {
        loop {
            let job = self.take_slow(0)?;
            if job.is_wanted() && (self.slow.is_empty() || self.has_time(&job, Duration::ZERO)) {
                return Some((job, Turn::Slow));
            }
            job.refuse();
        }
    }

    pub fn next_long_trial(&mut self) -> Option<Job> {
        self.take_for_long_trial(self.slow.iter().rposition(|job| !job.had_long_trial)?)
    }

    /// A slow job that is the only one of its class, which is not `busy_class`. It is likely to be a
    /// cheap request that has had bad luck.
    pub fn next_stray(&mut self, busy_class: usize) -> Option<Job> {
        let is_stray = |job: &Job| {
            !job.had_long_trial && job.class != busy_class && self.classes[job.class].slow == 1
        };
        self.take_for_long_trial(self.slow.iter().rposition(is_stray)?)
    }

    fn take_for_long_trial(&mut self, place: usize) -> Option<Job> {
        let mut job = self.take_slow(place)?;
        job.had_long_trial = true;
        Some(job)
    }

    /// Notes how long a slow job held its thread, and refuses those who now turn out to wait in vain.
    pub fn learn_cost(&mut self, class: usize, took: Duration) {
        let cost = &mut self.classes[class].cost;
        *cost = Some(cost.map_or(took, |cost| (cost * 3 + took) / 4));
        while let Some(last) =
            self.slow.len().checked_sub(1).and_then(|place| self.take_slow(place))
        {
            if last.deadline.is_none() || self.has_room_for(&last) {
                self.classes[last.class].slow += 1;
                return self.slow.push_back(last);
            }
            last.refuse();
        }
    }
}
