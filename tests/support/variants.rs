//! Variants as JSON: random ones with any of the rules, those of the corpus, and any turned round.

use serde_json::{Value, json};

use super::random::Random;

#[rustfmt::skip]
pub const RULE_TYPES: [&str; 44] = [
    "boxes", "jigsaw", "no_boxes", "diagonal", "windoku", "disjoint_groups", "anti_knight", "anti_king",
    "non_consecutive", "cage", "sum", "thermometer", "arrow", "white_dot", "black_dot", "greater_than",
    "whisper", "renban", "palindrome", "sandwich", "candidates", "difference", "ratio", "negative",
    "slow_thermometer", "nabner", "between", "lockout", "region_sum", "sum_line", "entropic", "modular",
    "zipper", "double_arrow", "pill_arrow", "quadruple", "counting_circles", "global_entropy", "indexer",
    "x_sum", "skyscraper", "numbered_room", "equation", "table",
];

pub fn record(size: usize, givens: &[u8], rules: &[Value]) -> Value {
    json!({"size": size, "puzzle": givens.chunks(size).collect::<Vec<_>>(), "rules": rules})
}

/// A line of different cells, each a king's move from the last, or shorter if it gets stuck.
fn random_line(size: usize, length: usize, is_straight: bool, random: &mut Random) -> Vec<String> {
    let mut cells = vec![random.below(size * size)];
    while cells.len() < length {
        let last = cells[cells.len() - 1];
        let is_next = |cell: &usize| {
            let apart = [(cell / size).abs_diff(last / size), (cell % size).abs_diff(last % size)];
            !cells.contains(cell)
                && apart.iter().all(|&it| it <= 1)
                && !(is_straight && apart == [1, 1])
        };
        let Some(next) = random.order(size * size).into_iter().find(is_next) else { break };
        cells.push(next);
    }
    cells.iter().map(|cell| format!("r{}c{}", cell / size + 1, cell % size + 1)).collect()
}

/// A rule that makes sense, unless this type has none at this size. It may be impossible.
pub fn random_rule(kind: &str, size: usize, random: &mut Random) -> Option<Value> {
    let length = match kind {
        "white_dot" | "black_dot" | "greater_than" | "difference" | "ratio" => 2,
        "between" | "lockout" | "double_arrow" => 3 + random.below(2),
        "pill_arrow" => 5 + random.below(2),
        _ => 2 + random.below(size.min(6) - 1),
    };
    let cells = random_line(size, length, random.below(4) > 0, random);
    let digits = Vec::from_iter((0..40).map(|_| 1 + random.below(size)));
    let sum: usize = digits[..cells.len()].iter().sum();
    let side = random.pick(&["left", "right", "top", "bottom"]);
    let height =
        random.pick(&Vec::from_iter((1..size).filter(|&height| size.is_multiple_of(height))));
    let mut rule = match kind {
        "windoku" if size.isqrt().pow(2) != size => return None,
        "entropic" | "global_entropy" if !size.is_multiple_of(3) => return None,
        "pill_arrow" if size > 9 => return None,
        _ if cells.len() < length => return None,
        "boxes" => json!({"height": height, "width": size / height}),
        "jigsaw" => {
            let mut regions = Vec::from_iter(
                (0..size * size)
                    .map(|cell| cell / size / height * height + cell % size / (size / height) + 1),
            );
            for _ in 0..2 {
                regions.swap(random.below(size * size), random.below(size * size));
            }
            json!({"regions": regions.chunks(size).collect::<Vec<_>>()})
        }
        "diagonal" => json!({"which": random.pick(&["main", "anti", "both"])}),
        "no_boxes" | "windoku" | "disjoint_groups" | "anti_knight" | "anti_king"
        | "non_consecutive" | "global_entropy" => json!({}),
        "cage" | "sum" => json!({"cells": cells, "sum": sum}),
        "sum_line" => json!({"cells": cells, "sum": digits[0] + digits[1]}),
        "whisper" | "difference" | "lockout" => {
            json!({"cells": cells, "difference": 1 + random.below(size / 2)})
        }
        "ratio" => json!({"cells": cells, "ratio": 2 + random.below(2)}),
        "modular" => json!({"cells": cells, "modulus": 2 + random.below(2)}),
        "negative" => json!({"marks": [random.pick(&["white_dot", "black_dot", "x", "v"])]}),
        "sandwich" => {
            json!({random.pick(&["row", "column"]): digits[0], "sum": random.below(size * (size - 1) / 2)})
        }
        "candidates" => {
            json!({"cells": cells, "digits": Vec::from_iter((1 + digits[0] % 2..=size).step_by(2))})
        }
        "quadruple" => json!({"cells": cells, "digits": digits[..2]}),
        "pill_arrow" => json!({"pill": cells[..2], "cells": cells[2..]}),
        "indexer" => json!({"which": random.pick(&["row", "column", "box"]), "cells": cells}),
        "x_sum" => json!({"from": side, "index": digits[9], "sum": sum}),
        "skyscraper" => json!({"from": side, "index": digits[0], "count": digits[1]}),
        "numbered_room" => json!({"from": side, "index": digits[0], "digit": digits[1]}),
        "equation" => {
            let weights = Vec::from_iter(cells.iter().map(|_| random.pick(&[-2, -1, 1, 1, 3, 10])));
            let sum: i64 =
                weights.iter().zip(&digits).map(|(weight, &digit)| weight * digit as i64).sum();
            json!({"cells": cells, "weights": weights, "sum": sum})
        }
        "table" => {
            json!({"cells": cells, "allowed": digits.chunks_exact(cells.len()).collect::<Vec<_>>()})
        }
        _ => json!({"cells": cells}),
    };
    rule["type"] = kind.into();
    Some(rule)
}

