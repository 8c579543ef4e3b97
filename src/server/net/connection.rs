//! One connection, from its first byte to its graceful end.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::http::header::CONNECTION;
use axum::http::{HeaderValue, Request, Response, Version};
use hyper::body::Incoming;
use hyper_util::rt::TokioIo;
use hyper_util::server::conn::auto::Builder;
use tokio::net::TcpStream;
use tower::Service;

use super::activity::Activity;
use super::backlog::Backlog;
use super::bodies::{ReplyBody, RequestBody};
use super::socket::Socket;
use super::streams::StreamExecutor;
use super::{Phase, Shared};
use crate::server::settings::Settings;

/// At shutdown, how long a request that is already on the wire gets to show up.
const LAST_CALL: Duration = Duration::from_millis(100);
const MOST_STREAMS: u32 = 128;
/// The least that hyper takes.
const SMALLEST_BUFFER: usize = 8192;

/// HTTP/1.1 and cleartext HTTP/2.
pub fn protocols(settings: &Settings, backlog: Arc<Backlog>) -> Builder<StreamExecutor> {
    let header_bytes = settings.max_header_bytes.max(SMALLEST_BUFFER);
    let mut builder =
        Builder::new(StreamExecutor { backlog, write_timeout: settings.write_timeout });
    // hyper's own header timeout would also cut idle connections, and its watch for a client that
    // leaves costs a new read buffer on every request. The registry's sweep does both jobs.
    builder.http1().header_read_timeout(None).half_close(true).max_buf_size(header_bytes);
    builder.http2().max_header_list_size(header_bytes as u32).max_concurrent_streams(MOST_STREAMS);
    builder
}

pub async fn serve(stream: std::net::TcpStream, activity: Activity, shared: Arc<Shared>) {
    let Ok(stream) = TcpStream::from_std(stream) else { return };
    let socket = TokioIo::new(Socket::new(stream, activity.clone(), Arc::clone(&shared.backlog)));
    let service = hyper::service::service_fn(|request| respond(request, &activity, &shared));
    let mut connection = pin!(shared.protocols.serve_connection(socket, service));
    tokio::select! {
        biased;
        _ = &mut connection => return,
        () = time_to_close(&activity, &shared) => connection.as_mut().graceful_shutdown(),
    }
    let _ = connection.await;
}

fn respond(
    request: Request<Incoming>,
    activity: &Activity,
    shared: &Arc<Shared>,
) -> impl Future<Output = Result<Response<ReplyBody>, Infallible>> + use<> {
    let (stage, is_http2) = (activity.start_request(), request.version() == Version::HTTP_2);
    let response =
        shared.router.clone().call(request.map(|body| RequestBody::watch(body, activity)));
    let shared = Arc::clone(shared);
    async move {
        let mut response = response.await?;
        // Clients move to another instance now, and not when their connection is cut.
        let is_draining = *shared.phase.borrow() > Phase::Serving;
        if !is_http2 && (is_draining || stage.activity.state().has_unread_body) {
            response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
        }
        Ok(response.map(|body| ReplyBody::watch(body, stage, is_http2)))
    }
}

/// HTTP/2 has no `Connection: close`, so it gets its GOAWAY as soon as the drain begins.
async fn time_to_close(activity: &Activity, shared: &Shared) {
    let mut phase = shared.phase.subscribe();
    let _ = phase.wait_for(|&phase| phase > Phase::Serving).await;
    loop {
        let is_closing = *phase.borrow() == Phase::Closing;
        tokio::time::sleep(LAST_CALL).await;
        let state = activity.state();
        // hyper takes a connection with half its headers for an idle one.
        if (is_closing || state.frames.is_http2()) && state.head_started.is_none() {
            return;
        }
    }
}
