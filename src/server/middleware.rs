//! All that wraps the router: a request id, CORS, panics, metrics and the log line.

use std::any::Any;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::Request;
use axum::http::header::{ALLOW, CONNECTION, CONTENT_LENGTH, ORIGIN, RETRY_AFTER};
use axum::http::{HeaderValue, Method, Version};
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use tower::{Layer, ServiceExt};
use tower_http::catch_panic::CatchPanic;
use tower_http::cors::{AllowHeaders, AllowOrigin, Cors, CorsLayer};
use tracing::Level;

use super::job::Panicked;
use super::logging::RequestLine;
use super::request_id::{RequestId, X_REQUEST_ID};
use super::respond::{KUDO_SOLUTIONS, internal_error};
use super::routes::{self, Routes};
use super::settings::Origins;
use super::state::State;
use crate::reply::problem::Problem;

type OnPanic = fn(Box<dyn Any + Send>) -> Response;

#[derive(Clone)]
pub struct App(Arc<Shared>);

struct Shared {
    state: &'static State,
    router: Cors<CatchPanic<Router, OnPanic>>,
    route_names: Vec<&'static str>,
}

impl App {
    pub fn new(state: &'static State, Routes { router, names }: Routes) -> Self {
        // Panics are caught inside CORS, so that a browser can read the 500.
        let router = cors(&state.settings.cors_origins)
            .layer(CatchPanic::custom(router, on_panic as OnPanic));
        Self(Arc::new(Shared { state, router, route_names: names }))
    }

    pub fn call(&self, request: Request) -> impl Future<Output = Response> + use<> {
        let (state, started) = (self.0.state, Instant::now());
        let id = RequestId::of(request.headers());
        let (method, route) = (request.method().clone(), self.route_name(request.uri().path()));
        let is_http1 = request.version() < Version::HTTP_2;
        self.dispatch(request, route).map(move |mut response| {
            let (status, elapsed) = (response.status().as_u16(), started.elapsed());
            let mut level = if is_probe(route) { Level::DEBUG } else { Level::INFO };
            if status == 500 {
                *response.body_mut() = internal_error(id.as_str());
                response.headers_mut().remove(CONTENT_LENGTH);
                level = Level::ERROR;
            }
            if is_http1 && state.is_draining() {
                // Clients move to another instance now, and not when their connection is cut.
                response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
            }
            response.headers_mut().insert(X_REQUEST_ID, id.to_header());
            state.metrics.count_request(route, status, elapsed);
            state.log.request(RequestLine { id, method, route, status, elapsed, level });
            response
        })
    }

    /// Sends the request through no more layers than it needs.
    fn dispatch(&self, request: Request, route: &str) -> impl Future<Output = Response> + use<> {
        let Shared { state, router, .. } = &*self.0;
        let is_post = request.method() == Method::POST;
        // A reply that a cache may keep needs its CORS headers whoever asked for it first.
        let cacheable = !is_post && !is_probe(route);
        let routed = if cacheable || request.headers().contains_key(ORIGIN) {
            router.clone().oneshot(request).left_future()
        } else if is_post && route == "/solve" {
            // Routing costs more than an easy solve, so the hot route goes straight to its handler.
            let reply = routes::solve(axum::extract::State(*state), request).boxed();
            let caught = AssertUnwindSafe(reply.map(IntoResponse::into_response)).catch_unwind();
            return caught.map(|outcome| outcome.unwrap_or_else(on_panic)).right_future();
        } else {
            router.get_ref().clone().oneshot(request).right_future()
        };
        routed.map(IntoResponse::into_response).left_future()
    }

    /// A raw path is the client's text. In a label it would make any number of series.
    fn route_name(&self, path: &str) -> &'static str {
        let path = match path {
            _ if path.starts_with("/docs/") => "/docs",
            _ if path.starts_with("/playground/") => "/",
            _ => path,
        };
        self.0.route_names.iter().find(|&&name| name == path).unwrap_or(&"other")
    }
}

fn on_panic(_: Box<dyn Any + Send>) -> Response {
    Problem::from(Panicked).into_response()
}

fn is_probe(route: &str) -> bool {
    matches!(route, "/ping" | "/ready" | "/metrics")
}

fn cors(origins: &Origins) -> CorsLayer {
    let allowed = match origins {
        Origins::Any => AllowOrigin::any(),
        Origins::Only(origins) => AllowOrigin::list(origins.iter().cloned()),
    };
    CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([Method::GET, Method::HEAD, Method::POST])
        .allow_headers(AllowHeaders::any())
        .expose_headers([KUDO_SOLUTIONS, X_REQUEST_ID, RETRY_AFTER, ALLOW])
        .max_age(Duration::from_secs(86_400))
}
