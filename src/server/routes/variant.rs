//! `/variant/…`.

use axum::extract::State;
use axum::http::header::CACHE_CONTROL;
use axum::response::{IntoResponse, Response};

use super::one;
use super::solve::reply as solved;
use crate::api::generate::{Seed, fresh_seed};
use crate::api::json::json_line;
use crate::api::operation::blank_search_memory;
use crate::api::problem::Problem;
use crate::api::shapes::Answer;
use crate::api::variant::analyze::{AnalysisJson, Analyze, AnalyzeParams};
use crate::api::variant::board::{BoardJson, VariantParams};
use crate::api::variant::check::{Check, VariantCheck, VariantCheckParams};
use crate::api::variant::generate::{self, GeneratedVariants, VariantGenerateParams};
use crate::api::variant::link::{Link, PuzzleLink};
use crate::api::variant::read::{Read, VariantJson};
use crate::api::variant::solve::Solve;
use crate::server::app::App;
use crate::server::extract::{Accept, Params, PuzzleBody};
use crate::server::lanes::Start;
use crate::server::openapi::errors::{GenerateErrors, VariantCheckErrors, VariantErrors};
use crate::server::openapi::examples;
use crate::server::respond::{JSON, KUDO_WARNINGS, typed};

/// Solve a puzzle of any size and rules
///
/// From 4×4 to 25×25, with 44 types of rule. The body may also be a bare array, text, or a link of
/// f-puzzles, SudokuPad or SudokuMaker. A rule that Kudo does not know is refused by name, and never dropped.
#[utoipa::path(post, path = "/variant/solve", tag = "Variants", params(VariantParams),
    responses(
        (status = 200, description = "The solved grid",
            headers(("Kudo-Solutions" = String, description = "`unique` or `multiple`"),
                ("Kudo-Warnings" = String, description = "The codes of any warnings about a link")),
            content(
                (BoardJson = "application/json", example = json!(examples::reply(&Solve(VariantParams::default()))["solution"])),
                (String = "text/plain"),
            )),
        VariantErrors,
    ))]
pub async fn variant_solve(
    State(app): State<App>,
    Params(params): Params<VariantParams>,
    accept: Accept,
    body: PuzzleBody,
) -> Result<Response, Problem> {
    let solve = Solve(params);
    let memory = app.batch_memory.clone();
    let answer = app.answer(Start::Quick("variant solve"), move |limits| {
        let solved = one::read_and_answer(&solve, &body, &memory, limits)?;
        let reply = match accept.prefers_text {
            true => format!("{}\n", solved.solution).into_bytes(),
            false => json_line(&solved.solution),
        };
        let codes: Vec<&str> = solved.warnings.iter().map(|warning| warning.code).collect();
        Ok(Answer { status: solved.status, reply: (reply, codes.join(", ")) })
    });
    let Answer { status, reply: (reply, codes) } = answer.await?;
    let warnings = (!codes.is_empty()).then_some([(KUDO_WARNINGS, codes)]);
    Ok((warnings, solved(Answer { status, reply: app.hold_reply(reply)? }, accept)).into_response())
}

/// Count the solutions of a puzzle of any size and rules
#[utoipa::path(post, path = "/variant/check", tag = "Variants", params(VariantCheckParams),
    responses(
        (status = 200, description = "The findings", body = VariantCheck,
            example = json!(examples::reply(&Check::default()))),
        VariantCheckErrors,
    ))]
pub async fn variant_check(
    State(app): State<App>,
    Params(params): Params<VariantCheckParams>,
    body: PuzzleBody,
) -> Result<Response, Problem> {
    let start =
        if params.limit.may_be_quick() { Start::Quick("variant check") } else { Start::Slow };
    one::answer(&app, start, Check::from(params), body).await
}

/// Read a puzzle of any size and rules
///
/// The reply is the puzzle in Kudo's own form, whatever form it came in.
#[utoipa::path(post, path = "/variant/read", tag = "Variants", params(Read),
    responses(
        (status = 200, description = "The puzzle", body = VariantJson, example = json!(examples::reply(&Read::default()))),
        VariantCheckErrors,
    ))]
pub async fn variant_read(
    State(app): State<App>,
    Params(read): Params<Read>,
    body: PuzzleBody,
) -> Result<Response, Problem> {
    one::answer(&app, Start::Quick("variant read"), read, body).await
}

/// Find what a puzzle needs
///
/// What a setter asks after each change: the true candidates, the clues that can go, or the fewest
/// clues that contradict each other.
#[utoipa::path(post, path = "/variant/analyze", tag = "Variants", params(AnalyzeParams),
    responses(
        (status = 200, description = "The findings", body = AnalysisJson,
            example = json!(examples::reply(&Analyze::from(AnalyzeParams::default())))),
        VariantCheckErrors,
    ))]
pub async fn variant_analyze(
    State(app): State<App>,
    Params(params): Params<AnalyzeParams>,
    body: PuzzleBody,
) -> Result<Response, Problem> {
    one::answer(&app, Start::Slow, Analyze::from(params), body).await
}

/// Make a link that SudokuPad or f-puzzles opens
///
/// It holds the solution too, if there is just one.
#[utoipa::path(post, path = "/variant/link", tag = "Variants", params(Link),
    responses(
        (status = 200, description = "The link", body = PuzzleLink, example = json!(examples::reply(&Link::default()))),
        VariantCheckErrors,
    ))]
pub async fn variant_link(
    State(app): State<App>,
    Params(link): Params<Link>,
    body: PuzzleBody,
) -> Result<Response, Problem> {
    one::answer(&app, Start::Quick("variant link"), link, body).await
}

/// Make new puzzles of other sizes and kinds
///
/// Each is unique, and ready to post. The same parameters and seed always give the same puzzles.
#[utoipa::path(get, path = "/variant/generate", tag = "Variants", params(VariantGenerateParams),
    responses(
        (status = 200, description = "The puzzles", body = GeneratedVariants,
            example = json!(generate::generate(&VariantGenerateParams::default(), Seed::clamped(42), &|| false).ok())),
        GenerateErrors,
    ))]
pub async fn variant_generate(
    State(app): State<App>,
    Params(params): Params<VariantGenerateParams>,
) -> Result<impl IntoResponse, Problem> {
    let seed = params.seed.unwrap_or_else(fresh_seed);
    let memory = app.batch_memory.clone();
    params.generator(seed)?;
    let never_again = params.seed.is_none().then_some([(CACHE_CONTROL, "no-store")]);
    let start =
        Start::Quick(if params.count.get() == 1 { "variant generate" } else { "long search" });
    let line = app.run(start, move |limits| {
        let _searching = memory.reserve(blank_search_memory(params.size()))?;
        Ok(json_line(&generate::generate(&params, seed, limits.stop)?))
    });
    Ok((never_again, typed(JSON, app.hold_reply(line.await?)?)))
}
