//! `POST /canonical`.

use axum::extract::State;

use crate::api::json_line;
use crate::api::params::FormatParams;
use crate::api::problem::Problem;
use crate::api::shapes::GridJson;
use crate::server::app::App;
use crate::server::extract::{Params, PuzzleBody};
use crate::server::openapi::{CanonicalErrors, EXAMPLE, Puzzle, example_grid};
use crate::server::respond::Json;

/// Find a puzzle's canonical form
///
/// The minlex form: the smallest line that relabelling, transposing and permuting can make of the
/// puzzle. Two puzzles are the same in disguise just when these are equal.
#[utoipa::path(post, path = "/canonical", tag = "One puzzle", params(FormatParams),
    request_body(content(
        (Puzzle = "application/json", example = json!(example_grid())),
        (String = "text/plain", example = json!(EXAMPLE)),
    )),
    responses(
        (status = 200, description = "The canonical grid", body = GridJson,
            example = json!(example_grid().canonical().ok())),
        CanonicalErrors,
    ))]
pub async fn canonical(
    State(app): State<App>,
    Params(params): Params<FormatParams>,
    body: PuzzleBody,
) -> Result<Json<GridJson>, Problem> {
    let format = params.format.unwrap_or_default();
    let line = app.run("canonical", move |_| Ok(json_line(&format.of(body.parse()?.canonical()?))));
    Ok(Json::serialized(line.await?.into()))
}
