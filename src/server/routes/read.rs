//! `POST /read`.

use axum::extract::State;
use axum::response::Response;

use crate::Grid;
use crate::api::json::json_line;
use crate::api::params::FormatParams;
use crate::api::problem::Problem;
use crate::api::shapes::GridJson;
use crate::server::app::App;
use crate::server::extract::{Params, PuzzleBody};
use crate::server::lanes::Start;
use crate::server::openapi::errors::CheckErrors;
use crate::server::openapi::examples::Example;
use crate::server::respond::{JSON, typed};

/// Read a puzzle
///
/// A puzzle in any form in, and the same puzzle out as a grid, unsolved.
#[utoipa::path(post, path = "/read", tag = "One puzzle", params(FormatParams),
    responses(
        (status = 200, description = "The puzzle", body = GridJson, example = json!(Grid::example())),
        CheckErrors,
    ))]
pub async fn read(
    State(app): State<App>,
    Params(params): Params<FormatParams>,
    body: PuzzleBody,
) -> Result<Response, Problem> {
    let format = params.format.unwrap_or_default();
    let line =
        app.run(Start::Quick("read"), move |_| Ok(json_line(&format.of(body.parse()?)))).await?;
    Ok(typed(JSON, line))
}
