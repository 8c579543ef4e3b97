//! `/ping`, `/solve`, `/check`, and the errors of all routes.

use serde_json::json;

use crate::harness::Server;
use crate::support::cells::{from_line, to_grid};
use crate::{DUPLICATE, MULTIPLE, SMALLEST, SOLUTION, TYPO, UNIQUE};

pub fn array(line: &str) -> serde_json::Value {
    json!(to_grid(&from_line(line)).rows())
}

#[test]
fn probes_answer_get_and_head_and_ignore_their_query() {
    let server = Server::start(&[]);
    for (path, body) in [("/ping", "pong"), ("/ready", "ready")] {
        let reply = server.get(&format!("{path}?cache=1"));
        assert_eq!((reply.status, &*reply.body), (200, body));
        assert!(reply.header("content-type").starts_with("text/plain"));
        assert_eq!(server.connect().send(&format!("HEAD {path}"), &[], "").head().status, 200);
    }
}

#[test]
fn concurrent_clients_each_get_their_own_answers() {
    let server = Server::start(&["--threads", "3"]);
    std::thread::scope(|scope| {
        for (puzzle, solution) in [(UNIQUE, SOLUTION), (MULTIPLE, SMALLEST)].repeat(8) {
            let mut client = server.connect();
            scope.spawn(move || {
                for _ in 0..200 {
                    let reply = client.send("POST /solve?format=line", &[], puzzle).reply();
                    assert_eq!(reply.json(), solution);
                }
            });
        }
    });
}

#[test]
fn a_reply_repeats_none_of_the_requests_headers() {
    let reply = Server::start(&[]).request("POST /solve", &["Cookie: secret"], UNIQUE);
    assert_eq!(reply.status, 200);
    assert_eq!([reply.header("cookie"), reply.header("host")], ["", ""]);
}

#[test]
fn solve_reads_the_body_by_its_content() {
    let server = Server::start(&[]);
    let nine_lines = (0..9).map(|row| &UNIQUE[row * 9..][..9]).collect::<Vec<_>>().join("\n");
    for body in [
        array(UNIQUE).to_string(),
        UNIQUE.into(),
        nine_lines,
        json!({"board": array(UNIQUE)}).to_string(),
    ] {
        let reply = server.post("/solve", &body);
        assert_eq!((reply.json(), &*reply.header("kudo-solutions")), (array(SOLUTION), "unique"));
    }
    let reply = server.post("/solve?format=line", MULTIPLE);
    assert_eq!((reply.json(), &*reply.header("kudo-solutions")), (json!(SMALLEST), "multiple"));
}

#[test]
fn solve_sends_text_only_when_it_is_ranked_above_json() {
    let server = Server::start(&[]);
    for (accept, text) in [
        ("text/plain", true),
        ("text/*", true),
        ("application/json;q=0.5, text/plain", true),
        ("text/plain, */*;q=0.1", true),
        ("application/json, text/plain, */*", false),
        ("text/plain;q=0.5, */*", false),
        ("text/html", false),
    ] {
        let reply = server.request("POST /solve", &[&format!("Accept: {accept}")], UNIQUE);
        assert_eq!(reply.body.starts_with("9 8 7 6 5 4 3 2 1\n2 4 6"), text, "{accept}");
        assert!(reply.header("vary").contains("Accept"));
    }
    assert_eq!(
        server.request("POST /solve?format=line", &["Accept: text/plain"], UNIQUE).body.trim_end(),
        SOLUTION
    );
}

#[test]
fn impossible_puzzles_get_422() {
    let server = Server::start(&[]);
    server.post("/solve", TYPO).problem(422, "no_solution");
    server.post("/solve", &SOLUTION.replacen('9', "8", 1)).problem(422, "duplicate_givens");
    let reply = server.post("/solve", DUPLICATE);
    assert!(reply.problem(422, "duplicate_givens").contains("r1c1 and r1c3"));
    let cells = json!([{"row": 1, "column": 1}, {"row": 1, "column": 3}]);
    assert_eq!(
        reply.json()["conflicts"],
        json!([{"digit": 9, "unit": "row", "cells": cells}, {"digit": 9, "unit": "box", "cells": cells}])
    );
}

#[test]
fn every_error_is_a_problem_document() {
    let server = Server::start(&[]);
    let reply = server.post("/solve", &array(UNIQUE).to_string().replacen('3', "10", 1));
    assert!(reply.problem(400, "malformed_puzzle").contains("r2c6 is 10"));
    assert_eq!((&reply.json()["row"], &reply.json()["column"]), (&json!(2), &json!(6)));
    server.post("/solve", "").problem(400, "malformed_puzzle");
    assert!(
        server
            .post("/check", &format!("{UNIQUE}\n{UNIQUE}"))
            .problem(400, "malformed_puzzle")
            .contains("/batch/")
    );
    for path in [
        "/solve?formt=line",
        "/solve?format=xml",
        "/solve?format=line&format=line",
        "/check?limit=1",
        "/check?limit=1000001",
    ] {
        server.post(path, UNIQUE).problem(400, "invalid_parameter");
    }
    assert!(
        server.post("/solve", &" ".repeat(65_537)).problem(413, "too_large").contains("64 KiB")
    );
    for path in ["/nope", "/docs/nope.js"] {
        server.get(path).problem(404, "not_found");
    }
    for (request, allowed) in
        [("GET /solve", "POST"), ("POST /ping", "GET"), ("POST /openapi.json", "GET")]
    {
        let reply = server.request(request, &[], "");
        reply.problem(405, "method_not_allowed");
        assert!(reply.header("allow").contains(allowed));
    }
}

#[test]
fn check_gives_the_fields_that_apply() {
    let server = Server::start(&[]);
    let unique = json!({"status": "unique", "givens": 17, "solutions": 1, "exact": true, "solution": SOLUTION, "minimal": true, "redundant": []});
    assert_eq!(server.post("/check?format=line", UNIQUE).json(), unique);

    let (bounded, counted) =
        (server.post("/check", MULTIPLE).json(), server.post("/check?limit=1000", MULTIPLE).json());
    assert_eq!(
        json!([bounded["solutions"], bounded["exact"], counted["solutions"], counted["exact"]]),
        json!([2, false, 562, true])
    );
    assert!(bounded["solution"] == array(SMALLEST) && bounded["other_solution"].is_array());

    let typo = server.post("/check", TYPO).json();
    assert!(
        typo["status"] == "no_solution"
            && typo.get("solution").is_none()
            && typo["contradiction"].is_array()
    );
    assert!(
        typo["corrections"]
            .as_array()
            .unwrap()
            .contains(&json!({"row": 2, "column": 8, "digit": 8}))
    );
    assert!(
        typo["suspects"].as_array().unwrap().contains(&json!({"row": 2, "column": 8, "digit": 1}))
    );

    let duplicate = server.post("/check", DUPLICATE).json();
    assert!(
        duplicate["status"] == "duplicate_givens"
            && duplicate["corrections"] == json!([])
            && duplicate["conflicts"][0]["digit"] == 9
    );
}
