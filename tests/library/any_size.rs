//! The reader at every size, and with rules: nothing may be misread or dropped.

use kudo::variant::{Board, ErrorKind, Generator, Kind, Place, Puzzle, Puzzles, Rule};
use kudo::{Difficulty, Grid};
use serde_json::{Value, json};

use crate::support::cells::corpus;
use crate::support::forms::{as_block, as_file, as_json, as_line};
use crate::support::random::Random;

/// Half of a full grid's digits, with the highest among them so that its alphabet is plain.
fn cells(size: usize, random: &mut Random) -> Vec<u8> {
    let height = (1..=size.isqrt()).rfind(|height| size.is_multiple_of(*height)).unwrap();
    let digits = random.order(size);
    let digit = |cell: usize| {
        let (row, column) = (cell / size, cell % size);
        let digit = digits[(row % height * (size / height) + row / height + column) % size] + 1;
        if digit == size || random.below(2) == 0 { digit as u8 } else { 0 }
    };
    (0..size * size).map(digit).collect()
}

fn board(cells: &[u8]) -> Board {
    Board::from_rows(&cells.chunks(cells.len().isqrt()).collect::<Vec<_>>()).unwrap()
}

fn read_all(input: &[u8]) -> Vec<Result<Puzzle, String>> {
    Puzzles::new(input, None).map(|record| record.map_err(|error| error.to_string())).collect()
}

fn generated(seed: usize, size: usize, kind: Kind) -> Puzzle {
    Generator::new(seed as u64, size, kind, Difficulty::Easy).unwrap().puzzle(0)
}

#[track_caller]
fn assert_reads(text: &str, expected: &Puzzle) {
    assert_eq!(
        text.parse::<Puzzle>().map_err(|it| it.to_string()).as_ref(),
        Ok(expected),
        "\n{text}"
    );
}

#[track_caller]
fn assert_refused(text: &str, named: &str) {
    let message = text.parse::<Puzzle>().map_or_else(|it| it.to_string(), |it| format!("{it:?}"));
    assert!(message.contains(named), "{text:.600}\ngave: {message:.400}");
}

#[track_caller]
fn assert_not_classic(text: &str) {
    let records: Vec<_> = kudo::Puzzles::new(text.as_bytes()).collect();
    assert!(records.iter().all(Result::is_err), "{text}\n{records:?}");
}

#[test]
fn grids_of_any_sizes_in_any_form_read_back_as_themselves() {
    let mut random = Random::new(41);
    let mut failures = Vec::new();
    for round in 0..3000 {
        let usual = 4 + round % 22;
        let mut one = |_| {
            let size = if round % 5 == 0 { random.pick(&[4, 6, 8, 9, 12]) } else { usual };
            cells(size, &mut random)
        };
        let grids: Vec<Vec<u8>> = (0..=round % 3).map(&mut one).collect();
        let file = as_file(&grids, &mut random);
        let expected: Vec<_> = grids.iter().map(|cells| Ok(Puzzle::from(board(cells)))).collect();
        let read = read_all(&file);
        if read != expected {
            let text = String::from_utf8_lossy(&file).replace('\r', "\n").replace('\0', "");
            let read: Vec<_> = read.iter().map(|it| it.as_ref().map(Puzzle::size)).collect();
            failures.push(format!("{text}\n{read:?}"));
        }
    }
    failures.sort_by_key(String::len);
    assert!(
        failures.is_empty(),
        "{} failed:\n{:.9000}",
        failures.len(),
        failures.join("\n=====\n")
    );
}

#[test]
fn a_damaged_grid_of_any_size_is_an_error_in_its_place() {
    let mut random = Random::new(42);
    for round in 0..600 {
        let size = random.pick(&[4, 6, 8, 12, 16]);
        let grids = [(); 3].map(|()| cells(size, &mut random));
        let (write, between): (fn(&[u8], &mut _) -> String, _) = [
            (as_line as fn(&[u8], &mut _) -> _, "\n"),
            (as_json, "\n"),
            (as_block, "\n\nNext one\n"),
        ][round % 3];
        let mut texts = grids.each_ref().map(|cells| write(cells, &mut random));
        let Some(at) = texts[1].rfind('3').filter(|_| !texts[1].contains(['#', '/', 'c'])) else {
            continue;
        };
        texts[1].replace_range(at..=at, "z");
        let text = texts.join(between);
        let read = read_all(text.as_bytes());
        let is_sound = |at: usize| read[at] == Ok(board(&grids[at]).into());
        assert!(read.len() == 3 && is_sound(0) && is_sound(2), "{text}\n{read:?}");
        assert!(read[1].is_err() || is_sound(1), "{text}\n{read:?}");
    }
}

