//! `POST /read`.

use axum::extract::State;

use crate::api::json_line;
use crate::api::params::FormatParams;
use crate::api::problem::Problem;
use crate::api::shapes::GridJson;
use crate::server::app::App;
use crate::server::extract::{Params, PuzzleBody};
use crate::server::openapi::{CheckErrors, EXAMPLE, Puzzle, example_grid};
use crate::server::respond::Json;

/// Read a puzzle
///
/// A puzzle in any form in, and the same puzzle out as a grid, unsolved.
#[utoipa::path(post, path = "/read", tag = "One puzzle", params(FormatParams),
    request_body(content(
        (Puzzle = "application/json", example = json!(example_grid())),
        (String = "text/plain", example = json!(EXAMPLE)),
    )),
    responses(
        (status = 200, description = "The puzzle", body = GridJson, example = json!(example_grid())),
        CheckErrors,
    ))]
pub async fn read(
    State(app): State<App>,
    Params(params): Params<FormatParams>,
    body: PuzzleBody,
) -> Result<Json<GridJson>, Problem> {
    let format = params.format.unwrap_or_default();
    let line = app.run("read", move |_| Ok(json_line(&format.of(body.parse()?)))).await?;
    Ok(Json::serialized(line.into()))
}
