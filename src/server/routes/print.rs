//! `POST /print`.

use axum::extract::State;
use axum::response::Response;

use crate::api::print::{self as api, Medium, PrintParams, Printable};
use crate::api::problem::{Code, Problem};
use crate::server::app::App;
use crate::server::extract::{BatchBody, Params};
use crate::server::openapi::{EXAMPLE, File, LogicErrors, Puzzle, example_grid};
use crate::server::respond::typed;
use crate::{Grid, Puzzles, ReadError, Stop};

const MOST_PUZZLES: usize = 1000;
/// What a cell takes while a booklet is made, with its answer and with room to grow.
const CELL_MEMORY: usize = 64;

/// Print puzzles
///
/// One puzzle or up to 1,000, as a PDF booklet, or one as SVG. A puzzle that is unreadable or
/// impossible fails the whole request, and is named.
#[utoipa::path(post, path = "/print", tag = "New puzzles", params(PrintParams),
    request_body(content(
        (String = "text/plain", example = json!(EXAMPLE)),
        (Vec<Puzzle> = "application/json", example = json!([EXAMPLE, example_grid()])),
    )),
    responses(
        (status = 200, description = "The file", content((File = "application/pdf"), (String = "image/svg+xml"))),
        LogicErrors,
    ))]
pub async fn print_puzzles(
    State(app): State<App>,
    Params(params): Params<PrintParams>,
    body: BatchBody,
) -> Result<Response, Problem> {
    reply(app, params, move |stop| read(&body, stop)).await
}

/// Reads the puzzles, and prints them.
pub async fn reply<P: Printable>(
    app: App,
    params: PrintParams,
    read: impl Fn(Stop<'_>) -> Result<Vec<P>, Problem> + Send + 'static,
) -> Result<Response, Problem> {
    let (medium, budget) = (params.format, app.batch_memory.clone());
    let file = app.run("print", move |job| {
        let puzzles = read(job.stop)?;
        if puzzles.len() > MOST_PUZZLES {
            let detail = format!("the body has more than the limit of {MOST_PUZZLES} puzzles");
            return Err(Problem::new(Code::TooLarge, detail));
        }
        let memory = budget.reserve(puzzles.iter().map(P::cells).sum::<usize>() * CELL_MEMORY)?;
        Ok(memory.attach(api::print(&puzzles, &params, job.stop)?))
    });
    Ok(typed(if medium == Medium::Pdf { "application/pdf" } else { "image/svg+xml" }, file.await?))
}

/// As far as one puzzle too many.
pub fn read_up_to_the_limit<P>(
    mut next: impl FnMut() -> Result<Option<Result<P, Problem>>, Problem>,
) -> Result<Vec<P>, Problem> {
    let mut puzzles = Vec::new();
    while puzzles.len() <= MOST_PUZZLES
        && let Some(puzzle) = next()?
    {
        puzzles.push(puzzle.map_err(|it| it.prefixed(&format!("puzzle {}", puzzles.len() + 1)))?);
    }
    Ok(puzzles)
}

fn read(body: &BatchBody, stop: Stop<'_>) -> Result<Vec<Grid>, Problem> {
    let mut puzzles = Puzzles::new(body.as_ref());
    read_up_to_the_limit(|| match puzzles.next_until(stop)? {
        Some(Err(ReadError::Parse(error))) => {
            body.refusal(error.clone()).map_or(Ok(Some(Err(error.into()))), Err)
        }
        record => Ok(record.map(|record| record.map_err(Problem::from))),
    })
}
