//! Puzzles to order, hints for players, and print.

use crate::harness::{Server, run};
use crate::{MULTIPLE, SOLUTION, TYPO, UNIQUE};

#[test]
fn parameters_that_cannot_hold_together_are_refused_at_once() {
    let server = Server::start(&[]);
    for query in [
        "level=1&difficulty=hard",
        "level=1&max_givens=30",
        "level=7",
        "min_givens=30&max_givens=29",
        "technique=x_wing&max_rating=3",
        "technique=direct_claiming",
        "technique=full_house",
        "technique=guessing",
        "symmetry=rotate90&min_givens=30&max_givens=31",
    ] {
        server.get(&format!("/generate?{query}")).problem(400, "invalid_parameter");
    }
    server.get("/generate?level=4&min_rating=3.7&max_rating=3.7").problem(422, "generation_failed");
    let reply = server.get("/generate?seed=1&technique=X_Wing&level=4");
    assert_eq!(reply.json()["puzzles"][0]["hardest"], "x_wing");
    let flags =
        ["generate", "--seed", "1", "--technique", "x_wing", "--level", "4", "--format", "json"];
    assert_eq!(run(&flags, "").1, reply.body);
}

#[test]
fn a_new_puzzle_and_then_each_hint_can_be_sent_back_whole() {
    let server = Server::start(&[]);
    let puzzle = server.get("/generate?seed=3&level=5").json()["puzzles"][0].clone();
    let mut reply = puzzle.clone();
    for _ in puzzle["givens"].as_u64().unwrap()..81 {
        reply = server.post("/hint?goal=digit", &reply.to_string()).json();
        assert_eq!(reply["steps"].as_array().unwrap().last(), Some(&reply["step"]));
        assert_eq!(server.post("/read", &reply.to_string()).json(), reply["position"]);
    }
    for _ in 0..2 {
        reply = server.post("/hint", &reply.to_string()).json();
        assert!(reply["status"] == "solved" && reply["puzzle"] == puzzle["puzzle"]);
    }
}

#[test]
fn the_commands_can_keep_a_secret() {
    let nudges = run(&["hint", "--nudge", "--nudge", UNIQUE], "").1;
    assert!(nudges.lines().count() == 2 && !nudges.contains("So r"), "{nudges}");
    assert!(run(&["check"], UNIQUE).1.contains("9 8 7"));
    assert!(!run(&["check", "--no-solution"], UNIQUE).1.contains("9 8 7"));
    assert!(!run(&["check", "--no-solution", "--format", "json"], UNIQUE).1.contains("9,8,7"));
}

#[test]
fn printing_names_what_it_refuses() {
    let server = Server::start(&[]);
    for (query, second, status, code, cause) in [
        ("", TYPO, 422, "no_solution", "puzzle 2"),
        ("", &SOLUTION[1..], 400, "malformed_puzzle", "puzzle 2"),
        ("solutions=true", MULTIPLE, 422, "multiple_solutions", "puzzle 2"),
        ("title=%E6%95%B0", UNIQUE, 400, "invalid_parameter", "数"),
        ("per_page=3", UNIQUE, 400, "invalid_parameter", "1, 2, 4, 6, 9 or 12"),
        ("format=svg", UNIQUE, 400, "invalid_parameter", "one puzzle"),
        ("", &[UNIQUE; 1000].join("\n"), 413, "too_large", "1000"),
    ] {
        let reply = server.post(&format!("/print?{query}"), &format!("{UNIQUE}\n{second}\n"));
        assert!(reply.problem(status, code).contains(cause), "{reply:?}");
    }
    let svg = server.post("/print?format=SVG&title=%3Cscript%3E%26", UNIQUE).body;
    assert!(svg.contains(">&lt;script&gt;&amp;</text>") && !svg.contains("<script"));
    assert_eq!(svg.matches("</text>").count(), 17 + 1);
}
