//! `POST /check`.

use axum::extract::State;
use axum::response::Response;

use crate::Grid;
use crate::api::check::{self as api, CheckParams, CheckReply};
use crate::api::json::json_line;
use crate::api::problem::Problem;
use crate::api::shapes::Format;
use crate::server::app::App;
use crate::server::extract::{Params, PuzzleBody};
use crate::server::lanes::Start;
use crate::server::openapi::errors::CheckErrors;
use crate::server::openapi::examples::Example;
use crate::server::respond::{JSON, typed};

/// Check a puzzle, and find its typo
///
/// Every grid that can be read gets 200. The fields beyond the first four depend on the status.
#[utoipa::path(post, path = "/check", tag = "One puzzle", params(CheckParams),
    responses(
        (status = 200, description = "The findings", body = CheckReply,
            example = json!(CheckReply::new(&Grid::example(), Grid::example().check(2), Format::Line))),
        CheckErrors,
    ))]
pub async fn check(
    State(app): State<App>,
    Params(params): Params<CheckParams>,
    body: PuzzleBody,
) -> Result<Response, Problem> {
    let start = if params.limit.may_be_quick() { Start::Quick("check") } else { Start::Slow };
    let answer = app.answer(start, move |limits| {
        Ok(api::check(&body.parse()?, params, limits.stop)?.map(|reply| json_line(&reply)))
    });
    Ok(typed(JSON, app.hold_reply(answer.await?.reply)?))
}
