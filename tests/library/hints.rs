//! Hints for a player who keeps no pencil marks.

use std::collections::BTreeSet;

use kudo::{Allowance, Candidate, Cell, Digit, Generator, Goal, Grid, Hint, Progress, Technique};

fn units(cell: Cell) -> [u8; 3] {
    [cell.row(), 10 + cell.column(), 20 + (cell.row() - 1) / 3 * 3 + (cell.column() - 1) / 3]
}

fn candidates(grid: &Grid) -> BTreeSet<Candidate> {
    let sees = |one, other| units(one).iter().any(|unit| units(other).contains(unit));
    let empty = Cell::all().filter(|&cell| grid.get(cell).is_none());
    let all = empty.flat_map(|cell| {
        (1..=9).filter_map(Digit::new).map(move |digit| Candidate { cell, digit })
    });
    all.filter(|it| {
        !grid.givens().any(|given| given.digit == it.digit && sees(given.cell, it.cell))
    })
    .collect()
}

fn is_single(it: &Candidate, all: &BTreeSet<Candidate>) -> bool {
    let others = || all.iter().filter(|other| *other != it);
    let is_alone_in =
        |unit| !others().any(|other| other.digit == it.digit && units(other.cell).contains(unit));
    others().all(|other| other.cell != it.cell) || units(it.cell).iter().any(is_alone_in)
}

#[test]
fn asking_for_a_digit_always_places_one_and_singles_come_first() {
    let singles = [Technique::FullHouse, Technique::HiddenSingle, Technique::NakedSingle];
    let random = (0..20).map(|index| Generator::new(5).puzzle(index).unwrap());
    for puzzle in crate::logic::samples().map(|(grid, ..)| grid).take(40).chain(random) {
        let (solution, mut progress) = (*puzzle.solve().unwrap().grid(), Progress::default());
        progress.position = puzzle;
        while progress.position != solution {
            let advice = puzzle.advise(&progress, Goal::Digit, Allowance::NONE).unwrap();
            let Hint::Step(last, next) = advice.hint else { panic!("{puzzle:?}") };
            let (placed, mut marks) = (last.place[0], candidates(&progress.position));
            assert_eq!(solution.get(placed.cell), Some(placed.digit));
            assert_eq!(next.position.givens().count(), progress.position.givens().count() + 1);
            if marks.iter().any(|it| is_single(it, &marks)) {
                assert!(advice.lead_up.is_empty() && singles.contains(&last.technique));
            }
            for step in &advice.lead_up {
                assert!(!is_single(&placed, &marks), "{step:?} is needless");
                assert!(step.place.is_empty() && step.remove.iter().all(|it| marks.remove(it)));
            }
            assert!(!singles.contains(&last.technique) || is_single(&placed, &marks), "{last:?}");
            progress.position = next.position;
        }
    }
}
