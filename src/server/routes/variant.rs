//! `/variant/…`.

use axum::extract::State;
use axum::http::header::CACHE_CONTROL;
use axum::response::{IntoResponse, Response};

use super::print::{read_up_to_the_limit, reply as printed};
use super::solve::reply as solved;
use crate::api::generate::{Seed, fresh_seed};
use crate::api::json_line;
use crate::api::print::PrintParams;
use crate::api::problem::{Code, Problem};
use crate::api::variant::{
    self as api, BoardJson, GeneratedVariants, VariantCheck, VariantCheckParams,
    VariantGenerateParams, VariantJson, VariantParams,
};
use crate::server::app::App;
use crate::server::budget::Reservation;
use crate::server::extract::{Accept, BatchBody, Params, PuzzleBody};
use crate::server::openapi::{
    File, GenerateErrors, VariantBody, VariantCheckErrors, VariantErrors, VariantPrintErrors,
    example_variant,
};
use crate::server::respond::Json;
use crate::stop::poll;
use crate::variant::Puzzle;

/// What a search may come to hold for each digit of each cell, and for each cell that a rule lists.
const CANDIDATE_MEMORY: usize = 1536;
const RULE_MEMORY: usize = 512;
/// What reading takes for each byte of a booklet's body, and at the most for one puzzle of it.
const READING_GROWTH: usize = 4;
const MOST_TO_READ_ONE: usize = 32 << 20;

fn reserve(app: &App, size: usize, puzzle: Option<&Puzzle>) -> Result<Reservation, Problem> {
    let rules = puzzle.map_or(0, Puzzle::listed_cells);
    Ok(app.batch_memory.reserve(size.pow(3) * CANDIDATE_MEMORY + rules * RULE_MEMORY)?)
}

/// Solve a puzzle of any size and rules
///
/// From 4×4 to 25×25, with twenty-one types of rule. The body may also be a bare array, text, or an
/// f-puzzles link. A rule that Kudo does not know is refused by name, and never dropped.
#[utoipa::path(post, path = "/variant/solve", tag = "Variants", params(VariantParams),
    request_body(content(
        (VariantBody = "application/json", example = json!(example_variant())),
        (String = "text/plain", example = json!("1... ..2. .3.. ....".replace(' ', "\n"))),
    )),
    responses(
        (status = 200, description = "The solved grid",
            headers(("Kudo-Solutions" = String, description = "`unique` or `multiple`")),
            content(
                (BoardJson = "application/json", example = json!(example_variant().solve().ok().map(|it| it.board))),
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
    let shared = app.clone();
    let answer = app.answer("variant", move |job| {
        let puzzle = params.read(body.as_ref())?;
        let _memory = reserve(&shared, puzzle.size(), Some(&puzzle))?;
        let write = |board: BoardJson| {
            if accept.prefers_text { format!("{board}\n").into_bytes() } else { json_line(&board) }
        };
        Ok(api::solve(&puzzle, &params, job.stop)?.map(write))
    });
    Ok(solved(answer.await?, accept))
}

/// Count the solutions of a puzzle of any size and rules
#[utoipa::path(post, path = "/variant/check", tag = "Variants", params(VariantCheckParams),
    request_body(content(
        (VariantBody = "application/json", example = json!(example_variant())),
        (String = "text/plain", example = json!("1... ..2. .3.. ....".replace(' ', "\n"))),
    )),
    responses(
        (status = 200, description = "The findings", body = VariantCheck,
            example = json!(api::check(&example_variant(), Default::default(), &Default::default(), &|| false).ok().map(|it| it.reply))),
        VariantCheckErrors,
    ))]
pub async fn variant_check(
    State(app): State<App>,
    Params(params): Params<VariantCheckParams>,
    body: PuzzleBody,
) -> Result<Json<VariantCheck>, Problem> {
    let ((limit, params), shared) = (params.split(), app.clone());
    let class = if limit.is_brief() { "variant" } else { "long count" };
    app.answer_json(class, move |job| {
        let puzzle = params.read(body.as_ref())?;
        let _memory = reserve(&shared, puzzle.size(), Some(&puzzle))?;
        api::check(&puzzle, limit, &params, job.stop)
    })
    .await
}

