//! The command line.

use std::io::{BufRead, BufReader, Write};

use crate::harness::{Server, finish, kudo, run, scratch_file};
use crate::support::cells::to_line;
use crate::support::oracle;
use crate::support::random::Random;
use crate::{DUPLICATE, MULTIPLE, SMALLEST, SOLUTION, TYPO, UNIQUE};

#[test]
fn help_version_and_completions() {
    for (arguments, expected) in [
        (&[][..], "Commands:"),
        (&["help"], "Commands:"),
        (&["help", "serve"], "--drain-delay"),
        (&["--version"], concat!("kudo ", env!("CARGO_PKG_VERSION"))),
        (&["ping"], "pong!\n"),
        (&["completions", "bash"], "--threads"),
    ] {
        let (code, output, _) = run(arguments, "");
        assert!(code == 0 && output.contains(expected), "{arguments:?}: {output}");
    }
    assert_eq!(run(&["unknown"], "").0, 2);
}

#[test]
fn ping_asks_a_server() {
    let server = Server::start(&[]);
    let url = format!("http://{}", server.address);
    assert_eq!(run(&["ping", "--server", &url], ""), (0, "pong!\n".into(), String::new()));
    assert_eq!(finish(kudo(&["ping", "--server"]).env("KUDO_LISTEN", &server.address), "").0, 0);
    assert_eq!(run(&["ping", "--server", &format!("{url}/elsewhere")], "").0, 1);
}

#[test]
fn one_puzzle_is_written_in_the_format_asked_for() {
    let file = scratch_file("one.txt", UNIQUE);
    for (arguments, start) in [
        (&["solve", &*file][..], "9 8 7 6 5 4 3 2 1\n2 4 6 1 7 3 9 8 5\n"),
        (
            &["solve", "--format", "boxed", "-"],
            "9 8 7 | 6 5 4 | 3 2 1\n2 4 6 | 1 7 3 | 9 8 5\n3 5 1 | 9 2 8 | 7 4 6\n------+-------+------\n",
        ),
        (&["solve", "--format", "json"], "[[9,8,7,6,5,4,3,2,1],[2,"),
        (&["solve", "--format", "line"], SOLUTION),
        (&["check", "--format", "line"], "unique 1\n"),
        (&["check", "--format", "json"], "{\"status\":\"unique\",\"givens\":17,"),
        (&["check"], "unique: "),
    ] {
        let (code, output, messages) = run(arguments, UNIQUE);
        assert!(
            code == 0 && output.starts_with(start) && messages.is_empty(),
            "{arguments:?}: {output}"
        );
    }
    assert!(run(&["check"], TYPO).1.contains("r2c8 should be 8, not 1"));
}

#[test]
fn all_that_solve_and_check_print_reads_back() {
    for format in ["grid", "line", "boxed", "json"] {
        for (input, expected) in [
            (UNIQUE.to_owned(), format!("{SOLUTION}\n")),
            (format!("{UNIQUE}\n{MULTIPLE}"), format!("{SOLUTION}\n{SMALLEST}\n")),
        ] {
            let printed = run(&["solve", "--format", format], &input).1;
            assert_eq!(
                run(&["solve", "--format", "line"], &printed),
                (0, expected, String::new()),
                "{printed}"
            );
        }
    }
    for printed in [
        run(&["check"], UNIQUE).1,
        run(&["check", "--format", "json"], UNIQUE).1,
        Server::start(&[]).post("/batch/solve", UNIQUE).body,
    ] {
        assert_eq!(
            run(&["solve", "--format", "line"], &printed).1.trim_end(),
            SOLUTION,
            "{printed}"
        );
    }
}

#[test]
fn the_highest_exit_code_wins() {
    let good = scratch_file("good.txt", UNIQUE);
    for (arguments, input, expected) in [
        (&["solve"][..], MULTIPLE.to_owned(), 0),
        (&["check"], MULTIPLE.into(), 1),
        (&["solve"], TYPO.into(), 1),
        (&["solve"], "nonsense".into(), 2),
        (&["solve"], format!("{TYPO}\n{UNIQUE}"), 1),
        (&["check"], format!("{UNIQUE}\n{MULTIPLE}"), 1),
        (&["solve"], format!("{TYPO}\nnonsense\n{UNIQUE}"), 2),
        (&["solve", "missing.txt", &good], String::new(), 2),
        (&["solve", "."], String::new(), 2),
        (&["check", "--limit", "1"], UNIQUE.into(), 2),
    ] {
        assert_eq!(run(arguments, &input).0, expected, "{arguments:?} {input}");
    }
}

#[test]
fn line_n_belongs_to_puzzle_n() {
    let input = [UNIQUE, "oops", TYPO, DUPLICATE, MULTIPLE].join("\n");
    let (_, output, messages) = run(&["solve"], &input);
    assert_eq!(
        output,
        format!("{SOLUTION}\nmalformed_puzzle\nno_solution\nduplicate_givens\n{SMALLEST}\n")
    );
    assert!(
        messages.lines().count() == 3 && messages.contains("puzzle 2: line 2 is \"oops\""),
        "{messages}"
    );
    assert_eq!(
        run(&["check"], &input).1,
        "unique 1\nmalformed_puzzle\nno_solution 0\nduplicate_givens 0\nmultiple 2+\n"
    );
    assert!(run(&["check", "--limit", "1000"], &input).1.ends_with("multiple 562\n"));

    let route = Server::start(&[]).post("/batch/solve", &input).body;
    assert_eq!(
        run(&["solve", "--format", "json"], &input).1,
        route[..route.find("{\"summary").unwrap()]
    );
}

