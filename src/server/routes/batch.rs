//! `POST /batch/…`.

use axum::extract::{Request, State};
use axum::response::Response;

use super::{Shared, stream};
use crate::batch::{CountUpTo, Rate, Solve};
use crate::reply::logic::RatingJson;
use crate::reply::problem::Problem;
use crate::reply::shapes::Format;
use crate::server::openapi::{
    BatchErrors, EXAMPLE, FormatParam, LimitParam, Puzzle, example_grid, example_solution,
};
use crate::server::params::Params;

fn example_body() -> String {
    format!("{EXAMPLE}\n{}\n", &EXAMPLE[1..])
}

fn example_reply(fields: &str) -> String {
    let error =
        r#"{"code":"malformed_puzzle","line":2,"detail":"line 2 has 80 cells, expected 81"}"#;
    format!(
        "{{\"index\":1,{fields}}}\n{{\"index\":2,\"error\":{error}}}\n{}",
        crate::reply::row::summary(2, 1)
    )
}

/// Solve many puzzles
///
/// The body holds one puzzle a line, NDJSON, a JSON array, CSV or any other collection. The reply
/// has a line for each, in order, with `status` and `solution` or with `error`. A summary line
/// comes last: without it, the reply was cut.
#[utoipa::path(post, path = "/batch/solve", tag = "Batches", params(FormatParam),
    request_body(content((String = "text/plain", example = json!(example_body())), (Vec<Puzzle> = "application/json"))),
    responses(
        (status = 200, description = "A line for each puzzle", content_type = "application/x-ndjson",
            example = json!(example_reply(&format!(r#""status":"unique","solution":"{}""#, example_solution().to_line())))),
        BatchErrors,
    ))]
pub async fn batch_solve(State(state): Shared, request: Request) -> Result<Response, Problem> {
    let format = Params::read(request.uri(), |params| params.format(Format::Line))?;
    stream::answer(state, request.into_body(), Solve, format).await
}

/// Count the solutions of many puzzles
///
/// As `/batch/solve`, with `status`, `solutions` and `exact` on each line.
#[utoipa::path(post, path = "/batch/check", tag = "Batches", params(LimitParam, FormatParam),
    request_body(content((String = "text/plain", example = json!(example_body())), (Vec<Puzzle> = "application/json"))),
    responses(
        (status = 200, description = "A line for each puzzle", content_type = "application/x-ndjson",
            example = json!(example_reply(r#""status":"unique","solutions":1,"exact":true"#))),
        BatchErrors,
    ))]
pub async fn batch_check(State(state): Shared, request: Request) -> Result<Response, Problem> {
    let (limit, format) =
        Params::read(request.uri(), |params| Ok((params.limit()?, params.format(Format::Line)?)))?;
    stream::answer(state, request.into_body(), CountUpTo(limit), format).await
}

/// Rate many puzzles
///
/// As `/batch/solve`, with the fields of `/rate` on each line.
#[utoipa::path(post, path = "/batch/rate", tag = "Batches",
    request_body(content((String = "text/plain", example = json!(example_body())), (Vec<Puzzle> = "application/json"))),
    responses(
        (status = 200, description = "A line for each puzzle", content_type = "application/x-ndjson",
            example = json!(example_reply(&example_rating()))),
        BatchErrors,
    ))]
pub async fn batch_rate(State(state): Shared, request: Request) -> Result<Response, Problem> {
    let format = Params::read(request.uri(), |params| params.format(Format::Line))?;
    stream::answer(state, request.into_body(), Rate, format).await
}

fn example_rating() -> String {
    let object =
        serde_json::json!(example_grid().rate().ok().as_ref().map(RatingJson::from)).to_string();
    object[1..object.len() - 1].to_owned()
}