/// Read a puzzle of any size and rules
///
/// The reply is the puzzle in Kudo's own form, whatever form it came in.
#[utoipa::path(post, path = "/variant/read", tag = "Variants", params(VariantParams),
    request_body(content(
        (VariantBody = "application/json", example = json!(example_variant())),
        (String = "text/plain", example = json!("1... ..2. .3.. ....".replace(' ', "\n"))),
    )),
    responses(
        (status = 200, description = "The puzzle", body = VariantJson, example = json!(example_variant())),
        VariantCheckErrors,
    ))]
pub async fn variant_read(
    State(app): State<App>,
    Params(params): Params<VariantParams>,
    body: PuzzleBody,
) -> Result<Json<VariantJson>, Problem> {
    let line = app.run("read", move |_| {
        Ok(json_line(&VariantJson::new(&params.read(body.as_ref())?, &params)?))
    });
    Ok(Json::serialized(app.hold_reply(line.await?)?))
}

/// Make new puzzles of other sizes and kinds
///
/// Each is unique, and ready to post. The same parameters and seed always give the same puzzles.
#[utoipa::path(get, path = "/variant/generate", tag = "Variants", params(VariantGenerateParams),
    responses(
        (status = 200, description = "The puzzles", body = GeneratedVariants,
            example = json!(api::generate(&VariantGenerateParams::default(), Seed::clamped(42), &|| false).ok())),
        GenerateErrors,
    ))]
pub async fn variant_generate(
    State(app): State<App>,
    Params(params): Params<VariantGenerateParams>,
) -> Result<impl IntoResponse, Problem> {
    let (seed, shared) = (params.seed.unwrap_or_else(fresh_seed), app.clone());
    params.generator(seed)?;
    let never_again = params.seed.is_none().then_some([(CACHE_CONTROL, "no-store")]);
    let class =
        if params.count.get() == 1 && params.size.get() <= 9 { "generate" } else { "long search" };
    let line = app.run(class, move |job| {
        let _memory = reserve(&shared, params.size.get() as usize, None)?;
        Ok(json_line(&api::generate(&params, seed, job.stop)?))
    });
    Ok((never_again, Json::<GeneratedVariants>::serialized(app.hold_reply(line.await?)?)))
}

/// Print puzzles of other sizes and kinds
///
/// As `/print`, for whatever the generator makes. A rule that cannot be drawn is refused.
#[utoipa::path(post, path = "/variant/print", tag = "Variants", params(PrintParams),
    request_body(content(
        (String = "text/plain", example = json!("1.....2..3......")),
        (Vec<VariantBody> = "application/json", example = json!([example_variant()])),
    )),
    responses(
        (status = 200, description = "The file", content((File = "application/pdf"), (String = "image/svg+xml"))),
        VariantPrintErrors,
    ))]
pub async fn variant_print(
    State(app): State<App>,
    Params(params): Params<PrintParams>,
    mut body: BatchBody,
) -> Result<Response, Problem> {
    let length = body.as_ref().len();
    // A link may inflate to many times its size, and each puzzle is solved.
    body.reserve(length * READING_GROWTH + MOST_TO_READ_ONE.min(length << 14))?;
    printed(app, params, move |stop| {
        let (reading, text) = (VariantParams::default(), api::text_of(body.as_ref()));
        let mut records = reading.records(&text);
        read_up_to_the_limit(|| {
            poll(stop)?;
            let puzzle = records.next().map(|record| reading.read(record.as_bytes()));
            Ok(puzzle.map(|puzzle| puzzle.and_then(small_enough_to_draw)))
        })
    })
    .await
}

/// A thousand puzzles with the longest lists of rules would not fit in memory.
fn small_enough_to_draw(puzzle: Puzzle) -> Result<Puzzle, Problem> {
    if puzzle.listed_cells() + puzzle.rules().len() > 3 * puzzle.size().pow(2) {
        return Err(Problem::new(Code::UnsupportedRule, "it has more rules than can be drawn"));
    }
    Ok(puzzle)
}
