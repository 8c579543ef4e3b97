//! Hints, levels and generation by level, for other sizes and rules.

use std::collections::BTreeSet;

use kudo::variant::{
    Board, Hint, Kind, LevelGenerator, LogicError, Place, Progress, Puzzle, Rule, Step, Wish,
};
use kudo::{Goal, Mistake, Symmetry};
use serde_json::{Value, json};

use crate::setting::{parsed, solve};
use crate::support::random::Random;
use crate::support::rules::Variant;
use crate::support::variants::{RULE_TYPES, record, solvable_rules};

fn cell(place: Place, size: usize) -> usize {
    usize::from(place.row - 1) * size + usize::from(place.column - 1)
}

/// Whether the step follows from what it names, or `None` if a plain search takes too long to tell.
fn follows(step: &Step, whole: &Value, before: &Progress) -> Option<bool> {
    let size = before.position.size();
    let units = Vec::from_iter(
        step.units.iter().map(|unit| unit.cells.iter().map(|&it| cell(it, size)).collect()),
    );
    let oracle = Variant::with_only(whole, &units, &step.rules);
    let options = |(&digit, marks): (&u8, &Vec<u8>)| {
        if digit == 0 { marks.iter().map(|&it| it.into()).collect() } else { vec![digit.into()] }
    };
    let options: Vec<Vec<u64>> =
        before.position.rows().concat().iter().zip(&before.candidates).map(options).collect();
    for (changes, is_placed) in [(&step.place, true), (&step.remove, false)] {
        for change in changes {
            let mut otherwise = options.clone();
            otherwise[cell(change.place, size)]
                .retain(|&it| (it == u64::from(change.digit)) != is_placed);
            if oracle.can_be_filled(otherwise, &mut 3000)? {
                return Some(false);
            }
        }
    }
    Some(true)
}

fn minimal(size: usize, rules: &[Value], mut givens: Vec<u8>, random: &mut Random) -> Value {
    for cell in random.order(size * size) {
        let digit = std::mem::take(&mut givens[cell]);
        if parsed(&record(size, &givens, rules)).check(2).solutions > 1 {
            givens[cell] = digit;
        }
    }
    record(size, &givens, rules)
}

#[test]
fn every_step_follows_from_only_what_it_names() {
    let mut random = Random::new(31);
    let mut puzzles = Vec::new();
    for round in 0..RULE_TYPES.len() * 5 {
        let size = [6, 4, 6, 5, 6][round / RULE_TYPES.len()];
        let kind = RULE_TYPES[round % RULE_TYPES.len()];
        let (rules, solution) =
            solvable_rules(&[kind, kind, random.pick(&RULE_TYPES)], size, &mut random, solve);
        puzzles.push(minimal(size, &rules, solution, &mut random));
    }
    for (kind, size) in
        [(Kind::Killer, 6), (Kind::Jigsaw, 7), (Kind::Diagonal, 9), (Kind::Classic, 9)]
    {
        for (level, index) in (2..=4).flat_map(|level| (0..3).map(move |index| (level, index))) {
            puzzles.push(json!(
                LevelGenerator::new(3, Wish::new(size, kind, level))
                    .unwrap()
                    .puzzle(index)
                    .unwrap()
            ));
        }
    }
    let (mut checked, mut skipped, mut techniques) = (0, 0, BTreeSet::new());
    for whole in puzzles {
        let puzzle = parsed(&whole);
        let mut progress = Progress::from(puzzle.givens().clone());
        let mut has_marks = false;
        loop {
            progress = match puzzle.hint(&progress, Goal::Step).unwrap() {
                Hint::Steps(steps, next) if has_marks => {
                    let step = &steps[0];
                    assert!(!step.text.is_empty() && !step.nudges.is_empty() && next != progress);
                    match follows(step, &whole, &progress) {
                        Some(does_follow) => {
                            assert!(does_follow, "{whole}\n{progress:?}\n{step:?}");
                            techniques.insert(step.technique);
                            checked += 1;
                        }
                        None => skipped += 1,
                    }
                    next
                }
                Hint::Steps(_, next) | Hint::Beyond(_, next) => next,
                Hint::Solved => break,
                hint => panic!("{hint:?} in {whole}"),
            };
            has_marks = true;
        }
    }
    assert!(
        skipped * 50 < checked && techniques.len() >= 14,
        "{skipped} of {checked}, {techniques:?}"
    );
}

#[test]
fn hints_find_mistakes_and_lead_to_a_digit() {
    let puzzle = LevelGenerator::new(1, Wish::new(6, Kind::Killer, 2)).unwrap().puzzle(0).unwrap();
    let solution = puzzle.solve().unwrap().board;
    let mut rows = vec![vec![0; 6]; 6];
    rows[0][0] = solution.rows()[0][1];
    let mut progress = Progress::from(Board::from_rows(&rows).unwrap());
    progress.candidates[1] = vec![solution.rows()[0][0]];
    let mistakes = vec![
        (Place::new(1, 1), Mistake::WrongDigit),
        (Place::new(1, 2), Mistake::MissingCandidate),
    ];
    assert_eq!(puzzle.hint(&progress, Goal::Step), Ok(Hint::Mistakes(mistakes)));

    let mut progress = Progress::from(puzzle.givens().clone());
    for filled in 1..=36 {
        let Ok(Hint::Steps(_, next)) = puzzle.hint(&progress, Goal::Digit) else {
            panic!("no step")
        };
        assert_eq!(next.position.givens(), filled);
        progress = next;
    }
    assert_eq!(
        (puzzle.hint(&progress, Goal::Digit), progress.position),
        (Ok(Hint::Solved), solution)
    );
    assert_eq!(Puzzle::from(Board::blank(6).unwrap()).rate(), Err(LogicError::MultipleSolutions));
    assert_eq!(puzzle.explain_until(&|| true), Err(kudo::Stopped));
}

