//! The accept loop, with its limit on connections.

use std::io::ErrorKind;
use std::pin::pin;
use std::time::{Duration, Instant};

use tokio::net::{TcpListener, TcpStream};
use tokio::time::sleep;

use super::Server;
use super::registry::Registry;

const PAUSE: Duration = Duration::from_millis(20);
const WARN_EVERY: Duration = Duration::from_secs(10);

/// Accepts connections until `stop` completes, and then closes the listener.
pub async fn until(stop: impl Future<Output = ()>, listener: TcpListener, server: &Server) {
    let registry = &server.shared.registry;
    let serve = |stream| server.spawn_connection(stream);
    let mut stop = pin!(stop);
    let mut last_warning = None;
    loop {
        let stream = tokio::select! {
            stream = accept(&listener, registry, &mut last_warning) => stream,
            () = &mut stop => break,
        };
        let room = make_room(registry);
        let stopped = tokio::select! {
            () = room => false,
            () = &mut stop => true,
        };
        // It leaves this thread's runtime, to join that of the thread which will serve it.
        stream.into_std().into_iter().for_each(serve);
        if stopped {
            break;
        }
    }

    // The kernel has already let in whoever is in the backlog. Closing now would reset them.
    let Ok(listener) = listener.into_std() else { return };
    for stream in
        listener.incoming().map_while(Result::ok).take(server.shared.settings.max_connections)
    {
        if stream.set_nonblocking(true).is_ok() {
            serve(stream);
        }
    }
}

async fn accept(
    listener: &TcpListener,
    registry: &Registry,
    last_warning: &mut Option<Instant>,
) -> TcpStream {
    loop {
        match listener.accept().await {
            Ok((stream, _)) => return stream,
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset
                ) => {}
            // Most likely there are no file descriptors left.
            Err(error) => {
                if last_warning.is_none_or(|at| at.elapsed() > WARN_EVERY) {
                    tracing::warn!(%error, "cannot accept connections, so idle ones are being closed");
                    *last_warning = Some(Instant::now());
                }
                sleep(if registry.evict() { Duration::from_millis(1) } else { PAUSE }).await;
            }
        }
    }
}

/// Without eviction, idle sockets could lock out everyone else, health checks included.
async fn make_room(registry: &Registry) {
    while registry.is_full() {
        if !registry.evict() {
            sleep(PAUSE).await;
        }
    }
}
