//! Answering a batch: chunks of it are read and worked on in the pool, and sent in order.

use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::response::Response;
use futures_util::stream::{self, StreamExt};
use kudo::{ParseErrorKind, Puzzles, ReadError, Stop, Stopped};

use super::puzzle::{KEEP_LINE_BREAKS, lost_its_line_breaks};
use crate::batch::{Question, Record, Supervisor};
use crate::reply::problem::{Code, Problem};
use crate::reply::row::{summary, write_row};
use crate::reply::shapes::Format;
use crate::server::body::Held;
use crate::server::job::{Kind, Turn};
use crate::server::pool::Pool;
use crate::server::respond::typed;
use crate::server::state::State;

pub async fn answer<Q: Question>(
    state: &'static State,
    body: Body,
    question: Q,
    format: Format,
) -> Result<Response, Problem> {
    let body = Arc::new(state.read_batch(body).await?);
    let opening = {
        let body = Arc::clone(&body);
        state
            .pool
            .try_run(Kind::Bulk, move |_| Chunks::open(body, state.pool, question.chunk_size()))
    };
    let chunks = opening.ok_or_else(|| state.shed("the queue is full"))?.await??;

    // Every step is `None` if its job was lost to a panic, which cuts the reply short.
    let read = stream::unfold(Some(chunks), move |chunks| async move {
        let mut chunks = chunks?;
        match state.pool.continue_bulk(move |_| (chunks.next(), chunks)).await {
            Ok((chunk, chunks)) => Some((Some(chunk?), Some(chunks))),
            Err(_) => Some((None, None)),
        }
    });
    let answered = read.map(move |chunk| async move {
        let chunk = chunk?;
        state
            .pool
            .continue_bulk(move |turn| work(state, question, format, chunk, turn))
            .await
            .ok()?
            .ok()
    });
    let in_order = answered.buffered(state.settings.batch_window()).boxed();

    // The body rides along so that its share of the memory is held until the reply has gone.
    let lines = stream::unfold(Some((in_order, body, 0, 0)), |progress| async {
        let (mut in_order, body, puzzles, errors) = progress?;
        Some(match in_order.next().await {
            Some(Some(done)) => (
                Ok(done.text),
                Some((in_order, body, puzzles + done.puzzles, errors + done.errors)),
            ),
            Some(None) => (Err(io::Error::other("a chunk of the batch was lost")), None),
            None => (Ok(summary(puzzles, errors).into_bytes()), None),
        })
    });
    Ok(typed("application/x-ndjson", Body::from_stream(lines)))
}

struct Chunk {
    first_index: u64,
    records: Vec<Record>,
}

struct Answered {
    text: Vec<u8>,
    puzzles: u64,
    errors: u64,
}

fn work<Q: Question>(
    state: &State,
    question: Q,
    format: Format,
    chunk: Chunk,
    turn: &Turn<'_>,
) -> Result<Answered, Stopped> {
    let answers =
        question.answer(chunk.records, &PerPuzzle { turn, deadline: state.settings.deadline })?;
    let mut done = Answered {
        text: Vec::with_capacity(answers.len() * 136),
        puzzles: answers.len() as u64,
        errors: 0,
    };
    for (index, answer) in (chunk.first_index..).zip(&answers) {
        write_row(&mut done.text, index, answer.as_ref().map(|answer| Q::fields(answer, format)));
        state.metrics.count_puzzle(answer.as_ref().map(Q::status).map_err(|problem| problem.code));
        done.errors += u64::from(answer.is_err());
    }
    Ok(done)
}

/// Gives each puzzle the whole deadline, not counting time that its thread lends to other jobs.
struct PerPuzzle<'a> {
    turn: &'a Turn<'a>,
    deadline: Duration,
}

impl Supervisor for PerPuzzle<'_> {
    fn briefly<T>(&self, work: impl FnOnce(Stop<'_>) -> Result<T, Stopped>) -> Result<T, Stopped> {
        work(&|| self.turn.should_stop())
    }

    fn timed<T>(
        &self,
        work: impl FnOnce(Stop<'_>) -> Result<T, Stopped>,
    ) -> Result<Result<T, Stopped>, Stopped> {
        let (started, lent_before) = (Instant::now(), self.turn.lent());
        let overdue = || started.elapsed() > self.deadline + (self.turn.lent() - lent_before);
        let result = work(&|| self.turn.should_stop() || overdue());
        if self.turn.should_stop() { Err(Stopped) } else { Ok(result) }
    }
}

struct Chunks {
    puzzles: std::iter::Peekable<Puzzles<Input>>,
    size: usize,
    next_index: u64,
}

impl Chunks {
    /// Refuses a body that has no puzzle to speak of, while a 400 can still be sent.
    fn open(body: Arc<Held>, pool: &'static Pool, size: usize) -> Result<Self, Problem> {
        let input = Input { body: Cursor::new(Shared(Arc::clone(&body))), pool };
        let mut puzzles = Puzzles::new(input).peekable();
        if let Some(Err(ReadError::Parse(error))) = puzzles.peek() {
            if lost_its_line_breaks((*body).as_ref(), error) {
                return Err(Problem::from(error.clone()).with_advice(KEEP_LINE_BREAKS));
            }
            if error.kind() == ParseErrorKind::NoPuzzle {
                return Err(error.clone().into());
            }
        }
        Ok(Self { puzzles, size, next_index: 1 })
    }

    fn next(&mut self) -> Option<Chunk> {
        let to_problem = |error| match error {
            ReadError::Parse(error) => Problem::from(error),
            ReadError::Io(error) => Problem::new(Code::MalformedPuzzle, error.to_string()),
        };
        let records: Vec<Record> = self
            .puzzles
            .by_ref()
            .take(self.size)
            .map(|record| record.map_err(to_problem))
            .collect();
        let first_index = self.next_index;
        self.next_index += records.len() as u64;
        (!records.is_empty()).then_some(Chunk { first_index, records })
    }
}

struct Shared(Arc<Held>);

impl AsRef<[u8]> for Shared {
    fn as_ref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

/// The body, read in small pieces with solves let in between: megabytes may hold no record.
struct Input {
    body: Cursor<Shared>,
    pool: &'static Pool,
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.pool.run_waiting(Kind::Quick);
        self.body.by_ref().take(16 << 10).read(buffer)
    }
}
