//! Tables, ids, lists of solutions and canonical forms, by route and by command.

use std::collections::HashSet;

use serde_json::json;

use crate::harness::{Server, run};
use crate::{BLANK, DUPLICATE, MULTIPLE, SMALLEST, SOLUTION, TYPO, UNIQUE};

#[test]
fn a_table_keeps_its_columns_and_its_text_stays_text() {
    let table = format!(
        "id;note;puzzle;kudo_status\n007;\"=1+1, \"\"x\"\"\ny\";{UNIQUE};old\n-2.5;@a;{TYPO};old\n"
    );
    let expected = format!(
        "id,note,puzzle,kudo_status,kudo_solution,kudo_error\n\
         007,\"'=1+1, \"\"x\"\"\ny\",{UNIQUE},unique,{SOLUTION},\n-2.5,'@a,{TYPO},,,no_solution\n"
    );
    let reply = Server::start(&[]).request("POST /batch/solve", &["Accept: text/csv"], &table);
    assert_eq!(
        (&*reply.header("content-type"), &reply.body),
        ("text/csv; charset=utf-8", &expected)
    );
    assert_eq!(run(&["solve", "--format", "csv"], &table).1, expected);
    assert_eq!(run(&["solve", "--format", "csv"], &expected).1, expected);
}

#[test]
fn every_table_reads_back_as_the_same_puzzles() {
    let cells =
        |line: &str| line.replace('.', "-").chars().map(String::from).collect::<Vec<_>>().join(",");
    let names: Vec<_> = (1..=81).map(|cell| format!("c{cell}")).collect();
    for input in [
        format!("{UNIQUE}\n{MULTIPLE}\n"),
        format!("{{\"id\":\"=A\",\"grid\":\"{UNIQUE}\"}}\n{{\"grid\":\"{MULTIPLE}\"}}\n"),
        format!("name,text\na,{}\nb,{MULTIPLE}\n", UNIQUE.replace('.', "-")),
        format!("{}\n{}\n{}\n", names.join(","), cells(UNIQUE), cells(MULTIPLE)),
        format!("id,puzzle,note\n1,{UNIQUE},a\n2,{MULTIPLE}\n"),
    ] {
        let mut table = input.clone();
        for command in ["canonical", "check", "rate", "solve"] {
            table = run(&[command, "--format", "csv"], &table).1;
            assert_eq!(run(&["solve"], &table).1, format!("{SOLUTION}\n{SMALLEST}\n"), "{table}");
        }
    }
}

#[test]
fn ids_come_through_even_with_errors() {
    let server = Server::start(&[]);
    let ids = |body: &str| {
        server
            .post("/batch/check", body)
            .rows()
            .iter()
            .map(|row| row["id"].clone())
            .collect::<serde_json::Value>()
    };
    let list = json!({"id": "set", "puzzles": [{"id": 7, "puzzle": UNIQUE}, {"puzzle": "12", "ID": {"n": 1}}, {"id": "x"}, UNIQUE]});
    assert_eq!(ids(&format!("{list:#}")), json!([7, {"n": 1}, "x", null, null]));
    assert_eq!(ids(&format!("id,puzzle\n007,{UNIQUE}\nb,12\n")), json!(["007", "b", null]));
}

#[test]
fn a_batch_is_compressed_for_a_client_that_asks() {
    let server = Server::start(&[]);
    let mut client = server.connect();
    let head = client.send("POST /batch/solve", &["Accept-Encoding: gzip"], UNIQUE).head();
    assert_eq!(head.header("content-encoding"), "gzip");
    assert_eq!(server.post("/batch/solve", UNIQUE).header("content-encoding"), "");
}

#[test]
fn solutions_are_listed_up_to_the_limit() {
    let server = Server::start(&[]);
    let reply = server.post("/solutions", MULTIPLE);
    let rows = reply.rows();
    assert_eq!(rows[0], json!({"solution": SMALLEST}));
    assert_eq!(rows[562..], [json!({"summary": {"solutions": 562, "exact": true}})]);
    assert_eq!(run(&["solve", "--all", "--format", "json"], MULTIPLE).1, reply.body);
    let rows = server.post("/solutions?limit=5000", BLANK).rows();
    assert_eq!(rows[5000..], [json!({"summary": {"solutions": 5000, "exact": false}})]);
    server.post("/solutions", TYPO).problem(422, "no_solution");

    assert_eq!(run(&["solve", "--all"], MULTIPLE).1.lines().collect::<HashSet<_>>().len(), 562);
    assert_eq!(run(&["solve", "--all", "--limit", "3"], BLANK).1.lines().count(), 3);
    assert_eq!(run(&["solve", "--all"], TYPO).0, 1);
    assert_eq!(run(&["solve", "--all"], &[UNIQUE; 2].join("\n")).0, 2);
}

#[test]
fn a_disguise_has_the_same_canonical_form() {
    let (server, turned) = (Server::start(&[]), UNIQUE.chars().rev().collect::<String>());
    let form = server.post("/canonical?format=line", UNIQUE).json();
    assert_eq!(
        server.post("/batch/canonical", &turned).rows()[0],
        json!({"index": 1, "canonical": form})
    );
    let printed = run(&["canonical"], &format!("{turned}\n{DUPLICATE}\n"));
    assert_eq!(
        (printed.0, printed.1),
        (1, format!("{}\nduplicate_givens\n", form.as_str().unwrap()))
    );
    assert_eq!(server.post("/canonical", TYPO).status, 200);
    server.post("/canonical", DUPLICATE).problem(422, "duplicate_givens");
}