#[test]
fn killers_read_back_however_their_cages_are_listed() {
    let mut random = Random::new(43);
    for round in 0..300 {
        let size = random.pick(&[4, 6, 9]);
        let killer = generated(round, size, Kind::Killer);
        let (first, form, wrapping) = (random.below(2), random.below(4), random.below(4));
        let cell = |place: &Place| {
            let (row, column) = (usize::from(place.row) - 1, usize::from(place.column) - 1);
            match form {
                0 => json!([row + first, column + first]),
                1 => json!({"row": row + first, "col": column + first}),
                2 => json!(place),
                _ => json!(row * size + column + first),
            }
        };
        let cage = |rule: &Rule| {
            let Rule::Cage { cells, sum } = rule else { unreachable!() };
            let cells: Vec<Value> = cells.iter().map(cell).collect();
            match wrapping {
                0 if form != 3 => Value::from_iter([json!(sum)].into_iter().chain(cells)),
                1 => json!({"id": 3, "indices": cells, "target_sum": sum}),
                _ => json!({"cells": cells, "sum": sum}),
            }
        };
        let cages: Vec<Value> = killer.rules().iter().map(cage).collect();
        let key = random.pick(&["puzzle", "givens", "clues", "anything"]);
        let mut givens: Value =
            serde_json::from_str(&as_json(&killer.givens().rows().concat(), &mut random)).unwrap();
        if givens.is_object() || killer.givens().givens() < 4 {
            givens = json!(killer.givens());
        }
        let text = json!({"variant": "killer", key: givens, "cages": cages});
        assert_reads(&if round % 2 == 0 { text.to_string() } else { format!("{text:#}") }, &killer);
        assert_not_classic(&text.to_string());
        let blank = Puzzle::new(Board::blank(size).unwrap(), killer.rules().to_vec()).unwrap();
        assert_reads(&json!({"cages": cages}).to_string(), &blank);
    }
}

#[test]
fn jigsaws_read_back_as_givens_and_a_layout() {
    let mut random = Random::new(44);
    for round in 0..200 {
        let size = random.pick(&[4, 5, 6, 7, 9, 9, 12]);
        let jigsaw = generated(round, size, Kind::Jigsaw);
        let [Rule::Jigsaw { regions }] = jigsaw.rules() else { unreachable!() };
        let symbols =
            random.pick(&["0123456789AB", "123456789ABC", "ABCDEFGHIJKL", "abcdefghijkl"]);
        let layout: String =
            regions.concat().iter().map(|&it| &symbols[usize::from(it) - 1..][..1]).collect();
        let givens = jigsaw.givens().to_line(&Default::default()).unwrap();
        let grid = |line: &str| {
            line.as_bytes().chunks(size).map(String::from_utf8_lossy).collect::<Vec<_>>().join("\n")
        };
        for text in [
            format!("{givens}{layout}"),
            format!("{givens} {layout}"),
            format!("7,{givens},{layout},easy"),
            format!("{givens}\n{layout}"),
            format!("{}\n\n{}", grid(&givens), grid(&layout)),
            format!("Regions\n{}\nGivens\n{}\n", grid(&layout), grid(&givens)),
            format!("id,puzzle,shapes\n1,{givens},{layout}\n"),
            json!({"givens": givens, "regions": layout}).to_string(),
            json!({"board": jigsaw.givens(), "map": regions}).to_string(),
        ] {
            assert_reads(&text, &jigsaw);
            assert_not_classic(&text);
        }
        let many = format!("{givens}\n{layout}\n").repeat(150);
        assert_eq!(read_all(many.as_bytes()), vec![Ok(jigsaw); 150]);
    }
}

