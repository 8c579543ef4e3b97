//! `POST /rate`, `/explain` and `/hint`.

use axum::extract::State;

use crate::api::hint::{HintParams, HintReply};
use crate::api::limits::Limits;
use crate::api::logic::{ExplanationJson, RateParams, RatingJson};
use crate::api::problem::Problem;
use crate::api::{hint, logic};
use crate::server::app::App;
use crate::server::extract::{Params, PuzzleBody};
use crate::server::openapi::{EXAMPLE, HintRequest, LogicErrors, Puzzle, example_grid};
use crate::server::respond::Json;

/// Rate a puzzle
///
/// On the Sudoku Explainer scale. The puzzle must be unique.
#[utoipa::path(post, path = "/rate", tag = "One puzzle", params(RateParams),
    request_body(content(
        (Puzzle = "application/json", example = json!(example_grid())),
        (String = "text/plain", example = json!(EXAMPLE)),
    )),
    responses(
        (status = 200, description = "The rating", body = RatingJson,
            example = json!(example_grid().rate().ok().as_ref().map(RatingJson::from))),
        LogicErrors,
    ))]
pub async fn rate(
    State(app): State<App>,
    Params(params): Params<RateParams>,
    body: PuzzleBody,
) -> Result<Json<RatingJson>, Problem> {
    app.reason("rate", move |limits| logic::rate(&body.parse()?, params, limits)).await
}

/// Explain a puzzle, step by step
///
/// The rating, and the whole path behind it. The puzzle must be unique.
#[utoipa::path(post, path = "/explain", tag = "One puzzle", params(RateParams),
    request_body(content(
        (Puzzle = "application/json", example = json!(example_grid())),
        (String = "text/plain", example = json!(EXAMPLE)),
    )),
    responses(
        (status = 200, description = "The rating and the steps", body = ExplanationJson,
            example = json!(example_grid().explain().ok().map(ExplanationJson::from))),
        LogicErrors,
    ))]
pub async fn explain(
    State(app): State<App>,
    Params(params): Params<RateParams>,
    body: PuzzleBody,
) -> Result<Json<ExplanationJson>, Problem> {
    app.reason("explain", move |limits| logic::explain(&body.parse()?, params, limits)).await
}

/// Get a hint
///
/// Mistakes come first, and then the easiest step, or with `goal=digit` the steps that place one
/// more digit. Send the reply back whole for the next hint. The puzzle must be unique.
#[utoipa::path(post, path = "/hint", tag = "One puzzle", params(HintParams),
    request_body(content(
        (HintRequest = "application/json", example = json!({"puzzle": EXAMPLE, "position": EXAMPLE})),
        (String = "text/plain", example = json!(EXAMPLE)),
    )),
    responses(
        (status = 200, description = "The hint", body = HintReply,
            example = json!(example_hint())),
        LogicErrors,
    ))]
pub async fn hint(
    State(app): State<App>,
    Params(params): Params<HintParams>,
    body: PuzzleBody,
) -> Result<Json<HintReply>, Problem> {
    app.reason("hint", move |limits| hint::hint(&body.parse_hint_request()?, params, limits)).await
}

fn example_hint() -> Option<HintReply> {
    let request = hint::HintRequest { puzzle: example_grid(), progress: Default::default() };
    Some(hint::hint(&request, HintParams::default(), Limits::NONE).ok()?.reply)
}
