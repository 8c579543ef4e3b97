//! Answering a batch: chunks of it are read and worked on in the lanes, and sent in order.

use std::io::{self, Cursor};
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::HeaderValue;
use axum::http::header::VARY;
use axum::response::Response;
use futures_util::future::RemoteHandle;
use futures_util::stream::{self, FuturesOrdered, StreamExt};
use futures_util::{FutureExt, TryStreamExt};
use tracing::{Instrument, Span};

use crate::ReadError;
use crate::api::batch::{CHUNK_BYTES, Chunk, Chunks, Summary};
use crate::api::json::summary_line;
use crate::api::operation::{AnyPuzzle, LONGEST_ROW_BYTES, Operation};
use crate::api::problem::{Code, Problem};
use crate::api::rows::Rows;
use crate::api::shapes::Status;
use crate::server::app::{App, within};
use crate::server::budget::Reservation;
use crate::server::extract::{Accept, BatchBody};
use crate::server::lanes::{Job, Start};
use crate::server::respond::{CSV, NDJSON, typed};

/// What a chunk holds while it is under way: its records, and then its reply.
const CHUNK_MEMORY: usize = 2 * CHUNK_BYTES + LONGEST_ROW_BYTES;
/// No row is more than this many times as long as the record that it answers.
const MOST_GROWTH: usize = 256;
/// What the reader's buffer holds between chunks, for each byte of the body and at the most.
const BUFFER_GROWTH: usize = 4;
const LARGEST_BUFFER: usize = 2 << 20;
/// The window and the tables of the compression that the client may have asked for.
const DEFLATER_MEMORY: usize = 384 << 10;
/// A batch is answered in its first job for this long, so that a small one needs no other.
const OPENING_TIME: Duration = Duration::from_millis(4);
/// How long a piece waits before it asks again for memory that others hold.
const MEMORY_PAUSE: Duration = Duration::from_millis(20);

pub async fn answer<O: Operation>(
    app: App,
    mut body: BatchBody,
    operation: O,
    accept: Accept,
) -> Result<Response, Problem> {
    let as_table = accept.prefers_csv && !O::COLUMNS.is_empty();
    // One chunk is being sent while the next is made. Any more are taken from spare memory.
    let length = body.as_ref().len();
    body.reserve((2 * CHUNK_MEMORY).min(length * MOST_GROWTH + LONGEST_ROW_BYTES))?;
    body.reserve(LARGEST_BUFFER.min(length * BUFFER_GROWTH).min(largest_share(&app)))?;
    body.reserve(if accept.takes_gzip { DEFLATER_MEMORY } else { 0 })?;

    let shared = app.clone();
    let body = Arc::new(body);
    let opening = move |job: &Job<'_>| Batch::open(&shared, &body, &operation, as_table, job);
    let batch = app.lanes.run(Start::Quick("batch"), app.settings.deadline, opening).await??;

    let span = Span::current();
    let pieces = stream::try_unfold(batch, move |mut batch| {
        async move { Ok::<_, Problem>(batch.next_piece().await?.map(|piece| (piece, batch))) }
            .instrument(span.clone())
    });
    // An error ends the reply as a broken transfer, so that it cannot pass for a whole one.
    let pieces = pieces.map_err(|problem| io::Error::other(problem.detail));
    let mut response = typed(if as_table { CSV } else { NDJSON }, Body::from_stream(pieces));
    response.headers_mut().insert(VARY, HeaderValue::from_static("Accept"));
    Ok(response)
}

struct SharedBody(Arc<BatchBody>);

impl AsRef<[u8]> for SharedBody {
    fn as_ref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

struct Batch<O: Operation> {
    work: Arc<Work<O>>,
    /// `None` once the body has all been read.
    chunks: Option<Chunks<O::Puzzle, Cursor<SharedBody>>>,
    reading_memory: usize,
    /// The body's reservation covers the pieces too, so it is kept to the end.
    _body: Arc<BatchBody>,
    opening: Option<Piece>,
    under_way: FuturesOrdered<RemoteHandle<Result<Piece, Problem>>>,
    /// `None` once it has been sent, and for a table, which has none.
    summary: Option<Summary>,
}

/// What the pieces of a batch share.
struct Work<O> {
    app: App,
    operation: O,
    rows: Rows,
}

/// Some rows of the reply, and what they show each puzzle to be.
#[derive(Default)]
struct Piece {
    text: Vec<u8>,
    outcomes: Vec<Result<Option<Status>, Code>>,
    /// For a piece that was made ahead of its turn.
    memory: Option<Reservation>,
}

impl<O: Operation> Batch<O> {
    /// Refuses a body that has no puzzle to speak of, while a 400 can still be sent.
    fn open(
        app: &App,
        body: &Arc<BatchBody>,
        operation: &O,
        as_table: bool,
        job: &Job<'_>,
    ) -> Result<Self, Problem> {
        let reading_memory = O::Puzzle::reading_memory((**body).as_ref()).min(largest_share(app));
        let _reading = app.batch_memory.reserve(reading_memory)?;
        let stop = || (job.stop)() || job.started.elapsed() > app.settings.deadline;
        let mut chunks =
            Chunks::new(Cursor::new(SharedBody(Arc::clone(body))), operation.alphabet());
        if let Some(ReadError::Parse(error)) = chunks.open(&stop)?
            && let Some(refusal) = body.refusal(error)
        {
            return Err(refusal);
        }
        let rows = if as_table { Rows::csv::<O>(chunks.first_origin()) } else { Rows::Json };
        let mut opening = Piece { text: rows.header(), ..Piece::default() };
        let work = Work { app: app.clone(), operation: operation.clone(), rows };
        let mut is_read = false;
        while !is_read && job.started.elapsed() < OPENING_TIME && opening.text.len() < CHUNK_BYTES {
            match chunks.next(operation.chunk_size(), &stop)? {
                Some(chunk) => {
                    let _searching = app.batch_memory.reserve(search_memory(&chunk))?;
                    work.answer(&chunk, job, &mut opening)?;
                    is_read = chunks.is_at_end();
                }
                None => is_read = true,
            }
        }
        Ok(Self {
            work: Arc::new(work),
            chunks: (!is_read).then_some(chunks),
            reading_memory,
            _body: Arc::clone(body),
            opening: Some(opening),
            under_way: FuturesOrdered::new(),
            summary: (!as_table).then(Summary::default),
        })
    }

