//! How much work to take at a time, so that slow results are printed as they are ready.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Nobody sees a delay this short, and it makes a write, and the lanes that idle at a chunk's end,
/// cost next to nothing.
const CHUNK_TIME: Duration = Duration::from_millis(30);
/// A few quick items may be luck, so chunks grow by no more than this at a time.
const MOST_GROWTH: usize = 4;

pub struct Pace {
    size: AtomicUsize,
    largest: usize,
}

impl Pace {
    /// Chunks start at one item, which also shares out a short input among the threads.
    pub fn up_to(largest: usize) -> Self {
        Self { size: AtomicUsize::new(1), largest }
    }

    pub fn chunk_size(&self) -> usize {
        self.size.load(Relaxed)
    }

    /// Does the work on a chunk of `items`, and sizes the next by how long it took.
    pub fn timed<T>(&self, items: usize, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = work();
        let fitting = (items as f64 * CHUNK_TIME.div_duration_f64(started.elapsed())) as usize;
        self.size
            .store(fitting.min(self.chunk_size() * MOST_GROWTH).clamp(1, self.largest), Relaxed);
        result
    }
}
