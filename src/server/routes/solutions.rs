//! `POST /solutions`.

use std::io;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::response::Response;
use futures_util::{StreamExt, TryStreamExt, stream};

use crate::Grid;
use crate::api::problem::Problem;
use crate::api::solutions::{Listing, PIECE_BYTES, SolutionsParams};
use crate::server::app::App;
use crate::server::budget::Reservation;
use crate::server::extract::{Params, PuzzleBody};
use crate::server::lanes::Job;
use crate::server::lanes::Start;
use crate::server::openapi::errors::SolveErrors;
use crate::server::openapi::examples::Example;
use crate::server::respond::{NDJSON, typed};

/// One piece is being sent while the next is made, and a buffer may be twice its contents.
const LISTING_MEMORY: usize = 4 * PIECE_BYTES;

/// List every solution
///
/// Each once, up to the limit, starting with the one that `/solve` gives. A summary line comes
/// last, with the number of `solutions` and whether that is `exact`: without it, the reply was cut.
#[utoipa::path(post, path = "/solutions", tag = "One puzzle", params(SolutionsParams),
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
    let _memory = app.batch_memory.reserve(LISTING_MEMORY)?;
    // A short list is then done without a turn in the slow lane.
    let opening = app.run(Start::Quick("solutions"), move |limits| {
        let mut listing = Listing::new(body.parse()?.solutions()?, params);
        let first = listing.next_piece(limits.stop)?;
        Ok((listing, first))
    });
    let (listing, first) = opening.await?;
    let reply = Reply { listing, time_left: app.settings.deadline, _memory, app };
    let pieces =
        stream::iter([Ok(first.into())]).chain(stream::try_unfold(reply, Reply::next_piece));
    Ok(typed(NDJSON, Body::from_stream(pieces.map_err(|problem| io::Error::other(problem.detail)))))
}

struct Reply {
    app: App,
    listing: Listing,
    /// Only work counts against the deadline, and not waiting for the client.
    time_left: Duration,
    _memory: Reservation,
}

impl Reply {
    async fn next_piece(mut self) -> Result<Option<(Bytes, Self)>, Problem> {
        if self.listing.is_finished() {
            return Ok(None);
        }
        let app = self.app.clone();
        let list = move |job: &Job<'_>| {
            let time_left = self.time_left;
            let piece =
                self.listing.next_piece(&|| (job.stop)() || job.started.elapsed() > time_left)?;
            self.time_left = time_left.saturating_sub(job.started.elapsed());
            Ok(Some((piece.into(), self)))
        };
        app.lanes.continue_with(list).await?
    }
}

fn example_reply() -> Option<String> {
    let mut listing = Listing::new(Grid::example().solutions().ok()?, SolutionsParams::default());
    String::from_utf8(listing.next_piece(&|| false).ok()?).ok()
}
