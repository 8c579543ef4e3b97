//! Overload, deadlines, and clients that stall.

use crate::harness::{Client, Server, eventually};
use crate::{BLANK, UNIQUE};

pub const SLOW: &str = "POST /check?limit=1000000";

/// A batch that has begun, and has many minutes of work left.
pub fn endless_batch(server: &Server) -> Client {
    let mut client = server.connect();
    let reply = client
        .send("POST /batch/check?limit=1000000", &[], format!("{BLANK}\n").repeat(10_000))
        .head();
    assert_eq!(reply.status, 200);
    client
}

#[test]
fn a_full_queue_sheds_while_ping_and_solve_go_on() {
    let server = Server::start(&["--threads", "1", "--queue", "2", "--deadline", "60"]);
    let mut clients: Vec<Client> = (0..20).map(|_| server.connect()).collect();
    for client in &mut clients {
        client.send(SLOW, &[], BLANK);
    }
    assert_eq!((server.get("/ping").status, server.post("/solve", UNIQUE).status), (200, 200));

    let (served, shed): (Vec<_>, Vec<_>) =
        clients.iter_mut().map(Client::reply).partition(|reply| reply.status == 200);
    assert!(served.len() >= 2 && !shed.is_empty());
    for reply in &shed {
        reply.problem(503, "overloaded");
        assert_eq!(reply.header("retry-after"), "1");
    }
    assert_eq!(server.metric("kudo_requests_shed_total"), shed.len() as f64);
}

#[test]
fn work_stops_at_its_deadline() {
    let server = Server::start(&["--deadline", "0.005"]);
    server.request(SLOW, &[], BLANK).problem(503, "deadline_exceeded");
    assert_eq!(server.metric("kudo_puzzles_total{outcome=\"deadline_exceeded\"}"), 1.0);
}

#[test]
fn work_whose_client_has_left_is_dropped() {
    // Were they run, these would take several minutes.
    let server = Server::start(&["--threads", "1", "--deadline", "3600"]);
    for _ in 0..5 {
        let mut clients: Vec<Client> = (0..100).map(|_| server.connect()).collect();
        for client in &mut clients {
            client.send(SLOW, &[], BLANK);
        }
        eventually(|| server.metric("kudo_queue_depth") >= 20.0);
        drop(clients);
        eventually(|| server.metric("kudo_queue_depth") == 0.0);
    }
    assert_eq!(server.post("/check", UNIQUE).status, 200);
}

#[test]
fn slow_headers_are_cut_but_idle_connections_are_not() {
    let server = Server::start(&["--header-timeout", "0.3"]);
    let mut idle = server.connect();
    idle.send("POST /solve", &[], UNIQUE).reply();
    for _ in 0..2 {
        assert_eq!(server.connect().write("GET /ping HTTP/1.1\r\nHo").rest(), "");
    }
    assert_eq!(idle.send("GET /ping", &[], "").reply().status, 200);
}

#[test]
fn idle_connections_are_closed_at_their_own_limit() {
    let server = Server::start(&["--idle-timeout", "0.2"]);
    assert!(server.connect().send("GET /ping", &[], "").rest().ends_with("pong"));
}

#[test]
fn slow_bodies_get_408_and_large_headers_431() {
    let server = Server::start(&["--body-timeout", "0.2"]);
    let mut client = server.connect();
    client
        .write("POST /solve HTTP/1.1\r\nHost: test\r\nContent-Length: 81\r\n\r\n123")
        .reply()
        .problem(408, "request_timeout");
    assert_eq!(
        server.request("GET /ping", &[&format!("X-Large: {}", "a".repeat(100_000))], "").status,
        431
    );
}

#[test]
fn a_chunked_body_is_held_to_the_limit_too() {
    let server = Server::start(&[]);
    let chunks = format!("1000\r\n{}\r\n", " ".repeat(0x1000)).repeat(500);
    let request = format!(
        "POST /solve HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n{chunks}0\r\n\r\n"
    );
    server.connect().write(&request).reply().problem(413, "too_large");
}

#[test]
fn a_client_that_stops_reading_is_cut() {
    let server = Server::start(&["--write-timeout", "0.3"]);
    let mut client = server.connect();
    client
        .send("POST /batch/solve?format=array", &[], format!("{UNIQUE}\n").repeat(200_000))
        .head();
    eventually(|| server.metric("kudo_open_connections") == 1.0);
    assert!(!client.rest().contains("summary"));
}

/// Idle, stalled in their headers, and stalled in their bodies.
fn stalled_clients(server: &Server) -> Vec<Client> {
    let openings =
        ["", "GET /pi", "POST /solve HTTP/1.1\r\nHost: test\r\nContent-Length: 81\r\n\r\n"];
    let open = |opening: &&str| {
        let mut client = server.connect();
        client.write(opening);
        client
    };
    openings.iter().cycle().take(120).map(open).collect()
}

const PATIENT: &str = "--header-timeout 600 --body-timeout 600";

