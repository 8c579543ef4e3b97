//! Settings, logs, metrics, CORS, the API's description, and shutdown.

use crate::harness::{Server, eventually, finish, kudo, run, scratch_file};
use crate::limits::endless_batch;
use crate::{TYPO, UNIQUE};

#[test]
fn a_flag_beats_a_variable_which_beats_the_file() {
    let file = scratch_file("order.toml", "threads = 3\nlisten = \"127.0.0.1:0\"\n");
    let log = |flags: &[&str], variables: &[(&str, &str)]| {
        let noise = [("KUDO_PORT", "tcp://10.0.0.1:80"), ("PORT", "not used")];
        Server::from(
            kudo(&["serve", "--config", &file]).args(flags).envs(noise).envs(variables.to_vec()),
        )
        .log()
    };
    assert!(log(&[], &[]).contains("threads=3"));
    assert!(log(&[], &[("KUDO_THREADS", "4")]).contains("threads=4"));
    assert!(log(&["--threads", "5"], &[("KUDO_THREADS", "4")]).contains("threads=5"));
    assert!(log(&[], &[("KUDO_VECTOR_PATH", "portable")]).contains("vector_path=\"portable\""));
    assert!(Server::from(kudo(&["serve"]).env("PORT", "0")).log().contains("http://0.0.0.0:"));
}

#[test]
fn a_bad_setting_or_a_taken_port_stops_the_start_and_is_named() {
    let taken = Server::start(&[]);
    let (unknown, bad) =
        (scratch_file("unknown.toml", "thraeds = 2"), scratch_file("bad.toml", "deadline = -1"));
    for (flag, value, named) in [
        ("--listen", &*taken.address, &*taken.address),
        ("--listen", "8080", "--listen"),
        ("--threads", "0", "--threads"),
        ("--cors-origins", "example.com", "example.com"),
        ("--config", "missing.toml", "missing.toml"),
        ("--config", &unknown, "thraeds"),
        ("--config", &bad, "bad.toml: deadline"),
    ] {
        let (code, _, message) = run(&["serve", flag, value], "");
        assert!(code == 2 && message.contains(named), "{message}");
    }
    for (variable, value) in [("KUDO_QUEUE", "many"), ("PORT", "http")] {
        let (code, _, message) = finish(kudo(&["serve"]).env(variable, value), "");
        assert!(code == 2 && message.contains(variable), "{message}");
    }
}

#[test]
fn requests_are_logged_with_their_ids_and_probes_are_not() {
    let server = Server::start(&["--log-format", "json"]);
    server.get("/ping");
    let made =
        server.request("POST /solve", &["X-Request-Id: \"; DROP"], UNIQUE).header("x-request-id");
    assert!(made.len() == 16 && made != server.get("/ready").header("x-request-id"));
    assert_eq!(
        server.request("POST /solve", &["X-Request-Id: abc-1"], TYPO).header("x-request-id"),
        "abc-1"
    );
    eventually(|| server.log().contains("abc-1"));

    let lines: Vec<serde_json::Value> =
        server.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(
        lines.len() == 3
            && lines[1]["request_id"] == made
            && lines[2]["status"] == 422
            && lines[2]["route"] == "/solve"
            && lines[2]["client"].as_str().unwrap().starts_with("127.0.0.1:")
    );
}

