//! Turning replies and problems into responses.

use axum::body::Body;
use axum::http::header::{CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};

use crate::api::json::json_line;
use crate::api::problem::{Code, Document, Problem};

pub const KUDO_SOLUTIONS: HeaderName = HeaderName::from_static("kudo-solutions");
pub const KUDO_WARNINGS: HeaderName = HeaderName::from_static("kudo-warnings");
pub const JSON: &str = "application/json";
pub const NDJSON: &str = "application/x-ndjson";
pub const CSV: &str = "text/csv; charset=utf-8";
pub const PROBLEM_JSON: &str = "application/problem+json";
pub const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

pub fn typed(content_type: &'static str, body: impl Into<Body>) -> Response {
    let mut response = Response::new(body.into());
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}

fn problem_document(code: Code, document: &Document) -> Response {
    let mut response = typed(PROBLEM_JSON, json_line(document));
    *response.status_mut() =
        StatusCode::from_u16(code.http_status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    if code == Code::Overloaded {
        response.headers_mut().insert(RETRY_AFTER, HeaderValue::from_static("1"));
    }
    // The layers count and complete some problems.
    response.extensions_mut().insert(code);
    response
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        problem_document(self.code, &self.into_document())
    }
}
