//! `POST /canonical`.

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
use crate::server::openapi::errors::CanonicalErrors;
use crate::server::openapi::examples::Example;
use crate::server::respond::{JSON, typed};

/// Find a puzzle's canonical form
///
/// The minlex form: the smallest line that relabelling, transposing and permuting can make of the
/// puzzle. Two puzzles are the same in disguise just when these are equal.
#[utoipa::path(post, path = "/canonical", tag = "One puzzle", params(FormatParams),
    responses(
        (status = 200, description = "The canonical grid", body = GridJson,
            example = json!(Grid::example().canonical().ok())),
        CanonicalErrors,
    ))]
pub async fn canonical(
    State(app): State<App>,
    Params(params): Params<FormatParams>,
    body: PuzzleBody,
) -> Result<Response, Problem> {
    let format = params.format.unwrap_or_default();
    let line = app.run(Start::Quick("canonical"), move |_| {
        Ok(json_line(&format.of(body.parse()?.canonical()?)))
    });
    Ok(typed(JSON, line.await?))
}
