//! Other sizes and rules: reading, generating, and the corpus.

use kudo::Difficulty;
use kudo::variant::{Board, ErrorKind, Generator, Kind, Puzzle, Rule};
use serde_json::{Value, json};

use crate::support::cells::corpus;
use crate::support::rules::{Variant, numbers};

fn new(size: usize, kind: Kind, difficulty: Difficulty) -> Option<Puzzle> {
    Generator::new(42, size, kind, difficulty).ok().map(|generator| generator.puzzle(0))
}

/// Users store seeds. If the snapshot fails, do not accept it: add a new generator version.
#[test]
fn every_kind_is_unique_at_every_size_and_stays_as_it_is() {
    let mut pinned = Vec::new();
    for (&kind, size) in Kind::ALL.iter().flat_map(|kind| (4..=25).map(move |size| (kind, size))) {
        for difficulty in [Difficulty::Easy, Difficulty::Hard] {
            let Some(puzzle) = new(size, kind, difficulty) else { continue };
            let (record, solution) = (json!(puzzle), puzzle.solve().unwrap());
            assert!(
                solution.is_unique
                    && Variant::new(&record).is_solved_by(&numbers(&json!(solution.board)))
            );
            assert_eq!(record.to_string().parse(), Ok(puzzle.clone()));
            assert!(
                kind != Kind::Killer
                    || difficulty == Difficulty::Easy
                    || puzzle.givens().givens() == 0
            );
            // Printing refuses a cage or a region that is in pieces.
            assert!(kudo::Booklet::default().variant_svg(&puzzle).is_ok());
            let hash = serde_json::to_vec(&puzzle)
                .unwrap()
                .iter()
                .fold(0u32, |hash, &byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
            pinned.push(format!("{} {size} {} {hash:08x}", kind.name(), difficulty.name()));
        }
    }
    assert_eq!(pinned.len(), 2 * (22 + 11) + (4 + 2) + 2 * (9 + 7));
    insta::assert_snapshot!(
        pinned.chunks(4).map(|row| row.join(", ")).collect::<Vec<_>>().join("\n")
    );
}

#[test]
fn a_blank_board_of_any_size_is_solved() {
    for size in 4..=25 {
        let puzzle = Puzzle::from(Board::blank(size).unwrap());
        let solution = puzzle.solve().unwrap();
        assert!(
            !solution.is_unique
                && Variant::new(&json!(puzzle)).is_solved_by(&numbers(&json!(solution.board)))
        );
    }
}

#[test]
fn text_in_any_usual_alphabet_and_layout_reads_the_same() {
    let puzzle = new(16, Kind::Classic, Difficulty::Easy).unwrap();
    let (board, line) = (puzzle.givens(), |symbols: &str| {
        puzzle.givens().to_line(&symbols.parse().unwrap()).unwrap()
    });
    let rows = |line: String, gap: &str, ending: &str| {
        let row =
            |row: &[u8]| row.chunks(4).map(String::from_utf8_lossy).collect::<Vec<_>>().join(gap);
        line.as_bytes().chunks(16).map(row).collect::<Vec<_>>().join(ending)
    };
    for text in [
        line("123456789ABCDEFG"),
        line("123456789abcdefg").replace('.', "0"),
        line("0123456789ABCDEF").replace('.', "-"),
        rows(line("ABCDEFGHIJKLMNOP"), "", "\r\n"),
        format!(
            "\u{feff}# A comment\n{}\n",
            rows(line("123456789ABCDEFG"), " | ", "\n-----+-----\n")
        ),
        board.to_string(),
        board.to_string().replace(' ', ",").replace(",0", ","),
        board
            .rows()
            .iter()
            .map(|row| {
                row.iter()
                    .map(|&it| if it == 0 { String::new() } else { it.to_string() })
                    .collect::<Vec<_>>()
                    .join("\t")
                    + "\n"
            })
            .collect(),
        format!(
            "Sunday puzzle\n```\n{},\n```\n",
            board.to_string().replace(' ', ".0,").replace('\n', ",\n")
        ),
        json!(board).to_string(),
        json!(numbers(&json!(board))).to_string(),
        json!({"title": "x", "puzzle": line("123456789ABCDEFG")}).to_string(),
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&puzzle), "{text}");
    }
    let sparse = format!("1A{}", ".".repeat(254));
    assert!(sparse.parse::<Puzzle>().unwrap_err().to_string().contains("alphabet"));
    let hexadecimal =
        Puzzle::from_bytes(sparse.as_bytes(), Some(&"0123456789ABCDEF".parse().unwrap()));
    assert_eq!(hexadecimal.unwrap().givens().rows()[0][..2], [2, 11]);
}

