//! `POST /solutions`.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::response::Response;
use futures_util::{TryStreamExt, stream};

use crate::api::problem::Problem;
use crate::api::solutions::{Listing, PIECE_BYTES, SolutionsParams};
use crate::server::app::App;
use crate::server::budget::Reservation;
use crate::server::extract::{Params, PuzzleBody};
use crate::server::lock::lock;
use crate::server::openapi::{EXAMPLE, Puzzle, SolveErrors, example_grid};
use crate::server::pool::JobContext;
use crate::server::respond::{NDJSON, typed};

/// One piece is being sent while the next is made, and a buffer may be twice its contents.
const LISTING_MEMORY: usize = 4 * PIECE_BYTES;

/// List every solution
///
/// Each once, up to the limit, starting with the one that `/solve` gives. A summary line comes
/// last, with the number of `solutions` and whether that is `exact`: without it, the reply was cut.
#[utoipa::path(post, path = "/solutions", tag = "One puzzle", params(SolutionsParams),
    request_body(content(
        (Puzzle = "application/json", example = json!(example_grid())),
        (String = "text/plain", example = json!(EXAMPLE)),
    )),
    responses(
        (status = 200, description = "A `SolutionLine` for each solution", content(
            (String = "application/x-ndjson", example = json!(example_reply())),
        )),
        SolveErrors,
    ))]
pub async fn solutions(
    State(app): State<App>,
    Params(params): Params<SolutionsParams>,
    body: PuzzleBody,
) -> Result<Response, Problem> {
    let solutions = app.run("solutions", move |_| Ok(body.parse()?.solutions()?)).await?;
    let reply = Reply {
        listing: Arc::new(Mutex::new(Listing::new(solutions, params))),
        time_left: app.settings.deadline,
        _memory: app.batch_memory.reserve(LISTING_MEMORY)?,
        app,
    };
    let pieces = stream::try_unfold(reply, Reply::next_piece);
    Ok(typed(NDJSON, Body::from_stream(pieces.map_err(|problem| io::Error::other(problem.detail)))))
}

struct Reply {
    app: App,
    listing: Arc<Mutex<Listing>>,
    /// Only work counts against the deadline, and not waiting for the client.
    time_left: Duration,
    _memory: Reservation,
}

impl Reply {
    async fn next_piece(mut self) -> Result<Option<(Bytes, Self)>, Problem> {
        let (listing, time_left) = (Arc::clone(&self.listing), self.time_left);
        let job = move |job: &JobContext<'_>| {
            let piece = lock(&listing).next_piece(&|| (job.stop)() || job.own_time() > time_left);
            piece.map(|piece| (piece, job.own_time()))
        };
        let (piece, took) = self.app.pool.continue_with(job).await??;
        self.time_left = time_left.saturating_sub(took);
        Ok((!piece.is_empty()).then(|| (piece.into(), self)))
    }
}

fn example_reply() -> Option<String> {
    let mut listing = Listing::new(example_grid().solutions().ok()?, SolutionsParams::default());
    String::from_utf8(listing.next_piece(&|| false).ok()?).ok()
}
