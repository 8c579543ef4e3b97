//! Reading a request's body, within its limits of size, time and memory.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::Poll;

use axum::body::{Body, Bytes};
use http_body::Body as _;
use tokio::sync::{Semaphore, SemaphorePermit};

use super::state::State;
use crate::reply::problem::{Code, Problem};

pub const USE_A_BATCH: &str = "Send many puzzles to /batch/solve, /batch/check or /batch/rate";

/// A body this small is not worth accounting for.
const FREE_BYTES: usize = 1024;
const LARGE_BODY: usize = 1 << 20;
/// Allocators map a block this large afresh and unmap it when it is freed, so the memory of a
/// finished batch goes back to the system. Pages that are never written cost nothing.
const LARGE_BLOCK: usize = 33 << 20;

/// A whole body, and its share of the memory that bodies may hold.
pub struct Held {
    bytes: Vec<u8>,
    share: Option<SemaphorePermit<'static>>,
}

impl AsRef<[u8]> for Held {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl State {
    pub async fn read_puzzle(&'static self, mut body: Body) -> Result<Held, Problem> {
        // Nearly every body is small and came with its headers, and needs no timer or accounting.
        let mut first = Bytes::new();
        if body.size_hint().upper().is_some_and(|size| size <= FREE_BYTES as u64)
            && let Poll::Ready(Some(frame)) =
                poll_fn(|cx| Poll::Ready(Pin::new(&mut body).poll_frame(cx))).await
        {
            first = frame.map_err(broken_off)?.into_data().unwrap_or_default();
        }
        let held = Held { bytes: first.to_vec(), share: None };
        drop(first);
        if body.is_end_stream() && held.bytes.len() <= self.settings.max_body_bytes {
            return Ok(held);
        }
        Box::pin(self.read(
            body,
            self.settings.max_body_bytes,
            USE_A_BATCH,
            &self.puzzle_memory,
            held,
        ))
        .await
    }

    /// A batch is read whole before it is answered: many clients do not read until they have
    /// written everything, and would deadlock with a server that did both at once.
    pub async fn read_batch(&'static self, body: Body) -> Result<Held, Problem> {
        let overhead = self.take_memory(&self.batch_memory, self.settings.batch_overhead())?;
        let held = Held { bytes: Vec::new(), share: Some(overhead) };
        let advice = "Split it, or use the kudo command, which has no limit";
        self.read(body, self.settings.max_batch_bytes, advice, &self.batch_memory, held).await
    }

    async fn read(
        &self,
        mut body: Body,
        limit: usize,
        advice: &str,
        memory: &'static Semaphore,
        mut held: Held,
    ) -> Result<Held, Problem> {
        let too_large = || {
            Problem::new(Code::TooLarge, format!("the body is over the limit of {}", size(limit)))
                .with_advice(advice)
        };
        if body.size_hint().lower().saturating_add(held.bytes.len() as u64) > limit as u64 {
            return Err(too_large());
        }
        let read_all = async {
            while let Some(frame) = poll_fn(|cx| Pin::new(&mut body).poll_frame(cx)).await {
                let frame = frame.map_err(broken_off)?;
                let Some(data) = frame.data_ref() else { continue };
                let length = held.bytes.len() + data.len();
                if length > limit {
                    return Err(too_large());
                }
                // Memory is charged as bytes arrive, so that stalled clients reserve nothing.
                if length > FREE_BYTES {
                    let more = self.take_memory(memory, data.len())?;
                    match &mut held.share {
                        Some(share) => share.merge(more),
                        None => held.share = Some(more),
                    }
                }
                if length > LARGE_BODY {
                    held.bytes.reserve_exact(LARGE_BLOCK.max(limit) - held.bytes.len());
                }
                held.bytes.extend_from_slice(data);
                if body.is_end_stream() {
                    break;
                }
            }
            Ok(())
        };
        let timeout = self.settings.body_timeout;
        let late = |_| {
            Problem::new(
                Code::RequestTimeout,
                format!("the body did not arrive within {timeout:?}"),
            )
        };
        tokio::time::timeout(timeout, read_all).await.map_err(late)??;
        Ok(held)
    }

    fn take_memory(
        &self,
        memory: &'static Semaphore,
        bytes: usize,
    ) -> Result<SemaphorePermit<'static>, Problem> {
        memory
            .try_acquire_many(bytes as u32)
            .map_err(|_| self.shed("other requests hold all the memory for bodies"))
    }
}

fn broken_off(_: axum::Error) -> Problem {
    Problem::new(Code::MalformedPuzzle, "the body broke off before its end")
}

fn size(bytes: usize) -> String {
    match bytes.trailing_zeros() {
        20.. => format!("{} MiB ({bytes} bytes)", bytes >> 20),
        10.. => format!("{} KiB ({bytes} bytes)", bytes >> 10),
        _ => format!("{bytes} bytes"),
    }
}
