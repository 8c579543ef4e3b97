//! The pool's order, bounds, cancellation and lending. No test here is timed.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use tokio::task::JoinHandle;

use super::*;

fn pool(capacity: usize) -> Arc<Pool> {
    Arc::new(Pool::start(NonZero::<usize>::MIN, capacity).unwrap())
}

async fn until(condition: impl Fn() -> bool) {
    let wait = async {
        while !condition() {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), wait).await.expect("it never happened");
}

/// A job that runs until it is released or stopped.
#[derive(Default)]
struct Slow {
    is_running: AtomicBool,
    is_released: AtomicBool,
}

impl Slow {
    async fn start(pool: &Arc<Pool>, polls: bool) -> (Arc<Self>, JoinHandle<Result<(), Failure>>) {
        let (slow, pool) = (Arc::new(Self::default()), Arc::clone(pool));
        let shared = Arc::clone(&slow);
        let work = move |context: &JobContext<'_>| {
            shared.is_running.store(true, SeqCst);
            while !(shared.is_released.load(SeqCst) || polls && (context.stop)()) {
                std::thread::yield_now();
            }
            shared.is_running.store(false, SeqCst);
        };
        let task = tokio::spawn(async move { pool.run("slow", None, work).await });
        until(|| slow.is_running.load(SeqCst)).await;
        (slow, task)
    }
}

fn spin(length: Duration) -> impl FnMut(&JobContext<'_>) {
    move |context| while context.own_time() < length && !(context.stop)() {}
}

fn in_an_hour() -> Option<Instant> {
    Some(Instant::now() + Duration::from_secs(3600))
}

#[tokio::test]
async fn classes_take_turns_and_each_has_a_bounded_line() {
    let pool = pool(3);
    let (blocker, _task) = Slow::start(&pool, false).await;
    let order = Arc::new(Mutex::new(String::new()));
    let submit = |class: &'static str| {
        let (pool, order) = (Arc::clone(&pool), Arc::clone(&order));
        tokio::spawn(
            async move { pool.run(class, None, move |_| lock(&order).push_str(class)).await },
        )
    };
    let tasks = ["a", "a", "a", "a", "b"].map(submit);
    until(|| pool.depth() == 4).await;
    blocker.is_released.store(true, SeqCst);
    let outcomes = futures_util::future::join_all(tasks).await;
    let refused: Vec<bool> =
        outcomes.into_iter().map(|outcome| outcome.unwrap().is_err()).collect();
    assert_eq!((&refused[..], &**lock(&order)), (&[false, false, false, true, false][..], "abaa"));
}

#[tokio::test]
async fn cheap_and_middling_jobs_finish_beside_an_endless_one_which_then_finishes_too() {
    let pool = pool(8);
    let (slow, task) = Slow::start(&pool, true).await;
    assert_eq!(pool.run("cheap", in_an_hour(), |_| 7).await, Ok(7));
    assert_eq!(pool.run("slow", in_an_hour(), spin(Duration::from_millis(20))).await, Ok(()));
    assert!(slow.is_running.load(SeqCst));
    slow.is_released.store(true, SeqCst);
    assert_eq!(task.await.unwrap(), Ok(()));
}

#[tokio::test]
async fn an_unlucky_cheap_job_neither_waits_behind_another_class_nor_is_refused_for_it() {
    let pool = pool(1024);
    let flood = (0..20).map(|_| pool.run("slow", in_an_hour(), spin(Duration::MAX)));
    let unlucky = async {
        until(|| pool.0.lock().queue.has_slow_jobs()).await;
        pool.run("cheap", in_an_hour(), spin(Duration::from_millis(15))).await
    };
    tokio::select! {
        outcome = unlucky => assert_eq!(outcome, Ok(())),
        _ = futures_util::future::join_all(flood) => panic!("the flood has no end"),
    }
}

#[tokio::test]
async fn leaving_or_the_deadline_stops_the_work() {
    let pool = pool(8);
    let (slow, task) = Slow::start(&pool, true).await;
    task.abort();
    until(|| !slow.is_running.load(SeqCst)).await;
    let outcome =
        pool.run("slow", Some(Instant::now() + Duration::from_millis(20)), spin(Duration::MAX));
    assert_eq!(outcome.await, Err(Failure::DeadlineExceeded));
    assert_eq!(pool.run("slow", in_an_hour(), spin(Duration::from_millis(150))).await, Ok(()));
}

#[tokio::test]
async fn jobs_that_could_not_finish_in_time_are_refused_and_the_rest_finish() {
    let pool = pool(1024);
    // Between them they need ten times their deadline.
    let deadline = Some(Instant::now() + Duration::from_secs(2));
    let jobs = (0..400).map(|_| pool.run("slow", deadline, spin(Duration::from_millis(50))));
    let outcomes = futures_util::future::join_all(jobs).await;
    let count = |outcome| outcomes.iter().filter(|it| **it == outcome).count();
    assert!(count(Ok(())) > 0 && count(Err(Failure::Overloaded)) >= 340, "{outcomes:?}");
}

#[tokio::test]
async fn a_panic_fails_one_job_and_keeps_the_thread() {
    let pool = pool(8);
    assert_eq!(pool.run::<()>("a", None, |_| panic!("on purpose")).await, Err(Failure::Panicked));
    assert_eq!(pool.continue_with(|_| 7).await, Ok(7));
}

#[tokio::test]
async fn two_pools_share_nothing_and_dropping_one_ends_its_threads() {
    let (one, other) = (pool(8), pool(8));
    let (blocker, task) = Slow::start(&one, false).await;
    let runs = Arc::new(AtomicUsize::new(0));
    let counted = Arc::clone(&runs);
    other.run("a", None, move |_| counted.fetch_add(1, SeqCst)).await.unwrap();
    assert_eq!(runs.load(SeqCst), 1);
    blocker.is_released.store(true, SeqCst);
    task.await.unwrap().unwrap();

    // Each thread holds a reference for as long as it lives.
    let shared = Arc::downgrade(&one.0);
    drop(one);
    until(|| shared.strong_count() == 0).await;
}
