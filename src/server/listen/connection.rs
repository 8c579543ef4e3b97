//! One connection, from its first byte to its graceful end.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::http::header::CONNECTION;
use axum::http::{HeaderValue, Request, Version};
use hyper::body::Incoming;
use hyper_util::rt::TokioIo;
use hyper_util::server::conn::auto::Builder;
use tokio::net::TcpStream;
use tokio::sync::watch;
use tower::Service;

use super::activity::Activity;
use super::body::{OpenRequest, ReplyBody, RequestBody};
use super::open::Place;
use super::socket::{SMALLEST_BUFFER, Socket};
use super::streams::StreamExecutor;
use crate::server::settings::Settings;

/// At shutdown, how long a request that is already on the wire gets to show up.
const LAST_CALL: Duration = Duration::from_millis(100);
const MOST_STREAMS: u32 = 128;
/// With its tables and its streams, an HTTP/2 connection takes the memory of this many others.
const HTTP2_WEIGHT: usize = 32;

/// The steps of a shutdown.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Phase {
    Serving,
    /// All goes on, but clients are asked to move to another instance.
    Draining,
    /// Nothing more is accepted, and connections close as their requests finish.
    Closing,
}

/// What every connection needs.
pub struct Shared {
    router: Router,
    settings: Settings,
    /// HTTP/1.1 and cleartext HTTP/2.
    protocols: Builder<StreamExecutor>,
}

impl Shared {
    pub fn new(router: Router, settings: &Settings) -> Self {
        let header_bytes = settings.max_header_bytes.max(SMALLEST_BUFFER);
        let mut protocols = Builder::new(StreamExecutor { write_timeout: settings.write_timeout });
        // hyper's own header timeout would also cut idle connections.
        protocols.http1().header_read_timeout(None).max_buf_size(header_bytes);
        protocols
            .http2()
            .max_header_list_size(header_bytes as u32)
            .max_concurrent_streams(MOST_STREAMS);
        Self { router, settings: settings.clone(), protocols }
    }
}

pub async fn serve(
    stream: std::net::TcpStream,
    client: SocketAddr,
    place: Place,
    shared: Arc<Shared>,
    phase: watch::Receiver<Phase>,
) {
    let Ok(stream) = TcpStream::from_std(stream) else { return };
    let activity = Arc::clone(&place.activity);
    let mut server = phase.clone();
    // In a task of its own, so that these futures are not polled again for every request.
    let mut task = tokio::spawn(speak(stream, client, place, Arc::clone(&shared), phase));
    tokio::select! {
        _ = &mut task => {}
        () = activity.timed_out(&shared.settings) => {}
        () = activity.evict.notified() => {}
        _ = server.wait_for(|_| false) => {}
    }
    task.abort();
}

async fn speak(
    stream: TcpStream,
    client: SocketAddr,
    mut place: Place,
    shared: Arc<Shared>,
    phase: watch::Receiver<Phase>,
) {
    let activity = Arc::clone(&place.activity);
    let mut start = [0; 2];
    tokio::select! {
        _ = stream.peek(&mut start) => {}
        () = time_to_close(Phase::Closing, &activity, phase.clone()) => return,
    }
    // HTTP/2 opens with `PRI`. A first byte that comes alone is given the same weight.
    let is_http2 = start == *b"PR";
    if is_http2 || start == *b"P\0" {
        place.grow_to(HTTP2_WEIGHT).await;
    }
    let respond = |mut request: Request<Incoming>| {
        let open_request = OpenRequest::begin(&activity);
        let is_http2 = request.version() == Version::HTTP_2;
        request.extensions_mut().insert(ConnectInfo(client));
        let response =
            shared.router.clone().call(request.map(|body| RequestBody::watch(body, &activity)));
        let activity = Arc::clone(&activity);
        let phase = phase.clone();
        async move {
            let mut response = response.await?;
            // Clients move to another instance now, and not when their connection is cut.
            let is_draining = *phase.borrow() > Phase::Serving;
            if !is_http2 && (is_draining || activity.state().has_unread_body) {
                response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
            }
            Ok::<_, Infallible>(response.map(|body| ReplyBody::watch(body, open_request, is_http2)))
        }
    };
    let socket = TokioIo::new(Socket::new(stream, place, is_http2));
    let mut connection =
        pin!(shared.protocols.serve_connection(socket, hyper::service::service_fn(respond)));
    // HTTP/2 has no `Connection: close`, so it gets its GOAWAY as soon as the drain begins.
    let last_phase = if is_http2 { Phase::Draining } else { Phase::Closing };
    tokio::select! {
        biased;
        _ = &mut connection => return,
        () = time_to_close(last_phase, &activity, phase.clone()) => connection.as_mut().graceful_shutdown(),
    }
    let _ = connection.await;
}

async fn time_to_close(last_phase: Phase, activity: &Activity, mut phase: watch::Receiver<Phase>) {
    let _ = phase.wait_for(|&phase| phase >= last_phase).await;
    tokio::time::sleep(LAST_CALL).await;
    // hyper takes a connection with half its headers for an idle one.
    while activity.state().head_started.is_some() {
        tokio::time::sleep(LAST_CALL).await;
    }
}
