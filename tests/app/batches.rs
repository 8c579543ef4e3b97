//! The batch routes.

use serde_json::json;

use crate::harness::{Server, eventually};
use crate::limits::endless_batch;
use crate::support::cells::to_line;
use crate::support::oracle;
use crate::support::random::Random;
use crate::{BLANK, MULTIPLE, SMALLEST, SOLUTION, TYPO, UNIQUE};

#[test]
fn a_bad_row_takes_its_place_and_a_summary_comes_last() {
    let server = Server::start(&[]);
    let body = [UNIQUE, &UNIQUE[1..], TYPO, MULTIPLE].join("\n");
    let rows = server.post("/batch/solve", &body).rows();
    assert_eq!(rows[0], json!({"index": 1, "status": "unique", "solution": SOLUTION}));
    assert_eq!(
        rows[1],
        json!({"index": 2, "error": {"code": "malformed_puzzle", "line": 2, "detail": "line 2 has 80 cells, expected 81"}})
    );
    assert_eq!(rows[2]["error"]["code"], "no_solution");
    assert_eq!(
        rows[3..],
        [
            json!({"index": 4, "status": "multiple", "solution": SMALLEST}),
            json!({"summary": {"puzzles": 4, "errors": 2}})
        ]
    );
    assert_eq!(
        server.post("/batch/solve?format=array", UNIQUE).rows()[0]["solution"],
        crate::routes::array(SOLUTION)
    );

    let rows = server.post("/batch/check?limit=1000", &body).rows();
    assert_eq!(
        rows[2],
        json!({"index": 3, "status": "no_solution", "solutions": 0, "exact": true})
    );
    assert_eq!(
        rows[3..],
        [
            json!({"index": 4, "status": "multiple", "solutions": 562, "exact": true}),
            json!({"summary": {"puzzles": 4, "errors": 1}})
        ]
    );
}

#[test]
fn a_full_batch_from_a_client_that_writes_before_it_reads_comes_back_in_order() {
    let server = Server::start(&[]);
    let mut random = Random::new(31);
    let puzzles: Vec<_> = (0..997).map(|_| random.solvable(45)).collect();
    let solutions: Vec<_> =
        puzzles.iter().map(|cells| to_line(&oracle::defining_solution(cells).unwrap())).collect();
    let count = (16 << 20) / 82;
    let body: String =
        puzzles.iter().cycle().take(count).map(|cells| to_line(cells) + "\n").collect();

    let reply = server.post("/batch/solve", &body);
    let mut lines = reply.body.lines();
    for (index, solution) in (1..=count).zip(solutions.iter().cycle()) {
        let line = lines.next().unwrap();
        assert!(
            line.starts_with(&format!("{{\"index\":{index},")) && line.contains(solution),
            "{line}"
        );
    }
    assert_eq!(
        lines.collect::<Vec<_>>(),
        [format!("{{\"summary\":{{\"puzzles\":{count},\"errors\":0}}}}")]
    );
    assert!(
        server.post("/batch/solve", &(body + BLANK)).problem(413, "too_large").contains("16 MiB")
    );
}

#[test]
fn a_body_without_puzzles_or_line_breaks_is_400() {
    let server = Server::start(&[]);
    for body in ["", "# nothing\n", "[]"] {
        server.post("/batch/solve", body).problem(400, "malformed_puzzle");
    }
    for body in [
        UNIQUE.repeat(3),
        UNIQUE.repeat(3000),
        format!("# 2 puzzles{UNIQUE}{UNIQUE}"),
        format!("{{\"puzzle\":\"{UNIQUE}\"}}").repeat(2),
    ] {
        assert!(
            server
                .post("/batch/check", &body)
                .problem(400, "malformed_puzzle")
                .contains("--data-binary")
        );
    }
}

#[test]
fn the_deadline_holds_for_each_puzzle() {
    let server = Server::start(&["--deadline", "0.005"]);
    let rows = server.post("/batch/check?limit=1000000", &[BLANK, BLANK, TYPO].join("\n")).rows();
    assert!(rows[..2].iter().all(|row| row["error"]["code"] == "deadline_exceeded"));
    assert_eq!(
        (&rows[2]["status"], &rows[3]),
        (&json!("no_solution"), &json!({"summary": {"puzzles": 3, "errors": 2}}))
    );
}

#[test]
fn single_requests_get_through_beside_a_batch_and_leaving_stops_it() {
    let server = Server::start(&["--threads", "1"]);
    let batch = endless_batch(&server);
    assert_eq!(
        (server.post("/solve", UNIQUE).status, server.post("/check", UNIQUE).status),
        (200, 200)
    );
    eventually(|| server.metric("kudo_queue_depth") > 0.0);
    drop(batch);
    eventually(|| {
        server.metric("kudo_queue_depth") == 0.0 && server.metric("kudo_open_connections") == 1.0
    });
}

#[test]
fn batches_past_the_memory_limit_are_shed_until_others_finish() {
    let server =
        Server::start(&["--threads", "1", "--batch-memory", "8", "--max-batch-bytes", "7000000"]);
    let large = format!("{UNIQUE}\n").repeat(50_000);
    let head = "POST /batch/check HTTP/1.1\r\nHost: test\r\nContent-Length: 6000000\r\n\r\n";
    // If the two uploads overlap, the stalled one may be the one that is shed, so it is made anew.
    eventually(|| {
        let mut stalled = server.connect();
        stalled.write(head).write(&large);
        (0..3).any(|_| server.post("/batch/check", &large).status == 503)
    });
    eventually(|| server.post("/batch/check", &large).status == 200);
}