#[test]
fn the_killer_strings_are_read() {
    let cages = generated(1, 9, Kind::Killer).rules().to_vec();
    let killer = Puzzle::new(Board::blank(9).unwrap(), cages.clone()).unwrap();
    // For each cell, the cells of its cage and their sum.
    let of_cell = |cell: usize| {
        let number = |place: &Place| usize::from(place.row - 1) * 9 + usize::from(place.column - 1);
        let own = cages.iter().find_map(|rule| match rule {
            Rule::Cage { cells, sum } if cells.iter().any(|it| number(it) == cell) => {
                Some((cells, sum))
            }
            _ => None,
        });
        own.map(|(cells, sum)| {
            (cells.iter().map(number).collect::<Vec<_>>(), sum.unwrap() as usize)
        })
        .unwrap()
    };
    let written = |write: &dyn Fn(usize, &[usize], usize) -> String| {
        (0..81).map(|cell| write(cell, &of_cell(cell).0, of_cell(cell).1)).collect::<Vec<_>>()
    };
    let perfect = written(&|_, cage, sum| format!("{}:", sum * 256 + cage[0]));
    let sumo = written(&|cell, cage, sum| {
        if cell == cage[0] { format!("={sum}") } else { format!("+{}", cage[0]) }
    });
    let arrows = written(&|cell, cage, sum| {
        // Each cell points at a neighbour that is nearer to the first.
        let mut reached = vec![cage[0]];
        for at in 0..cage.len() {
            for (step, arrow) in [(1, "<"), (-1, ">"), (9, "^"), (-9, "v")] {
                let next = reached[at].wrapping_add_signed(step);
                let is_beside = step.abs() == 9 || next / 9 == reached[at] / 9;
                if is_beside && cage.contains(&next) && !reached.contains(&next) {
                    if next == cell {
                        return arrow.to_owned();
                    }
                    reached.push(next);
                }
            }
        }
        "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij"[sum..][..1].to_owned()
    });
    let mut colours = [0; 81];
    for cell in 0..81 {
        let cage = of_cell(cell).0;
        let touches = |other: usize| {
            cage.iter().any(|&it| it.abs_diff(other) == 1 || it.abs_diff(other) == 9)
        };
        let is_free =
            |colour: &usize| !(0..81).any(|other| touches(other) && colours[other] == *colour);
        if let Some(colour) = (1..10).find(is_free).filter(|_| cell == cage[0]) {
            for &cell in &cage {
                colours[cell] = colour;
            }
        }
    }
    let sums = written(&|cell, cage, sum| format!("{:02}", if cell == cage[0] { sum } else { 0 }));
    let lines = |cells: &[String], between: &str| {
        cells.chunks(9).map(|row| row.join(between)).collect::<Vec<_>>().join("\n")
    };
    for text in [
        format!("3x3::k:{}", perfect.concat()),
        format!("A killer\n3x3::k:{}\n", lines(&perfect, "")),
        format!("SumoCueV1{}", sumo.concat()),
        arrows.concat(),
        lines(&arrows, " "),
        format!(
            "https://www.sudokuwiki.org/killersudoku.aspx?bd={},{}",
            colours.map(|it| it.to_string()).concat(),
            sums.concat()
        ),
    ] {
        assert_reads(&text, &killer);
        assert_not_classic(&text);
    }
    assert_refused(&format!("3x3::k:{}", perfect[1..].concat()), "80 cells");
    assert_refused(&format!("7{}", "<".repeat(80)), "r2c1 leads to no sum");
}

