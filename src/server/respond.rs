//! Turning replies and problems into responses.

use axum::body::Body;
use axum::http::header::{CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::job::Panicked;
use crate::reply::problem::{Code, Problem};
use crate::reply::write_json_line;

pub const KUDO_SOLUTIONS: HeaderName = HeaderName::from_static("kudo-solutions");
pub const JSON: &str = "application/json";
pub const PROBLEM_JSON: &str = "application/problem+json";
pub const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

pub fn typed(content_type: &'static str, body: impl Into<Body>) -> Response {
    let mut response = Response::new(body.into());
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}

pub fn json(reply: &impl Serialize) -> Response {
    typed(JSON, json_line(reply))
}

fn json_line(value: &impl Serialize) -> Vec<u8> {
    let mut body = Vec::with_capacity(256);
    write_json_line(&mut body, value);
    body
}

/// The body of a 500, which only the middleware can write: it knows the request's id.
pub fn internal_error(request_id: &str) -> Body {
    let mut document = Problem::from(Panicked)
        .with_advice(&format!("Please report it, with the request id {request_id}"))
        .into_document();
    document.request_id = Some(request_id.to_owned());
    json_line(&document).into()
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let code = self.code;
        let mut response = typed(PROBLEM_JSON, json_line(&self.into_document()));
        *response.status_mut() =
            StatusCode::from_u16(code.http_status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        if code == Code::Overloaded {
            response.headers_mut().insert(RETRY_AFTER, HeaderValue::from_static("1"));
        }
        response
    }
}

impl From<Panicked> for Problem {
    fn from(Panicked: Panicked) -> Self {
        Self::new(Code::InternalError, "this is a bug in Kudo")
    }
}
