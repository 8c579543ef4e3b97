//! One piece of work for the pool.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use tracing::Span;

use super::Failure;
use super::worker::Attempt;

pub type Outcome<T> = oneshot::Receiver<Result<T, Failure>>;

pub struct Job {
    /// Its place in the queue's list of classes.
    pub class: usize,
    pub arrived: Instant,
    pub deadline: Option<Instant>,
    pub had_long_trial: bool,
    /// The request's, so that whatever the work logs is tied to it.
    span: Span,
    task: Box<dyn Task>,
}

impl Job {
    pub fn new<T: Send + 'static>(
        deadline: Option<Instant>,
        work: impl FnMut(&JobContext<'_>) -> T + Send + 'static,
    ) -> (Self, Outcome<T>) {
        let (sender, outcome) = oneshot::channel();
        let task = Box::new(Work { work, sender: Some(sender) });
        let (arrived, span) = (Instant::now(), Span::current());
        (Self { class: 0, arrived, deadline, had_long_trial: false, span, task }, outcome)
    }

    pub fn is_wanted(&self) -> bool {
        self.task.is_wanted()
    }

    /// Sends the result, unless the attempt is cut short.
    pub fn run(&mut self, attempt: &Attempt<'_>) {
        if self.deadline.is_some_and(|deadline| attempt.started >= deadline) {
            return self.task.fail(Failure::DeadlineExceeded);
        }
        self.span.in_scope(|| self.task.run(attempt));
    }

    pub fn refuse(mut self) {
        self.task.fail(Failure::Overloaded);
    }
}

trait Task: Send {
    fn is_wanted(&self) -> bool;
    fn run(&mut self, attempt: &Attempt<'_>);
    fn fail(&mut self, failure: Failure);
}

struct Work<W, T> {
    work: W,
    /// `None` once the outcome has been sent.
    sender: Option<oneshot::Sender<Result<T, Failure>>>,
}

impl<W, T> Work<W, T> {
    fn send(&mut self, outcome: Result<T, Failure>) {
        if let Some(sender) = self.sender.take() {
            let _ = sender.send(outcome);
        }
    }
}

impl<T: Send, W: FnMut(&JobContext<'_>) -> T + Send> Task for Work<W, T> {
    fn is_wanted(&self) -> bool {
        self.sender.as_ref().is_some_and(|sender| !sender.is_closed())
    }

    fn run(&mut self, attempt: &Attempt<'_>) {
        let Some(sender) = self.sender.as_ref().filter(|sender| !sender.is_closed()) else {
            return;
        };
        let context = JobContext { stop: &|| sender.is_closed() || attempt.must_yield(), attempt };
        match catch_unwind(AssertUnwindSafe(|| (self.work)(&context))) {
            Ok(_) if attempt.was_cut() => {}
            result => self.send(result.map_err(|_| Failure::Panicked)),
        }
    }

    fn fail(&mut self, failure: Failure) {
        self.send(Err(failure));
    }
}

/// What a job can ask while it runs.
pub struct JobContext<'a> {
    /// Whether to stop. Once it says so, the job's result is thrown away.
    pub stop: &'a dyn Fn() -> bool,
    attempt: &'a Attempt<'a>,
}

impl JobContext<'_> {
    /// How long this run has had its thread, not counting time that it lent.
    pub fn own_time(&self) -> Duration {
        self.attempt.own_time()
    }

    /// Whether work that the job can do without should end, because others are queuing.
    pub fn is_pressed(&self) -> bool {
        self.attempt.is_pressed()
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.attempt.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }
}
