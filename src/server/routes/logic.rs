//! `POST /rate`, `/explain` and `/hint`.

use axum::extract::{Request, State};
use axum::response::Response;
use kudo::{Grid, Progress, Stop};
use serde::Serialize;

use super::{Shared, puzzle};
use crate::reply::hint_request;
use crate::reply::logic::{ExplanationJson, HintJson, RatingJson};
use crate::reply::problem::Problem;
use crate::reply::shapes::{Format, Status};
use crate::server::job::Kind;
use crate::server::openapi::{
    EXAMPLE, FormatParam, HintRequest, LogicErrors, Puzzle, example_grid,
};
use crate::server::params::Params;
use crate::server::respond::json;

/// Rate a puzzle
///
/// On the Sudoku Explainer scale. The puzzle must be unique.
#[utoipa::path(post, path = "/rate", tag = "One puzzle",
    request_body(content((Puzzle = "application/json", example = json!(EXAMPLE)), (String = "text/plain"))),
    responses(
        (status = 200, description = "The rating", body = RatingJson,
            example = json!(example_grid().rate().ok().as_ref().map(RatingJson::from))),
        LogicErrors,
    ))]
pub async fn rate(state: Shared, request: Request) -> Result<Response, Problem> {
    on_unique(state, request, |grid, _, _, stop| Ok(RatingJson::from(&grid.rate_until(stop)??)))
        .await
}

/// Explain a puzzle, step by step
///
/// The rating, and the whole path behind it. The puzzle must be unique.
#[utoipa::path(post, path = "/explain", tag = "One puzzle",
    request_body(content((Puzzle = "application/json", example = json!(EXAMPLE)), (String = "text/plain"))),
    responses(
        (status = 200, description = "The rating and the steps", body = ExplanationJson,
            example = json!(example_grid().explain().ok().map(ExplanationJson::from))),
        LogicErrors,
    ))]
pub async fn explain(state: Shared, request: Request) -> Result<Response, Problem> {
    on_unique(state, request, |grid, _, _, stop| {
        Ok(ExplanationJson::from(grid.explain_until(stop)??))
    })
    .await
}

/// Get a hint
///
/// Mistakes come first, and then the easiest step. Send the reply's `position` and `candidates`
/// back with the puzzle for the next one. The puzzle must be unique.
#[utoipa::path(post, path = "/hint", tag = "One puzzle", params(FormatParam),
    request_body(content(
        (HintRequest = "application/json", example = json!({"puzzle": EXAMPLE, "position": EXAMPLE})),
        (String = "text/plain"),
    )),
    responses(
        (status = 200, description = "The hint", body = HintJson,
            example = json!(example_grid().hint(&Progress::default()).ok().map(|hint| HintJson::new(hint, Format::Line)))),
        LogicErrors,
    ))]
pub async fn hint(state: Shared, request: Request) -> Result<Response, Problem> {
    on_unique(state, request, |grid, body, format, stop| {
        Ok(HintJson::new(grid.hint_until(&hint_request::progress(body)?, stop)??, format))
    })
    .await
}

/// `work` gets the puzzle, the body that it came in, and the format for grids.
async fn on_unique<T: Serialize + 'static>(
    State(state): Shared,
    request: Request,
    work: fn(Grid, &[u8], Format, Stop<'_>) -> Result<T, Problem>,
) -> Result<Response, Problem> {
    let format = Params::read(request.uri(), |params| params.format(Format::Array))?;
    // A long explanation is a lot of JSON, so that too is made on the pool.
    let (_, response) =
        puzzle::on_body(state, request.into_body(), Kind::Long, move |body, stop| {
            Ok((Status::Unique, json(&work(puzzle::parse(body)?, body, format, stop)?)))
        })
        .await?;
    Ok(response)
}
