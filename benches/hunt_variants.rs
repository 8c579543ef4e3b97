//! Hunts for the variants that are hardest to count to 2.
//!
//!     cargo bench --bench hunt_variants -- [SECONDS] [SEED]
//!
//! It acts as a setter does: it starts from a blank 9×9 and adds random clues of a few types, until
//! the puzzle is impossible or unique. It prints the worst that it met, as lines for
//! `tests/support/slow-variants.ndjson`.

#[allow(dead_code)]
#[path = "../tests/support/lib.rs"]
mod support;

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use support::effort::check_with_effort;
use support::random::Random;
use support::variants::{RULE_TYPES, random_rule, record};

const SIZE: usize = 9;
const MOST_RULES: usize = 40;
/// Puzzles that take less effort are not printed.
const LEAST_EFFORT: u64 = 400;
/// A search is given up at this effort, which takes a few seconds.
const MOST_EFFORT: u64 = 20_000;

fn main() {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let number = |at: usize, default: u64| {
        arguments.get(at).map_or(default, |word| word.parse().expect("a number"))
    };
    let end = Instant::now() + Duration::from_secs(number(0, 60));
    let mut random = Random::new(number(1, 1));

    let mut found = Vec::new();
    while Instant::now() < end {
        found.extend(hardest_while_setting(&mut random));
    }
    found.sort_by_key(|puzzle| std::cmp::Reverse(puzzle["effort"].as_u64()));
    let given_up = found.iter().filter(|puzzle| puzzle["solutions"].is_null()).count();
    eprintln!("{} puzzles were set, and {given_up} of them were given up.", found.len());
    for puzzle in found.iter().filter(|puzzle| puzzle["effort"].as_u64() >= Some(LEAST_EFFORT)) {
        println!("{puzzle}");
    }
}

/// Its `solutions` are null if the search was given up.
fn hardest_while_setting(random: &mut Random) -> Option<Value> {
    let types = [(); 3].map(|()| random.pick(&RULE_TYPES));
    let mut rules = Vec::new();
    let mut hardest: Option<Value> = None;
    for _ in 0..MOST_RULES {
        let Some(rule) = random_rule(random.pick(&types), SIZE, random) else { continue };
        if rules.contains(&rule) {
            continue;
        }
        rules.push(rule);
        let Ok(puzzle) = record(SIZE, &[0; SIZE * SIZE], &rules).to_string().parse() else { break };
        let (check, effort) = check_with_effort(&puzzle, 2, MOST_EFFORT);
        let solutions = check.map(|check| check.solutions);
        if hardest.as_ref().is_none_or(|so_far| so_far["effort"].as_u64() < Some(effort)) {
            hardest = Some(
                json!({"effort": effort, "solutions": solutions, "size": SIZE, "rules": rules}),
            );
        }
        if solutions != Some(2) {
            break;
        }
    }
    hardest
}
