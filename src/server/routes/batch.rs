//! `POST /batch/…`.

use axum::extract::State;
use axum::response::Response;

use super::stream;
use crate::api::batch::{Chunks, Limits, Summary, summary_line, write_row};
use crate::api::check::{CheckParams, Limit};
use crate::api::operations::{BatchOperation, CountUpTo, Rate, Solve};
use crate::api::params::FormatParams;
use crate::api::problem::Problem;
use crate::api::shapes::Format;
use crate::server::app::App;
use crate::server::extract::{BatchBody, Params};
use crate::server::openapi::{BatchErrors, EXAMPLE, Puzzle, example_batch, example_grid};

/// Solve many puzzles
///
/// The body holds one puzzle a line, NDJSON, a JSON array, CSV or any other collection. The reply
/// has a line for each, in order, with `status` and `solution` or with `error`. A summary line
/// comes last: without it, the reply was cut.
#[utoipa::path(post, path = "/batch/solve", tag = "Batches", params(FormatParams),
    request_body(content(
        (String = "text/plain", example = json!(example_batch())),
        (Vec<Puzzle> = "application/json", example = json!([EXAMPLE, example_grid()])),
    )),
    responses(
        (status = 200, description = "A `BatchLine` for each puzzle", content(
            (String = "application/x-ndjson", example = json!(example_reply(Solve))),
        )),
        BatchErrors,
    ))]
pub async fn batch_solve(
    State(app): State<App>,
    Params(params): Params<FormatParams>,
    body: BatchBody,
) -> Result<Response, Problem> {
    stream::answer(app, body, Solve, params.format.unwrap_or(Format::Line)).await
}

/// Count the solutions of many puzzles
///
/// As `/batch/solve`, with `status`, `solutions` and `exact` on each line.
#[utoipa::path(post, path = "/batch/check", tag = "Batches", params(CheckParams),
    request_body(content(
        (String = "text/plain", example = json!(example_batch())),
        (Vec<Puzzle> = "application/json", example = json!([EXAMPLE, example_grid()])),
    )),
    responses(
        (status = 200, description = "A `BatchLine` for each puzzle", content(
            (String = "application/x-ndjson", example = json!(example_reply(CountUpTo(Limit::default())))),
        )),
        BatchErrors,
    ))]
pub async fn batch_check(
    State(app): State<App>,
    Params(params): Params<CheckParams>,
    body: BatchBody,
) -> Result<Response, Problem> {
    stream::answer(app, body, CountUpTo(params.limit), params.format).await
}

/// Rate many puzzles
///
/// As `/batch/solve`, with the fields of `/rate` on each line.
#[utoipa::path(post, path = "/batch/rate", tag = "Batches", params(FormatParams),
    request_body(content(
        (String = "text/plain", example = json!(example_batch())),
        (Vec<Puzzle> = "application/json", example = json!([EXAMPLE, example_grid()])),
    )),
    responses(
        (status = 200, description = "A `BatchLine` for each puzzle", content(
            (String = "application/x-ndjson", example = json!(example_reply(Rate))),
        )),
        BatchErrors,
    ))]
pub async fn batch_rate(
    State(app): State<App>,
    Params(params): Params<FormatParams>,
    body: BatchBody,
) -> Result<Response, Problem> {
    stream::answer(app, body, Rate, params.format.unwrap_or(Format::Line)).await
}

fn example_reply<O: BatchOperation>(operation: O) -> Option<String> {
    let chunk = Chunks::new(example_batch().as_bytes()).next(usize::MAX, &|| false).ok()??;
    let mut reply = Vec::new();
    for (answer, index) in chunk.answer(operation, Limits::NONE).ok()?.iter().zip(1..) {
        write_row::<O>(&mut reply, index, answer, Format::Line);
    }
    reply.extend(summary_line(Summary { puzzles: 2, errors: 1 }));
    String::from_utf8(reply).ok()
}