#[test]
fn what_cannot_be_applied_is_refused_by_name() {
    use ErrorKind::{Malformed, UnsupportedRule};

    let with = |rule: Value| json!({"size": 6, "rules": [{"type": "anti_king"}, rule]});
    let fpuzzles = |key: &str, value: Value| json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4], key: value});
    for (record, kind, named) in [
        (
            with(json!({"type": "zipper"})),
            UnsupportedRule,
            "rule 2: Kudo has no rule of the type zipper",
        ),
        (with(json!({"type": "anti_knight", "wrap": true})), UnsupportedRule, "wrap"),
        (with(json!({"type": "cage", "cells": ["r1c7"]})), Malformed, "rule 2 (cage): r1c7 is off"),
        (with(json!({"type": "cage", "cells": ["r1c1"], "sum": -1})), Malformed, "rule 2"),
        (with(json!({"type": "diagonal", "which": "some"})), Malformed, "some"),
        (with(json!({"type": "windoku"})), Malformed, "4, 9, 16 or 25"),
        (with(json!({"type": "jigsaw", "regions": vec![[1; 6]; 6]})), Malformed, "36 cells"),
        (json!({"size": 6, "cages": [[12, 1, 2]]}), UnsupportedRule, "cages"),
        (json!({"size": 6, "puzzle": ".".repeat(16)}), Malformed, "4×4"),
        (json!({"size": 26}), Malformed, "4 to 25"),
        (json!({"size": 4, "rules": vec![json!({"type": "anti_king"}); 2001]}), Malformed, "2000"),
        (fpuzzles("quadruple", json!([{}])), UnsupportedRule, "quadruple"),
        (
            fpuzzles("ratio", json!([{"cells": ["R1C1", "R1C2"], "value": "3"}])),
            UnsupportedRule,
            "ratio",
        ),
    ] {
        let error = record.to_string().parse::<Puzzle>().unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(named), "{error}");
    }
    let sandwich = fpuzzles("sandwichsum", json!([{"cell": "R0C3", "value": "5"}])).to_string();
    assert_eq!(
        sandwich.parse::<Puzzle>().unwrap().rules(),
        [Rule::Sandwich { row: None, column: Some(3), sum: 5 }]
    );
}

#[test]
fn the_small_boards_have_their_known_numbers_of_solutions() {
    for (rules, expected) in [(vec![], 288), (vec![Rule::NoBoxes {}], 576)] {
        let puzzle = Puzzle::new(Board::blank(4).unwrap(), rules).unwrap();
        assert_eq!(
            [puzzle.check(1000).solutions, Variant::new(&json!(puzzle)).count()],
            [expected; 2]
        );
    }
}

#[test]
fn a_long_search_stops_when_asked() {
    let puzzle = Puzzle::from(Board::blank(25).unwrap());
    assert_eq!(puzzle.check_until(u64::MAX, &|| true), Err(kudo::Stopped));
}

