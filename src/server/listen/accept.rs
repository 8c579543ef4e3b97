//! Accepting connections, and the steps of a shutdown.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use prometheus_client::metrics::gauge::Gauge;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::connection::{self, Phase, Shared};
use super::io_threads::IoThreads;
use super::open::Open;
use crate::server::settings::Settings;

const WARN_EVERY: Duration = Duration::from_secs(10);

/// Serves until `shutdown` completes, then for the drain delay, and then until open requests have
/// finished or had their time. Returns how many connections were open even then.
pub async fn serve(
    listener: TcpListener,
    router: Router,
    settings: &Settings,
    open_connections: Gauge,
    shutdown: impl Future<Output = ()>,
) -> io::Result<usize> {
    let threads = IoThreads::start(settings.io_thread_count())?;
    let open = Open::new(settings.max_connections, open_connections);
    let shared = Arc::new(Shared::new(router, settings));
    // Each connection has a receiver, and ends when the sender is dropped.
    let phase = watch::Sender::new(Phase::Serving);
    let spawn = |stream: std::net::TcpStream, client: SocketAddr, permit| {
        let place = open.enter(permit);
        threads.spawn(connection::serve(
            stream,
            client,
            place,
            Arc::clone(&shared),
            phase.subscribe(),
        ));
    };

    let mut drained = pin!(async {
        shutdown.await;
        phase.send_replace(Phase::Draining);
        sleep(settings.drain_delay).await;
    });
    let mut last_warning = None;
    loop {
        let (stream, client) = tokio::select! {
            accepted = accept(&listener, &open, &mut last_warning) => accepted,
            () = &mut drained => break,
        };
        let permit = tokio::select! {
            permit = open.make_room(1) => Some(permit),
            () = &mut drained => None,
        };
        let is_drained = permit.is_none();
        // It leaves this thread's runtime, to join that of the thread which will serve it.
        if let Ok(stream) = stream.into_std() {
            spawn(stream, client, permit);
        }
        if is_drained {
            break;
        }
    }

    // The kernel has already let in whoever is in the backlog. Closing now would reset them.
    let listener = listener.into_std()?;
    for (stream, client) in
        std::iter::from_fn(|| listener.accept().ok()).take(settings.max_connections)
    {
        if stream.set_nonblocking(true).is_ok() {
            spawn(stream, client, None);
        }
    }
    drop(listener);
    phase.send_replace(Phase::Closing);
    let _ = timeout(settings.shutdown_timeout, phase.closed()).await;
    Ok(phase.receiver_count())
}

async fn accept(
    listener: &TcpListener,
    open: &Open,
    last_warning: &mut Option<Instant>,
) -> (TcpStream, SocketAddr) {
    loop {
        let error = match listener.accept().await {
            Ok(accepted) => return accepted,
            Err(error) => error,
        };
        if matches!(error.kind(), ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset) {
            continue;
        }
        // Most likely there are no file descriptors left.
        if last_warning.is_none_or(|at| at.elapsed() > WARN_EVERY) {
            tracing::warn!(%error, "cannot accept connections, so idle ones are being closed");
            *last_warning = Some(Instant::now());
        }
        open.close_one_or_wait().await;
    }
}