/// Rules of these types, as far as some are found for which `solve` has a solution, and that solution.
pub fn solvable_rules(
    kinds: &[&str],
    size: usize,
    random: &mut Random,
    solve: impl Fn(&Value) -> Option<Vec<u8>>,
) -> (Vec<Value>, Vec<u8>) {
    let blank = vec![0; size * size];
    let mut rules = Vec::new();
    let mut solution = solve(&record(size, &blank, &rules)).unwrap();
    for kind in kinds {
        for _ in 0..5 {
            let Some(rule) = random_rule(kind, size, random) else { continue };
            rules.push(rule);
            match solve(&record(size, &blank, &rules)) {
                Some(found) => {
                    solution = found;
                    break;
                }
                None => rules.truncate(rules.len() - 1),
            }
        }
    }
    (rules, solution)
}

/// Those of one file of the corpus.
pub fn records(name: &str) -> Vec<Value> {
    let folder = std::env::var("KUDO_CORPUS").unwrap();
    let text = std::fs::read_to_string(format!("{folder}/variants/{name}.ndjson")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The puzzle as it is, and under the seven other symmetries of a square.
pub fn orientations(record: &Value) -> Vec<Value> {
    let mut forms =
        vec![json!({"size": record["size"], "puzzle": record["puzzle"], "rules": record["rules"]})];
    // An indexer's digits name places.
    if !record["rules"].as_array().unwrap().iter().any(|rule| rule["type"] == "indexer") {
        for at in 0..7 {
            forms.push(reflected(&forms[at], at % 2 == 0));
        }
    }
    forms
}

/// Across the main diagonal, or else from left to right.
fn reflected(record: &Value, is_transposed: bool) -> Value {
    let size = record["size"].as_u64().unwrap() as usize;
    let to = |row: usize, column: usize| {
        if is_transposed { (column, row) } else { (row, size + 1 - column) }
    };
    let grid = |old: &Value| {
        let mut new = old.clone();
        for cell in 0..size * size {
            let (row, column) = to(cell / size + 1, cell % size + 1);
            new[row - 1][column - 1] = old[cell / size][cell % size].clone();
        }
        new
    };
    let mut rules = record["rules"].as_array().unwrap().clone();
    let height = (1..=size.isqrt()).rev().find(|height| size.is_multiple_of(*height)).unwrap();
    let has_a_layout = rules
        .iter()
        .any(|rule| ["boxes", "jigsaw", "no_boxes"].iter().any(|it| rule["type"] == *it));
    if !has_a_layout && height * height != size {
        rules.push(json!({"type": "boxes", "height": height, "width": size / height}));
    }
    for rule in &mut rules {
        for key in ["cells", "pill"] {
            for name in
                rule.get_mut(key).into_iter().flat_map(|cells| cells.as_array_mut().unwrap())
            {
                let (row, column) = name.as_str().unwrap()[1..].split_once('c').unwrap();
                let (row, column) = to(row.parse().unwrap(), column.parse().unwrap());
                *name = format!("r{row}c{column}").into();
            }
        }
        let flipped = |line: &Value| json!(size as u64 + 1 - line.as_u64().unwrap());
        let old = rule.clone();
        match (old["type"].as_str().unwrap(), old["from"].as_str(), is_transposed) {
            ("jigsaw", ..) => rule["regions"] = grid(&old["regions"]),
            ("boxes", _, true) => {
                *rule = json!({"type": "boxes", "height": old["width"], "width": old["height"]})
            }
            ("diagonal", _, false) if old["which"] != "both" => {
                rule["which"] = json!(if old["which"] == "main" { "anti" } else { "main" })
            }
            ("sandwich", _, true) if old["row"].is_null() => {
                *rule = json!({"type": "sandwich", "row": old["column"], "sum": old["sum"]})
            }
            ("sandwich", _, true) => {
                *rule = json!({"type": "sandwich", "column": old["row"], "sum": old["sum"]})
            }
            ("sandwich", _, false) if old["row"].is_null() => {
                rule["column"] = flipped(&old["column"])
            }
            (_, Some("top" | "bottom"), false) => rule["index"] = flipped(&old["index"]),
            (_, Some("left"), false) | (_, Some("bottom"), true) => rule["from"] = json!("right"),
            (_, Some("right"), false) | (_, Some("top"), true) => rule["from"] = json!("left"),
            (_, Some("left"), true) => rule["from"] = json!("top"),
            (_, Some("right"), true) => rule["from"] = json!("bottom"),
            _ => {}
        }
    }
    json!({"size": size, "puzzle": grid(&record["puzzle"]), "rules": rules})
}
