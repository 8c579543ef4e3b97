//! A socket that reports its progress to the connection's [`Activity`].

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Instant;

use arrayvec::ArrayVec;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

use super::activity::{Activity, State};
use super::backlog::Backlog;

pub struct Socket {
    activity: Activity,
    backlog: Arc<Backlog>,
    /// How much has been read of headers that are not yet complete.
    head_length: usize,
}

impl Socket {
    pub fn new(stream: TcpStream, activity: Activity, backlog: Arc<Backlog>) -> Self {
        let _ = stream.set_nodelay(true);
        // With megabytes queued in the kernel, a client that reads slowly would seem not to read.
        #[cfg(target_os = "linux")]
        let _ = socket2::SockRef::from(&stream).set_tcp_notsent_lowat(32 << 10);
        activity.state().stream = Some(stream);
        Self { activity, backlog, head_length: 0 }
    }

    fn write(
        &self,
        write: impl FnOnce(Pin<&mut TcpStream>) -> Poll<io::Result<usize>>,
    ) -> Poll<io::Result<usize>> {
        let mut state = self.activity.state();
        let outcome = write(stream(&mut state));
        if outcome.is_pending() {
            state.write_blocked.get_or_insert_with(Instant::now);
        } else if state.write_blocked.take().is_some() {
            state.last_moved = Instant::now();
        }
        outcome
    }
}

fn stream(state: &mut State) -> Pin<&mut TcpStream> {
    Pin::new(state.stream.as_mut().expect("it is there for as long as the socket lives"))
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.activity.state().stream = None;
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let Self { activity, backlog, head_length } = self.get_mut();
        if backlog.is_long() {
            cx.waker().wake_by_ref();
            return Poll::Pending;
        }
        let (mut state, before) = (activity.state(), buffer.filled().len());
        ready!(stream(&mut state).poll_read(cx, buffer))?;
        let (bytes, now) = (&buffer.filled()[before..], Instant::now());
        let memory_before = state.memory();
        state.last_moved = now;
        state.last_read.add(bytes);
        let headers_ended = state.frames.follow(bytes);

        *head_length =
            if state.head_started.is_some() { *head_length + bytes.len() } else { bytes.len() };
        state.largest_read = state.largest_read.max(*head_length);
        backlog.add_growth(state.memory().saturating_sub(memory_before));
        if state.frames.is_http2() {
            let started = state.head_started.filter(|_| !headers_ended).unwrap_or(now);
            state.head_started = state.frames.is_inside_headers().then_some(started);
        } else if state.is_between_requests() {
            state.head_started.get_or_insert(now);
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.write(|stream| stream.poll_write(cx, bytes))
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        // For a short reply, a copy and `send` cost less than `writev`.
        let mut joined = ArrayVec::<u8, 1024>::new();
        if slices.iter().all(|slice| joined.try_extend_from_slice(slice).is_ok()) {
            return self.poll_write(cx, &joined);
        }
        self.write(|stream| stream.poll_write_vectored(cx, slices))
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    /// A TCP stream has no buffer of its own.
    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    /// Closing a socket with unread input resets it, and a client that is still sending would
    /// never see why it was refused. So its input is thrown away until it closes too.
    fn poll_shutdown(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let mut state = self.activity.state();
        if state.lingering.is_none() {
            ready!(stream(&mut state).poll_shutdown(cx))?;
            if !state.has_unread_body && state.head_started.is_none() {
                return Poll::Ready(Ok(()));
            }
            state.head_started = None;
            state.lingering = Some(Instant::now());
        }
        let mut scratch = [0; 16 << 10];
        loop {
            let mut buffer = ReadBuf::new(&mut scratch);
            ready!(stream(&mut state).poll_read(cx, &mut buffer))?;
            if buffer.filled().is_empty() {
                return Poll::Ready(Ok(()));
            }
        }
    }
}
