//! `POST /solve`.

use axum::extract::{Request, State};
use axum::http::header::{ACCEPT, CONTENT_TYPE, VARY};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue};
use axum::response::Response;

use super::{Shared, puzzle};
use crate::reply::problem::Problem;
use crate::reply::shapes::{Format, GridJson, Status};
use crate::reply::spaced_rows;
use crate::server::job::Kind;
use crate::server::openapi::{
    EXAMPLE, FormatParam, Puzzle, SolveErrors, example_grid, example_solution,
};
use crate::server::params::Params;
use crate::server::respond::{JSON, KUDO_SOLUTIONS, PLAIN_TEXT};

/// Solve a puzzle
///
/// A puzzle with several solutions always gets the same one: the smallest when read from the last
/// cell backwards.
#[utoipa::path(post, path = "/solve", tag = "One puzzle", params(FormatParam),
    request_body(content(
        (Puzzle = "application/json", example = json!(example_grid().rows())),
        (String = "text/plain", example = json!(EXAMPLE)),
    )),
    responses(
        (status = 200, description = "The solved grid",
            headers(("Kudo-Solutions" = String, description = "`unique` or `multiple`")),
            content(
                (GridJson = "application/json", example = json!(example_solution().rows())),
                (String = "text/plain", example = json!(spaced_rows(&example_solution()))),
            )),
        SolveErrors,
    ))]
pub async fn solve(State(state): Shared, request: Request) -> Result<Response, Problem> {
    let (Parts { uri, mut headers, .. }, body) = request.into_parts();
    let format = Params::read(&uri, |params| params.format(Format::Array))?;
    let as_text = prefers_text(&headers);
    // Both borrow the connection's read buffer. The emptied map is kept for the reply.
    drop(uri);
    headers.clear();
    let (status, reply) = puzzle::on_body(state, body, Kind::Quick, move |body, _| {
        let solution = puzzle::parse(body)?.solve()?;
        let reply = match (as_text, format) {
            (true, Format::Array) => spaced_rows(solution.grid()).into_bytes(),
            (true, Format::Line) => (solution.grid().to_line() + "\n").into_bytes(),
            (false, _) => format.of(*solution.grid()).to_json_line(),
        };
        Ok((Status::of_solution(&solution), reply))
    })
    .await?;

    let content_type = if as_text { PLAIN_TEXT } else { JSON };
    headers.insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    headers.insert(KUDO_SOLUTIONS, HeaderValue::from_static(status.name()));
    headers.insert(VARY, HeaderValue::from_static("Accept"));
    let mut response = Response::new(reply.into());
    *response.headers_mut() = headers;
    Ok(response)
}

/// Whether `Accept` ranks plain text strictly above JSON.
fn prefers_text(headers: &HeaderMap) -> bool {
    // The most specific range that covers a type gives its quality.
    let quality = |ranges: [&str; 3]| {
        let offers = headers
            .get_all(ACCEPT)
            .iter()
            .flat_map(|value| value.to_str().unwrap_or_default().split(','));
        let ranked = offers.filter_map(|offer| {
            let mut parts = offer.split(';').map(str::trim);
            let range = parts.next()?;
            let rank = ranges.iter().position(|known| known.eq_ignore_ascii_case(range))?;
            let quality =
                parts.find_map(|part| part.strip_prefix("q=").or_else(|| part.strip_prefix("Q=")));
            Some((rank, quality.and_then(|quality| quality.parse().ok()).unwrap_or(1.0f32)))
        });
        ranked.min_by_key(|&(rank, _)| rank).map_or(0.0, |(_, quality)| quality)
    };
    quality(["text/plain", "text/*", "*/*"]) > quality(["application/json", "application/*", "*/*"])
}