#[test]
fn stalled_clients_at_the_connection_limit_starve_nobody() {
    let server =
        Server::start(&format!("--max-connections 40 {PATIENT}").split(' ').collect::<Vec<_>>());
    let mut stalled = stalled_clients(&server);
    assert_eq!(server.post("/solve", UNIQUE).status, 200);
    assert_eq!(stalled[0].rest(), "");
    assert!(server.metric("kudo_open_connections") <= 40.0);
}

#[test]
#[cfg(unix)]
fn running_out_of_file_descriptors_starves_nobody() {
    let script = format!("ulimit -n 48 && exec \"$0\" serve --listen 127.0.0.1:0 {PATIENT}");
    let server = Server::from(std::process::Command::new("sh").args([
        "-c",
        &script,
        env!("CARGO_BIN_EXE_kudo"),
    ]));
    let _stalled = stalled_clients(&server);
    assert_eq!(server.post("/solve", UNIQUE).status, 200);
    eventually(|| server.log().contains("cannot accept"));
}

const ENDLESS: &str = "GET /generate?min_rating=9&count=100&seed=1";

#[test]
fn cheap_requests_of_every_route_are_answered_while_endless_ones_hold_every_thread() {
    let server = Server::start(&["--threads", "1", "--deadline", "3600"]);
    let _batches = [endless_batch(&server), endless_batch(&server)];
    let mut slow = [server.connect(), server.connect()];
    for client in &mut slow {
        client.send(ENDLESS, &[], "");
    }
    let routes = ["/solve", "/check", "/rate", "/hint", "/read", "/solutions", "/variant/solve"];
    for route in routes.into_iter().chain(["/batch/solve", "/batch/rate", "/variant/batch/check"]) {
        assert_eq!(server.post(route, UNIQUE).status, 200, "{route}");
    }
}

#[test]
fn a_client_that_closes_only_its_sending_side_gets_a_prompt_reply() {
    let server = Server::start(&[]);
    eventually(|| {
        let mut client = server.connect();
        client
            .send("POST /solve", &[], UNIQUE)
            .0
            .get_ref()
            .shutdown(std::net::Shutdown::Write)
            .unwrap();
        client.rest().starts_with("HTTP/1.1 200")
    });
}

#[test]
fn an_http_1_1_request_needs_one_host() {
    let server = Server::start(&[]);
    for head in ["GET /ping HTTP/1.1\r\n", "GET /nope HTTP/1.1\r\nHost: a\r\nHost: b\r\n"] {
        server.connect().write(head).write("\r\n").reply().problem(400, "bad_request");
    }
    assert_eq!(server.connect().write("GET /ping HTTP/1.0\r\n\r\n").reply().status, 200);
}

#[test]
fn a_refusal_that_leaves_the_body_unread_announces_the_close() {
    let server = Server::start(&["--body-timeout", "0.2"]);
    for (path, length, status) in
        [("/solve", 70_000, 413), ("/solve", 81, 408), ("/solve?a=1", 81, 400)]
    {
        let head =
            format!("POST {path} HTTP/1.1\r\nHost: test\r\nContent-Length: {length}\r\n\r\n");
        let reply = server.connect().write(&head).reply();
        assert_eq!((reply.status, &*reply.header("connection")), (status, "close"));
    }
    assert_eq!(server.post("/solve", "nonsense").header("connection"), "");
}

#[test]
fn idle_connections_are_evicted_before_an_upload() {
    let server = Server::start(&["--max-connections", "5"]);
    let mut upload = server.connect();
    upload.write("POST /batch/solve HTTP/1.1\r\nHost: test\r\nContent-Length: 1640\r\n\r\n");
    let mut idle = Vec::new();
    for _ in 0..20 {
        idle.push(server.connect());
        idle.last_mut().unwrap().send("GET /ping", &[], "").reply();
        upload.write(&format!("{UNIQUE}\n"));
    }
    assert_eq!(upload.reply().rows().len(), 21);
}

#[test]
fn clients_that_do_not_read_are_evicted_too() {
    let server = Server::start(&["--max-connections", "3", "--write-timeout", "3600"]);
    let mut stalled: Vec<Client> = (0..3).map(|_| server.connect()).collect();
    for client in &mut stalled {
        client
            .send("POST /batch/solve?format=array", &[], format!("{UNIQUE}\n").repeat(60_000))
            .head();
    }
    assert_eq!(server.get("/ping").status, 200);
}

#[test]
fn open_uploads_hold_only_the_memory_that_they_have_sent() {
    let server = Server::start(&["--threads", "64", "--batch-memory", "17"]);
    let mut uploads: Vec<Client> = (0..100).map(|_| server.connect()).collect();
    for client in &mut uploads {
        client
            .write("POST /batch/solve HTTP/1.1\r\nHost: test\r\nContent-Length: 16000000\r\n\r\n")
            .write(UNIQUE);
    }
    assert_eq!(server.post("/batch/solve", UNIQUE).rows().len(), 2);
}
