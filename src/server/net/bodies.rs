//! Bodies that report their progress to the connection's [`Activity`].

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use axum::body::{Body, Bytes};
use http_body::{Body as HttpBody, Frame, SizeHint};
use hyper::body::Incoming;

use super::activity::{Activity, Stage, StageGuard};
use super::streams;

/// An HTTP/2 reply is handed over in pieces this large, so that a slow client is seen to take them.
const PIECE: usize = 16 << 10;

pub struct RequestBody {
    body: Incoming,
    activity: Activity,
    /// `None` once the body has all arrived.
    receiving: Option<StageGuard>,
}

impl RequestBody {
    pub fn watch(body: Incoming, activity: &Activity) -> Body {
        if body.is_end_stream() {
            return Body::empty();
        }
        Body::new(Self {
            body,
            activity: activity.clone(),
            receiving: Some(activity.enter(Stage::Receiving)),
        })
    }
}

impl HttpBody for RequestBody {
    type Data = Bytes;
    type Error = hyper::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<hyper::Result<Frame<Bytes>>>> {
        if self.receiving.is_none() {
            return Poll::Ready(None);
        }
        let frame = ready!(Pin::new(&mut self.body).poll_frame(cx));
        if let Some(data) = frame.as_ref().and_then(|frame| frame.as_ref().ok()?.data_ref()) {
            self.activity.state().last_of_body.add(data);
        }
        if frame.is_none() || self.body.is_end_stream() {
            self.receiving = None;
        }
        Poll::Ready(frame)
    }

    fn is_end_stream(&self) -> bool {
        self.receiving.is_none()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

impl Drop for RequestBody {
    fn drop(&mut self) {
        if self.receiving.is_some() {
            self.activity.state().has_unread_body = true;
        }
    }
}

pub struct ReplyBody {
    body: Body,
    stage: StageGuard,
    is_http2: bool,
    /// What is left of a frame that is longer than a piece.
    rest: Bytes,
}

impl ReplyBody {
    pub fn watch(body: Body, mut stage: StageGuard, is_http2: bool) -> Self {
        stage.move_to(Stage::Sending);
        streams::waits_for_client(true);
        Self { body, stage, is_http2, rest: Bytes::new() }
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
        self.stage.move_to(if frame.is_pending() { Stage::Working } else { Stage::Sending });
        streams::waits_for_client(frame.is_ready());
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
