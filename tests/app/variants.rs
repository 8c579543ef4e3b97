//! Other sizes and rules, by route and by command.

use serde_json::json;

use crate::harness::{Server, run};
use crate::{MULTIPLE, SMALLEST};

const SMALL: &str = "1.....2..3.....4";

#[test]
fn the_routes_answer_as_the_classic_ones_do() {
    let server = Server::start(&[]);
    let reply = server.post(
        "/variant/solve?format=line&alphabet=ABCD",
        &json!([[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 0]]).to_string(),
    );
    assert_eq!(
        (reply.json(), &*reply.header("kudo-solutions")),
        (json!("ABCDCDABBADCDCBA"), "unique")
    );
    assert_eq!(server.post("/variant/solve?format=line", MULTIPLE).json(), SMALLEST);
    assert_eq!(server.post("/variant/check?limit=1000", r#"{"size":4}"#).json()["solutions"], 288);

    let repeated = server.post("/variant/solve", "11..............");
    repeated.problem(422, "duplicate_givens");
    assert_eq!(repeated.json()["conflicts"].as_array().unwrap().len(), 2);
    let diagonal =
        json!({"puzzle": "1..............1", "rules": [{"type": "diagonal", "which": "main"}]});
    server.post("/variant/solve", &diagonal.to_string()).problem(422, "no_solution");
    server
        .post("/variant/check", r#"{"size":4,"rules":[{"type":"x"}]}"#)
        .problem(400, "unsupported_rule");
    for query in [
        "size=13&kind=killer",
        "size=5&difficulty=hard",
        "size=6&kind=windoku",
        "difficulty=medium",
    ] {
        server.get(&format!("/variant/generate?{query}")).problem(400, "invalid_parameter");
    }
}

#[test]
fn work_that_runs_out_of_time_says_only_that() {
    let server = Server::start(&["--deadline", "0.05"]);
    let one_given = format!("1{}", ".".repeat(624));
    server.post("/variant/check?limit=1000000", &one_given).problem(503, "deadline_exceeded");
}

#[test]
fn the_classic_routes_point_here() {
    let server = Server::start(&[]);
    let hexadecimal = format!("0123456789ABCDEF\n{}", format!("{}\n", ".".repeat(16)).repeat(15));
    let killer = json!({"puzzle": MULTIPLE, "rules": [{"type": "anti_king"}]}).to_string();
    for body in [SMALL, &json!(vec![[0; 6]; 6]).to_string(), &hexadecimal, &killer] {
        let detail = server.post("/solve", body).problem(400, "malformed_puzzle");
        assert!(detail.contains("/variant/solve"), "{detail}");
    }
}

#[test]
fn the_commands_pipe_into_each_other() {
    let flags =
        ["variant", "generate", "--seed", "1", "--size", "6", "--kind", "killer", "--count", "3"];
    let (lines, whole) =
        (run(&flags, "").1, run(&[&flags[..], &["--format", "json"]].concat(), "").1);
    assert_eq!(
        Server::start(&[]).get("/variant/generate?seed=1&size=6&kind=killer&count=3").body,
        whole
    );
    for input in [&lines, &whole] {
        assert_eq!(run(&["variant", "check"], input).1, "unique 1\n".repeat(3));
    }
    let (code, output, messages) = run(
        &["variant", "solve", "--format", "json"],
        &format!("{{\"id\":7,\"size\":3}}\n{lines}"),
    );
    assert!(
        code == 2
            && messages.contains("puzzle 1")
            && output.starts_with(r#"{"index":1,"id":7,"error""#)
    );
    assert_eq!(output.matches(r#""status":"unique""#).count(), 3);
    let first = lines.lines().next().unwrap();
    assert!(
        run(&["variant", "print", "--output", "-", "--format", "svg"], first)
            .1
            .contains("stroke-dasharray")
    );
}
