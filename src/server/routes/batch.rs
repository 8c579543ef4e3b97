//! `POST /batch/…`.

use axum::extract::State;
use axum::response::Response;

use super::stream;
use crate::api::check::{CheckParams, Limit};
use crate::api::limits::USUAL_NESTED_TIME;
use crate::api::logic::RateParams;
use crate::api::operations::{Canonical, CountUpTo, Rate, Solve};
use crate::api::params::FormatParams;
use crate::api::problem::Problem;
use crate::api::shapes::Format;
use crate::server::app::App;
use crate::server::extract::{Accept, BatchBody, Params};
use crate::server::openapi::{
    BatchErrors, EXAMPLE, Puzzle, example_batch, example_grid, example_lines, example_table,
};

/// Solve many puzzles
///
/// The body holds one puzzle a line, NDJSON, a JSON array, CSV or any other collection. The reply
/// has a line for each, in order, with `status` and `solution` or with `error`, and with the
/// record's `id` if it has one. A summary line comes last: without it, the reply was cut. With
/// `Accept: text/csv` the reply is the input's table, with the results in further columns.
#[utoipa::path(post, path = "/batch/solve", tag = "Batches", params(FormatParams),
    request_body(content(
        (String = "text/plain", example = json!(example_batch())),
        (Vec<Puzzle> = "application/json", example = json!([EXAMPLE, example_grid()])),
    )),
    responses(
        (status = 200, description = "A `BatchLine`, or a row, for each puzzle", content(
            (String = "application/x-ndjson", example = json!(example_lines(Solve))),
            (String = "text/csv", example = json!(example_table(Solve))),
        )),
        BatchErrors,
    ))]
pub async fn batch_solve(
    State(app): State<App>,
    Params(params): Params<FormatParams>,
    accept: Accept,
    body: BatchBody,
) -> Result<Response, Problem> {
    stream::answer(app, body, Solve, params.format.unwrap_or(Format::Line), accept).await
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
        (status = 200, description = "A `BatchLine`, or a row, for each puzzle", content(
            (String = "application/x-ndjson", example = json!(example_lines(CountUpTo(Limit::default())))),
            (String = "text/csv", example = json!(example_table(CountUpTo(Limit::default())))),
        )),
        BatchErrors,
    ))]
pub async fn batch_check(
    State(app): State<App>,
    Params(params): Params<CheckParams>,
    accept: Accept,
    body: BatchBody,
) -> Result<Response, Problem> {
    stream::answer(app, body, CountUpTo(params.limit), params.format, accept).await
}

/// Rate many puzzles
///
/// As `/batch/solve`, with the fields of `/rate` on each line.
#[utoipa::path(post, path = "/batch/rate", tag = "Batches", params(RateParams),
    request_body(content(
        (String = "text/plain", example = json!(example_batch())),
        (Vec<Puzzle> = "application/json", example = json!([EXAMPLE, example_grid()])),
    )),
    responses(
        (status = 200, description = "A `BatchLine`, or a row, for each puzzle", content(
            (String = "application/x-ndjson", example = json!(example_lines(Rate { nested_time: USUAL_NESTED_TIME }))),
            (String = "text/csv", example = json!(example_table(Rate { nested_time: USUAL_NESTED_TIME }))),
        )),
        BatchErrors,
    ))]
pub async fn batch_rate(
    State(app): State<App>,
    Params(params): Params<RateParams>,
    accept: Accept,
    body: BatchBody,
) -> Result<Response, Problem> {
    stream::answer(app, body, Rate { nested_time: params.nested_time() }, params.format, accept)
        .await
}

/// Find the canonical forms of many puzzles
///
/// As `/batch/solve`, with `canonical` on each line.
#[utoipa::path(post, path = "/batch/canonical", tag = "Batches", params(FormatParams),
    request_body(content(
        (String = "text/plain", example = json!(example_batch())),
        (Vec<Puzzle> = "application/json", example = json!([EXAMPLE, example_grid()])),
    )),
    responses(
        (status = 200, description = "A `BatchLine`, or a row, for each puzzle", content(
            (String = "application/x-ndjson", example = json!(example_lines(Canonical))),
            (String = "text/csv", example = json!(example_table(Canonical))),
        )),
        BatchErrors,
    ))]
pub async fn batch_canonical(
    State(app): State<App>,
    Params(params): Params<FormatParams>,
    accept: Accept,
    body: BatchBody,
) -> Result<Response, Problem> {
    stream::answer(app, body, Canonical, params.format.unwrap_or(Format::Line), accept).await
}
