//! The HTTP service.

mod accept;
mod activity;
mod body;
mod connection;
mod courier;
mod io_threads;
mod job;
mod lock;
mod logging;
mod metrics;
mod middleware;
mod openapi;
mod params;
mod pool;
mod registry;
mod request_id;
mod respond;
mod routes;
pub mod settings;
mod signals;
mod state;
#[cfg(test)]
mod tests;
mod watched;

use std::io;
use std::net::SocketAddr;

use tokio::net::{TcpListener, TcpSocket};

use routes::Routes;
use settings::Settings;
use state::{Phase, State};

/// Runs the server until a signal ends it. An error means that it could not start.
pub fn run(settings: Settings) -> Result<(), String> {
    let log = logging::start(&settings);
    // The usual soft limit of 1,024 open files is far below the limit on connections.
    let own_files = 64 + 4 * settings.io_threads();
    let _ = rlimit::increase_nofile_limit((settings.max_connections + own_files) as u64);
    let cannot_start = |error: io::Error| format!("cannot start: {error}");
    let runtime = io_threads::runtime().map_err(cannot_start)?;
    runtime.block_on(async {
        let shutdown = signals::shutdown(log.clone()).map_err(cannot_start)?;
        let listener = listen(settings.listen)
            .map_err(|error| format!("cannot listen on {}: {error}", settings.listen))?;
        let address = listener.local_addr().map_err(cannot_start)?;
        let state = State::new(settings, log.clone()).map_err(cannot_start)?;
        tracing::info!(
            version = env!("CARGO_PKG_VERSION"),
            vector_path = kudo::VectorPath::active().name(),
            threads = state.settings.threads.get(),
            "listening on http://{address}"
        );
        log.flush();
        serve(listener, state, routes::all(state), shutdown).await;
        Ok::<(), String>(())
    })?;
    runtime.shutdown_background();
    log.flush_before_exit();
    Ok(())
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // A restart must not wait for the old process's connections to leave TIME_WAIT.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(4096)
}

/// Serves until `shutdown` completes, and then drains.
async fn serve(
    listener: TcpListener,
    state: &'static State,
    routes: Routes,
    shutdown: impl Future<Output = ()>,
) {
    let settings = &state.settings;
    let app = middleware::App::new(state, routes);
    let reaper = tokio::spawn(state.connections.close_overdue(settings));
    let drained = async {
        shutdown.await;
        state.enter(Phase::Draining);
        tracing::info!(drain_delay = settings.drain_delay.as_secs_f64(), "shutting down");
        tokio::time::sleep(settings.drain_delay).await;
    };
    accept::until(drained, listener, state, app).await;

    state.enter(Phase::Closing);
    match tokio::time::timeout(settings.shutdown_timeout, state.connections.all_closed()).await {
        Ok(()) => tracing::info!("stopped"),
        Err(_) => tracing::warn!(
            connections = state.connections.len(),
            "stopped with requests still open"
        ),
    }
    reaper.abort();
}
