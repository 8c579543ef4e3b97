//! Both searches against brute force, on random mixes of all the rules.

use serde_json::{Value, json};

use super::{Turns, count_by_turns, rules};
use crate::test_support::random::Random;
use crate::test_support::rules::Variant;
use crate::variant::{Generator, Kind, Puzzle};

const TYPES: [&str; 21] = [
    "boxes",
    "jigsaw",
    "no_boxes",
    "diagonal",
    "windoku",
    "disjoint_groups",
    "anti_knight",
    "anti_king",
    "non_consecutive",
    "cage",
    "sum",
    "thermometer",
    "arrow",
    "white_dot",
    "black_dot",
    "greater_than",
    "whisper",
    "renban",
    "palindrome",
    "sandwich",
    "candidates",
];

/// Sums are those of `digits`, so that many of the puzzles can be solved.
fn rule(kind: &str, size: usize, digits: &[u8], random: &mut Random) -> Value {
    let length = if kind.ends_with("dot") || kind == "greater_than" {
        2
    } else {
        2 + random.below(size - 1)
    };
    let near = random.below(size * size - 2 * size);
    let cells: Vec<usize> =
        random.order(2 * size + 1).into_iter().take(length).map(|cell| near + cell).collect();
    let names: Vec<String> =
        cells.iter().map(|cell| format!("r{}c{}", cell / size + 1, cell % size + 1)).collect();
    let sum: u8 = cells.iter().map(|&cell| digits[cell]).sum();
    let mut rule = match kind {
        "boxes" if size == 6 => json!({"height": 3, "width": 2}),
        "boxes" => json!({"height": 1, "width": size}),
        "jigsaw" => json!(generated(size, Kind::Jigsaw, random).rules()[0]),
        "diagonal" => json!({"which": random.pick(&["main", "anti", "both"])}),
        "windoku" if size != 4 => return json!({"type": "cage", "cells": names}),
        "no_boxes" | "windoku" | "disjoint_groups" | "anti_knight" | "anti_king"
        | "non_consecutive" => json!({}),
        "cage" | "sum" => json!({"cells": names, "sum": sum}),
        "whisper" => json!({"cells": names, "difference": random.below(3)}),
        "sandwich" => {
            json!({random.pick(&["row", "column"]): 1 + random.below(size), "sum": random.pick(&[0, 2, 3, 5, 7, 9])})
        }
        "candidates" => json!({"cells": names, "digits": [1, 3, size]}),
        _ => json!({"cells": names}),
    };
    rule["type"] = kind.into();
    rule
}

fn generated(size: usize, kind: Kind, random: &mut Random) -> Puzzle {
    Generator::new(1, size, kind, crate::Difficulty::Easy)
        .unwrap()
        .puzzle(random.below(1000) as u64)
}

#[test]
fn counts_equal_brute_force_whichever_search_does_the_work() {
    let (mut random, mut solvable) = (Random::new(14), [0; TYPES.len()]);
    for round in 0..1200 {
        let size = [4, 4, 5, 6][round % 4];
        let killer = generated(size, Kind::Killer, &mut random);
        let digits = killer.solve().unwrap().board.digits;
        let kinds: Vec<usize> = (0..=random.below(3)).map(|_| random.below(TYPES.len())).collect();
        let mut rules: Vec<Value> =
            kinds.iter().map(|&kind| rule(TYPES[kind], size, &digits, &mut random)).collect();
        rules.extend(
            killer
                .rules()
                .iter()
                .filter(|_| round % 3 == 0 && random.below(4) > 0)
                .map(|cage| json!(cage)),
        );
        let givens: Vec<u8> = digits
            .iter()
            .map(|&digit| if random.below(7) + 4 < size { digit } else { 0 })
            .collect();
        let record = json!({"size": size, "puzzle": givens.chunks(size).collect::<Vec<_>>(), "rules": rules});

        let (puzzle, oracle) =
            (record.to_string().parse::<Puzzle>().unwrap(), Variant::new(&record));
        if puzzle.check(2000).solutions == 2000 {
            continue;
        }
        let (expected, model) = (oracle.count(), rules::model_of(&puzzle, &|| false).unwrap());
        for (failures, conflicts) in [(u32::MAX, 0), (0, u32::MAX), (1, 1)] {
            let (count, examples) =
                count_by_turns(&model, Turns { failures, conflicts }, u64::MAX, &|| false).unwrap();
            assert_eq!(count, expected, "{failures} {record}");
            assert!(
                examples.iter().all(|it| oracle.is_solved_by(
                    &it.iter().map(|digit| digit.lowest().into()).collect::<Vec<_>>()
                ))
            );
        }
        kinds.iter().for_each(|&kind| solvable[kind] += u32::from(expected > 0));
    }
    assert!(solvable.iter().all(|&puzzles| puzzles > 0), "{solvable:?}");
}