#[test]
fn metrics_count_by_route_and_outcome() {
    let server = Server::start(&[]);
    let trap = &include_str!("../support/traps.txt").lines().nth(1).unwrap()[..81];
    for (path, body) in
        [("/solve", UNIQUE), ("/solve", trap), ("/batch/check", UNIQUE), ("/secret-path", "")]
    {
        server.post(path, body);
    }
    for (name, value) in [
        ("kudo_http_requests_total{method=\"POST\",route=\"/solve\",status=\"422\"}", 1.0),
        ("kudo_http_requests_total{method=\"POST\",route=\"other\",status=\"404\"}", 1.0),
        (
            "kudo_http_request_duration_seconds_count{method=\"POST\",route=\"/solve\",status=\"200\"}",
            1.0,
        ),
        ("kudo_puzzles_total{outcome=\"unique\"}", 2.0),
        ("kudo_puzzles_total{outcome=\"no_solution\"}", 1.0),
        ("kudo_solver_hand_overs_total", 1.0),
    ] {
        assert_eq!(server.metric(name), value, "{name}");
    }
    assert!(
        server
            .get("/metrics")
            .body
            .contains(&format!("kudo_build_info{{version=\"{}\"", env!("CARGO_PKG_VERSION")))
    );
}

#[test]
fn cors_is_open_by_default_and_can_be_narrowed() {
    let origin = "Origin: https://a.example";
    let server = Server::start(&[]);
    let preflight =
        server.request("OPTIONS /solve", &[origin, "Access-Control-Request-Method: POST"], "");
    assert!(
        preflight.status == 200
            && preflight.header("access-control-allow-methods").contains("POST")
    );
    let reply = server.request("POST /solve", &[origin], TYPO);
    assert!(
        reply.header("access-control-allow-origin") == "*"
            && reply.header("access-control-expose-headers").contains("kudo-solutions")
    );

    let narrow = Server::start(&["--cors-origins", "https://a.example, https://b.example"]);
    let allowed = |origin| {
        narrow.request("POST /solve", &[origin], UNIQUE).header("access-control-allow-origin")
    };
    assert_eq!(
        (&*allowed(origin), &*allowed("Origin: https://c.example")),
        ("https://a.example", "")
    );
}

#[test]
fn every_reference_in_the_openapi_document_resolves() {
    let server = Server::start(&[]);
    let reply = server.get("/openapi.json");
    let document = reply.json();
    assert!(document["paths"]["/solve"]["post"]["responses"]["422"].is_object());
    for reference in
        reply.body.split("\"$ref\":\"#").skip(1).map(|rest| rest.split('"').next().unwrap())
    {
        assert!(document.pointer(reference).is_some(), "{reference}");
    }
    assert!(server.get("/docs/").body.contains("swagger-ui"));
}

#[test]
#[cfg(unix)]
fn a_signal_fails_ready_then_drains_then_finishes_open_requests() {
    for signal in ["TERM", "INT"] {
        let mut server = Server::start(&["--drain-delay", "2"]);
        let (_idle, mut open) = (server.connect(), server.connect());
        open.write("POST /solve HTTP/1.1\r\nHost: test\r\nContent-Length: 81\r\n\r\n");
        server.signal(signal);
        eventually(|| server.get("/ready").status == 503);
        server.get("/ready").problem(503, "shutting_down");
        let reply = server.post("/solve", UNIQUE);
        assert_eq!((reply.status, &*reply.header("connection")), (200, "close"));

        eventually(|| std::net::TcpStream::connect(&server.address).is_err());
        assert_eq!(open.write(UNIQUE).reply().status, 200);
        assert_eq!(server.exit_code(), Some(0));
    }
}

#[test]
#[cfg(unix)]
fn the_shutdown_deadline_cuts_a_batch_without_its_summary() {
    let mut server = Server::start(&["--shutdown-timeout", "0.3"]);
    let mut batch = endless_batch(&server);
    server.signal("TERM");
    assert!(!batch.rest().contains("summary"));
    assert_eq!(server.exit_code(), Some(0));
}

#[test]
#[cfg(unix)]
fn a_second_signal_ends_it_at_once() {
    let mut server = Server::start(&["--drain-delay", "3600"]);
    server.signal("TERM");
    eventually(|| server.get("/ready").status == 503);
    server.signal("INT");
    assert_eq!(server.exit_code(), Some(130));
}

