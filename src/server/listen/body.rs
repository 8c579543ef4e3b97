//! Bodies that tell their connection's [`Activity`] when they begin and end.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Instant;

use axum::body::{Body, Bytes};
use http_body::{Body as HttpBody, Frame, SizeHint};
use hyper::body::Incoming;

use super::activity::Activity;
use super::streams;

/// An HTTP/2 reply is handed over in pieces this large, so that a slow client is seen to take them.
const PIECE: usize = 16 << 10;

/// Counts a request as open until it is dropped.
pub struct OpenRequest(Arc<Activity>);

impl OpenRequest {
    pub fn begin(activity: &Arc<Activity>) -> Self {
        let mut state = activity.state();
        state.requests += 1;
        state.changed = state.last_read;
        state.head_started = None;
        state.has_unread_body = false;
        Self(Arc::clone(activity))
    }
}

impl Drop for OpenRequest {
    fn drop(&mut self) {
        let mut state = self.0.state();
        state.requests -= 1;
        state.changed = Instant::now();
    }
}

/// Counts a request as waiting for its client until it is dropped.
struct OnHold(Arc<Activity>);

impl OnHold {
    fn begin(activity: &Arc<Activity>) -> Self {
        activity.state().requests_on_hold += 1;
        Self(Arc::clone(activity))
    }
}

impl Drop for OnHold {
    fn drop(&mut self) {
        self.0.state().requests_on_hold -= 1;
    }
}

pub struct RequestBody {
    body: Incoming,
    /// `None` once the body has all arrived.
    arriving: Option<OnHold>,
}

impl RequestBody {
    pub fn watch(body: Incoming, activity: &Arc<Activity>) -> Body {
        if body.is_end_stream() {
            return Body::empty();
        }
        Body::new(Self { body, arriving: Some(OnHold::begin(activity)) })
    }
}

impl HttpBody for RequestBody {
    type Data = Bytes;
    type Error = hyper::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<hyper::Result<Frame<Bytes>>>> {
        if self.arriving.is_none() {
            return Poll::Ready(None);
        }
        let frame = ready!(Pin::new(&mut self.body).poll_frame(cx));
        if frame.is_none() || self.body.is_end_stream() {
            self.arriving = None;
        }
        Poll::Ready(frame)
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

impl Drop for RequestBody {
    fn drop(&mut self) {
        if let Some(OnHold(activity)) = &self.arriving {
            activity.state().has_unread_body = true;
        }
    }
}

pub struct ReplyBody {
    body: Body,
    request: OpenRequest,
    is_http2: bool,
    /// Over HTTP/2, a client can hold up one reply while its socket takes more.
    waiting: Option<OnHold>,
    /// What is left of a frame that is longer than a piece.
    rest: Bytes,
}

impl ReplyBody {
    pub fn watch(body: Body, request: OpenRequest, is_http2: bool) -> Self {
        let mut reply = Self { body, request, is_http2, waiting: None, rest: Bytes::new() };
        reply.set_waiting(true);
        reply
    }

    fn set_waiting(&mut self, is_waiting: bool) {
        if self.is_http2 {
            self.waiting = is_waiting.then(|| OnHold::begin(&self.request.0));
            streams::waits_for_client(is_waiting);
        }
    }
}

impl HttpBody for ReplyBody {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        let frame = match self.rest.is_empty() {
            true => Pin::new(&mut self.body).poll_frame(cx),
            false => Poll::Ready(Some(Ok(Frame::data(std::mem::take(&mut self.rest))))),
        };
        self.set_waiting(frame.is_ready());
        let cut = |mut data: Bytes| {
            if self.is_http2 && data.len() > PIECE {
                self.rest = data.split_off(PIECE);
            }
            data
        };
        frame.map_ok(|frame| frame.map_data(cut))
    }

    fn is_end_stream(&self) -> bool {
        self.rest.is_empty() && self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint() + SizeHint::with_exact(self.rest.len() as u64)
    }
}
