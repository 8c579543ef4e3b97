//! Rating, hints and generation, over HTTP and as commands.

use serde_json::{Value, json};

use crate::harness::{Server, run};
use crate::routes::array;
use crate::{MULTIPLE, SOLUTION, TYPO, UNIQUE};

/// Arto Inkala's puzzle of 2012, which needs nested chains.
const BEYOND: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn sample(technique: &str) -> &'static str {
    &include_str!("../support/techniques.txt")
        .lines()
        .find(|line| line.ends_with(&format!(" {technique}")))
        .unwrap()[..81]
}

#[test]
fn rate_explain_and_the_batch_agree() {
    let (server, puzzle) = (Server::start(&[]), sample("xy_wing"));
    let rating = server.post("/rate", puzzle).json();
    assert_eq!(
        json!([rating["rating"], rating["exact"], rating["difficulty"], rating["hardest"]]),
        json!([4.2, true, "hard", "xy_wing"])
    );

    let mut explained = server.post("/explain", puzzle).json();
    let steps = explained.as_object_mut().unwrap().remove("steps").unwrap();
    let wing =
        steps.as_array().unwrap().iter().find(|step| step["technique"] == "xy_wing").unwrap();
    assert!(
        explained == rating
            && wing["name"] == "XY-Wing"
            && wing["place"] == json!([])
            && wing["cells"].as_array().unwrap().len() == 3
    );

    let mut rows = server.post("/batch/rate", &format!("{puzzle}\n{MULTIPLE}")).rows();
    rows[0].as_object_mut().unwrap().remove("index");
    assert!(rows[0] == rating && rows[1]["error"]["code"] == "multiple_solutions");
    let (code, output, _) = run(&["rate"], &[puzzle, MULTIPLE, SOLUTION].join("\n"));
    assert_eq!((code, &*output), (1, "4.2 hard xy_wing\nmultiple_solutions\n0.0 easy none\n"));
    assert!(run(&["explain"], puzzle).1.ends_with("Rating: 4.2 hard xy_wing\n"));
    assert_eq!(run(&["hint", "--format", "json"], puzzle).1, server.post("/hint", puzzle).body);
}

#[test]
fn a_puzzle_that_is_not_unique_is_refused() {
    let server = Server::start(&[]);
    for command in ["rate", "explain", "hint"] {
        for (puzzle, code) in [(MULTIPLE, "multiple_solutions"), (TYPO, "no_solution")] {
            server.post(&format!("/{command}"), puzzle).problem(422, code);
            assert_eq!(run(&[command], puzzle).0, 1);
        }
    }
}

#[test]
fn hints_sent_back_reach_solved_even_beyond_the_techniques() {
    let server = Server::start(&["--deadline", "60"]);
    let (mut request, mut replies) = (json!({"puzzle": BEYOND}), Vec::<Value>::new());
    while replies.last().is_none_or(|reply| reply["status"] != "solved") {
        let reply = server.post("/hint?nested_time=0", &request.to_string()).json();
        assert!(!replies.contains(&reply));
        request = json!({"puzzle": BEYOND, "position": reply["position"], "candidates": reply["candidates"]});
        replies.push(reply);
    }
    assert!(
        replies
            .iter()
            .any(|reply| reply["status"] == "beyond" && reply["place"][0]["digit"].is_u64())
    );
    assert!(replies.iter().any(|reply| reply["step"]["links"][0]["to"]["on"].is_boolean()));
    let rating = server.post("/rate?nested_time=0", BEYOND).json();
    assert!(rating["exact"] == false && rating["rating"].as_f64() >= Some(9.5));
}

