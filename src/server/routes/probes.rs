//! Liveness, readiness and metrics. None of them waits for a lane.

use axum::extract::State;
use axum::response::Response;

use crate::api::problem::{Code, Problem};
use crate::server::app::App;
use crate::server::openapi::errors::ReadyErrors;
use crate::server::respond::{PLAIN_TEXT, typed};

/// Is the process alive?
///
/// It answers for as long as the process serves, however busy it is.
#[utoipa::path(get, path = "/ping", tag = "Operations",
    responses((status = 200, description = "Alive", body = String, example = "pong")))]
pub async fn ping() -> Response {
    typed(PLAIN_TEXT, "pong")
}

/// Should it be sent requests?
///
/// It fails once shutdown has begun.
#[utoipa::path(get, path = "/ready", tag = "Operations",
    responses((status = 200, description = "Ready", body = String, example = "ready"), ReadyErrors))]
pub async fn ready(State(app): State<App>) -> Result<Response, Problem> {
    if app.is_draining() {
        return Err(Problem::new(Code::ShuttingDown, "this instance is draining: use another"));
    }
    Ok(typed(PLAIN_TEXT, "ready"))
}

/// Prometheus metrics
#[utoipa::path(get, path = "/metrics", tag = "Operations",
    responses((status = 200, description = "The text format", body = String, example = "kudo_queue_depth 0\n")))]
pub async fn metrics(State(app): State<App>) -> Response {
    let text = app.metrics.render(app.lanes.depth(), (app.settings.dropped_log_lines)());
    typed("text/plain; version=0.0.4; charset=utf-8", text)
}
