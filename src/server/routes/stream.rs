//! Answering a batch: chunks of it are read and worked on in the pool, and sent in order.

use std::io::{self, Cursor};
use std::sync::{Arc, Mutex};

use axum::body::{Body, Bytes};
use axum::http::HeaderValue;
use axum::http::header::VARY;
use axum::response::Response;
use futures_util::future::BoxFuture;
use futures_util::stream::{self, FuturesOrdered, StreamExt};
use futures_util::{FutureExt, TryStreamExt};
use tracing::{Instrument, Span};

use crate::api::batch::{CHUNK_BYTES, Chunk, Chunks, LONGEST_ROW_BYTES, Summary, summary_line};
use crate::api::operations::BatchOperation;
use crate::api::problem::Problem;
use crate::api::rows::Rows;
use crate::api::shapes::Format;
use crate::server::app::App;
use crate::server::budget::Reservation;
use crate::server::extract::{Accept, BatchBody};
use crate::server::lock::lock;
use crate::server::pool::JobContext;
use crate::server::respond::{CSV, NDJSON, typed};
use crate::{ReadError, Stopped};

/// What a chunk holds while it is under way: its records, and then its reply.
const CHUNK_MEMORY: usize = 2 * CHUNK_BYTES + LONGEST_ROW_BYTES;
/// No row is more than this many times as long as the record that it answers.
const MOST_GROWTH: usize = 256;
/// What the reader holds besides the body, at the most.
const READER_MEMORY: usize = 512 << 10;
/// The window and the tables of the compression that the client may have asked for.
const DEFLATER_MEMORY: usize = 384 << 10;

pub async fn answer<O: BatchOperation>(
    app: App,
    mut body: BatchBody,
    operation: O,
    format: Format,
    accept: Accept,
) -> Result<Response, Problem> {
    // One chunk is being sent while the next is made. Any more are taken from spare memory.
    let length = body.as_ref().len();
    body.reserve((2 * CHUNK_MEMORY + READER_MEMORY).min(length * MOST_GROWTH + LONGEST_ROW_BYTES))?;
    body.reserve(if accept.takes_gzip { DEFLATER_MEMORY } else { 0 })?;
    let chunks = open(&app, body).await?;
    let (content_type, rows) = match accept.prefers_csv {
        true => (CSV, Rows::csv::<O>(lock(&chunks).first_origin())),
        false => (NDJSON, Rows::Json(format)),
    };
    let header = stream::iter([Ok(Bytes::from(rows.header()))]);

    let span = Span::current();
    let batch = Batch {
        app,
        operation,
        rows: Arc::new(rows),
        chunks,
        is_read: false,
        under_way: FuturesOrdered::new(),
        summary: (!accept.prefers_csv).then(Summary::default),
    };
    let pieces = stream::try_unfold(batch, move |mut batch| {
        async move { Ok::<_, Problem>(batch.next_piece().await?.map(|piece| (piece, batch))) }
            .instrument(span.clone())
    });
    // An error ends the reply as a broken transfer, so that it cannot pass for a whole one.
    let pieces = header.chain(pieces).map_err(|problem| io::Error::other(problem.detail));
    let mut response = typed(content_type, Body::from_stream(pieces));
    response.headers_mut().insert(VARY, HeaderValue::from_static("Accept"));
    Ok(response)
}

struct SharedBody(Arc<BatchBody>);

impl AsRef<[u8]> for SharedBody {
    fn as_ref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

/// The reader keeps its place when a job is stopped, so a job that is run again goes on from there.
type Reader = Arc<Mutex<Chunks<Cursor<SharedBody>>>>;

/// Refuses a body that has no puzzle to speak of, while a 400 can still be sent.
async fn open(app: &App, body: BatchBody) -> Result<Reader, Problem> {
    let (body, deadline) = (Arc::new(body), app.settings.deadline);
    let chunks = Arc::new(Mutex::new(Chunks::new(Cursor::new(SharedBody(Arc::clone(&body))))));
    let reader = Arc::clone(&chunks);
    let read_first = move |job: &JobContext<'_>| match lock(&reader)
        .open(&|| (job.stop)() || job.own_time() > deadline)?
    {
        Some(ReadError::Parse(error)) => body.refusal(error).map_or(Ok(()), Err),
        _ => Ok(()),
    };
    app.pool.run("batch", None, read_first).await??;
    Ok(chunks)
}

struct Batch<O> {
    app: App,
    operation: O,
    rows: Arc<Rows>,
    chunks: Reader,
    is_read: bool,
    under_way: FuturesOrdered<BoxFuture<'static, Result<Piece, Problem>>>,
    /// `None` once it has been sent, and for a table, which has none.
    summary: Option<Summary>,
}

struct Piece {
    text: Bytes,
    summary: Summary,
}

impl<O: BatchOperation> Batch<O> {
    async fn next_piece(&mut self) -> Result<Option<Bytes>, Problem> {
        self.start_chunks().await?;
        let Some(piece) = self.under_way.next().await.transpose()? else {
            return Ok(self.summary.take().map(|summary| summary_line(summary).into()));
        };
        if let Some(summary) = &mut self.summary {
            summary.puzzles += piece.summary.puzzles;
            summary.errors += piece.summary.errors;
        }
        Ok(Some(piece.text))
    }

    /// Keeps every thread busy, as far as there is memory to spare.
    async fn start_chunks(&mut self) -> Result<(), Problem> {
        let memory = &self.app.batch_memory;
        while !self.is_read && self.under_way.len() < 2 * self.app.settings.threads.get() {
            let is_extra = !self.under_way.is_empty();
            let reservation = match memory.reserve(if is_extra { CHUNK_MEMORY } else { 0 }) {
                Ok(reservation) if !is_extra || memory.has_plenty() => reservation,
                _ => break,
            };
            let (chunks, size) = (Arc::clone(&self.chunks), self.operation.chunk_size());
            let deadline = self.app.settings.deadline;
            let read = move |job: &JobContext<'_>| {
                lock(&chunks).next(size, &|| (job.stop)() || job.own_time() > deadline)
            };
            let Some(chunk) = self.app.pool.continue_with(read).await?? else {
                self.is_read = true;
                break;
            };
            // As a task it goes on while the next chunk is read, and it ends if the batch is dropped.
            let (task, piece) =
                work(self.app.clone(), chunk, self.operation, Arc::clone(&self.rows), reservation)
                    .remote_handle();
            tokio::spawn(task.in_current_span());
            self.under_way.push_back(piece.boxed());
        }
        Ok(())
    }
}

async fn work<O: BatchOperation>(
    app: App,
    chunk: Chunk,
    operation: O,
    rows: Arc<Rows>,
    memory: Reservation,
) -> Result<Piece, Problem> {
    let shared = app.clone();
    let job = move |job: &JobContext<'_>| {
        let deadline = Some(shared.settings.deadline);
        let answers = shared.within(job, deadline, |limits| chunk.answer(operation, limits))?;
        let (mut text, mut summary) = (rows.write::<O>(&chunk, &answers), Summary::default());
        for answer in &answers {
            if let Some(outcome) = answer.as_ref().map(O::status).transpose() {
                shared.metrics.count_puzzle(outcome);
            }
            summary.puzzles += 1;
            summary.errors += u64::from(answer.is_err());
        }
        text.shrink_to_fit();
        Ok::<_, Stopped>((text, summary))
    };
    let (text, summary) = app.pool.continue_with(job).await??;
    Ok(Piece { text: memory.attach(text), summary })
}
