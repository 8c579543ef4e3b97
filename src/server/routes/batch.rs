//! `POST /batch/…` and `/variant/batch/…`.

use axum::extract::State;
use axum::response::Response;

use super::stream;
use crate::api::canonical::Canonical;
use crate::api::check::{CheckParams, CountUpTo, Limit};
use crate::api::explain::{Detail, Explain, ExplainParams};
use crate::api::params::FormatParams;
use crate::api::problem::Problem;
use crate::api::rate::{Rate, RateParams};
use crate::api::shapes::Format;
use crate::api::solve::Solve;
use crate::api::variant;
use crate::api::variant::board::VariantParams;
use crate::api::variant::check::VariantCheckParams;
use crate::server::app::App;
use crate::server::extract::{Accept, BatchBody, Params};
use crate::server::openapi::errors::BatchErrors;
use crate::server::openapi::examples::batch_reply;

/// Solve many puzzles
///
/// The body holds one puzzle a line, NDJSON, a JSON array, CSV or any other collection. The reply
/// has a line for each, in order, with `status` and `solution` or with `error`, and with the
/// record's `id` if it has one. A summary line comes last: without it, the reply was cut. With
/// `Accept: text/csv` the reply is the input's table, with the results in further columns.
#[utoipa::path(
    post,
    path = "/batch/solve",
    tag = "Batches",
    params(FormatParams),
    responses(BatchErrors)
)]
pub async fn batch_solve(
    State(app): State<App>,
    Params(params): Params<FormatParams>,
    accept: Accept,
    body: BatchBody,
) -> Result<Response, Problem> {
    stream::answer(app, body, Solve(params.format.unwrap_or(Format::Line)), accept).await
}

/// Count the solutions of many puzzles
///
/// As `/batch/solve`, with `status`, `solutions` and `exact` on each line.
#[utoipa::path(
    post,
    path = "/batch/check",
    tag = "Batches",
    params(CheckParams),
    responses(BatchErrors)
)]
pub async fn batch_check(
    State(app): State<App>,
    Params(params): Params<CheckParams>,
    accept: Accept,
    body: BatchBody,
) -> Result<Response, Problem> {
    stream::answer(app, body, CountUpTo(params.limit), accept).await
}

/// Rate many puzzles
///
/// As `/batch/solve`, with the fields of `/rate` on each line.
#[utoipa::path(
    post,
    path = "/batch/rate",
    tag = "Batches",
    params(RateParams),
    responses(BatchErrors)
)]
pub async fn batch_rate(
    State(app): State<App>,
    Params(params): Params<RateParams>,
    accept: Accept,
    body: BatchBody,
) -> Result<Response, Problem> {
    stream::answer(app, body, Rate::from(params), accept).await
}

/// Explain many puzzles
///
/// As `/batch/solve`, with the fields of `/explain` on each line. There is no CSV.
#[utoipa::path(
    post,
    path = "/batch/explain",
    tag = "Batches",
    params(ExplainParams),
    responses(BatchErrors)
)]
pub async fn batch_explain(
    State(app): State<App>,
    Params(params): Params<ExplainParams>,
    accept: Accept,
    body: BatchBody,
) -> Result<Response, Problem> {
    stream::answer(app, body, Explain::from(params), accept).await
}

/// Find the canonical forms of many puzzles
///
/// As `/batch/solve`, with `canonical` on each line.
#[utoipa::path(
    post,
    path = "/batch/canonical",
    tag = "Batches",
    params(FormatParams),
    responses(BatchErrors)
)]
pub async fn batch_canonical(
    State(app): State<App>,
    Params(params): Params<FormatParams>,
    accept: Accept,
    body: BatchBody,
) -> Result<Response, Problem> {
    stream::answer(app, body, Canonical(params.format.unwrap_or(Format::Line)), accept).await
}

/// Solve many puzzles of any sizes and rules
///
/// As `/batch/solve`.
#[utoipa::path(
    post,
    path = "/variant/batch/solve",
    tag = "Batches",
    params(VariantParams),
    responses(BatchErrors)
)]
pub async fn variant_batch_solve(
    State(app): State<App>,
    Params(params): Params<VariantParams>,
    accept: Accept,
    body: BatchBody,
) -> Result<Response, Problem> {
    stream::answer(app, body, variant::solve::Solve(params.for_a_batch()), accept).await
}

/// Count the solutions of many puzzles of any sizes and rules
///
/// As `/batch/solve`, with the fields of `/variant/check` on each line.
#[utoipa::path(
    post,
    path = "/variant/batch/check",
    tag = "Batches",
    params(VariantCheckParams),
    responses(BatchErrors)
)]
pub async fn variant_batch_check(
    State(app): State<App>,
    Params(params): Params<VariantCheckParams>,
    accept: Accept,
    body: BatchBody,
) -> Result<Response, Problem> {
    let check = variant::check::Check::from(params);
    let check = variant::check::Check { params: check.params.for_a_batch(), ..check };
    stream::answer(app, body, check, accept).await
}

/// Rate many puzzles of any sizes and rules
///
/// As `/batch/solve`, with the fields of `/variant/rate` on each line.
#[utoipa::path(
    post,
    path = "/variant/batch/rate",
    tag = "Batches",
    params(VariantParams),
    responses(BatchErrors)
)]
pub async fn variant_batch_rate(
    State(app): State<App>,
    Params(params): Params<VariantParams>,
    accept: Accept,
    body: BatchBody,
) -> Result<Response, Problem> {
    stream::answer(app, body, variant::rate::Rate(params), accept).await
}

/// The description of each route's 200, with what it really sends for the example's body.
pub fn replies() -> Vec<(&'static str, utoipa::openapi::Response)> {
    let params = || VariantParams::default().for_a_batch();
    let brief = ExplainParams { detail: Detail::Brief, ..ExplainParams::default() };
    let check = variant::check::Check { limit: Limit::default(), params: params() };
    vec![
        ("/batch/solve", batch_reply(&Solve(Format::Line))),
        ("/batch/check", batch_reply(&CountUpTo(Limit::default()))),
        ("/batch/rate", batch_reply(&Rate::from(RateParams::default()))),
        ("/batch/explain", batch_reply(&Explain::from(brief))),
        ("/batch/canonical", batch_reply(&Canonical(Format::Line))),
        ("/variant/batch/solve", batch_reply(&variant::solve::Solve(params()))),
        ("/variant/batch/check", batch_reply(&check)),
        ("/variant/batch/rate", batch_reply(&variant::rate::Rate(params()))),
    ]
}