#[test]
fn hints_name_mistakes_and_refuse_what_they_cannot_read() {
    let server = Server::start(&[]);
    let hint = |key: &str, value: Value| {
        server.post("/hint", &json!({"puzzle": UNIQUE, key: value}).to_string())
    };
    let repeated = hint("position", array(&UNIQUE.replacen('.', "5", 1))).json();
    assert_eq!(
        [&repeated["status"], &repeated["mistakes"]],
        [&json!("mistakes"), &json!([{"row": 1, "column": 1, "kind": "wrong_digit"}])]
    );
    for (key, value, named) in [
        ("position", json!(TYPO), "r2c8"),
        ("position", json!([1]), "position: "),
        ("postion", json!(UNIQUE), "postion"),
        ("candidates", json!([[1]]), "9 rows"),
        ("candidates", json!(vec![vec![[10]; 9]; 9]), "r1c1"),
    ] {
        assert!(hint(key, value).problem(400, "malformed_puzzle").contains(named), "{named}");
    }
    let twice = format!(r#"{{"Grid":"{UNIQUE}","position":"{TYPO}","position":"{UNIQUE}"}}"#);
    assert!(server.post("/hint", &twice).problem(400, "malformed_puzzle").contains("position"));
    let first = server.post("/hint", UNIQUE).body;
    for body in [
        json!({"Grid": UNIQUE}).to_string(),
        json!({"data": {"board": UNIQUE}}).to_string(),
        format!("# position=12\n{UNIQUE}"),
    ] {
        assert_eq!(server.post("/hint", &body).body, first);
    }
    for body in [
        format!("puzzle={UNIQUE}&position={SOLUTION}"),
        format!("{{'puzzle': '{UNIQUE}', 'position': '{SOLUTION}'}}"),
    ] {
        assert_eq!(server.post("/hint", &body).json()["status"], "solved");
    }
}

#[test]
fn long_ratings_obey_the_deadline() {
    let server = Server::start(&["--deadline", "0.001"]);
    for route in ["/rate", "/explain"] {
        server.post(route, BEYOND).problem(503, "deadline_exceeded");
    }
    server.get("/generate?min_rating=11").problem(503, "deadline_exceeded");
    assert_eq!(server.post("/batch/rate", BEYOND).rows()[0]["error"]["code"], "deadline_exceeded");
}

#[test]
fn a_seed_gives_the_same_puzzles_through_every_door() {
    let server = Server::start(&[]);
    let reply =
        server.get("/generate?seed=42&count=20&difficulty=hard&symmetry=rotate180&format=line");
    let puzzles = reply.json()["puzzles"].as_array().unwrap().clone();
    assert!(
        reply.header("cache-control").is_empty()
            && puzzles.iter().all(|puzzle| puzzle["difficulty"] == "hard")
    );
    let lines: String =
        puzzles.iter().map(|puzzle| format!("{}\n", puzzle["puzzle"].as_str().unwrap())).collect();

    let command = |more: &[&str]| {
        run(
            &[&["generate", "--seed=42", "--difficulty=hard", "--symmetry=rotate180"], more]
                .concat(),
            "",
        )
        .1
    };
    assert_eq!(command(&["--count=20", "--threads=1", "--vector-path=portable"]), lines);
    assert!(command(&["--count=150", "--threads=5"]).starts_with(&lines));
    assert_eq!(
        command(&["--count=3", "--format=json"]),
        server.get("/generate?seed=42&count=3&difficulty=hard&symmetry=rotate180").body
    );
    for format in ["--format=json", "--format=grid", "--format=boxed"] {
        assert_eq!(run(&["solve"], &command(&["--count=20", format])), run(&["solve"], &lines));
    }
}

#[test]
fn a_fresh_seed_is_reported_and_not_cached() {
    let server = Server::start(&[]);
    let fresh = server.get("/generate");
    assert_eq!(fresh.header("cache-control"), "no-store");
    assert_eq!(server.get(&format!("/generate?seed={}", fresh.json()["seed"])).body, fresh.body);
    let (_, puzzle, message) = run(&["generate"], "");
    assert_eq!(
        run(&["generate", "--seed", message.split(' ').next_back().unwrap().trim()], "").1,
        puzzle
    );
}

#[test]
fn wishes_that_cannot_be_met_end_in_an_error() {
    let server = Server::start(&[]);
    for query in [
        "count=101",
        "seed=9007199254740992",
        "difficulty=evil",
        "difficulty=easy&min_rating=1",
        "min_rating=5&max_rating=4",
        "min_rating=NaN",
        "generator=2",
    ] {
        server.get(&format!("/generate?{query}")).problem(400, "invalid_parameter");
    }
    server.get("/generate?max_rating=0.5").problem(422, "generation_failed");
    let (code, output, message) =
        run(&["generate", "--seed=1", "--min-rating=2.71", "--max-rating=2.79"], "");
    assert!(code == 1 && output.is_empty() && message.contains("generation_failed"));
}

/// Arto Inkala's of 2012, and Golden Nugget, which takes seconds.
const NESTED: [&str; 2] = [
    "800000000003600000070090200050007000000045700000100030001000068008500010090000400",
    "000000039000001005003050800008090006070002000100400000009080050020000600400700000",
];

#[test]
fn nested_chains_get_their_time_and_never_cost_a_request_its_answer() {
    let patient = Server::start(&["--deadline", "600"]);
    let rating = |query: &str| patient.post(&format!("/rate?{query}"), NESTED[0]).json();
    assert!(
        rating("nested_time=500")["rating"] == 10.7 && rating("nested_time=0")["exact"] == false
    );
    assert_eq!(patient.post("/hint?nested_time=0", NESTED[1]).json()["status"], "beyond");
    assert_eq!(run(&["rate", NESTED[0]], "").1, "10.7 diabolical nested_forcing_chains\n");

    let hurried = Server::start(&["--deadline", "3", "--threads", "1"]);
    std::thread::scope(|scope| {
        for path in ["/rate", "/explain", "/batch/rate"].repeat(3) {
            let mut client = hurried.connect();
            scope.spawn(move || {
                let reply =
                    client.send(&format!("POST {path}?nested_time=600"), &[], NESTED[1]).reply();
                assert!(
                    reply.status == 200 && reply.body.contains("diabolical"),
                    "{path}: {}",
                    reply.status
                );
            });
        }
    });
}
