//! The id that ties a reply to its line in the log.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::http::{HeaderMap, HeaderName, HeaderValue};

pub const X_REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// Printable ASCII only. It borrows nothing, for that would pin the connection's whole read buffer.
pub enum RequestId {
    Given(Box<[u8]>),
    Fresh([u8; 16]),
}

impl RequestId {
    /// The client's id if it is safe to echo and to log, and otherwise a new one.
    pub fn of(headers: &HeaderMap) -> Self {
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:=+/@".contains(byte);
        match headers.get(X_REQUEST_ID).map(HeaderValue::as_bytes) {
            Some(id) if (1..=128).contains(&id.len()) && id.iter().all(is_plain) => {
                Self::Given(id.into())
            }
            _ => Self::fresh(),
        }
    }

    /// Sixteen hex digits: a counter from a random start, so that replicas do not collide.
    fn fresh() -> Self {
        static NEXT: LazyLock<AtomicU64> =
            LazyLock::new(|| AtomicU64::new(RandomState::new().hash_one(0)));
        let number = NEXT.fetch_add(1, Ordering::Relaxed);
        let digit = |at: usize| b"0123456789abcdef"[(number >> (60 - 4 * at) & 15) as usize];
        Self::Fresh(std::array::from_fn(digit))
    }

    pub fn as_str(&self) -> &str {
        let bytes = match self {
            Self::Given(id) => &id[..],
            Self::Fresh(digits) => digits,
        };
        str::from_utf8(bytes).expect("an id is ASCII")
    }

    pub fn to_header(&self) -> HeaderValue {
        HeaderValue::from_str(self.as_str()).expect("an id is printable")
    }
}
