//! What setters use: analysis, links in and out, and drawings.

use kudo::Booklet;
use kudo::variant::{Board, Clues, ErrorKind, Place, Puzzle, Rule, Site, Warning};
use serde_json::{Value, json};

use crate::support::random::Random;
use crate::support::rules::{Variant, numbers};
use crate::support::variants::{RULE_TYPES, random_rule, record, records, solvable_rules};

pub fn parsed(record: &Value) -> Puzzle {
    record.to_string().parse().unwrap_or_else(|error| panic!("{error}: {record}"))
}

pub fn solve(record: &Value) -> Option<Vec<u8>> {
    Some(parsed(record).solve().ok()?.board.rows().concat())
}

/// The oracle's count with only these givens, and these rules besides the layout.
fn count_with(whole: &Value, givens: &[u8], keeps: impl Fn(usize) -> bool) -> u64 {
    let is_layout =
        |rule: &Value| ["boxes", "jigsaw", "no_boxes"].iter().any(|it| rule["type"] == *it);
    let rules = whole["rules"].as_array().unwrap().iter().zip(1..);
    let kept = rules
        .filter(|&(rule, number)| is_layout(rule) || keeps(number))
        .map(|(rule, _)| rule.clone());
    Variant::new(&record(4, givens, &Vec::from_iter(kept))).count()
}

fn cell(place: Place) -> usize {
    usize::from(place.row - 1) * 4 + usize::from(place.column - 1)
}

fn with(givens: &[u8], cell: usize, digit: u8) -> Vec<u8> {
    [&givens[..cell], &[digit], &givens[cell + 1..]].concat()
}

#[test]
fn an_analysis_is_what_brute_force_finds() {
    let mut random = Random::new(21);
    // Leaving out a dot leaves its exemption, which the oracle cannot express.
    let kinds = Vec::from_iter(RULE_TYPES.into_iter().filter(|kind| *kind != "negative"));
    let mut statuses = [0; 3];
    for _ in 0..150 {
        let (mut rules, solution) =
            solvable_rules(&[(); 2].map(|()| random.pick(&kinds)), 4, &mut random, solve);
        rules.extend(
            random_rule(random.pick(&kinds[3..]), 4, &mut random).filter(|_| random.below(3) == 0),
        );
        let givens =
            Vec::from_iter(solution.iter().map(|&it| if random.below(6) == 0 { it } else { 0 }));
        let whole = record(4, &givens, &rules);
        let analysis = parsed(&whole).analyze();
        statuses[analysis.check.solutions as usize] += 1;
        assert!(analysis.complete);
        for (cell, digits) in analysis.candidates.iter().flatten().enumerate() {
            let is_true = |&digit: &u8| {
                [0, digit].contains(&givens[cell])
                    && count_with(&whole, &with(&givens, cell, digit), |_| true) > 0
            };
            assert_eq!(*digits, Vec::from_iter((1..=4).filter(is_true)), "{whole}");
        }
        if let Some(Clues { givens: spare, rules: spare_rules, .. }) = &analysis.redundant {
            let can_go = |&at: &usize| {
                givens[at] != 0 && count_with(&whole, &with(&givens, at, 0), |_| true) == 1
            };
            assert_eq!(
                Vec::from_iter(spare.iter().map(|it| cell(it.place))),
                Vec::from_iter((0..16).filter(can_go))
            );
            let is_layout =
                |number: usize| RULE_TYPES[..3].iter().any(|it| rules[number - 1]["type"] == *it);
            let can_go = |&number: &usize| {
                !is_layout(number) && count_with(&whole, &givens, |it| it != number) == 1
            };
            assert_eq!(*spare_rules, Vec::from_iter((1..=rules.len()).filter(can_go)), "{whole}");
        }
        if let Some(clash) = &analysis.contradiction {
            let kept = clash
                .givens
                .iter()
                .fold(vec![0; 16], |kept, it| with(&kept, cell(it.place), it.digit));
            let keeps = |number| clash.rules.contains(&number);
            assert_eq!(count_with(&whole, &kept, keeps), 0, "{whole}");
            assert!(clash.givens.iter().all(|it| count_with(
                &whole,
                &with(&kept, cell(it.place), 0),
                keeps
            ) > 0));
            assert!(
                clash
                    .rules
                    .iter()
                    .all(|&gone| count_with(&whole, &kept, |it| keeps(it) && it != gone) > 0)
            );
        }
    }
    assert!(statuses.iter().all(|&count| count > 15), "{statuses:?}");
}

