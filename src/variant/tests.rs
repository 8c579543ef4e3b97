//! Both searches against brute force, on random mixes of all the rules.

use serde_json::{Value, json};

use super::engine::{Turns, count_by_turns};
use super::model::{model_of, start_of};
use super::puzzle::Puzzle;
use crate::test_support::random::Random;
use crate::test_support::rules::Variant;
use crate::test_support::variants::{RULE_TYPES, random_rule, record, solvable_rules};

fn solve(record: &Value) -> Option<Vec<u8>> {
    Some(record.to_string().parse::<Puzzle>().unwrap().solve().ok()?.board.digits)
}

#[test]
fn counts_equal_brute_force_whichever_search_does_the_work() {
    std::thread::scope(|scope| {
        for seed in [14, 15] {
            scope.spawn(move || compare_on_random_rules(Random::new(seed)));
        }
    });
}

fn compare_on_random_rules(mut random: Random) {
    let mut unseen = RULE_TYPES.to_vec();
    for round in 0..500 {
        let size = [4, 4, 5, 6][round % 4];
        let mut kinds = Vec::from_iter((0..=random.below(3)).map(|_| random.pick(&RULE_TYPES)));
        kinds.extend(vec!["cage"; if round % 7 == 0 { size } else { 0 }]);
        let (mut rules, solution) = solvable_rules(&kinds, size, &mut random, solve);
        // The solver has chosen those, so one more is as it comes.
        rules.extend(
            random_rule(random.pick(&RULE_TYPES), size, &mut random).filter(|_| round % 3 == 0),
        );
        let given = |&digit: &u8| if random.below(6) + 4 < size { digit } else { 0 };
        let record = record(size, &Vec::from_iter(solution.iter().map(given)), &rules);
        let puzzle: Puzzle = record.to_string().parse().unwrap();
        if puzzle.check(600).solutions == 600 {
            continue;
        }
        let expected = compare_with_the_oracle(&record);
        unseen.retain(|kind| expected == 0 || !rules.iter().any(|rule| rule["type"] == *kind));
    }
    assert!(unseen.is_empty(), "{unseen:?}");
}

#[test]
fn the_symmetries_of_a_blank_board_lose_no_solution() {
    let others =
        ["anti_king", "anti_knight", "disjoint_groups", "no_boxes"].map(|it| json!({"type": it}));
    let diagonals = ["main", "both"].map(|which| json!({"type": "diagonal", "which": which}));
    let mut solvable = 0;
    for size in [5, 6] {
        for other in others.iter().chain(&diagonals) {
            let rules = [json!({"type": "non_consecutive"}), other.clone()];
            solvable += u32::from(
                compare_with_the_oracle(&record(size, &vec![0; size * size], &rules)) > 0,
            );
        }
    }
    assert!((3..12).contains(&solvable), "{solvable}");
}

/// Returns the number of solutions.
fn compare_with_the_oracle(record: &Value) -> u64 {
    let oracle = Variant::new(record);
    let expected = oracle.count();
    let puzzle: Puzzle = record.to_string().parse().unwrap();
    assert_eq!(puzzle.check(u64::MAX).solutions, expected, "{record}");
    assert_eq!(puzzle.check(2).solutions, expected.min(2), "{record}");
    let model = model_of(&puzzle.layout(), puzzle.rules(), &|| false).unwrap();
    let start = start_of(&model, puzzle.givens().digits());
    for (failures, conflicts) in [(u32::MAX, 0), (0, u32::MAX), (1, 1)] {
        let turns = Turns { failures, conflicts, first_review: 1 };
        let (count, examples) = count_by_turns(&model, &start, turns, u64::MAX, &|| false).unwrap();
        assert_eq!(count, expected, "{failures} {record}");
        for example in examples {
            let digits = Vec::from_iter(example.iter().map(|it| it.lowest().into()));
            assert!(oracle.is_solved_by(&digits), "{record}");
        }
    }
    expected
}
