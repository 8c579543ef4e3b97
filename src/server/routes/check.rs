//! `POST /check`.

use axum::extract::State;

use crate::api::check::{self as api, CheckParams, CheckReply};
use crate::api::problem::Problem;
use crate::api::shapes::Format;
use crate::server::app::App;
use crate::server::extract::{Params, PuzzleBody};
use crate::server::openapi::{CheckErrors, EXAMPLE, Puzzle, example_grid};
use crate::server::respond::Json;

/// Check a puzzle, and find its typo
///
/// Every grid that can be read gets 200. The fields beyond the first four depend on the status.
#[utoipa::path(post, path = "/check", tag = "One puzzle", params(CheckParams),
    request_body(content(
        (Puzzle = "application/json", example = json!(example_grid())),
        (String = "text/plain", example = json!(EXAMPLE)),
    )),
    responses(
        (status = 200, description = "The findings", body = CheckReply,
            example = json!(CheckReply::new(&example_grid(), example_grid().check(2), Format::Line))),
        CheckErrors,
    ))]
pub async fn check(
    State(app): State<App>,
    Params(params): Params<CheckParams>,
    body: PuzzleBody,
) -> Result<Json<CheckReply>, Problem> {
    // A flood of long counts then holds up no ordinary check.
    let class = if params.limit.is_brief() { "check" } else { "long count" };
    app.answer_json(class, move |job| api::check(&body.parse()?, params, job.stop)).await
}
