//! `POST /check`.

use axum::extract::{Request, State};
use axum::response::Response;

use super::{Shared, puzzle};
use crate::reply::check::CheckJson;
use crate::reply::problem::Problem;
use crate::reply::shapes::Format;
use crate::server::job::Kind;
use crate::server::openapi::{CheckErrors, EXAMPLE, FormatParam, LimitParam, Puzzle, example_grid};
use crate::server::params::Params;
use crate::server::respond::json;

/// Check a puzzle, and find its typo
///
/// Every grid that can be read gets 200. The fields beyond the first four depend on the status.
#[utoipa::path(post, path = "/check", tag = "One puzzle", params(LimitParam, FormatParam),
    request_body(content((Puzzle = "application/json", example = json!(EXAMPLE)), (String = "text/plain"))),
    responses(
        (status = 200, description = "The findings", body = CheckJson,
            example = json!(CheckJson::new(&example_grid(), example_grid().check(2), Format::Line))),
        CheckErrors,
    ))]
pub async fn check(State(state): Shared, request: Request) -> Result<Response, Problem> {
    let (limit, format) =
        Params::read(request.uri(), |params| Ok((params.limit()?, params.format(Format::Array)?)))?;
    let (_, reply) = puzzle::on_body(state, request.into_body(), Kind::Long, move |body, stop| {
        let grid = puzzle::parse(body)?;
        let reply = CheckJson::new(&grid, grid.check_until(limit, stop)?, format);
        Ok((reply.status, reply))
    })
    .await?;
    Ok(json(&reply))
}
