//! The threads that serve connections, each with a runtime of its own.
//!
//! A connection stays on one thread, and the threads hold equal numbers of them. With work
//! stealing, each thread's heap would grow in turn to hold the buffers of nearly all.

use std::future::pending;
use std::io;
use std::sync::Arc;

use tokio::runtime::{Builder, Handle, Runtime};
use tokio::task::JoinHandle;

pub fn runtime() -> io::Result<Runtime> {
    Builder::new_current_thread().enable_all().build()
}

/// Every task holds a reference to its thread's handle, so the count of those is the load.
pub struct IoThreads(Vec<Arc<Handle>>);

impl IoThreads {
    /// The current runtime is the first of the `count`.
    pub fn start(count: usize) -> io::Result<Self> {
        let mut handles = vec![Arc::new(Handle::current())];
        for _ in 1..count {
            let runtime = runtime()?;
            handles.push(Arc::new(runtime.handle().clone()));
            std::thread::Builder::new()
                .name("kudo-io".to_owned())
                .spawn(move || runtime.block_on(pending::<()>()))?;
        }
        Ok(Self(handles))
    }

    /// Runs `task` on the thread that has the fewest.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) -> JoinHandle<()> {
        let thread = self.0.iter().min_by_key(|handle| Arc::strong_count(handle));
        let thread = thread.expect("there is always a first thread");
        let place = Arc::clone(thread);
        thread.spawn(async move {
            task.await;
            drop(place);
        })
    }
}
