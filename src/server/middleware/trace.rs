//! A span for each request, which the work in the lanes joins.

use axum::extract::Request;
use axum::http::HeaderMap;
use tower_http::classify::{ServerErrorsAsFailures, SharedClassifier};
use tower_http::trace::TraceLayer;
use tracing::Span;

use super::request_id::X_REQUEST_ID;

type Layer =
    TraceLayer<SharedClassifier<ServerErrorsAsFailures>, fn(&Request) -> Span, (), (), (), (), ()>;

/// It makes no events: the one line about a request comes from `observe`, which also sees those
/// whose client has left.
pub fn layer() -> Layer {
    let layer = TraceLayer::new_for_http().make_span_with(request_span as fn(&Request) -> Span);
    layer.on_request(()).on_response(()).on_body_chunk(()).on_eos(()).on_failure(())
}

fn request_span(request: &Request) -> Span {
    let headers = request.headers();
    let request_id = || headers.get(X_REQUEST_ID).and_then(|id| id.to_str().ok());
    tracing::info_span!("request", request_id = request_id(), trace_id = trace_id(headers))
}

/// The trace id of a valid W3C `traceparent`: `version-trace_id-parent_id-flags`.
pub fn trace_id(headers: &HeaderMap) -> Option<&str> {
    let mut parts = headers.get("traceparent")?.to_str().ok()?.split('-');
    let mut hex = |length: usize| {
        let is_hex = |byte: u8| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
        parts.next().filter(|part| part.len() == length && part.bytes().all(is_hex))
    };
    let version = hex(2)?;
    let trace = hex(32)?;
    let parent = hex(16)?;
    let _flags = hex(2)?;
    let is_set = |id: &str| id.bytes().any(|digit| digit != b'0');
    // Only later versions may have more parts.
    let is_whole = version != "00" || parts.next().is_none();
    (version != "ff" && is_whole && is_set(trace) && is_set(parent)).then_some(trace)
}
