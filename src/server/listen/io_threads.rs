//! The threads that serve connections, each with a runtime of its own.
//!
//! A connection stays on one thread, and the threads hold equal numbers of them. With work
//! stealing, each thread's heap would grow in turn to hold the buffers of nearly all.

use std::io;
use std::sync::Arc;

use tokio::runtime::{Builder, Handle};
use tokio::sync::oneshot;

/// The threads end when it is dropped.
pub struct IoThreads {
    /// Every task holds a reference to its thread's handle, so the count of those is the load.
    handles: Vec<Arc<Handle>>,
    _keep_running: Vec<oneshot::Sender<()>>,
}

impl IoThreads {
    /// The current runtime is the first of the `count`.
    pub fn start(count: usize) -> io::Result<Self> {
        let mut handles = vec![Arc::new(Handle::current())];
        let mut senders = Vec::new();
        for _ in 1..count {
            let runtime = Builder::new_current_thread().enable_all().build()?;
            let (sender, dropped) = oneshot::channel();
            handles.push(Arc::new(runtime.handle().clone()));
            senders.push(sender);
            std::thread::Builder::new()
                .name("kudo-io".to_owned())
                .spawn(move || runtime.block_on(dropped))?;
        }
        Ok(Self { handles, _keep_running: senders })
    }

    /// Runs `task` on the thread that has the fewest.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        let thread = self.handles.iter().min_by_key(|handle| Arc::strong_count(handle));
        let thread = thread.expect("there is always a first thread");
        let place = Arc::clone(thread);
        thread.spawn(async move {
            task.await;
            drop(place);
        });
    }
}
