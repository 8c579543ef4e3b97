//! `POST /variant/rate`, `/variant/explain` and `/variant/hint`.

use axum::extract::State;
use axum::response::Response;

use super::one;
use crate::api::json::json_line;
use crate::api::operation::AnyPuzzle;
use crate::api::problem::Problem;
use crate::api::shapes::Answer;
use crate::api::variant::board::VariantParams;
use crate::api::variant::explain::{Explain, VariantExplanation};
use crate::api::variant::hint::{Request, VariantHint, VariantHintParams};
use crate::api::variant::rate::{Rate, VariantRating};
use crate::server::app::App;
use crate::server::extract::{Params, PuzzleBody};
use crate::server::lanes::Start;
use crate::server::openapi::errors::VariantLogicErrors;
use crate::server::openapi::examples::{self, Example};
use crate::server::respond::{JSON, typed};
use crate::variant::Puzzle;

/// Rate a puzzle of any size and rules
///
/// Its level, from 1 to 5. The puzzle must be unique.
#[utoipa::path(post, path = "/variant/rate", tag = "Variants", params(VariantParams),
    responses(
        (status = 200, description = "The rating", body = VariantRating, example = json!(examples::reply(&Rate::default()))),
        VariantLogicErrors,
    ))]
pub async fn variant_rate(
    State(app): State<App>,
    Params(params): Params<VariantParams>,
    body: PuzzleBody,
) -> Result<Response, Problem> {
    one::answer(&app, Start::Quick("variant rate"), Rate(params), body).await
}

/// Explain a puzzle of any size and rules, step by step
#[utoipa::path(post, path = "/variant/explain", tag = "Variants", params(Explain),
    responses(
        (status = 200, description = "The rating and the steps", body = VariantExplanation,
            example = json!(examples::reply(&Explain::default()))),
        VariantLogicErrors,
    ))]
pub async fn variant_explain(
    State(app): State<App>,
    Params(explain): Params<Explain>,
    body: PuzzleBody,
) -> Result<Response, Problem> {
    one::answer(&app, Start::Quick("variant explain"), explain, body).await
}

/// Get a hint on a puzzle of any size and rules
///
/// As `/hint`. The body is a puzzle's object, with `position` and `candidates` added.
#[utoipa::path(post, path = "/variant/hint", tag = "Variants", params(VariantHintParams),
    responses(
        (status = 200, description = "The hint", body = VariantHint, example = json!(example_hint())),
        VariantLogicErrors,
    ))]
pub async fn variant_hint(
    State(app): State<App>,
    Params(params): Params<VariantHintParams>,
    body: PuzzleBody,
) -> Result<Response, Problem> {
    let budget = app.batch_memory.clone();
    let answer = app.answer(Start::Quick("variant hint"), move |limits| {
        let reading =
            budget.reserve(Puzzle::reading_memory(body.as_ref()).min(budget.size() / 2))?;
        let request = Request::read(body.as_ref(), &params, limits.stop)?;
        drop(reading);
        let _searching = budget.reserve(request.puzzle.search_memory())?;
        let hint = request.hint(params.goal, limits.stop)?;
        Ok(Answer::unique(json_line(&request.reply(hint, &params)?)))
    });
    Ok(typed(JSON, app.hold_reply(answer.await?.reply)?))
}

fn example_hint() -> Option<VariantHint> {
    let request = Request::from(Puzzle::example());
    let params = VariantHintParams::default();
    request.reply(request.hint(params.goal, &|| false).ok()?, &params).ok()
}
