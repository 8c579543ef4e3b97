//! `POST /print`.

use axum::extract::State;
use axum::http::HeaderValue;
use axum::http::header::CONTENT_DISPOSITION;
use axum::response::Response;

use crate::api::operation::AnyPuzzle;
use crate::api::print::{self as api, Medium, PrintParams};
use crate::api::problem::{Code, Problem};
use crate::server::app::App;
use crate::server::budget::Reservation;
use crate::server::extract::{BatchBody, Params};
use crate::server::lanes::Start;
use crate::server::openapi::bodies::File;
use crate::server::openapi::errors::{LogicErrors, VariantLogicErrors};
use crate::server::respond::typed;
use crate::variant::Puzzle;
use crate::{Entry, Grid, ReadError, Stop};

const MOST_PUZZLES: usize = 1000;
/// What a cell takes while a booklet is made, with its answer and with room to grow.
const CELL_MEMORY: usize = 64;

/// Print puzzles
///
/// One puzzle or up to 1,000, as a PDF booklet, or one as SVG. A puzzle that is unreadable or
/// impossible fails the whole request, and is named.
#[utoipa::path(post, path = "/print", tag = "New puzzles", params(PrintParams),
    responses(
        (status = 200, description = "The file", content((File = "application/pdf"), (String = "image/svg+xml"))),
        LogicErrors,
    ))]
pub async fn print_puzzles(
    State(app): State<App>,
    Params(params): Params<PrintParams>,
    body: BatchBody,
) -> Result<Response, Problem> {
    print::<Grid>(app, params, body).await
}

/// Print puzzles of any sizes and rules
///
/// As `/print`. Every rule is drawn, and put in words under the grid.
#[utoipa::path(post, path = "/variant/print", tag = "Variants", params(PrintParams),
    responses(
        (status = 200, description = "The file", content((File = "application/pdf"), (String = "image/svg+xml"))),
        VariantLogicErrors,
    ))]
pub async fn variant_print(
    State(app): State<App>,
    Params(params): Params<PrintParams>,
    body: BatchBody,
) -> Result<Response, Problem> {
    print::<Puzzle>(app, params, body).await
}

async fn print<P: AnyPuzzle + Into<Entry>>(
    app: App,
    params: PrintParams,
    body: BatchBody,
) -> Result<Response, Problem> {
    // A browser shows an SVG in its page, and saves a PDF.
    let (content_type, disposition) = match params.format {
        Medium::Pdf => ("application/pdf", r#"attachment; filename="sudoku.pdf""#),
        Medium::Svg => ("image/svg+xml", r#"inline; filename="sudoku.svg""#),
    };
    let budget = app.batch_memory.clone();
    let file = app.run(Start::Quick("print"), move |limits| {
        let mut memory = budget.reserve(P::reading_memory(body.as_ref()).min(budget.size() / 8))?;
        let entries = read::<P>(&body, &params, &mut memory, limits.stop)?;
        let file = params.print(&entries, limits.stop)?;
        drop(memory);
        Ok(budget.reserve(file.capacity())?.attach(file))
    });
    let mut response = typed(content_type, file.await?);
    response.headers_mut().insert(CONTENT_DISPOSITION, HeaderValue::from_static(disposition));
    Ok(response)
}

/// Each puzzle is charged to `memory` as it comes, and the first bad one ends the reading.
fn read<P: AnyPuzzle + Into<Entry>>(
    body: &BatchBody,
    params: &PrintParams,
    memory: &mut Reservation,
    stop: Stop<'_>,
) -> Result<Vec<Entry>, Problem> {
    let mut records = P::records(body.as_ref(), params.alphabet.as_ref().map(|symbols| &symbols.0));
    let mut puzzles = Vec::new();
    let mut search_memory = 0;
    while let Some(record) = P::next(&mut records, stop)? {
        if let Err(ReadError::Parse(error)) = &record
            && let Some(refusal) = body.refusal(error.clone())
        {
            return Err(refusal);
        }
        let place = format!("puzzle {}", puzzles.len() + 1);
        let puzzle = record.map_err(|error| Problem::from(error).prefixed(&place))?;
        if puzzles.len() == MOST_PUZZLES {
            let detail = format!("the body has more than the limit of {MOST_PUZZLES} puzzles");
            return Err(Problem::new(Code::TooLarge, detail));
        }
        search_memory = puzzle.search_memory().max(search_memory);
        let row_memory = puzzle.row_memory();
        let entry = api::entry(puzzle, records.take_origin().as_ref());
        memory.grow(row_memory + entry.puzzle.size().pow(2) * CELL_MEMORY)?;
        puzzles.push(entry);
    }
    memory.grow(search_memory)?;
    Ok(puzzles)
}
