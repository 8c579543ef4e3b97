//! What every one-puzzle route does: read the body, work on the pool, and count the outcome.

use axum::body::Body;
use kudo::{Grid, ParseError, ParseErrorKind, Stop};

use crate::reply::problem::Problem;
use crate::reply::shapes::Status;
use crate::server::body::USE_A_BATCH;
use crate::server::job::Kind;
use crate::server::state::State;

pub const KEEP_LINE_BREAKS: &str = "curl -d joins a file's lines: use --data-binary @FILE";

/// Runs `work` on the body. It returns the puzzle's status beside its answer.
pub async fn on_body<T: Send + 'static>(
    state: &'static State,
    body: Body,
    kind: Kind,
    work: impl FnOnce(&[u8], Stop<'_>) -> Result<(Status, T), Problem> + Send + 'static,
) -> Result<(Status, T), Problem> {
    let body = state.read_puzzle(body).await?;
    let outcome = state.run(kind, move |stop| work(body.as_ref(), stop)).await;
    state
        .metrics
        .count_puzzle(outcome.as_ref().map(|(status, _)| *status).map_err(|problem| problem.code));
    outcome
}

/// Reads the one puzzle of a body. The error says what to do, where that is clear.
pub fn parse(body: &[u8]) -> Result<Grid, Problem> {
    Grid::from_bytes(body).map_err(|error| {
        let (kind, lost_breaks) = (error.kind(), lost_its_line_breaks(body, &error));
        let mut problem = Problem::from(error);
        if matches!(kind, ParseErrorKind::SeveralPuzzles | ParseErrorKind::JoinedLines) {
            problem = problem.with_advice(USE_A_BATCH);
        }
        if lost_breaks {
            problem = problem.with_advice(KEEP_LINE_BREAKS);
        }
        problem
    })
}

/// Text of some length without any line break may be a file that lost them on the way.
pub fn lost_its_line_breaks(body: &[u8], error: &ParseError) -> bool {
    let is_one_line = |text: &[u8]| !text.iter().any(|byte| b"\r\n".contains(byte));
    let is_json = matches!(body.trim_ascii_start().first(), Some(b'[' | b'{' | b'"'));
    let is_bare_run = body.iter().all(|byte| b".0123456789".contains(byte));
    match error.kind() {
        ParseErrorKind::JoinedLines => is_one_line(body.trim_ascii()),
        ParseErrorKind::SeveralPuzzles => false,
        _ => {
            body.len() > 70
                && is_one_line(body)
                && !is_json
                && !is_bare_run
                && error.row().is_none()
        }
    }
}
