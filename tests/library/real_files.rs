//! Files shaped like those that other programs and data sets write: no record may be misread or lost.

use kudo::{Grid, Puzzles};
use serde_json::json;

use crate::reading::read_all;
use crate::support::cells::to_grid;
use crate::support::forms::{as_block, as_json, as_line};
use crate::support::random::Random;

fn puzzles(count: usize) -> Vec<Grid> {
    (0..count as u64).map(|index| kudo::Generator::new(5).puzzle(index).unwrap()).collect()
}

fn solved(puzzle: &Grid) -> Grid {
    *puzzle.solve().unwrap().grid()
}

fn rows(grid: &Grid, blank: &str, between: &str) -> Vec<String> {
    let cell = |value: u8| if value == 0 { blank.to_owned() } else { value.to_string() };
    grid.rows().iter().map(|row| row.map(cell).join(between)).collect()
}

fn block(grid: &Grid, blank: &str, between: &str) -> String {
    rows(grid, blank, between).join("\n") + "\n"
}

/// `None` stands for an error in that place.
#[track_caller]
fn assert_reads(text: &str, expected: &[Option<Grid>]) {
    let read = read_all(text.as_bytes());
    assert_eq!(
        read.iter().cloned().map(Result::ok).collect::<Vec<_>>(),
        expected,
        "{text:.900}\n{read:?}"
    );
}

#[track_caller]
fn assert_refused(text: &str, expected: &str) {
    let message =
        text.parse::<Grid>().map_or_else(|error| error.to_string(), |grid| grid.to_line());
    assert!(message.contains(expected), "{text:.900}\ngave: {message}");
}

