//! Work on several threads, with the results in order and a bounded number of them held.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};

/// Each thread takes an item from `next`, applies `work`, and gives `emit` all the results whose
/// turn has come. No thread only reads or writes, so one thread means one CPU.
pub fn run<I, O: Send>(
    threads: NonZero<usize>,
    next: impl FnMut() -> Option<I> + Send,
    work: impl Fn(I) -> O + Sync,
    emit: impl FnMut(O) -> ControlFlow<()> + Send,
) {
    let window = threads.get() * 4;
    let source = Mutex::new((0usize, next));
    let sink = Mutex::new(Sink { emit, turn: 0, early: BTreeMap::new(), open: true });
    let turn_passed = Condvar::new();

    let worker = || {
        let _close = CloseOnPanic(&sink, &turn_passed);
        loop {
            let Ok(mut source) = source.lock() else { return };
            let (number, Some(item)) = (source.0, source.1()) else { return };
            source.0 += 1;
            drop(source);

            let result = work(item);
            let Ok(mut sink) = sink.lock() else { return };
            sink.accept(number, result);
            turn_passed.notify_all();
            let too_far_ahead = |sink: &mut Sink<_, _>| sink.open && number >= sink.turn + window;
            if !turn_passed.wait_while(sink, too_far_ahead).is_ok_and(|sink| sink.open) {
                return;
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads.get() {
            // With fewer threads than were asked for, the work is only slower.
            let _ = std::thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
}

struct Sink<E, O> {
    emit: E,
    turn: usize,
    early: BTreeMap<usize, O>,
    open: bool,
}

impl<E: FnMut(O) -> ControlFlow<()>, O> Sink<E, O> {
    fn accept(&mut self, number: usize, result: O) {
        self.early.insert(number, result);
        while self.open
            && let Some(result) = self.early.remove(&self.turn)
        {
            self.open = (self.emit)(result).is_continue();
            self.turn += 1;
        }
    }
}

/// Keeps the other threads from waiting for ever on the result of one that panicked.
struct CloseOnPanic<'a, E, O>(&'a Mutex<Sink<E, O>>, &'a Condvar);

impl<E, O> Drop for CloseOnPanic<'_, E, O> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.lock().unwrap_or_else(PoisonError::into_inner).open = false;
            self.1.notify_all();
        }
    }
}
