//! Panics, which no real route can be made to have.

use std::io::{Read, Write};

use axum::routing::get;

use super::job::Kind;
use super::*;
use crate::reply::problem::Problem;

#[tokio::test(flavor = "multi_thread")]
async fn a_panic_is_a_500_and_the_pool_keeps_its_thread() {
    let state = State::new(
        Settings::from_flags(&["--threads=1".to_owned()]).unwrap(),
        logging::Log::default(),
    )
    .unwrap();
    let explode = || -> Result<(), Problem> { panic!("on purpose") };
    let mut routes = routes::all(state);
    routes.router = routes
        .router
        .route("/in-handler", get(move || async move { explode() }))
        .route("/in-pool", get(move || state.run(Kind::Long, move |_| explode())))
        .route("/fine", get(|| state.run(Kind::Long, |_| Ok("fine"))));
    let listener = listen(([127, 0, 0, 1], 0).into()).unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(serve(listener, state, routes, std::future::pending()));

    let ask = |path: &str| {
        let (mut stream, mut reply) =
            (std::net::TcpStream::connect(address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.0\r\nX-Request-Id: id-7\r\n\r\n").unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply
    };
    for path in ["/in-handler", "/in-pool", "/in-pool"] {
        let reply = ask(path);
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        let document: serde_json::Value = serde_json::from_str(body).unwrap();
        assert!(head.contains(" 500 ") && head.contains("application/problem+json"), "{reply}");
        assert!(
            document["code"] == "internal_error" && document["request_id"] == "id-7",
            "{reply}"
        );
        assert!(ask("/fine").ends_with("fine"));
    }
}