/// The sets of cells that a puzzle's givens, cages and regions make.
fn shapes(puzzle: &Puzzle) -> BTreeSet<BTreeSet<usize>> {
    let size = puzzle.size();
    let givens = puzzle.givens().rows().concat();
    let mut shapes = BTreeSet::from([(0..size * size).filter(|&cell| givens[cell] != 0).collect()]);
    for rule in puzzle.rules() {
        match rule {
            Rule::Cage { cells, .. } => {
                shapes.extend([cells.iter().map(|&it| cell(it, size)).collect()])
            }
            Rule::Jigsaw { regions } => {
                let region = |number| {
                    (0..size * size)
                        .filter(|cell| regions[cell / size][cell % size] == number)
                        .collect()
                };
                shapes.extend((1..=size as u8).map(region));
            }
            _ => {}
        }
    }
    shapes
}

/// Users store seeds. If the snapshot fails, do not accept it: add a new generator version.
#[test]
fn a_puzzle_by_level_has_that_level_and_its_symmetry_and_stays_as_it_is() {
    let mut pinned = Vec::new();
    let kinds = Kind::ALL.iter().flat_map(|&kind| [(kind, 9, 5), (kind, 6, 3)]);
    let wishes = kinds.flat_map(|(kind, size, highest)| {
        (1..=highest).map(move |level| Wish::new(size, kind, level))
    });
    for (mut wish, &symmetry) in wishes
        .filter(|it| it.kind != Kind::Windoku || it.size == 9)
        .zip(Symmetry::ALL.iter().cycle())
    {
        wish.symmetry = if wish.size == 6 && (wish.level > 1 || symmetry == Symmetry::Rotate90) {
            Symmetry::None
        } else {
            symmetry
        };
        let Wish { size, kind, level, symmetry, .. } = wish;
        let puzzle =
            LevelGenerator::new(42, wish).unwrap().puzzle(0).unwrap_or_else(|_| panic!("{wish:?}"));
        let rating = puzzle.rate().unwrap();
        assert!(rating.level == level && rating.exact, "{wish:?}");
        let image = |&cell: &usize| {
            let (row, column, last) = (cell / size, cell % size, size - 1);
            match symmetry {
                Symmetry::Rotate180 => size * size - 1 - cell,
                Symmetry::Rotate90 => column * size + last - row,
                Symmetry::Mirror => row * size + last - column,
                Symmetry::Flip => (last - row) * size + column,
                Symmetry::Diagonal => column * size + row,
                _ => cell,
            }
        };
        let shapes = shapes(&puzzle);
        assert!(
            shapes.iter().all(|shape| shapes.contains(&shape.iter().map(image).collect())),
            "{wish:?}"
        );
        let percent = 100 * puzzle.givens().givens() / size.pow(2);
        let cages = |cells| {
            puzzle
                .rules()
                .iter()
                .filter(|it| json!(it)["cells"].as_array().map(Vec::len) == Some(cells))
                .count()
        };
        if kind == Kind::Killer {
            assert!(percent <= if level == 1 { 25 } else { 0 } && cages(1) <= 3, "{wish:?}");
            assert!(level > 2 || 100 * cages(2) >= 45 * puzzle.rules().len(), "{wish:?}");
        } else {
            assert!(level > 1 || percent >= 40, "{wish:?}");
        }
        let hash = json!(puzzle)
            .to_string()
            .bytes()
            .fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
        pinned.push(format!("{} {size} {level} {} {hash:08x}", kind.name(), symmetry.name()));
    }
    insta::assert_snapshot!(pinned.join("\n"));
}

#[test]
fn bounds_on_givens_are_kept_and_impossible_wishes_refused() {
    for (kind, level, fewest, most) in
        [(Kind::Classic, 3, 34, 35), (Kind::Diagonal, 1, 20, 26), (Kind::Killer, 2, 4, 4)]
    {
        let mut wish = Wish::new(9, kind, level);
        (wish.min_givens, wish.max_givens) = (Some(fewest), Some(most));
        let puzzle = LevelGenerator::new(5, wish).unwrap().puzzle(0).unwrap();
        assert!(
            (fewest..=most).contains(&puzzle.givens().givens())
                && puzzle.rate().unwrap().level == level
        );
    }
    let mut turned = Wish::new(6, Kind::Jigsaw, 1);
    turned.symmetry = Symmetry::Rotate90;
    for wish in [
        turned,
        Wish::new(16, Kind::Classic, 1),
        Wish::new(9, Kind::Classic, 6),
        Wish::new(6, Kind::Windoku, 1),
    ] {
        assert!(LevelGenerator::new(1, wish).is_err(), "{wish:?}");
    }
}
