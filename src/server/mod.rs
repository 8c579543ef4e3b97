//! The HTTP service, to run by itself or to mount in another axum application.
//!
//! ```
//! # #[tokio::main] async fn main() {
//! let sudoku = kudo::server::router(kudo::server::Settings::default());
//! let app: axum::Router = axum::Router::new().nest("/sudoku", sudoku);
//! # }
//! ```
//!
//! Neither [`router`] nor [`serve`] installs a subscriber, a panic hook or a signal handler.

mod app;
mod budget;
mod extract;
mod lanes;
mod listen;
mod lock;
mod metrics;
mod middleware;
mod openapi;
#[cfg(target_os = "linux")]
mod process;
mod respond;
mod routes;
mod settings;
mod threads;

use std::io;

use axum::Router;
use tokio::net::TcpListener;

use app::App;
use middleware::HostHeader;
pub use settings::{Origins, Settings};

/// Every route, behind Kudo's layers. Layers added to it see every request.
///
/// It starts its own threads for the work, which end when it and its clones are dropped. The
/// settings that concern connections apply only to [`serve`].
///
/// # Panics
///
/// If not even one thread can be started.
pub fn router(settings: Settings) -> Router {
    router_of(App::start(settings).expect("a thread can be started"), HostHeader::Unchecked)
}

fn router_of(app: App, host: HostHeader) -> Router {
    middleware::around(routes::all(&app.settings), &app, host).with_state(app)
}

/// Serves [`router`] on `listener`, with limits and timeouts on the connections, until `shutdown`
/// completes. Then it fails `/ready`, serves on for the drain delay, and finishes open requests.
///
/// # Errors
///
/// If its threads cannot be started.
pub async fn serve(
    listener: TcpListener,
    settings: Settings,
    shutdown: impl Future<Output = ()>,
) -> io::Result<()> {
    let app = App::start(settings)?;
    let router = router_of(app.clone(), HostHeader::Required);
    let shutdown = async {
        shutdown.await;
        app.start_draining();
        tracing::info!(drain_delay = app.settings.drain_delay.as_secs_f64(), "shutting down");
    };
    let open_connections = app.metrics.open_connections.clone();
    match listen::serve(listener, router, &app.settings, open_connections, shutdown).await? {
        0 => tracing::info!("stopped"),
        connections => tracing::warn!(connections, "stopped with requests still open"),
    }
    Ok(())
}
