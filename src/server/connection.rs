//! One connection, from its first byte to its graceful end.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::http::{Request, Version};
use hyper::body::Incoming;
use hyper_util::rt::{TokioExecutor, TokioIo};
use hyper_util::server::conn::auto::Builder;
use tokio::net::TcpStream;

use super::activity::{Activity, Stage};
use super::middleware::App;
use super::settings::Settings;
use super::state::State;
use super::watched::{ReplyBody, RequestBody, Socket};

/// At shutdown, how long a request that is already on the wire gets to show up.
const LAST_CALL: Duration = Duration::from_millis(100);

/// HTTP/1.1 and cleartext HTTP/2.
pub fn protocols(settings: &Settings) -> Arc<Builder<TokioExecutor>> {
    let mut builder = Builder::new(TokioExecutor::new());
    // hyper's own header timeout would also cut idle connections, so the sweep does that job.
    builder.http1().header_read_timeout(None).max_buf_size(settings.max_header_bytes);
    // Its watch for a client that leaves costs a new read buffer on every request, so the socket
    // keeps that watch itself.
    builder.http1().half_close(true);
    builder
        .http2()
        .max_header_list_size(settings.max_header_bytes as u32)
        .max_concurrent_streams(128);
    Arc::new(builder)
}

pub async fn serve(
    stream: std::net::TcpStream,
    activity: Arc<Activity>,
    protocols: Arc<Builder<TokioExecutor>>,
    app: App,
    state: &'static State,
) {
    let Ok(stream) = TcpStream::from_std(stream) else { return };
    let _ = stream.set_nodelay(true);
    let socket = TokioIo::new(Socket { stream, activity: Arc::clone(&activity), state });
    let watched = Arc::clone(&activity);
    let service = hyper::service::service_fn(move |request: Request<Incoming>| {
        let mut record = watched.record();
        (record.head_started, record.unread_body) = (None, false);
        record.multiplexed = request.version() == Version::HTTP_2;
        drop(record);
        let mut stage = watched.enter(Stage::Working);
        let response = app.call(request.map(|body| RequestBody::watch(body, &watched)));
        async move {
            let response = response.await;
            stage.move_to(Stage::Sending);
            Ok::<_, Infallible>(response.map(|body| ReplyBody { body, stage }))
        }
    });

    let mut connection = pin!(protocols.serve_connection(socket, service));
    let time_to_close = async {
        state.closing().await;
        tokio::time::sleep(LAST_CALL).await;
        // hyper takes a connection with half its headers for an idle one.
        while activity.record().head_started.is_some() {
            tokio::time::sleep(LAST_CALL).await;
        }
    };
    tokio::select! {
        biased;
        _ = &mut connection => return,
        () = time_to_close => connection.as_mut().graceful_shutdown(),
    }
    let _ = connection.await;
}
