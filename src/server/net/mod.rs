//! Accepting connections, and their limits and timeouts. It knows nothing of Sudoku.
//!
//! `axum::serve` has no cap on connections, no eviction and no timeouts, which is why this exists.

mod accept;
mod activity;
mod backlog;
mod bodies;
mod connection;
mod frames;
mod io_threads;
mod registry;
mod socket;
mod streams;

use std::io;
use std::sync::Arc;

use axum::Router;
use hyper_util::server::conn::auto::Builder;
use prometheus_client::metrics::gauge::Gauge;
use tokio::net::TcpListener;
use tokio::sync::watch;

use super::settings::Settings;
use backlog::Backlog;
use io_threads::IoThreads;
use registry::Registry;
use streams::StreamExecutor;

/// The steps of a shutdown.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Phase {
    Serving,
    /// All goes on, but clients are asked to move to another instance.
    Draining,
    /// Nothing more is accepted, and connections close as their requests finish.
    Closing,
}

/// Its threads and connections end when it is dropped.
pub struct Server {
    shared: Arc<Shared>,
    threads: IoThreads,
}

/// What every connection needs.
struct Shared {
    router: Router,
    settings: Settings,
    protocols: Builder<StreamExecutor>,
    backlog: Arc<Backlog>,
    registry: Registry,
    phase: watch::Sender<Phase>,
}

impl Server {
    pub fn start(router: Router, settings: &Settings, open_connections: Gauge) -> io::Result<Self> {
        let backlog = Arc::default();
        let shared = Arc::new(Shared {
            router,
            settings: settings.clone(),
            protocols: connection::protocols(settings, Arc::clone(&backlog)),
            backlog,
            registry: Registry::new(settings.max_connections, open_connections),
            phase: watch::Sender::new(Phase::Serving),
        });
        Ok(Self { shared, threads: IoThreads::start(settings.io_thread_count())? })
    }

    pub fn start_draining(&self) {
        self.shared.phase.send_replace(Phase::Draining);
    }

    /// Serves until `stop` completes, and gives open requests their time to finish. Returns how
    /// many connections are open even then.
    pub async fn run(&self, listener: TcpListener, stop: impl Future<Output = ()>) -> usize {
        let Shared { registry, settings, phase, backlog, .. } = &*self.shared;
        let serve = async {
            accept::until(stop, listener, self).await;
            phase.send_replace(Phase::Closing);
            let _ = tokio::time::timeout(settings.shutdown_timeout, registry.all_closed()).await;
        };
        tokio::select! {
            () = serve => {}
            () = registry.enforce_limits(settings, backlog) => {}
        }
        registry.len()
    }

    fn spawn_connection(&self, stream: std::net::TcpStream) {
        let shared = Arc::clone(&self.shared);
        self.shared
            .registry
            .add(&self.threads, move |activity| connection::serve(stream, activity, shared));
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.shared.registry.close_all();
    }
}