    async fn next_piece(&mut self) -> Result<Option<Bytes>, Problem> {
        let piece = match self.opening.take() {
            Some(opening) => Some(opening),
            None => {
                self.start_chunks().await?;
                self.under_way.next().await.transpose()?
            }
        };
        let Some(Piece { text, outcomes, memory }) = piece else {
            return Ok(self.summary.take().map(|summary| summary_line(summary).into()));
        };
        let app = &self.work.app;
        for outcome in &outcomes {
            if let Some(outcome) = outcome.transpose() {
                app.metrics.count_outcome(outcome);
            }
        }
        if let Some(summary) = &mut self.summary {
            summary.puzzles += outcomes.len() as u64;
            summary.errors += outcomes.iter().filter(|outcome| outcome.is_err()).count() as u64;
        }
        // Explanations can be far longer than the chunk that was reserved for.
        drop(memory);
        let excess = wait_for_memory(app, text.len().saturating_sub(CHUNK_MEMORY)).await?;
        Ok(Some(excess.attach(text)))
    }

    /// Keeps every thread busy, as far as there is memory to spare.
    async fn start_chunks(&mut self) -> Result<(), Problem> {
        let app = &self.work.app;
        while self.under_way.len() < 2 * app.settings.threads.get() {
            let is_extra = !self.under_way.is_empty();
            let extra = match app.batch_memory.reserve(if is_extra { CHUNK_MEMORY } else { 0 }) {
                Ok(reservation) if !is_extra || app.batch_memory.has_plenty() => reservation,
                _ => break,
            };
            let Some(mut chunks) = self.chunks.take() else { break };
            let reading = wait_for_memory(app, self.reading_memory).await?;
            let size = self.work.operation.chunk_size();
            let deadline = app.settings.deadline;
            let read = move |job: &Job<'_>| {
                let chunk = chunks.next(size, &|| (job.stop)() || job.started.elapsed() > deadline);
                drop(reading);
                (chunks, chunk)
            };
            let (chunks, chunk) = app.lanes.continue_with(read).await?;
            let Some(chunk) = chunk? else { break };
            self.chunks = Some(chunks);
            // As a task it goes on while the next chunk is read, and it ends if the batch is dropped.
            let (task, piece) = Arc::clone(&self.work).answer_slowly(chunk, extra).remote_handle();
            tokio::spawn(task.in_current_span());
            self.under_way.push_back(piece);
        }
        Ok(())
    }
}

impl<O: Operation> Work<O> {
    fn answer(
        &self,
        chunk: &Chunk<O::Puzzle>,
        job: &Job<'_>,
        piece: &mut Piece,
    ) -> Result<(), Problem> {
        let Self { app, operation, rows } = self;
        let answers =
            within(job, job.started, app.settings.deadline, &app.batch_memory, |limits| {
                chunk.answer(operation, limits)
            })?;
        piece.text.extend(rows.write(operation, chunk, &answers));
        let outcome = |answer: &Result<O::Answer, Problem>| {
            answer.as_ref().map(O::status).map_err(|it| it.code)
        };
        piece.outcomes.extend(answers.iter().map(outcome));
        Ok(())
    }

    async fn answer_slowly(
        self: Arc<Self>,
        chunk: Chunk<O::Puzzle>,
        extra: Reservation,
    ) -> Result<Piece, Problem> {
        let searching = wait_for_memory(&self.app, search_memory(&chunk)).await?;
        let work = Arc::clone(&self);
        let answer = move |job: &Job<'_>| {
            let mut piece = Piece { memory: Some(extra), ..Piece::default() };
            work.answer(&chunk, job, &mut piece)?;
            drop(searching);
            Ok(piece)
        };
        self.app.lanes.continue_with(answer).await?
    }
}

/// The reader's needs are worst cases, which must not shut every batch out of a small budget.
fn largest_share(app: &App) -> usize {
    app.batch_memory.size() / 8
}

fn search_memory<P: AnyPuzzle>(chunk: &Chunk<P>) -> usize {
    chunk.puzzles().map(P::search_memory).max().unwrap_or(0)
}

/// A reply that has begun cannot be refused any more, so it waits, for as long as a puzzle may take.
async fn wait_for_memory(app: &App, bytes: usize) -> Result<Reservation, Problem> {
    for _ in 0..app.settings.deadline.div_duration_f32(MEMORY_PAUSE) as usize {
        match app.batch_memory.reserve(bytes) {
            Ok(reservation) => return Ok(reservation),
            Err(_) => tokio::time::sleep(MEMORY_PAUSE).await,
        }
    }
    Ok(app.batch_memory.reserve(bytes)?)
}
