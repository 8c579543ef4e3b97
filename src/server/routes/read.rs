//! `POST /read`.

use axum::extract::{Request, State};
use axum::response::Response;

use super::{Shared, puzzle};
use crate::reply::problem::Problem;
use crate::reply::shapes::{Format, GridJson};
use crate::server::job::Kind;
use crate::server::openapi::{CheckErrors, EXAMPLE, FormatParam, Puzzle, example_grid};
use crate::server::params::Params;
use crate::server::respond::json;

/// Read a puzzle
///
/// A puzzle in any form in, and the same puzzle out as a grid, unsolved.
#[utoipa::path(post, path = "/read", tag = "One puzzle", params(FormatParam),
    request_body(content((String = "text/plain", example = json!(EXAMPLE)), (Puzzle = "application/json"))),
    responses(
        (status = 200, description = "The puzzle", body = GridJson, example = json!(example_grid().rows())),
        CheckErrors,
    ))]
pub async fn read(State(state): Shared, request: Request) -> Result<Response, Problem> {
    let format = Params::read(request.uri(), |params| params.format(Format::Array))?;
    let body = state.read_puzzle(request.into_body()).await?;
    Ok(json(&format.of(state.run(Kind::Quick, move |_| puzzle::parse(body.as_ref())).await?)))
}
