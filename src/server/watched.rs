//! A socket and bodies that report their progress to the connection's [`Activity`].

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Instant;

use arrayvec::ArrayVec;
use axum::body::{Body, Bytes};
use http_body::{Body as HttpBody, Frame, SizeHint};
use hyper::body::Incoming;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

use super::activity::{Activity, Stage, StageGuard};
use super::state::State;

pub struct Socket {
    pub stream: TcpStream,
    pub activity: Arc<Activity>,
    pub state: &'static State,
}

impl Socket {
    fn note_write<T>(&self, outcome: Poll<T>) -> Poll<T> {
        let blocked = &mut self.activity.record().write_blocked;
        *blocked = outcome.is_pending().then(|| blocked.unwrap_or_else(Instant::now));
        outcome
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        ready!(Pin::new(&mut self.stream).poll_read(cx, buffer))?;
        let mut record = self.activity.record();
        if record.is_between_requests() && !record.multiplexed {
            record.head_started.get_or_insert_with(Instant::now);
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let outcome = Pin::new(&mut self.stream).poll_write(cx, bytes);
        self.note_write(outcome)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        // For a short reply, a copy and `send` cost less than `writev`.
        let mut joined = ArrayVec::<u8, 1024>::new();
        if slices.iter().all(|slice| joined.try_extend_from_slice(slice).is_ok()) {
            return self.poll_write(cx, &joined);
        }
        let outcome = Pin::new(&mut self.stream).poll_write_vectored(cx, slices);
        self.note_write(outcome)
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    /// hyper flushes whenever it has nothing else to do, which is the time to look for a hang-up.
    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let mut record = self.activity.record();
        if record.is_waiting_for_us()
            && matches!(
                self.stream.poll_peek(cx, &mut ReadBuf::new(&mut [0])),
                Poll::Ready(Ok(0) | Err(_))
            )
        {
            record.hung_up.get_or_insert_with(Instant::now);
        }
        drop(record);
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    /// Closing a socket with unread input resets it, and a client that is still sending would
    /// never see why it was refused. So its input is thrown away until it closes too.
    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        if self.activity.record().lingering.is_none() {
            ready!(Pin::new(&mut self.stream).poll_shutdown(cx))?;
            let mut record = self.activity.record();
            if self.state.is_draining() || !record.unread_body && record.head_started.is_none() {
                return Poll::Ready(Ok(()));
            }
            record.lingering = Some(Instant::now());
        }
        let mut scratch = [0; 16 << 10];
        loop {
            let mut buffer = ReadBuf::new(&mut scratch);
            ready!(Pin::new(&mut self.stream).poll_read(cx, &mut buffer))?;
            if buffer.filled().is_empty() {
                return Poll::Ready(Ok(()));
            }
        }
    }
}

pub struct RequestBody {
    body: Incoming,
    stage: StageGuard,
    ended: bool,
}

impl RequestBody {
    pub fn watch(body: Incoming, activity: &Arc<Activity>) -> Body {
        if body.is_end_stream() {
            return Body::empty();
        }
        Body::new(Self { body, stage: activity.enter(Stage::Receiving), ended: false })
    }
}

impl HttpBody for RequestBody {
    type Data = Bytes;
    type Error = hyper::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<hyper::Result<Frame<Bytes>>>> {
        let frame = ready!(Pin::new(&mut self.body).poll_frame(cx));
        self.ended = frame.is_none();
        Poll::Ready(frame)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

impl Drop for RequestBody {
    fn drop(&mut self) {
        if !self.ended && !self.body.is_end_stream() {
            self.stage.activity.record().unread_body = true;
        }
    }
}

pub struct ReplyBody {
    pub body: Body,
    pub stage: StageGuard,
}

impl HttpBody for ReplyBody {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        let frame = Pin::new(&mut self.body).poll_frame(cx);
        self.stage.move_to(if frame.is_pending() { Stage::Working } else { Stage::Sending });
        frame
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}
