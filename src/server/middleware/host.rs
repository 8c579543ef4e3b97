//! RFC 9112, 3.2: an HTTP/1.1 request has just one `Host`. hyper leaves that check to the server.

use axum::extract::Request;
use axum::http::Version;
use axum::http::header::HOST;
use axum::response::{IntoResponse, Response};

use crate::api::problem::{Code, Problem};

/// An application that mounts the router has a server of its own, whose business this is.
#[derive(Clone, Copy, PartialEq)]
pub enum HostHeader {
    Required,
    Unchecked,
}

pub fn refusal(request: &Request, host: HostHeader) -> Option<Response> {
    let hosts = request.headers().get_all(HOST).iter().count();
    let detail = match request.version() {
        _ if host == HostHeader::Unchecked => return None,
        _ if hosts > 1 => "the request has more than one Host header",
        Version::HTTP_11 if hosts == 0 => "an HTTP/1.1 request needs a Host header",
        _ => return None,
    };
    Some(Problem::new(Code::BadRequest, detail).into_response())
}
