//! What callers see, word for word. `INSTA_UPDATE=always cargo test` accepts a change.

use std::collections::BTreeSet;

use insta::assert_snapshot;

use crate::harness::{Server, run};
use crate::{DUPLICATE, MULTIPLE, SOLUTION, TYPO, UNIQUE};

#[test]
fn replies_and_problems() {
    let server = Server::start(&[]);
    let batch = [UNIQUE, "oops", TYPO, DUPLICATE, MULTIPLE].join("\n");
    let nearly_solved = SOLUTION.replacen("98", "..", 1);
    let requests = [
        ("POST /solve", UNIQUE),
        ("POST /solve?format=line", MULTIPLE),
        ("POST /solve", TYPO),
        ("POST /solve", DUPLICATE),
        ("POST /solve", &UNIQUE[1..]),
        ("POST /solve?colour=red", UNIQUE),
        ("GET /solve", ""),
        ("GET /nope", ""),
        ("POST /read", UNIQUE),
        ("POST /check?format=line", UNIQUE),
        ("POST /check?format=line", MULTIPLE),
        ("POST /check", TYPO),
        ("POST /check", DUPLICATE),
        ("POST /check?limit=1", UNIQUE),
        ("POST /rate", UNIQUE),
        ("POST /rate", MULTIPLE),
        ("POST /explain", &nearly_solved),
        ("POST /hint?format=line", &nearly_solved),
        ("POST /hint?format=line", SOLUTION),
        ("GET /generate?seed=42&difficulty=Hard&format=line", ""),
        ("GET /generate?min_rating=4.11&max_rating=4.19", ""),
        ("POST /batch/solve", &batch),
        ("POST /batch/check", &batch),
        ("POST /batch/rate", &batch),
    ];
    let exchange = |(line, body): (&str, &str)| {
        let reply = server.request(line, &[], body);
        format!("> {line}\n{} {}\n{}", reply.status, reply.header("content-type"), reply.body)
    };
    assert_snapshot!(requests.map(exchange).join("\n"));
}

#[test]
fn the_openapi_document() {
    let mut document = Server::start(&[]).get("/openapi.json").json();
    document["info"]["version"].take();
    // One line for each path and schema keeps the differences readable.
    let parts = [&document["paths"], &document["components"]["schemas"]];
    let lines = parts.into_iter().flat_map(|part| part.as_object().unwrap());
    let lines: Vec<_> =
        lines.map(|(name, value)| format!("{name} {}", without_examples(value))).collect();
    assert_snapshot!(lines.join("\n"));
}

fn without_examples(value: &serde_json::Value) -> serde_json::Value {
    let Some(object) = value.as_object() else { return value.clone() };
    let kept = object.iter().filter(|(key, _)| !key.starts_with("example"));
    kept.map(|(key, value)| (key.clone(), without_examples(value))).collect()
}

#[test]
fn the_help() {
    let commands = run(&["--help"], "").1;
    let names = commands
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names = names
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name));
    let pages: Vec<_> = names.map(|name| run(&[name, "-h"], "").1).collect();
    assert!(pages.iter().all(|page| !page.contains("--vector-path")));
    assert_snapshot!(pages.join("\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn the_names_of_metrics() {
    let server = Server::start(&[]);
    server.get("/ping");
    let text = server.get("/metrics").body;
    let names: BTreeSet<_> = text.lines().filter_map(|line| line.strip_prefix("# TYPE ")).collect();
    assert_snapshot!(Vec::from_iter(names).join("\n"));
}
