//! The id that ties a reply to its lines in the log.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderName, HeaderValue};

pub const X_REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const LONGEST: usize = 128;

/// Keeps the client's id if it is safe to echo and to log, and otherwise makes one.
pub fn assign(mut request: Request) -> Request {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:=+/@".contains(byte);
    let given = request.headers().get(X_REQUEST_ID).map(HeaderValue::as_bytes);
    let given = given.filter(|id| (1..=LONGEST).contains(&id.len()) && id.iter().all(is_plain));
    // A copy, because the original would pin the connection's whole read buffer.
    let id = given.and_then(|id| HeaderValue::from_bytes(id).ok()).unwrap_or_else(fresh);
    request.headers_mut().insert(X_REQUEST_ID, id);
    request
}

/// Sixteen hex digits: a counter from a random start, so that replicas do not collide.
fn fresh() -> HeaderValue {
    static NEXT: LazyLock<AtomicU64> =
        LazyLock::new(|| AtomicU64::new(RandomState::new().hash_one(0)));

    let id = format!("{:016x}", NEXT.fetch_add(1, Relaxed));
    HeaderValue::from_str(&id).expect("hex digits are printable")
}

/// The id that [`assign`] gave.
pub fn of(headers: &HeaderMap) -> HeaderValue {
    headers.get(X_REQUEST_ID).cloned().unwrap_or_else(fresh)
}
