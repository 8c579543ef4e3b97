//! `POST /rate`, `/explain` and `/hint`.

use axum::extract::State;
use axum::response::Response;

use super::one;
use crate::Grid;
use crate::api::explain::{Explain, ExplainParams, ExplanationJson};
use crate::api::hint::{self, HintParams, HintReply};
use crate::api::json::json_line;
use crate::api::limits::Limits;
use crate::api::problem::Problem;
use crate::api::rate::{Rate, RateParams, RatingJson};
use crate::server::app::App;
use crate::server::extract::{Params, PuzzleBody};
use crate::server::lanes::Start;
use crate::server::openapi::errors::LogicErrors;
use crate::server::openapi::examples::{self, Example};
use crate::server::respond::{JSON, typed};

/// Rate a puzzle
///
/// On the Sudoku Explainer scale. The puzzle must be unique.
#[utoipa::path(post, path = "/rate", tag = "One puzzle", params(RateParams),
    responses(
        (status = 200, description = "The rating", body = RatingJson,
            example = json!(examples::reply(&Rate::from(RateParams::default())))),
        LogicErrors,
    ))]
pub async fn rate(
    State(app): State<App>,
    Params(params): Params<RateParams>,
    body: PuzzleBody,
) -> Result<Response, Problem> {
    one::answer(&app, Start::Quick("rate"), Rate::from(params), body).await
}

/// Explain a puzzle, step by step
///
/// The rating, and the whole path behind it. The puzzle must be unique.
#[utoipa::path(post, path = "/explain", tag = "One puzzle", params(ExplainParams),
    responses(
        (status = 200, description = "The rating and the steps", body = ExplanationJson,
            example = json!(examples::reply(&Explain::from(ExplainParams::default())))),
        LogicErrors,
    ))]
pub async fn explain(
    State(app): State<App>,
    Params(params): Params<ExplainParams>,
    body: PuzzleBody,
) -> Result<Response, Problem> {
    one::answer(&app, Start::Quick("explain"), Explain::from(params), body).await
}

/// Get a hint
///
/// Mistakes come first, and then the easiest step, or with `goal=digit` the steps that place one
/// more digit. Send the reply back whole for the next hint. The puzzle must be unique.
#[utoipa::path(post, path = "/hint", tag = "One puzzle", params(HintParams),
    responses(
        (status = 200, description = "The hint", body = HintReply,
            example = json!(example_hint())),
        LogicErrors,
    ))]
pub async fn hint(
    State(app): State<App>,
    Params(params): Params<HintParams>,
    body: PuzzleBody,
) -> Result<Response, Problem> {
    let answer = app.answer(Start::Quick("hint"), move |limits| {
        Ok(hint::hint(&body.parse_hint_request()?, params, limits)?.map(|reply| json_line(&reply)))
    });
    Ok(typed(JSON, app.hold_reply(answer.await?.reply)?))
}

fn example_hint() -> Option<HintReply> {
    let request = hint::HintRequest { puzzle: Grid::example(), progress: Default::default() };
    Some(hint::hint(&request, HintParams::default(), Limits::NONE).ok()?.reply)
}
