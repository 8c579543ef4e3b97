//! The lanes' bounds and cancellation. No test here asserts a time.

use std::sync::atomic::AtomicUsize;

use super::*;

const AN_HOUR: Duration = Duration::from_secs(3600);
const QUICK: Start = Start::Quick("a route");

fn one_thread(queue: usize) -> Arc<Lanes> {
    Arc::new(Lanes::start(NonZero::<usize>::MIN, queue).unwrap())
}

async fn until(condition: impl Fn() -> bool) {
    let wait = async {
        while !condition() {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), wait).await.expect("it never happened");
}

/// Starts a job that runs until it is stopped, and returns how often it has started and ended.
fn endless(lanes: &Arc<Lanes>) -> (Arc<AtomicUsize>, tokio::task::JoinHandle<Result<(), Failure>>) {
    let events = Arc::new(AtomicUsize::new(0));
    let lanes = Arc::clone(lanes);
    let counted = Arc::clone(&events);
    let work = move |job: &Job<'_>| {
        counted.fetch_add(1, Relaxed);
        while !(job.stop)() {}
        counted.fetch_add(1, Relaxed);
    };
    (events, tokio::spawn(async move { lanes.run(QUICK, AN_HOUR, work).await }))
}

#[tokio::test]
async fn a_slow_job_starts_again_once_and_leaves_the_quick_lane_free() {
    let lanes = one_thread(8);
    let (events, task) = endless(&lanes);
    until(|| events.load(Relaxed) == 3).await;
    assert_eq!(lanes.run(QUICK, AN_HOUR, |_| 7).await, Ok(7));
    task.abort();
    until(|| events.load(Relaxed) == 4).await;
}

#[tokio::test]
async fn the_slow_lane_refuses_when_it_is_full_or_half_the_deadline_has_passed() {
    let lanes = one_thread(1);
    let (events, _running) = endless(&lanes);
    until(|| events.load(Relaxed) == 3).await;
    let late = lanes.run(Start::Slow, Duration::from_millis(20), |_| ());
    assert_eq!(late.await, Err(Failure::Overloaded));

    let (events, _waiting) = endless(&lanes);
    until(|| events.load(Relaxed) == 2 && lanes.depth() == 1).await;
    assert_eq!(lanes.run(Start::Slow, AN_HOUR, |_| ()).await, Err(Failure::Overloaded));
}

#[tokio::test]
async fn a_panic_fails_one_job_and_keeps_the_thread() {
    let lanes = one_thread(8);
    let panicking = lanes.run::<()>(QUICK, AN_HOUR, |_| panic!("on purpose"));
    assert_eq!(panicking.await, Err(Failure::Panicked));
    assert_eq!(lanes.run(QUICK, AN_HOUR, |_| 7).await, Ok(7));
}

#[tokio::test]
async fn dropping_the_lanes_ends_their_threads() {
    let lanes = one_thread(8);
    // Each thread holds a reference for as long as it lives.
    let quick = Arc::downgrade(&lanes.quick);
    let slow = Arc::downgrade(&lanes.slow);
    drop(lanes);
    until(|| quick.strong_count() + slow.strong_count() == 0).await;
}
