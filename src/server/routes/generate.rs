//! `GET /generate`.

use axum::extract::State;
use axum::http::header::CACHE_CONTROL;
use axum::response::IntoResponse;

use crate::api::generate::{self as api, GenerateParams, Generated, Seed, fresh_seed};
use crate::api::json::json_line;
use crate::api::problem::Problem;
use crate::server::app::App;
use crate::server::extract::Params;
use crate::server::lanes::Start;
use crate::server::openapi::errors::GenerateErrors;
use crate::server::respond::{JSON, typed};

/// Make new puzzles
///
/// Each is unique. The same parameters and seed always give the same puzzles.
#[utoipa::path(get, path = "/generate", tag = "New puzzles", params(GenerateParams),
    responses(
        (status = 200, description = "The puzzles", body = Generated,
            example = json!(api::generate(&GenerateParams::default(), Seed::clamped(42), &|| false).ok())),
        GenerateErrors,
    ))]
pub async fn generate(
    State(app): State<App>,
    Params(params): Params<GenerateParams>,
) -> Result<impl IntoResponse, Problem> {
    let seed = params.seed.unwrap_or_else(fresh_seed);
    // Parameters that cannot hold together need not wait in the queue to be told so.
    params.generator(seed)?;
    // One ordinary puzzle in a hundred takes some tens of milliseconds to rate.
    let start =
        if params.is_brief() { Start::Brief("generate") } else { Start::Quick("long search") };
    let line = app
        .run(start, move |limits| Ok(json_line(&api::generate(&params, seed, limits.stop)?)))
        .await?;
    let never_again = params.seed.is_none().then_some([(CACHE_CONTROL, "no-store")]);
    Ok((never_again, typed(JSON, app.hold_reply(line)?)))
}