#[test]
fn the_order_is_kept_on_any_number_of_threads() {
    let puzzles = Random::new(41).assorted(101);
    let answer = |cells| match oracle::count(cells, 2) {
        0 if oracle::has_duplicates(cells) => "duplicate_givens 0\n",
        count => ["no_solution 0\n", "unique 1\n", "multiple 2+\n"][count as usize],
    };
    let input = puzzles.iter().map(|cells| to_line(cells) + "\n").collect::<String>().repeat(200);
    let expected = puzzles.iter().map(answer).collect::<String>().repeat(200);
    for threads in ["1", "2", "7"] {
        assert!(run(&["check", "--threads", threads], &input).1 == expected);
    }
}

#[test]
fn answers_come_while_the_input_is_open_and_a_closed_pipe_ends_it_quietly() {
    let mut child = kudo(&["solve"]).spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    writeln!(input, "{UNIQUE}\n{MULTIPLE}").unwrap();
    assert_eq!(
        [output.next(), output.next()].map(|line| line.unwrap().unwrap()),
        [SOLUTION, SMALLEST]
    );
    drop(output);
    while writeln!(input, "{UNIQUE}").is_ok() {}
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), &*ended.stderr), (Some(0), &b""[..]));
}

#[test]
fn a_program_that_writes_a_puzzle_and_waits_gets_its_answer() {
    let nine_rows: String = (0..9).map(|row| format!("{}\n", &UNIQUE[row * 9..][..9])).collect();
    for (puzzle, solution) in [
        (format!("{UNIQUE}\n"), SOLUTION),
        (format!("{UNIQUE}\n\n# next\n"), SOLUTION),
        (format!("{{\"puzzle\":\"{UNIQUE}\"}}\n\n"), SOLUTION),
        (format!("{{\n  \"puzzle\": \"{UNIQUE}\"\n}}\n"), SOLUTION),
        (format!("{nine_rows}\n"), SOLUTION),
        (format!("{TYPO}\n"), "no_solution"),
    ] {
        let mut child = kudo(&["solve", "--format", "line"]).spawn().unwrap();
        let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let mut output = BufReader::new(output).lines();
        for _ in 0..3 {
            input.write_all(puzzle.as_bytes()).unwrap();
            assert_eq!(output.next().unwrap().unwrap(), solution, "{puzzle}");
        }
        drop(input);
        assert!(output.next().is_none());
        child.wait().unwrap();
    }
}

#[test]
fn a_puzzle_may_be_the_argument_itself() {
    assert_eq!(run(&["solve", "--format", "line", UNIQUE], "").1.trim_end(), SOLUTION);
    assert!(run(&["solve", &UNIQUE[1..]], "").2.contains("80 cells"));
    assert_eq!(run(&["hint", UNIQUE], ""), run(&["hint"], UNIQUE));
}

#[test]
fn generation_that_fails_part_way_still_closes_its_json() {
    let flags = "generate --seed 6 --count 3 --min-rating 4.8 --max-rating 4.8 --format json";
    let (code, output, _) = run(&flags.split(' ').collect::<Vec<_>>(), "");
    let reply: serde_json::Value = serde_json::from_str(&output).unwrap();
    assert!(code == 1 && !reply["puzzles"].as_array().unwrap().is_empty());
}

#[test]
fn what_forums_and_word_processors_do_to_a_puzzle_is_undone() {
    let rows: Vec<&str> = (0..9).map(|row| &UNIQUE[row * 9..][..9]).collect();
    for text in [format!("[code]{}[/code]", rows.join("\n")), UNIQUE.replace("...", "…")] {
        assert_eq!(run(&["check", "--format", "line"], &text).1, "unique 1\n");
    }
}

#[test]
fn columns_that_look_like_comments_or_formulas_stay_text() {
    let row = format!("#2,\"two\nlines, \"\"quoted\"\"\",{UNIQUE}");
    let table = run(&["check", "--format", "csv"], &format!("id,note,puzzle\n{row}\n")).1;
    assert!(table.contains(&format!("\n{row},unique,")), "{table}");
    let record = format!(r#"{{"id":"x;=1+1","puzzle":"{UNIQUE}"}}"#);
    assert!(run(&["check", "--format", "csv"], &record).1.contains(r#","x;=1+1","#));
}

#[test]
fn printing_never_harms_its_input_or_an_older_file() {
    let input = scratch_file("to-print.txt", UNIQUE);
    assert_ne!(run(&["print", &input, "--output", &input, "--format", "pdf"], "").0, 0);
    assert_eq!(std::fs::read_to_string(&input).unwrap(), UNIQUE);
    let older = scratch_file("older.pdf", "older");
    assert_ne!(run(&["variant", "print", "--output", &older], &"{}\n".repeat(100_000)).0, 0);
    assert_eq!(std::fs::read_to_string(&older).unwrap(), "older");
}
