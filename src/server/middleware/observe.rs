//! Counts and logs each request, and puts its id on the reply.

use std::net::SocketAddr;
use std::time::Instant;

use axum::extract::{ConnectInfo, MatchedPath, Request, State};
use axum::http::header::CONTENT_LENGTH;
use axum::http::{HeaderValue, Method};
use axum::middleware::Next;
use axum::response::Response;
use tower_http::on_early_drop::OnEarlyDropGuard;

use super::host::{self, HostHeader};
use super::request_id::{self, X_REQUEST_ID};
use super::trace::trace_id;
use crate::api::json::json_line;
use crate::api::problem::{Code, Problem};
use crate::server::app::App;
use crate::server::lanes::Failure;
use crate::server::metrics::Route;

/// What nginx and others log for a request whose client left before the reply.
const CLIENT_LEFT: u16 = 499;

pub async fn observe(
    State((app, host)): State<(App, HostHeader)>,
    request: Request,
    next: Next,
) -> Response {
    let seen = Seen {
        app,
        started: Instant::now(),
        id: request_id::of(request.headers()),
        trace_id: trace_id(request.headers()).map(str::to_owned),
        client: request.extensions().get().map(|ConnectInfo(client)| *client),
        method: request.method().clone(),
        route: Route(request.extensions().get::<MatchedPath>().cloned()),
    };
    let left = seen.clone();
    let span = tracing::Span::current();
    let mut guard = OnEarlyDropGuard::new(move || span.in_scope(|| left.record(CLIENT_LEFT)));
    let mut response = match host::refusal(&request, host) {
        Some(refusal) => refusal,
        None => next.run(request).await,
    };
    guard.completed();

    match response.extensions().get() {
        Some(Code::Overloaded) => drop(seen.app.metrics.shed.inc()),
        Some(Code::InternalError) => {
            *response.body_mut() = internal_error(seen.id()).into();
            response.headers_mut().remove(CONTENT_LENGTH);
        }
        _ => {}
    }
    seen.record(response.status().as_u16());
    response.headers_mut().insert(X_REQUEST_ID, seen.id);
    response
}

#[derive(Clone)]
struct Seen {
    app: App,
    started: Instant,
    id: HeaderValue,
    trace_id: Option<String>,
    client: Option<SocketAddr>,
    method: Method,
    route: Route,
}

impl Seen {
    fn id(&self) -> &str {
        self.id.to_str().unwrap_or_default()
    }

    fn record(&self, status: u16) {
        const LONGEST_METHOD: usize = 16;

        let elapsed = self.started.elapsed();
        let route = self.route.name();
        self.app.metrics.count_request(&self.method, &self.route, status, elapsed);
        let method = self.method.as_str();
        let method = method.get(..LONGEST_METHOD).unwrap_or(method);
        macro_rules! log {
            ($level:ident) => {
                tracing::$level!(
                    request_id = self.id(),
                    trace_id = self.trace_id,
                    client = self.client.map(tracing::field::display),
                    method,
                    route,
                    status,
                    micros = elapsed.as_micros() as u64,
                    "request"
                )
            };
        }
        let is_probe = ["/ping", "/ready", "/metrics"].iter().any(|probe| route.ends_with(probe));
        match status {
            500 => log!(error),
            _ if is_probe => log!(debug),
            _ => log!(info),
        }
    }
}

/// The body of a 500, which only this layer can write: it knows the request's id.
fn internal_error(request_id: &str) -> Vec<u8> {
    let advice = format!("Please report it, with the request id {request_id}");
    let mut document = Problem::from(Failure::Panicked).with_advice(&advice).into_document();
    document.request_id = Some(request_id.to_owned());
    json_line(&document)
}