#[test]
fn options_and_preflights_are_answered_alike_on_every_route() {
    let server = Server::start(&[]);
    let asking = [
        "Origin: https://a.example",
        "Access-Control-Request-Method: POST",
        "Access-Control-Request-Headers: authorization",
    ];
    for path in ["/solve", "/ping", "/nope"] {
        assert_eq!(server.request(&format!("OPTIONS {path}"), &[], "").status, 200);
        let reply = server.request(&format!("OPTIONS {path}"), &asking, "");
        assert_eq!(reply.header("access-control-allow-headers"), "authorization");
    }
}

#[test]
fn the_viewer_works_behind_a_prefix_and_may_be_cached() {
    let server = Server::start(&[]);
    assert_eq!(server.get("/docs").header("location"), "docs/");
    assert_eq!(server.get("/openapi.json").json()["servers"][0]["url"], ".");
    let script = server.connect().send("GET /docs/swagger-ui-bundle.js", &[], "").head();
    assert!(script.header("cache-control").contains("max-age"));
    server.get("/playground/app.js");
    for route in ["/docs", "/"] {
        let name =
            format!("kudo_http_requests_total{{method=\"GET\",route=\"{route}\",status=\"200\"}}");
        assert_eq!(server.metric(&name), 1.0);
    }
}

#[test]
#[cfg(unix)]
fn the_log_keeps_its_order_and_has_trace_ids_and_departed_clients() {
    const TRACE: &str = "4bf92f3577b34da6a3ce929d0e0e4736";
    let mut server = Server::start(&["--log-format", "json"]);
    let mut leaving = server.connect();
    leaving.send("GET /generate?min_rating=9&count=100&seed=1", &[], "");
    drop(leaving);
    eventually(|| server.log().contains("\"status\":499"));
    assert_eq!(
        server
            .metric("kudo_http_requests_total{method=\"GET\",route=\"/generate\",status=\"499\"}"),
        1.0
    );
    server.request(
        "POST /solve",
        &[&format!("traceparent: 00-{TRACE}-00f067aa0ba902b7-01")],
        UNIQUE,
    );
    server.request("POST /solve", &["traceparent: 00-nonsense-00f067aa0ba902b7-01"], UNIQUE);
    server.signal("TERM");
    assert_eq!(server.exit_code(), Some(0));
    eventually(|| server.log().contains("stopped"));

    let lines: Vec<serde_json::Value> =
        server.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let messages: Vec<_> =
        lines[1..].iter().map(|line| line["message"].as_str().unwrap()).collect();
    assert_eq!(messages, ["request", "request", "request", "shutting down", "stopped"]);
    assert!(lines[2]["trace_id"] == TRACE && lines[3].get("trace_id").is_none());
    assert!(lines[1..4].iter().all(|line| line["span"]["request_id"] == line["request_id"]));
}

#[test]
fn rust_log_counts_only_where_no_level_is_set() {
    let logs_probes = |variables: &[(&str, &str)]| {
        let server =
            Server::from(kudo(&["serve", "--listen", "127.0.0.1:0"]).envs(variables.to_vec()));
        server.get("/ping");
        server.post("/solve", UNIQUE);
        eventually(|| server.log().contains("/solve"));
        server.log().contains("/ping")
    };
    assert!(!logs_probes(&[("KUDO_LOG_LEVEL", "")]));
    assert!(logs_probes(&[("RUST_LOG", "info,kudo=debug")]));
    assert!(!logs_probes(&[("RUST_LOG", "debug"), ("KUDO_LOG_LEVEL", "info")]));
}

#[test]
fn a_config_file_of_the_first_format_is_read() {
    let text = "listen = \"localhost:0\"\nthreads = \"auto\"\nqueue = \"8\"\ndeadline = 2.5\n\
        cors_origins = []\nplayground = \"no\"\nlog_level = \"INFO\"\nbatch_memory = 17";
    let server = Server::from(&mut kudo(&["serve", "--config", &scratch_file("first.toml", text)]));
    assert_eq!(server.get("/").status, 404);
}
