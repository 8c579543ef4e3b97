//! Reading a request's body, within its limits of size, time and memory.

use std::io::{self, Write};
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::Request;
use axum::http::header::{CONTENT_ENCODING, CONTENT_TYPE};
use flate2::write::MultiGzDecoder;
use futures_util::StreamExt;

use super::multipart;
use crate::api::problem::{Code, Problem};
use crate::read::picture_kind;
use crate::server::budget::{Budget, Reservation};

/// What an open request holds besides its headers and its body: its task, its job and its stream.
const REQUEST_BYTES: usize = 6 << 10;
/// The window, the tables and the buffer of an inflater.
const INFLATER_BYTES: usize = 96 << 10;

/// How long the start of a body that is too large is waited for, to say what it is.
const GLANCE: Duration = Duration::from_millis(50);

pub struct BodyLimits<'a> {
    pub size: usize,
    /// What to do about a body that is too large.
    pub advice: &'static str,
    pub timeout: Duration,
    pub memory: &'a Budget,
}

/// A whole body, inflated and unwrapped, with the memory that its request holds.
pub struct BufferedBody {
    pub bytes: Vec<u8>,
    pub memory: Reservation,
}

impl AsRef<[u8]> for BufferedBody {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl BufferedBody {
    pub async fn read(request: Request, limits: BodyLimits<'_>) -> Result<Self, Problem> {
        let (parts, body) = request.into_parts();
        let header = |name| parts.headers.get(name).and_then(|value| value.to_str().ok());
        let is_gzip = header(CONTENT_ENCODING).is_some_and(|name| {
            name.eq_ignore_ascii_case("gzip") || name.eq_ignore_ascii_case("x-gzip")
        });
        let boundary = header(CONTENT_TYPE).and_then(multipart::boundary);
        drop(parts);
        if body.size_hint().lower() > limits.size as u64 && !is_gzip {
            let start = tokio::time::timeout(GLANCE, body.into_data_stream().next()).await;
            return Err(
                limits.too_large(&start.ok().flatten().and_then(Result::ok).unwrap_or_default())
            );
        }

        let mut buffered =
            Self { bytes: Vec::new(), memory: limits.memory.reserve(REQUEST_BYTES)? };
        let late = |_| {
            Problem::new(
                Code::RequestTimeout,
                format!("the body did not arrive within {:?}", limits.timeout),
            )
        };
        tokio::time::timeout(limits.timeout, buffered.receive(body, is_gzip, &limits))
            .await
            .map_err(late)??;
        if let Some(boundary) = boundary {
            // The parser works on a copy.
            let _copy = limits.memory.reserve(buffered.bytes.len())?;
            buffered.bytes = Box::pin(multipart::puzzle_part(buffered.bytes, boundary)).await?;
        }
        Ok(buffered)
    }

    async fn receive(
        &mut self,
        body: Body,
        is_gzip: bool,
        limits: &BodyLimits<'_>,
    ) -> Result<(), Problem> {
        let _inflater_memory =
            is_gzip.then(|| limits.memory.reserve(INFLATER_BYTES)).transpose()?;
        let mut inflater = is_gzip.then(|| Box::new(MultiGzDecoder::new(Vec::new())));
        let mut frames = body.into_data_stream();
        while let Some(frame) = frames.next().await {
            let frame =
                frame.map_err(|_| Problem::malformed("the body broke off before its end"))?;
            let Some(inflater) = &mut inflater else {
                self.append(&frame, limits)?;
                continue;
            };
            // Each write inflates a bounded piece, so a bomb is refused as it passes the limit.
            let mut rest = &frame[..];
            while !rest.is_empty() {
                match inflater.write(rest).map_err(broken_gzip)? {
                    0 => return Err(broken_gzip(io::ErrorKind::InvalidData.into())),
                    taken => rest = &rest[taken..],
                }
                self.append(&std::mem::take(inflater.get_mut()), limits)?;
                tokio::task::coop::consume_budget().await;
            }
        }
        match inflater {
            Some(inflater) => self.append(&inflater.finish().map_err(broken_gzip)?, limits),
            None => Ok(()),
        }
    }

    /// Memory is charged as bytes arrive, so that a stalled client reserves only what it has sent.
    fn append(&mut self, data: &[u8], limits: &BodyLimits<'_>) -> Result<(), Problem> {
        let length = self.bytes.len() + data.len();
        if length > limits.size {
            return Err(limits.too_large(&self.bytes));
        }
        if length > self.bytes.capacity() {
            let capacity = length.max(self.bytes.capacity() / 4 * 5).min(limits.size);
            self.memory.grow(capacity - self.bytes.capacity())?;
            self.bytes.reserve_exact(capacity - self.bytes.len());
        }
        self.bytes.extend_from_slice(data);
        Ok(())
    }
}

impl BodyLimits<'_> {
    /// `start` is as much of the body as has come.
    fn too_large(&self, start: &[u8]) -> Problem {
        let bytes = self.size;
        let limit = match bytes.trailing_zeros() {
            20.. => format!("{} MiB ({bytes} bytes)", bytes >> 20),
            10.. => format!("{} KiB ({bytes} bytes)", bytes >> 10),
            _ => format!("{bytes} bytes"),
        };
        // In an upload, the file comes after the headers of its part.
        let part = memchr::memmem::find(start, b"\r\n\r\n").map_or(start, |at| &start[at + 4..]);
        let problem =
            Problem::new(Code::TooLarge, format!("the body is over the limit of {limit}"));
        match picture_kind(start).or(picture_kind(part)) {
            Some(kind) => problem
                .with_advice(&format!("This is a picture ({kind}), and Kudo reads only text")),
            None => problem.with_advice(self.advice),
        }
    }
}

fn broken_gzip(error: io::Error) -> Problem {
    Problem::malformed(format!("the body is labelled as gzip, but is broken: {error}"))
}
