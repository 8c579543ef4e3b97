//! The tasks of HTTP/2 streams, and their write timeout.
//!
//! A stream that its client gives no window stalls alone, while its connection has other traffic.
//! hyper runs each stream as a task, so ending the task resets the stream and frees its reply.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::pin;
use std::task::Poll;
use std::time::Duration;

use tokio::time::{Instant, sleep_until};

tokio::task_local! {
    /// Since when this stream's reply has had a piece that the client has not made room for.
    static WAITING_SINCE: Cell<Option<Instant>>;
}

/// Tells the current stream's task, if this is one, whom its reply is waiting for.
pub fn waits_for_client(is_waiting: bool) {
    let _ = WAITING_SINCE.try_with(|since| since.set(is_waiting.then(Instant::now)));
}

#[derive(Clone)]
pub struct StreamExecutor {
    pub write_timeout: Duration,
}

impl<F: Future<Output = ()> + Send + 'static> hyper::rt::Executor<F> for StreamExecutor {
    fn execute(&self, stream: F) {
        let timeout = self.write_timeout;
        // Boxed, or the task would have room for two copies of it.
        let mut stream = Box::pin(stream);
        let until_stalled = async move {
            let mut timer = pin!(sleep_until(Instant::now()));
            poll_fn(|cx| {
                if stream.as_mut().poll(cx).is_ready() {
                    return Poll::Ready(());
                }
                let Some(since) = WAITING_SINCE.with(Cell::get) else { return Poll::Pending };
                timer.as_mut().reset(since + timeout);
                timer.as_mut().poll(cx)
            })
            .await;
        };
        tokio::spawn(WAITING_SINCE.scope(Cell::new(None), until_stalled));
    }
}
