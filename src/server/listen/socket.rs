//! A socket that notes when it was read and when it would take no more, for the timeouts.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use arrayvec::ArrayVec;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep};

use super::open::Place;

/// The least that hyper takes. It keeps a buffer that small as long as no read fills it.
pub const SMALLEST_BUFFER: usize = 8192;
/// Headers that outgrow that buffer make a connection take the memory of this many.
const LONG_HEADERS_WEIGHT: usize = 8;
/// A client that closes its side may still be reading, as `nc` does. A prompt reply is sent to it.
const HANG_UP_GRACE: Duration = Duration::from_millis(20);
/// How long a client that is still sending gets to read its refusal.
const LINGER: Duration = Duration::from_secs(5);

pub struct Socket {
    stream: TcpStream,
    place: Place,
    is_http2: bool,
    /// How much has been read of headers that are not yet complete.
    head_length: usize,
    has_grown: bool,
    hang_up: Option<Pin<Box<Sleep>>>,
    linger: Option<Pin<Box<Sleep>>>,
}

impl Socket {
    pub fn new(stream: TcpStream, place: Place, is_http2: bool) -> Self {
        /// With megabytes queued in the kernel, a client that reads slowly would seem not to read.
        #[cfg(target_os = "linux")]
        const MOST_UNSENT: u32 = 32 << 10;

        let _ = stream.set_nodelay(true);
        #[cfg(target_os = "linux")]
        let _ = socket2::SockRef::from(&stream).set_tcp_notsent_lowat(MOST_UNSENT);
        Self {
            stream,
            place,
            is_http2,
            head_length: 0,
            has_grown: is_http2,
            hang_up: None,
            linger: None,
        }
    }

    fn note_read(&mut self, length: usize) -> io::Result<()> {
        let mut state = self.place.activity.state();
        state.last_read = Instant::now();
        if state.requests > 0 || self.is_http2 {
            return Ok(());
        }
        if state.head_started.is_none() {
            state.head_started = Some(state.last_read);
            self.head_length = 0;
        }
        drop(state);
        self.head_length += length;
        if self.head_length > SMALLEST_BUFFER && !self.has_grown {
            self.has_grown = true;
            if !self.place.try_to_grow_to(LONG_HEADERS_WEIGHT) {
                return Err(io::ErrorKind::OutOfMemory.into());
            }
        }
        Ok(())
    }

    fn note_write<T>(&self, outcome: Poll<T>) -> Poll<T> {
        let blocked = &mut self.place.activity.state().write_blocked;
        *blocked = if outcome.is_pending() { blocked.or(Some(Instant::now())) } else { None };
        outcome
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let room = buffer.remaining().min(SMALLEST_BUFFER - 1);
        // Most reads find nothing, and then the buffer need not be cleared.
        ready!(self.stream.poll_read_ready(cx))?;
        let mut part = ReadBuf::new(buffer.initialize_unfilled_to(room));
        ready!(Pin::new(&mut self.stream).poll_read(cx, &mut part))?;
        let length = part.filled().len();
        buffer.advance(length);
        if length > 0 {
            return Poll::Ready(self.note_read(length));
        }
        if self.place.activity.state().requests > 0 {
            ready!(
                self.hang_up
                    .get_or_insert_with(|| Box::pin(sleep(HANG_UP_GRACE)))
                    .as_mut()
                    .poll(cx)
            );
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
        true
    }

    /// A TCP stream has no buffer of its own.
    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    /// Closing a socket with unread input resets it, and a client that is still sending would
    /// never see why it was refused. So its input is thrown away until it closes too.
    fn poll_shutdown(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let Self { stream, place, linger, .. } = self.get_mut();
        if linger.is_none() {
            ready!(Pin::new(&mut *stream).poll_shutdown(cx))?;
            let mut state = place.activity.state();
            if !state.has_unread_body && state.head_started.take().is_none() {
                return Poll::Ready(Ok(()));
            }
        }
        let linger = linger.get_or_insert_with(|| Box::pin(sleep(LINGER)));
        let mut scratch = [0; SMALLEST_BUFFER];
        while linger.as_mut().poll(cx).is_pending() {
            let mut buffer = ReadBuf::new(&mut scratch);
            ready!(Pin::new(&mut *stream).poll_read(cx, &mut buffer))?;
            if buffer.filled().is_empty() {
                break;
            }
        }
        Poll::Ready(Ok(()))
    }
}
