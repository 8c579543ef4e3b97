//! Cleartext HTTP/2.

use std::io::Write;

use axum::body::Bytes;
use h2::RecvStream;
use h2::client::{Builder, SendRequest};

use crate::harness::{Server, eventually};
use crate::{SOLUTION, UNIQUE};

const PREFACE_AND_SETTINGS: &[u8] = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\x04\0\0\0\0\0";

async fn connect(server: &Server) -> SendRequest<Bytes> {
    let socket = tokio::net::TcpStream::connect(&server.address).await.unwrap();
    // One stream that is not read must not use up the window of all.
    let (client, connection) =
        Builder::new().initial_connection_window_size(1 << 30).handshake(socket).await.unwrap();
    tokio::spawn(connection);
    client
}

async fn post(client: &mut SendRequest<Bytes>, path: &str, body: String) -> RecvStream {
    let request = http::Request::post(format!("http://test{path}")).body(()).unwrap();
    let (reply, mut sender) = client.send_request(request, false).unwrap();
    sender.send_data(body.into(), true).unwrap();
    reply.await.unwrap().into_body()
}

#[tokio::test]
async fn it_is_served() {
    let server = Server::start(&[]);
    let mut reply = post(&mut connect(&server).await, "/solve?format=line", UNIQUE.into()).await;
    assert_eq!(reply.data().await.unwrap().unwrap(), format!("\"{SOLUTION}\"\n"));
}

#[tokio::test]
async fn a_stalled_stream_is_reset_while_its_connection_goes_on() {
    let server = Server::start(&["--write-timeout", "0.2"]);
    let mut client = connect(&server).await;
    let mut stalled = post(&mut client, "/batch/solve", format!("{UNIQUE}\n").repeat(5000)).await;
    // Taking data without giving back its window leaves the server waiting.
    let reset = async { while stalled.data().await.expect("the reply cannot be whole").is_ok() {} };
    let traffic = async {
        for _ in 0..6000 {
            let _ = post(&mut client, "/solve", UNIQUE.into()).await;
            tokio::time::sleep(std::time::Duration::from_millis(10)).await;
        }
    };
    tokio::select! {
        () = reset => {}
        () = traffic => panic!("the stream was never reset"),
    }
    let _ = post(&mut client, "/solve", UNIQUE.into()).await;
}

#[test]
fn headers_without_their_end_are_cut_at_the_idle_timeout() {
    let server = Server::start(&["--idle-timeout", "0.2"]);
    let mut stalled = server.connect();
    let unended_headers = b"\0\0\x01\x01\0\0\0\0\x01\x82";
    stalled.0.get_mut().write_all(&[PREFACE_AND_SETTINGS, unended_headers].concat()).unwrap();
    stalled.rest();
    eventually(|| server.metric("kudo_open_connections") == 1.0);
}

#[tokio::test]
#[cfg(unix)]
async fn a_drain_begins_with_goaway() {
    let server = Server::start(&["--drain-delay", "3600", "--header-timeout", "3600"]);
    let socket = tokio::net::TcpStream::connect(&server.address).await.unwrap();
    let (_client, connection) = h2::client::handshake(socket).await.unwrap();
    server.signal("TERM");
    tokio::time::timeout(std::time::Duration::from_secs(60), connection).await.unwrap().unwrap();
}
