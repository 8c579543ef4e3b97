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
    Grid::from_bytes(body).map_err(|error| match error.kind() {
        ParseErrorKind::SeveralPuzzles => Problem::from(error).with_advice(USE_A_BATCH),
        ParseErrorKind::JoinedLines => {
            Problem::from(error).with_advice(USE_A_BATCH).with_advice(KEEP_LINE_BREAKS)
        }
        _ => with_curl_advice(error, body),
    })
}

/// Text of some length without any line break may be a file that lost them on the way.
pub fn with_curl_advice(error: ParseError, body: &[u8]) -> Problem {
    let is_json = matches!(body.trim_ascii_start().first(), Some(b'[' | b'{' | b'"'));
    let joined = error.kind() == ParseErrorKind::JoinedLines
        || !is_json
            && error.row().is_none()
            && body.len() > 70
            && !body.contains(&b'\n')
            && !body.iter().all(|b| b".0123456789".contains(b));
    let problem = Problem::from(error);
    if joined { problem.with_advice(KEEP_LINE_BREAKS) } else { problem }
}