#[test]
fn a_contradiction_is_put_in_words_and_an_analysis_can_be_cut_short() {
    let puzzle = parsed(&json!({"size": 9, "rules": [
        {"type": "anti_king"},
        {"type": "cage", "cells": ["r4c3", "r4c4"], "sum": 3},
        {"type": "thermometer", "cells": ["r4c1", "r4c2", "r4c3"]},
    ]}));
    assert_eq!(
        puzzle.analyze().contradiction.unwrap().contradiction_in_words(&puzzle),
        "The 3 cage at r4c3 (rule 2) and the thermometer at r4c1 (rule 3) cannot both hold."
    );
    let hurried = puzzle.analyze_until(2, &|| true, &|| false).unwrap();
    assert!(!hurried.complete && hurried.contradiction.unwrap().rules == [1, 2, 3]);
}

#[test]
fn a_link_reads_back_with_the_same_solutions_and_every_rule_is_drawn() {
    let mut random = Random::new(22);
    let mut refused = std::collections::BTreeSet::new();
    for round in 0..RULE_TYPES.len() * 8 {
        let size = random.pick(&[4, 6]);
        let kinds = [RULE_TYPES[round % RULE_TYPES.len()], random.pick(&RULE_TYPES[3..])];
        let (rules, solution) = solvable_rules(&kinds, size, &mut random, solve);
        let givens = Vec::from_iter(
            solution.iter().map(|&it| if random.below(5) + 4 < size { it } else { 0 }),
        );
        let puzzle = parsed(&record(size, &givens, &rules));
        let svg = Booklet::rules_svg(&puzzle);
        assert!(!svg.contains("NaN") && !puzzle.captions().is_empty());
        for (rule, number) in rules
            .iter()
            .zip(1..)
            .filter(|(rule, _)| !rule["cells"].is_null() || !rule["sum"].is_null())
        {
            assert!(svg.contains(&format!("data-rule=\"{number}\"")), "{rule}");
        }
        match puzzle.to_link(random.pick(&[Site::SudokuPad, Site::FPuzzles]), None) {
            Ok(link) => {
                let read: Puzzle =
                    link.parse().unwrap_or_else(|error| panic!("{error}: {}", json!(puzzle)));
                let both =
                    Puzzle::new(read.givens().clone(), [puzzle.rules(), read.rules()].concat())
                        .unwrap();
                let counts = [&puzzle, &read, &both].map(|it| it.check(20_000).solutions);
                assert_eq!(counts, [counts[0]; 3], "{}\n{}", json!(puzzle), json!(read));
                assert_eq!(read.warnings(None), [], "{}", json!(puzzle));
            }
            Err(error) => {
                assert_eq!(error.kind(), ErrorKind::UnsupportedRule);
                refused.insert(error.to_string().split(['(', ')']).nth(1).unwrap().to_owned());
            }
        }
    }
    insta::assert_snapshot!(Vec::from_iter(refused).join(" "));
}

fn fpuzzles(more: Value) -> Result<Puzzle, kudo::variant::Error> {
    let mut object = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]});
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object.to_string().parse()
}

fn grid_with(first: Value) -> Value {
    let mut grid = json!(vec![vec![json!({}); 4]; 4]);
    grid[0][0] = first;
    grid
}

