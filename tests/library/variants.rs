//! Other sizes and rules: reading, generating, and the corpus.

use kudo::Difficulty;
use kudo::variant::{Board, ErrorKind, Generator, Kind, Puzzle, Rule};
use serde_json::{Value, json};

use crate::setting::parsed;
use crate::support::effort::check_with_effort;
use crate::support::random::Random;
use crate::support::rules::{Variant, numbers};
use crate::support::variants::{orientations, record, records};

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
            with(json!({"type": "zigzag"})),
            UnsupportedRule,
            "rule 2: Kudo has no rule of the type zigzag",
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
        (fpuzzles("lookandsay", json!([{"cells": ["R1C1"]}])), UnsupportedRule, "lookandsay"),
        (
            with(json!({"type": "equation", "cells": ["r1c1"], "weights": [1, 2], "sum": 1})),
            Malformed,
            "rule 2 (equation): weights",
        ),
        (
            with(json!({"type": "table", "cells": ["r1c1"], "allowed": vec![[1]; 50_001]})),
            Malformed,
            "50000 digits",
        ),
        (
            with(json!({"type": "x_sum", "from": "left", "index": 7, "sum": 1})),
            Malformed,
            "rule 2 (x_sum): index",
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

/// The random rules of the other tests are too short to be cut into groups, or to have large sums.
#[test]
fn long_rules_count_as_brute_force_does() {
    const SIZE: usize = 6;
    // They come first, where they save the oracle most.
    const GIVENS: usize = 15;
    let mut random = Random::new(24);
    let mut solvable = [0; 4];
    for round in 0..120 {
        let generator = Generator::new(round, SIZE, Kind::Classic, Difficulty::Easy).unwrap();
        let solution = generator.puzzle(0).solve().unwrap().board.rows().concat();
        let mut cells = random.order(SIZE * SIZE);
        let kind = round as usize % 4;
        if kind == 0 {
            let mut wanted = Vec::from_iter((0..=SIZE).map(|it| it * random.below(4).min(1)));
            cells.retain(|&cell| {
                let left = &mut wanted[usize::from(solution[cell])];
                std::mem::replace(left, left.saturating_sub(1)) > 0
            });
        } else {
            cells.truncate(8 + random.below(24));
        }
        let digits = Vec::from_iter(cells.iter().map(|&cell| i64::from(solution[cell])));
        let weights = Vec::from_iter(cells.iter().map(|_| random.pick(&[-1, 1, 1, 1, 2])));
        let weighed: i64 = digits.iter().zip(&weights).map(|(digit, weight)| digit * weight).sum();
        let sum: i64 = digits.iter().sum();
        let mut rule = match kind {
            0 => json!({"type": "counting_circles"}),
            1 => json!({"type": "sum", "sum": sum}),
            2 => json!({"type": "sum_line", "sum": sum / 2}),
            _ => json!({"type": "equation", "weights": weights, "sum": weighed}),
        };
        let name = |cell: &usize| format!("r{}c{}", cell / SIZE + 1, cell % SIZE + 1);
        rule["cells"] = cells.iter().map(name).collect();
        let mut givens = solution.clone();
        givens[GIVENS..].fill(0);
        let record = record(SIZE, &givens, &[rule]);
        let expected = Variant::new(&record).count();
        assert_eq!(parsed(&record).check(u64::MAX).solutions, expected, "{record}");
        solvable[kind] += usize::from(expected > 0);
    }
    assert!(solvable.iter().all(|&count| count >= 5), "{solvable:?}");
}

#[test]
fn a_sum_line_too_long_to_tabulate_is_still_checked() {
    let cells = ["r1c1", "r1c2", "r1c3"].repeat(2000);
    let count = |sum: u32| {
        let rule = json!({"type": "sum_line", "cells": cells, "sum": sum});
        parsed(&record(4, &[0; 16], &[rule])).check(1000).solutions
    };
    // The three cells come to 6 in a quarter of the 288 grids, and the line then has two parts.
    assert_eq!([count(6000), count(5999)], [72, 0]);
}

#[test]
fn a_long_search_stops_when_asked() {
    let puzzle = Puzzle::from(Board::blank(25).unwrap());
    assert_eq!(puzzle.check_until(u64::MAX, &|| true), Err(kudo::Stopped));
}

#[test]
#[ignore = "needs KUDO_CORPUS"]
fn every_record_has_its_status_also_turned_and_mirrored() {
    // Ordinarily a fifth of the cases are run, each with a fraction of a second's work.
    let is_thorough = std::env::var_os("KUDO_THOROUGH").is_some();
    let (stride, most_effort) = if is_thorough { (1, u64::MAX) } else { (5, 1500) };
    let sets = ["sizes", "killer", "variants", "more-rules", "layouts", "slow"];
    let all: Vec<Value> = sets.into_iter().flat_map(records).collect();
    let cases = all
        .iter()
        .flat_map(|record| orientations(record).into_iter().map(move |form| (record, form)));
    let mut finished = 0;
    let mut given_up = 0;
    for (record, form) in cases.step_by(stride) {
        let limit = record["solutions"].as_u64().map_or(2, |count| count + 1);
        let (Some(check), _) = check_with_effort(&parsed(&form), limit, most_effort) else {
            let is_quick_for_the_peer = record["iss_ms"].as_f64().is_some_and(|ms| ms < 10.0);
            assert!(!is_quick_for_the_peer, "{} takes too much work", record["id"]);
            given_up += 1;
            continue;
        };
        finished += 1;
        let status = ["no_solution", "unique", "multiple"][check.solutions.min(2) as usize];
        assert_eq!(status, record["status"], "{}", record["id"]);
        assert!(
            record["solutions"].is_null() || record["solutions"] == check.solutions,
            "{}",
            record["id"]
        );
        let oracle = Variant::new(&form);
        for solution in check.solution.iter().chain(&check.other_solution) {
            assert!(oracle.is_solved_by(&numbers(&json!(solution))), "{}", record["id"]);
        }
    }
    assert!(given_up * 10 < finished, "{given_up} were given up, and {finished} finished");
}
