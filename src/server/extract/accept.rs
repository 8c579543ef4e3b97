//! Which form of a reply the client prefers.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::header::{ACCEPT, ACCEPT_ENCODING};
use axum::http::request::Parts;

/// What `Accept` ranks strictly above JSON. Many clients list both, and mean JSON.
#[derive(Clone, Copy, Default)]
pub struct Accept {
    pub prefers_text: bool,
    pub prefers_csv: bool,
    /// Whether the reply may be compressed.
    pub takes_gzip: bool,
}

impl<S: Sync> FromRequestParts<S> for Accept {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let values = parts.headers.get_all(ACCEPT);
        let offers =
            || values.iter().flat_map(|value| value.to_str().unwrap_or_default().split(','));
        let takes_gzip = parts.headers.contains_key(ACCEPT_ENCODING);
        if offers().all(|offer| offer == "*/*") {
            return Ok(Self { takes_gzip, ..Self::default() });
        }
        let json = quality(offers(), ["application/json", "application/*", "*/*"]);
        let lines = quality(offers(), ["application/x-ndjson", "application/json"]);
        Ok(Self {
            prefers_text: quality(offers(), ["text/plain", "text/*", "*/*"]) > json,
            prefers_csv: quality(offers(), ["text/csv"]) > lines,
            takes_gzip,
        })
    }
}

/// The quality of the most specific of `ranges` that is offered.
fn quality<'a, const N: usize>(offers: impl Iterator<Item = &'a str>, ranges: [&str; N]) -> f32 {
    let ranked = offers.filter_map(|offer| {
        let mut parts = offer.split(';').map(str::trim);
        let range = parts.next()?;
        let rank = ranges.iter().position(|known| known.eq_ignore_ascii_case(range))?;
        let quality =
            parts.find_map(|part| part.strip_prefix("q=").or_else(|| part.strip_prefix("Q=")));
        Some((rank, quality.and_then(|quality| quality.parse().ok()).unwrap_or(1.0)))
    });
    ranked.min_by_key(|&(rank, _)| rank).map_or(0.0, |(_, quality)| quality)
}