#[test]
fn json_is_searched_by_shape_and_solutions_are_left_out() {
    let [a, b] = puzzles(2)[..] else { unreachable!() };
    let (line, full, other) = (a.to_line(), solved(&a).to_line(), b.to_line());
    let mask = a.rows().map(|row| row.map(|value| u8::from(value > 0)));
    for one in [
        json!({"new": {"grids": [{"value": a.rows(), "solution": solved(&a).rows()}]}}),
        json!({"status": 200, "data": {"board": a.rows()}}),
        json!({"grid": full, "task": line}),
        json!({"level": {"hints": (0..80).collect::<Vec<_>>(), "cells": a.rows().as_flattened()}}),
        json!({"start": line, "mask": mask, "end": full, "cages": [], "rules": "The usual ones"}),
        json!({"puzzle": 7, "givens": line}),
        json!({"puzzle": line, "yesterday": other}),
        json!({"body": json!({"board": a.rows()}).to_string()}),
    ] {
        assert_reads(&one.to_string(), &[Some(a)]);
        assert_reads(&format!("{one:#}"), &[Some(a)]);
        assert_reads(&format!("ipuz({one:#});"), &[Some(a)]);
    }
    for both in [
        json!([{"input": line, "solutions": [full]}, {"input": other}]),
        json!({"quizzes": {"0": line, "1": other}, "full": {"0": full, "1": solved(&b).to_line()}}),
        json!({"columns": ["p", "s"], "data": [[line, full], [other, solved(&b).to_line()]]}),
        json!({"easy": {"data": {"puzzle": line}}, "hard": {"data": {"puzzle": other}}}),
    ] {
        assert_reads(&format!("{both:#}"), &[Some(a), Some(b)]);
    }
    assert_reads(&format!(r#"{{"puzzles":["{line}"],"boards":["{other}"]}}"#), &[Some(a), Some(b)]);
    assert_reads(&json!({"0": line, "1": null, "2": other}).to_string(), &[Some(a), None, Some(b)]);
    assert_refused(&json!({"task": line[1..], "grid2": full}).to_string(), "80 cells");
    assert_refused(
        &json!({"task": a.rows()}).to_string().replacen('0', "\"n/a\"", 1),
        "is \"n/a\"",
    );
    assert_refused(&json!({"task": null, "solution": full}).to_string(), "no key");
}

#[test]
fn a_column_keyed_by_number_may_be_longer_than_any_buffer() {
    let puzzle = puzzles(1)[0];
    let column = |grid: Grid| {
        let members: Vec<_> =
            (0..3000).map(|at| format!("\"{at}\":\"{}\"", grid.to_line())).collect();
        members.join(",")
    };
    let text = format!(
        "{{\"quizzes\":{{{}}},\"solutions\":{{{}}}}}",
        column(puzzle),
        column(solved(&puzzle))
    );
    assert_reads(&text, &vec![Some(puzzle); 3000]);
}

#[test]
fn the_rules_of_a_variant_are_never_ignored() {
    let puzzle = puzzles(1)[0];
    let line = puzzle.to_line();
    for (text, key) in [
        (json!({"puzzle": line, "cages": [{"sum": 3, "cells": [0, 1]}]}).to_string(), "cages"),
        (json!({"rules": [{"type": "diagonal"}], "data": {"grid": line}}).to_string(), "rules"),
        (json!({"grid": line, "extra": {"Thermometers": [[1, 2, 3]]}}).to_string(), "Thermometers"),
        (json!({"board": line, "anti_knight": true}).to_string(), "anti_knight"),
        (format!("{{'puzzle': '{line}', 'regions': [[1, 1, 2]]}}"), "regions"),
        (format!("puzzle={line}&diagonal=true"), "diagonal"),
        (format!("puzzle,cages\n{line},3=r1c1+r1c2"), "cages"),
        (format!("<puzzle><grid>{line}</grid><cages><cage sum=\"3\"/></cages></puzzle>"), "cage"),
        (format!("{}cages:\n", block(&puzzle, "0", " ")), "cages"),
    ] {
        assert_refused(&text, &format!("\"{key}\" holds the rules of a variant"));
    }
    assert_refused(&format!(":0000:x:{line}:112 312::"), "struck out");
}

#[test]
fn under_a_header_every_row_is_a_record() {
    let [a, b] = puzzles(2)[..] else { unreachable!() };
    let (one, two, full) = (a.to_line(), b.to_line(), solved(&a).to_line());
    let spaced = |grid: &Grid| rows(grid, "0", " ").join(" ");
    let float = format!("{}.{}E+80", &full[..1], &full[1..]);
    for text in [
        format!("id,puzzle\n1,{one}\n# a comment\n#2,{two}\n"),
        format!("id,input,note\n1,{one},\"two\nlines\"\n2,{two},fine\n"),
        format!("note,puzzle\n\"two\nlines\",{one}\nfine,{two}\n,\n\n,\n"),
        format!("id,puzzle,note\n1,{one},\"never closed\n2,{two},fine\n"),
        format!("puzzle;solution\n{};{}\n{};\n", spaced(&a), spaced(&solved(&a)), spaced(&b)),
        format!("{},{}\n{},{}\n", spaced(&a), spaced(&solved(&a)), spaced(&b), spaced(&solved(&b))),
        format!("id,puzzle\n1,\"{}\"\n2,\"{}\"\n", block(&a, "0", ""), block(&b, "0", "")),
        format!("puzzle,solution\n{one},{float}\n{two},{float}\n"),
        format!("{one},{float}\n{two},{}{}\n", &full[..15], "0".repeat(66)),
    ] {
        assert_reads(&text, &[Some(a), Some(b)]);
    }
    assert_reads(&format!("puzzle,solution\n{one},{full}\n,\n{two},\n"), &[Some(a), None, Some(b)]);
}

#[test]
fn stacked_grids_are_cut_in_the_right_places() {
    for count in [2, 20, 41, 100] {
        let grids = puzzles(count);
        let expected: Vec<_> = grids.iter().copied().map(Some).collect();
        let blocks: Vec<_> = grids.iter().map(|grid| block(grid, "0", ",")).collect();
        for top in ["", "0,1,2,3,4,5,6,7,8\n", "1,2,3,4,5,6,7,8,9\n", "42 9 9\n"] {
            assert_reads(&format!("{top}{}", blocks.concat()), &expected);
        }
        assert_reads(&blocks.join(",,,,,,,,\n"), &expected);
        let labelled = blocks.iter().map(|block| format!("0,1,2,3,4,5,6,7,8\n{block}"));
        assert_reads(&labelled.collect::<String>(), &expected);
    }
}

#[test]
fn a_long_stack_recovers_from_a_lost_row() {
    let grids = puzzles(60);
    for spoilt in 0..50 {
        let mut blocks: Vec<_> = grids.iter().map(|grid| block(grid, "0", "")).collect();
        blocks[spoilt].drain(40..50);
        let read = read_all(blocks.concat().as_bytes());
        assert!(
            read.len() == grids.len() && read[spoilt].is_err(),
            "{spoilt}: {:?}",
            read.iter().map(Result::is_ok).collect::<Vec<_>>()
        );
        for (at, record) in read.iter().enumerate() {
            // Neighbours that may be the damaged one are refused too.
            assert!(
                *record == Ok(grids[at]) || record.is_err() && at.abs_diff(spoilt) <= 3,
                "{spoilt} {at}"
            );
        }
    }
}

#[test]
fn what_goes_with_a_puzzle_is_not_another() {
    let [a, b] = puzzles(2)[..] else { unreachable!() };
    let pair = |grid: &Grid| format!("Puzzle\n{grid}\n\nSolution:\n{}\n\n", solved(grid));
    assert_reads(&(pair(&a) + &pair(&b)), &[Some(a), Some(b)]);
    let pair = |grid: &Grid| format!("{}\nSolution: {}\n", grid.to_line(), solved(grid).to_line());
    assert_reads(&(pair(&a) + &pair(&b)), &[Some(a), Some(b)]);
    let alone = |grid: &Grid| format!("Solution 1\n{}\n", solved(grid));
    assert_reads(&(alone(&a) + &alone(&b)), &[Some(solved(&a)), Some(solved(&b))]);

    let game = a.to_line().replacen('.', "+5", 1);
    let cells = a
        .rows()
        .as_flattened()
        .iter()
        .map(|&value| match value {
            0 => "4|1,2,|1|".to_owned(),
            given => format!("{given}|-|0|"),
        })
        .collect::<String>();
    for text in [
        format!("[Puzzle]\n{}[State]\n{}", block(&a, ".", ""), block(&solved(&a), ".", "")),
        format!(":0000:x:{game}:::"),
        format!("<opensudoku><game data=\"version: 1&#10;{cells}\"/></opensudoku>"),
        format!("<games><game data=\"{}\"/></games>", rows(&a, "0", "").join("&#10;")),
        format!("<sudoku><row>{}</row></sudoku>", rows(&a, "0", "").join("</row><row>")),
        format!("<a><givens>{}</givens><end>{}</end></a>", a.to_line(), solved(&a).to_line()),
        format!("camera\n800x600:24 JPG\n{}", block(&a, "0", " ")),
        format!("board=[[{}]]", rows(&a, "", "%2C").join("],[")),
        format!("board = [[{}]]", rows(&a, "-1", ", ").join("],\n[")),
        block(&a, "-1", " "),
        format!("Can you solve {}?", a.to_line().replace('.', "0")),
    ] {
        assert_reads(&text, &[Some(a)]);
    }
}

#[test]
fn what_only_looks_like_81_cells_is_refused() {
    let puzzle = puzzles(1)[0];
    assert_refused(&format!("Stuck on {}.", &puzzle.to_line().replace('.', "0")[1..]), "80 cells");
    let solution = solved(&puzzle);
    let triples = solution
        .givens()
        .step_by(3)
        .map(|at| format!("{}{}{} ", at.cell.row(), at.cell.column(), at.digit));
    assert_refused(&triples.collect::<String>(), "row, column and digit");
    assert_refused(&block(&puzzle, "-1", " ").replacen("-1", "0", 1), "is -1");
}

#[test]
fn a_sheet_that_has_lost_a_label_is_still_read() {
    let puzzle = puzzles(1)[0];
    let indexed: String =
        rows(&puzzle, "", ",").iter().zip(0..).map(|(row, at)| format!("{at},{row}\n")).collect();
    let sheet = format!(",0,1,2,3,4,5,6,7,8\n{indexed}");
    assert_reads(&sheet.replacen(",4,", ",,", 1), &[Some(puzzle)]);
    assert_reads(&sheet.replacen("\n3,", "\n,", 1), &[Some(puzzle)]);
}

#[test]
fn a_record_in_strange_symbols_keeps_its_place() {
    let [a, b] = puzzles(2)[..] else { unreachable!() };
    let letters = |text: String| {
        text.chars()
            .map(|c| c.to_digit(10).map_or(c, |n| char::from(b'a' + n as u8)))
            .collect::<String>()
    };
    for strange in
        [block(&b, "o", ""), block(&b, "o", " "), block(&b, "#", ""), letters(block(&b, "0", ""))]
    {
        let good = block(&a, ".", "");
        assert_reads(&format!("One\n{good}Two\n{strange}Three\n{good}"), &[Some(a), None, Some(a)]);
        assert_reads(
            &format!("{}\n{}", strange.replace(['\n', ' '], ""), a.to_line()),
            &[None, Some(a)],
        );
    }
    let line = a.to_line();
    for empty in ["<puzzle></puzzle>", "<puzzle/>", "<x puzzle=\"123\"/>"] {
        assert_reads(&format!("<all>{empty}<puzzle>{line}</puzzle></all>"), &[None, Some(a)]);
    }
    let full = solved(&a).to_line();
    assert_refused(&format!("{line} {full} {full} {full} {}", b.to_line()), "several puzzles");
}

#[test]
fn corrupting_one_record_changes_only_that_record() {
    let mut random = Random::new(24);
    for round in 0..800 {
        let grids: Vec<_> = (0..4).map(|_| random.solvable(45)).collect();
        let (write, between): (fn(&[u8], &mut _) -> String, _) = match round % 4 {
            0 => (as_line, "\n"),
            1 => (as_json, "\n"),
            2 => (as_block, "\nGrid\n"),
            _ => (as_block, "\n# next\n"),
        };
        let mut texts: Vec<_> = grids.iter().map(|cells| write(cells, &mut random)).collect();
        let spoilt = random.below(grids.len());
        let digits: Vec<_> = texts[spoilt]
            .match_indices(char::is_numeric)
            .map(|(at, text)| at..at + text.len())
            .collect();
        let digit = digits[random.below(digits.len())].clone();
        texts[spoilt].replace_range(digit, random.pick(&["q", "77", ""]));

        let text = texts.join(between);
        let read = read_all(text.as_bytes());
        assert_eq!(read.len(), grids.len(), "{text}\n{read:?}");
        for (at, cells) in grids.iter().enumerate().filter(|(at, _)| *at != spoilt) {
            assert_eq!(read[at], Ok(to_grid(cells)), "{text}");
        }
    }
}

#[test]
fn reading_can_be_stopped_and_taken_up_again() {
    let puzzle = puzzles(1)[0];
    let line = puzzle.to_line();
    for text in [
        format!("{line}\n{}{line}", "\n".repeat(100_000)),
        format!("<a><game data=\"{line}\"/><game data=\"{line}\"/>{}</a>", "<a/>".repeat(25_000)),
    ] {
        let (mut reader, mut stops, mut read) = (Puzzles::new(text.as_bytes()), 0, Vec::new());
        loop {
            match reader.next_until(&|| true) {
                Ok(None) => break,
                Ok(Some(record)) => read.push(record.unwrap()),
                Err(kudo::Stopped) => stops += 1,
            }
        }
        assert!(stops > 10 && read == [puzzle; 2], "{stops} {read:?}");
    }
}