fn records(name: &str) -> Vec<Value> {
    let text =
        std::fs::read_to_string(corpus().unwrap().join(format!("variants/{name}.ndjson"))).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The record turned by a quarter, or mirrored from left to right.
fn moved(record: &Value, is_turned: bool) -> Value {
    let size = record["size"].as_u64().unwrap() as usize;
    let to = |row: usize, column: usize| {
        if is_turned { (column, size - 1 - row) } else { (row, size - 1 - column) }
    };
    let grid = |old: &Value| {
        let mut new = old.clone();
        for (row, column) in (0..size * size).map(|cell| (cell / size, cell % size)) {
            new[to(row, column).0][to(row, column).1] = old[row][column].clone();
        }
        new
    };
    let mut rules = record["rules"].as_array().unwrap().clone();
    let height = (1..=size.isqrt()).rev().find(|height| size.is_multiple_of(*height)).unwrap();
    if !rules
        .iter()
        .any(|rule| ["boxes", "jigsaw", "no_boxes"].iter().any(|kind| rule["type"] == *kind))
    {
        rules.push(json!({"type": "boxes", "height": height, "width": size / height}));
    }
    for rule in &mut rules {
        for name in
            rule.get_mut("cells").into_iter().flat_map(|cells| cells.as_array_mut().unwrap())
        {
            let place: kudo::variant::Place = name.as_str().unwrap().parse().unwrap();
            let (row, column) = to(usize::from(place.row) - 1, usize::from(place.column) - 1);
            *name = format!("r{}c{}", row + 1, column + 1).into();
        }
        let flipped = |line: &Value| size as u64 + 1 - line.as_u64().unwrap();
        *rule = match (rule["type"].as_str().unwrap(), is_turned) {
            ("jigsaw", _) => json!({"type": "jigsaw", "regions": grid(&rule["regions"])}),
            ("boxes", true) => {
                json!({"type": "boxes", "height": rule["width"], "width": rule["height"]})
            }
            ("diagonal", _) if rule["which"] != "both" => {
                json!({"type": "diagonal", "which": if rule["which"] == "main" { "anti" } else { "main" }})
            }
            ("sandwich", true) if rule["row"].is_null() => {
                json!({"type": "sandwich", "row": rule["column"], "sum": rule["sum"]})
            }
            ("sandwich", true) => {
                json!({"type": "sandwich", "column": flipped(&rule["row"]), "sum": rule["sum"]})
            }
            ("sandwich", false) if rule["row"].is_null() => {
                json!({"type": "sandwich", "column": flipped(&rule["column"]), "sum": rule["sum"]})
            }
            _ => continue,
        };
    }
    json!({"size": size, "puzzle": grid(&record["puzzle"]), "rules": rules})
}

#[test]
#[ignore = "needs KUDO_CORPUS"]
fn every_record_has_its_status_also_turned_and_mirrored() {
    let is_quick =
        |record: &Value| record["iss_ms"].as_f64().or(record["sat_ms"].as_f64()) < Some(500.0);
    let (quick, slow): (Vec<_>, Vec<_>) =
        ["sizes", "killer", "variants"].into_iter().flat_map(records).partition(is_quick);
    let is_thorough = std::env::var_os("KUDO_THOROUGH").is_some();
    let stride = if is_thorough { 1 } else { 8 };
    let forms = |record: &Value| [record.clone(), moved(record, true), moved(record, false)];
    for (records, stride) in [(quick, 1), (slow, stride)] {
        let cases = records.iter().flat_map(|record| forms(record).map(|form| (record, form)));
        for (record, form) in cases.step_by(stride) {
            // Turned or mirrored, this one takes minutes to refute.
            if record["id"] == "iss-zero-solution-little-killer" && form != *record && !is_thorough
            {
                continue;
            }
            let check = form.to_string().parse::<Puzzle>().unwrap().check(2);
            assert_eq!(
                ["no_solution", "unique", "multiple"][check.solutions as usize],
                record["status"],
                "{}",
                record["id"]
            );
            let oracle = Variant::new(&form);
            assert!(
                check
                    .solution
                    .iter()
                    .chain(&check.other_solution)
                    .all(|it| oracle.is_solved_by(&numbers(&json!(it))))
            );
        }
    }
}

#[test]
#[ignore = "needs KUDO_CORPUS"]
fn the_links_give_their_solutions_or_are_refused() {
    for record in records("fpuzzles") {
        match record["link"].as_str().unwrap().parse::<Puzzle>() {
            Ok(puzzle) => assert_eq!(json!(puzzle.solve().unwrap().board), record["solution"]),
            Err(error) => {
                assert!(error.to_string().contains(record["unsupported"].as_str().unwrap()))
            }
        }
    }
}
