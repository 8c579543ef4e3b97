//! Steps, ratings and hints.

use std::collections::{BTreeSet, HashSet};

use kudo::{
    Allowance, Cell, Digit, Explanation, Generator, Grid, Hint, HintError, Mistake, NotUnique,
    Progress, Step, Technique,
};

/// Explains `grid`, and holds every step to the true solution.
pub fn assert_sound(grid: &Grid) -> Explanation {
    assert_sound_with(grid, Allowance::NONE)
}

pub fn assert_sound_with(grid: &Grid, allowance: Allowance<'_>) -> Explanation {
    let (solution, explanation) =
        (*grid.solve().unwrap().grid(), grid.explain_nested(allowance).unwrap());
    let (mut filled, mut removed) = (*grid, HashSet::new());
    for step in &explanation.steps {
        let context = format!("{grid:?} {step:?}");
        assert!(!step.cells.is_empty() && step.place.len() + step.remove.len() > 0, "{context}");
        for placed in &step.place {
            assert!(
                filled.get(placed.cell).is_none()
                    && solution.get(placed.cell) == Some(placed.digit),
                "{context}"
            );
            filled.set(placed.cell, Some(placed.digit));
        }
        assert!(
            step.remove
                .iter()
                .all(|gone| solution.get(gone.cell) != Some(gone.digit) && removed.insert(*gone)),
            "{context}"
        );
        assert!(
            step.place
                .iter()
                .chain(&step.remove)
                .all(|changed| step.text.contains(&changed.cell.to_string())),
            "{context}"
        );
        let is_chain = step.technique >= Technique::XCycle
            && step.technique != Technique::AlignedTripletExclusion;
        assert_eq!(!step.links.is_empty(), is_chain, "{context}");
        assert_can_be_drawn(step);
    }
    assert_eq!(explanation.rating.exact, filled == solution);
    explanation
}

fn assert_can_be_drawn(step: &Step) {
    assert!(
        !step.digits.is_empty() && !step.units.is_empty() && step.nudges.len() >= 2,
        "{step:?}"
    );
    for changed in step.place.iter().chain(&step.remove) {
        assert!(!step.nudges.concat().contains(&changed.cell.to_string()), "{step:?}");
    }
    for branch in &step.branches {
        assert!(step.text.contains(&branch.text), "{step:?}");
        assert!(branch.links.iter().all(|link| step.links.contains(link)), "{step:?}");
    }
    let is_by_cases = [Technique::CellForcingChains, Technique::RegionForcingChains];
    assert!(!is_by_cases.contains(&step.technique) || step.branches.len() >= 3, "{step:?}");
}

/// Puzzles from the generator, each with its rating and a technique that its solution uses.
pub fn samples() -> impl Iterator<Item = (Grid, &'static str, &'static str)> {
    include_str!("../support/techniques.txt").lines().filter(|line| !line.starts_with('#')).map(
        |line| {
            let words: Vec<&str> = line.split(' ').collect();
            (words[0].parse().unwrap(), words[1], words[2])
        },
    )
}

#[test]
fn every_technique_fires_and_is_sound() {
    let mut shown = BTreeSet::new();
    for (grid, rating, id) in samples() {
        let explanation = assert_sound(&grid);
        assert_eq!(explanation.rating, grid.rate().unwrap());
        assert_eq!(explanation.rating.score.to_string(), rating, "{grid:?}");
        shown.insert(
            explanation.steps.iter().find(|step| step.technique.id() == id).expect(id).technique,
        );
    }
    // Whenever direct claiming applies, so does an earlier technique. A unit test shows it firing.
    shown.insert(Technique::DirectClaiming);
    // These have tests of their own.
    shown.insert(Technique::NestedForcingChains);
    assert_eq!(Vec::from_iter(shown), Technique::ALL);
}

#[test]
fn every_step_on_random_puzzles_is_sound() {
    for index in 0..300 {
        assert!(
            assert_sound(&Generator::new(3).puzzle(index).unwrap()).rating.score.tenths() >= 10
        );
    }
}

#[test]
fn a_full_grid_rates_zero_and_others_must_be_unique() {
    let rating = Grid::default().solve().unwrap().grid().rate().unwrap();
    assert_eq!((rating.score.tenths(), rating.exact, rating.hardest), (0, true, None));
    assert_eq!(Grid::default().rate(), Err(NotUnique::MultipleSolutions));
    assert!(matches!(
        format!("11{}", ".".repeat(79)).parse::<Grid>().unwrap().explain(),
        Err(NotUnique::Impossible(_))
    ));
}

#[test]
fn sending_each_hint_back_gives_the_explanation() {
    for (grid, ..) in samples().step_by(3) {
        let (mut progress, mut steps) = (Progress::default(), Vec::new());
        while let Hint::Step(step, next) = grid.hint(&progress).unwrap() {
            steps.push(*step);
            progress = next;
        }
        assert_eq!(steps, grid.explain().unwrap().steps);
    }
}

#[test]
fn mistakes_come_first() {
    let grid: Grid = crate::reading::LINE.parse().unwrap();
    let (cell, digit) =
        (|row, column| Cell::new(row, column).unwrap(), |value| Digit::new(value).unwrap());
    let mut progress = Progress::default();
    progress.position.set(cell(1, 1), Some(digit(9)));
    progress.position.set(cell(2, 1), Some(digit(3)));
    progress.set_marks(cell(1, 2), [digit(2), digit(3)]);
    progress.set_marks(cell(1, 3), [digit(7), digit(1)]);
    assert_eq!(
        grid.hint(&progress),
        Ok(Hint::Mistakes(vec![
            (cell(1, 2), Mistake::MissingCandidate),
            (cell(2, 1), Mistake::WrongDigit)
        ]))
    );

    progress.position.set(cell(2, 6), Some(digit(4)));
    assert!(
        matches!(grid.hint(&progress), Err(HintError::ChangedGiven(given)) if given.cell == cell(2, 6))
    );
}

#[test]
fn long_ratings_stop_when_asked() {
    let (grid, ..) = samples().last().unwrap();
    let polls = std::cell::Cell::new(0);
    let stop = || {
        polls.set(polls.get() + 1);
        polls.get() > 100
    };
    assert_eq!((grid.rate_until(&stop), polls.get()), (Err(kudo::Stopped), 101));
}

/// Without the corpus, this is what notices a drift in the scale.
#[test]
fn the_ratings_of_seeded_puzzles_stay_as_they_are() {
    let rating =
        |index| kudo::Generator::new(7).puzzle(index).unwrap().rate().unwrap().score.to_string();
    let ratings: Vec<String> = (0..400).map(rating).collect();
    insta::assert_snapshot!(
        ratings.chunks(20).map(|row| row.join(" ")).collect::<Vec<_>>().join("\n")
    );
}
