//! What setters and players ask of a variant, by route and by command.

use serde_json::{Value, json};

use crate::harness::{Server, run};

fn killer(server: &Server) -> Value {
    server.get("/variant/generate?size=6&kind=killer&level=2&seed=4").json()["puzzles"][0].take()
}

#[test]
fn a_puzzle_by_level_is_rated_and_explained_at_that_level_through_every_door() {
    let server = Server::start(&[]);
    let puzzle = killer(&server).to_string();
    let rating = server.post("/variant/rate", &puzzle).json();
    assert_eq!((&rating["level"], &rating["exact"]), (&json!(2), &json!(true)));
    assert!(run(&["variant", "rate"], &puzzle).1.starts_with("2 "));
    let rows = server.post("/variant/batch/rate", &format!("{puzzle}\n{{\"size\":4}}\n")).rows();
    assert_eq!(rows[0]["level"], 2);
    assert_eq!(rows[1]["error"]["code"], "multiple_solutions");

    let explanation = server.post("/variant/explain", &puzzle).json();
    let steps = explanation["steps"].as_array().unwrap();
    assert_eq!(steps.iter().filter_map(|step| step["level"].as_u64()).max(), Some(2));
    assert!(run(&["variant", "explain"], &puzzle).1.contains(steps[0]["text"].as_str().unwrap()));
    server.post("/variant/explain", r#"{"size":4}"#).problem(422, "multiple_solutions");
}

#[test]
fn hints_sent_back_whole_reach_the_solution() {
    let server = Server::start(&[]);
    let puzzle = killer(&server);
    let mut reply = puzzle.clone();
    for _ in 0..36 {
        reply = server.post("/variant/hint?goal=digit", &reply.to_string()).json();
        assert_eq!(reply["status"], "step", "{reply}");
    }
    assert_eq!(reply["position"], puzzle["solution"]);
    assert_eq!(server.post("/variant/hint", &reply.to_string()).json()["status"], "solved");
    let advice = server.post("/hint", &puzzle.to_string()).problem(400, "malformed_puzzle");
    assert!(advice.contains("/variant/hint"), "{advice}");
}

#[test]
fn an_analysis_names_the_clues_that_clash_and_says_when_it_was_cut_short() {
    let server = Server::start(&[]);
    let cage = |sum| json!({"type": "cage", "cells": ["r1c1", "r1c2"], "sum": sum});
    let broken = json!({"size": 6, "rules": [cage(3), {"type": "anti_king"}, cage(9)]}).to_string();
    let analysis = server.post("/variant/analyze", &broken).json();
    assert_eq!(analysis["contradiction"]["rules"], json!([1, 3]));
    let text = analysis["contradiction"]["text"].as_str().unwrap();
    assert!(run(&["variant", "analyze"], &broken).1.contains(text));
    let drawing = server.post("/variant/print?format=svg&layer=rules", &broken);
    assert!(drawing.status == 200 && drawing.body.contains(r#"data-rule="3""#));

    let hurried = server.post("/variant/analyze?time=0.001", r#"{"size":16}"#).json();
    assert_eq!((&hurried["status"], &hurried["complete"]), (&json!("multiple"), &json!(false)));
}

#[test]
fn a_link_reads_back_and_what_it_may_have_lost_is_a_warning() {
    let server = Server::start(&[]);
    let puzzle = killer(&server);
    for site in ["sudokupad", "fpuzzles"] {
        let reply = server.post(&format!("/variant/link?site={site}"), &puzzle.to_string()).json();
        let solved = server.post("/variant/solve", reply["link"].as_str().unwrap());
        assert_eq!(solved.json(), puzzle["solution"]);
        assert_eq!(solved.header("kudo-warnings"), "");
    }
    let line = json!({"lines": [["R1C1", "R2C2"]], "outlineC": "#000000", "width": 0.2});
    let drawn = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4], "line": [line]}).to_string();
    assert_eq!(server.post("/variant/solve", &drawn).header("kudo-warnings"), "drawings_ignored");
    assert!(run(&["variant", "solve"], &drawn).2.contains("drawings_ignored"));
}
