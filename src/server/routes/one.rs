//! Answering one puzzle with an [`Operation`].

use axum::response::Response;

use crate::api::json::json_line;
use crate::api::limits::Limits;
use crate::api::operation::{AnyPuzzle, Operation};
use crate::api::problem::Problem;
use crate::server::app::App;
use crate::server::budget::Budget;
use crate::server::extract::{OnePuzzle, PuzzleBody};
use crate::server::lanes::Start;
use crate::server::respond::{JSON, typed};

/// The reply is the answer's fields. A long one is a lot of JSON, so that too is made in a lane.
pub async fn answer<O: Operation<Puzzle: OnePuzzle>>(
    app: &App,
    start: Start,
    operation: O,
    body: PuzzleBody,
) -> Result<Response, Problem> {
    let memory = app.batch_memory.clone();
    let outcome = app.run(start, move |limits| {
        let answer = read_and_answer(&operation, &body, &memory, limits)?;
        Ok((O::status(&answer), json_line(&operation.fields(&answer))))
    });
    let outcome = outcome.await;
    if let Some(status) = outcome.as_ref().map(|(status, _)| *status).transpose() {
        app.metrics.count_puzzle(status);
    }
    Ok(typed(JSON, app.hold_reply(outcome?.1)?))
}

/// What the reader and the search may come to hold is charged to the budget first.
pub fn read_and_answer<O: Operation<Puzzle: OnePuzzle>>(
    operation: &O,
    body: &PuzzleBody,
    memory: &Budget,
    limits: Limits<'_>,
) -> Result<O::Answer, Problem> {
    let puzzle = O::Puzzle::read(body, operation.alphabet(), memory, limits.stop)?;
    let _searching = memory.reserve(puzzle.search_memory())?;
    operation.answer(&puzzle, limits)
}
