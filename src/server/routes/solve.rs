//! `POST /solve`.

use axum::body::Body;
use axum::extract::State;
use axum::http::HeaderValue;
use axum::http::header::VARY;
use axum::response::Response;

use crate::Grid;
use crate::api::json::json_line;
use crate::api::params::FormatParams;
use crate::api::problem::Problem;
use crate::api::shapes::{Answer, Format, GridJson, Status};
use crate::api::solve::spaced_rows;
use crate::server::app::App;
use crate::server::extract::{Accept, Params, PuzzleBody};
use crate::server::lanes::Start;
use crate::server::openapi::errors::SolveErrors;
use crate::server::openapi::examples::example_solution;
use crate::server::respond::{JSON, KUDO_SOLUTIONS, PLAIN_TEXT, typed};

/// Solve a puzzle
///
/// A puzzle with several solutions always gets the same one: the smallest when read from the last
/// cell backwards.
#[utoipa::path(post, path = "/solve", tag = "One puzzle", params(FormatParams),
    responses(
        (status = 200, description = "The solved grid",
            headers(("Kudo-Solutions" = String, description = "`unique` or `multiple`")),
            content(
                (GridJson = "application/json", example = json!(example_solution())),
                (String = "text/plain", example = json!(spaced_rows(&example_solution()))),
            )),
        SolveErrors,
    ))]
pub async fn solve(
    State(app): State<App>,
    Params(params): Params<FormatParams>,
    accept: Accept,
    body: PuzzleBody,
) -> Result<Response, Problem> {
    let answer = app.answer(Start::Quick("solve"), move |_| {
        let solution = body.parse()?.solve()?;
        let reply = write(solution.grid(), params.format.unwrap_or_default(), accept);
        Ok(Answer { status: Status::of_solution(&solution), reply })
    });
    Ok(reply(answer.await?, accept))
}

pub fn reply(Answer { status, reply }: Answer<impl Into<Body>>, accept: Accept) -> Response {
    let mut response = typed(if accept.prefers_text { PLAIN_TEXT } else { JSON }, reply);
    response.headers_mut().insert(KUDO_SOLUTIONS, HeaderValue::from_static(status.name()));
    response.headers_mut().insert(VARY, HeaderValue::from_static("Accept"));
    response
}

fn write(grid: &Grid, format: Format, accept: Accept) -> Vec<u8> {
    match format {
        Format::Array if accept.prefers_text => spaced_rows(grid).into_bytes(),
        Format::Line if accept.prefers_text => (grid.to_line() + "\n").into_bytes(),
        _ => json_line(&format.of(*grid)),
    }
}