#[test]
fn the_corners_of_the_fpuzzles_format_are_read_as_setters_mean_them() {
    let rules = |more: Value| json!(fpuzzles(more).unwrap().rules());
    assert_eq!(
        rules(
            json!({"negative": ["foglight"], "triggereffect": [], "xv": [{"cells": ["R1C1", "R1C2"]}], "rowindexer": []})
        ),
        json!([])
    );
    assert_eq!(
        rules(json!({"killercage": [{"cells": ["R1C1", "R1C2"], "value": "0"}]})),
        json!([{"type": "cage", "cells": ["r1c1", "r1c2"]}])
    );
    assert_eq!(
        rules(json!({"littlekillersum": [{"cell": "R0C2", "direction": "DR", "value": "5"}]})),
        json!([{"type": "sum", "cells": ["r1c3", "r2c4"], "sum": 5}])
    );
    assert_eq!(
        rules(json!({"renban": [{"lines": [["R2C1", "R1C1", "R1C2"]]}]}))[0]["cells"],
        json!(["r2c1", "r1c1", "r1c2"])
    );
    let given = fpuzzles(
        json!({"grid": grid_with(json!({"value": 3, "given": 1, "givenPencilMarks": [1]}))}),
    )
    .unwrap();
    assert_eq!(given.solve().unwrap().board.rows()[0][0], 3);
    let rows = Vec::from_iter((0..4).map(|row| vec![json!({"region": row}); 4]));
    assert_eq!(
        fpuzzles(json!({"grid": rows, "disjointgroups": true})).unwrap().check(1000).solutions,
        576
    );
    let slow = fpuzzles(json!({"thermometer": [{"lines": [["R1C1", "R1C2"]], "slow": true}]}));
    assert!(slow.unwrap_err().to_string().contains("slow"));
}

#[test]
fn what_a_link_may_have_lost_is_a_warning_and_other_links_say_what_they_are() {
    let drawn = fpuzzles(json!({"title": "Mine", "line": [{"lines": [["R1C1", "R2C2"]]}], "solution": ([1, 2, 3, 4].repeat(4))})).unwrap();
    assert_eq!(drawn.title(), Some("Mine"));
    assert_eq!(drawn.warnings(None), [Warning::DrawingsIgnored]);
    assert_eq!(
        drawn.warnings(Some(&drawn.check(2))),
        [Warning::DrawingsIgnored, Warning::SolutionDiffers]
    );
    for (link, named) in [
        ("https://sudokupad.app/abc123defg", "never fetches"),
        ("https://tinyurl.com/abcd1234\n", "never fetches"),
        ("https://sudokupad.app/sclN4IgxghgTgpgLiAXCAKgSQLIFEA0IBnAV", "only as pictures"),
    ] {
        let error = link.parse::<Puzzle>().unwrap_err().to_string();
        assert!(error.contains(named), "{error}");
    }
    let custom = Rule::Equation { cells: vec![Place::new(1, 1)], weights: vec![7], sum: 7 };
    let error =
        Puzzle::new(Board::blank(4).unwrap(), vec![custom]).unwrap().to_link(Site::SudokuPad, None);
    assert!(error.unwrap_err().to_string().contains("rule 1 (equation)"));
}

#[test]
#[ignore = "needs KUDO_CORPUS"]
fn the_links_of_the_corpus_allow_their_solutions() {
    for record in ["links", "fpuzzles"].into_iter().flat_map(records) {
        let id = &record["id"];
        let text = record["text"].as_str().or(record["link"].as_str()).unwrap();
        let puzzle: Puzzle = text.parse().unwrap_or_else(|error| panic!("{id}: {error}"));
        assert!(Variant::new(&json!(puzzle)).is_solved_by(&numbers(&record["solution"])), "{id}");
        let warnings = Vec::from_iter(puzzle.warnings(None).into_iter().map(Warning::code));
        assert!(record["warning"].as_str().is_none_or(|code| warnings.contains(&code)), "{id}");
        if let Some(status) = record["status"].as_str() {
            assert_eq!(
                ["no_solution", "unique", "multiple"][puzzle.check(2).solutions as usize],
                status,
                "{id}"
            );
        }
    }
}