#[test]
fn givens_and_rules_are_applied_or_refused_by_name() {
    let plain = generated(2, 9, Kind::Classic);
    let line = plain.givens().to_line(&Default::default()).unwrap();
    let with = |rules: &[Rule]| Puzzle::new(plain.givens().clone(), rules.to_vec()).unwrap();
    let object = |more: &str| format!(r#"{{"size":9,"givens":"{line}",{more}}}"#);
    for more in [
        r#""variant":"daily""#,
        r#""rules":"The usual ones""#,
        r#""box_size":3"#,
        r#""tags":["a"]"#,
    ] {
        assert_reads(&object(more), &plain);
    }
    let king = [Rule::AntiKing {}];
    for more in [
        r#""rulez":[{"type":"anti_king"}]"#,
        r#""variant":"king""#,
        r#""antiKing":true"#,
        r#""rules":["anti-king"]"#,
    ] {
        assert_reads(&object(more), &with(&king));
        assert_not_classic(&object(more));
    }
    let miracle = [Rule::AntiKnight {}, Rule::AntiKing {}, Rule::NonConsecutive {}];
    assert_reads(&object(r#""kind":"Miracle Sudoku""#), &with(&miracle));
    assert_reads(&format!("puzzle,variant\n{line},anti-king"), &with(&king));
    let small = r#"{"size":6,"block":{"bw":2,"bh":3}}"#.parse::<Puzzle>().unwrap();
    assert_eq!(small.rules(), [Rule::Boxes { height: 3, width: 2 }]);

    let grid = plain.givens().to_string();
    for (text, named) in [
        (object(r#""variant":"argyle""#), "argyle"),
        (object(r#""variant":"queen""#), "queen"),
        (object(r#""variant":"killer""#), "killer"),
        (object(r#""bulbs":[["r1c1","r1c2"]]"#), "bulbs"),
        (object(r#""marks":[[0,0],[0,1]]"#), "marks"),
        (object(r#""cages":[{"cells":[[1,1],[1,2]],"sum":3}]"#), "from 0 or 1"),
        (object(r#""cages":[{"cells":[0,1],"target":6,"op":"*"}]"#), "own form"),
        (format!(r#"{{"size":9,"clues":"{}"}}"#, &line[30..]), "51 cells"),
        (r#"{"size":4,"puzle":[[1,2,3,4],[0,0,0],[0,0,0,0],[0,0,0,0]]}"#.into(), "row 2 has 3"),
        (r#"{"size":4,"start":{"r1c1":3}}"#.into(), "r1c1"),
        (
            format!("{grid}\n\ncage(3,[(1,1),(1,2)]).\ncage(4,[(2,1),(2,2)]).\n"),
            "\"cage\" holds rules",
        ),
        (format!("{line}\n12: r1c1 r1c2\n"), "list of cells"),
        (format!("variant: thermo\n{line}\n"), "variant"),
        (format!("{grid}\na=12 b=17 c=4 d=9\n"), "sums of cages"),
    ] {
        assert_refused(&text, named);
        assert!(text.starts_with('{') || text.parse::<Grid>().is_err(), "{text}");
    }
}

#[test]
fn a_fault_in_a_rule_is_told_by_its_number_and_field() {
    let with = |rule: &str| format!(r#"{{"size":4,"rules":[{{"type":"anti_king"}},{rule}]}}"#);
    assert_refused(
        &with(r#"{"type":"cage","cells":["r1c1"],"sum":"x"}"#),
        "rule 2 (cage): sum is \"x\"",
    );
    assert_refused(&with(r#"{"type":"cage","cells":7}"#), "rule 2 (cage): cells is 7");
    assert_refused(
        &with(r#"{"type":"sum","cells":["r1c1"]}"#),
        "rule 2 (sum): it needs the field sum",
    );
    let whole = with(r#"{"type":"cage","cells":["r1c1","r1c2"]}"#);
    assert_refused(&whole[..whole.len() - 8], "cut short in rule 2, at its field \"cells\"");
    let error = with(r#"{"type":"cage","cells":[],"colour":1}"#).parse::<Puzzle>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::UnsupportedRule);
}

#[test]
fn a_smaller_grid_with_labels_is_never_read_as_a_larger_one() {
    for size in [4, 8] {
        let givens = cells(size, &mut Random::new(45));
        let numbers = |row: &[u8]| row.iter().map(u8::to_string).collect::<Vec<_>>().join(",");
        let mut sheet = format!(",{}\n", numbers(&Vec::from_iter(0..size as u8)));
        for (index, row) in givens.chunks(size).enumerate() {
            sheet += &format!("{index},{}\n", numbers(row));
        }
        assert_reads(&sheet, &board(&givens).into());
        assert_not_classic(&sheet);
    }
}

#[test]
#[ignore = "needs KUDO_CORPUS"]
fn the_files_of_variants_are_read_or_refused() {
    let folder = corpus().unwrap().join("variants/files");
    for line in std::fs::read_to_string(folder.join("expected.ndjson")).unwrap().lines() {
        let expected: Value = serde_json::from_str(line).unwrap();
        let file = std::fs::read(folder.join(expected["file"].as_str().unwrap())).unwrap();
        if expected["command"] == "solve" {
            assert_not_classic(&String::from_utf8_lossy(&file));
            continue;
        }
        let solve = |record: Result<Puzzle, String>| {
            record?.solve().map(|it| it.board).map_err(|it| it.to_string())
        };
        match read_all(&file).into_iter().map(solve).collect::<Result<Vec<_>, _>>() {
            Ok(solutions) => {
                let flat = Vec::from_iter(solutions.iter().map(|board| board.rows().concat()));
                assert_eq!(json!(flat), expected["solutions"], "{line:.80}");
            }
            Err(why) => assert!(expected["refuse"].is_string(), "{line:.80}: {why}"),
        }
    }
}
