//! `kudo serve`.

use std::io;
use std::net::SocketAddr;

use tokio::net::{TcpListener, TcpSocket};

use crate::io::outcome::{Exit, report};
use crate::io::{logging, signals};
use crate::settings::{Config, Given};

/// The files that the process needs besides its connections, with the most threads that serve them.
const OWN_FILES: usize = 8192;

pub fn run(given: &Given) -> Exit {
    match given.resolve().and_then(serve) {
        Ok(()) => Exit::Fine,
        Err(why) => report(Exit::Unusable, why),
    }
}

/// Serves until a signal ends it. An error means that it could not start.
fn serve(config: Config) -> Result<(), String> {
    let address = config.address()?;
    let _flush_at_exit = logging::start(&config)?;
    let mut settings = config.service;
    settings.dropped_log_lines = logging::dropped_lines;
    // The usual soft limit of 1,024 open files is far below the limit on connections.
    let _ = rlimit::increase_nofile_limit((settings.max_connections + OWN_FILES) as u64);

    let cannot_start = |error: io::Error| format!("cannot start: {error}");
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.map_err(cannot_start)?.block_on(async {
        let shutdown = signals::shutdown().map_err(cannot_start)?;
        let listener =
            listen(address).map_err(|error| format!("cannot listen on {address}: {error}"))?;
        tracing::info!(
            version = env!("CARGO_PKG_VERSION"),
            vector_path = kudo::VectorPath::active().name(),
            threads = settings.threads.get(),
            "listening on http://{}",
            listener.local_addr().map_err(cannot_start)?
        );
        kudo::server::serve(listener, settings, shutdown).await.map_err(cannot_start)
    })
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    const BACKLOG: u32 = 4096;

    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // A restart must not wait for the old process's connections to leave TIME_WAIT.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}
