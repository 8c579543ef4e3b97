//! Timing, of calls and of whole processes.

use std::process::{Command, Stdio};
use std::time::Instant;

pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    std::hint::black_box(work());
    started.elapsed().as_secs_f64()
}

/// The best time of each contestant. They take turns, so a noisy spell hits them all alike.
pub fn race<const N: usize>(rounds: usize, contestants: [&dyn Fn(); N]) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for _ in 0..rounds {
        for (best, contestant) in best.iter_mut().zip(contestants) {
            *best = best.min(seconds(contestant));
        }
    }
    best
}

/// Runs the real binary, and throws its output away.
pub fn kudo(arguments: &[&str]) {
    let status = Command::new(env!("CARGO_BIN_EXE_kudo"))
        .args(arguments)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status();
    assert!(matches!(status.expect("kudo starts").code(), Some(0 | 1)));
}
