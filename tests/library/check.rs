//! Every field of a check, held to its definition.

use kudo::{Candidate, Finding};

use crate::support::cells::{to_cells, to_grid};
use crate::support::oracle::{self, Cells};
use crate::support::random::Random;

fn pairs(candidates: &[Candidate]) -> Vec<(usize, u8)> {
    let index = |c: &Candidate| usize::from((c.cell.row() - 1) * 9 + c.cell.column() - 1);
    candidates.iter().map(|c| (index(c), c.digit.get())).collect()
}

fn changed(cells: &Cells, cell: usize, value: u8) -> Cells {
    let mut cells = *cells;
    cells[cell] = value;
    cells
}

/// Checks `cells` and compares each field with what `count` makes of its definition.
pub fn assert_check_is_true(cells: &Cells, limit: u64, count: fn(&Cells, u64) -> u64) {
    let grid = to_grid(cells);
    let check = grid.check(limit);
    let expected = count(cells, limit);
    assert_eq!((check.solutions, check.exact), (expected, expected < limit), "{grid:?}");

    let givens = || (0..81).filter(|&cell| cells[cell] != 0).map(|cell| (cell, cells[cell]));
    let whose_removal_leaves = |wanted: fn(u64) -> bool| -> Vec<_> {
        givens().filter(|&(cell, _)| wanted(count(&changed(cells, cell, 0), 2))).collect()
    };
    let all_corrections = || -> Vec<_> {
        let changes = givens().flat_map(|(cell, _)| (1..=9).map(move |digit| (cell, digit)));
        changes.filter(|&(cell, digit)| count(&changed(cells, cell, digit), 2) == 1).collect()
    };
    match check.finding {
        Finding::Unique { solution, redundant, .. } => {
            assert!(expected == 1 && oracle::solves(&to_cells(&solution), cells));
            assert_eq!(pairs(&redundant), whose_removal_leaves(|count| count == 1), "{grid:?}");
        }
        Finding::Multiple { solution, other_solution, .. } => {
            assert_eq!(&solution, grid.solve().unwrap().grid());
            assert!(
                solution != other_solution && oracle::solves(&to_cells(&other_solution), cells)
            );
        }
        Finding::NoSolution { contradiction, suspects, corrections, .. } => {
            assert!(expected == 0 && !oracle::has_duplicates(cells));
            assert_eq!(pairs(&suspects), whose_removal_leaves(|count| count > 0), "{grid:?}");
            assert_eq!(pairs(&corrections), all_corrections(), "{grid:?}");
            let contradiction = pairs(&contradiction);
            assert!(contradiction.iter().all(|&(cell, digit)| cells[cell] == digit));
            let core = contradiction
                .iter()
                .fold([0; 81], |core, &(cell, digit)| changed(&core, cell, digit));
            // Cores are sparse enough to trap an oracle, so each solvable part is proved by a solution.
            assert_eq!(to_grid(&core).count_solutions(1), 0, "{grid:?}");
            for (cell, _) in contradiction {
                let part = changed(&core, cell, 0);
                assert!(oracle::solves(&to_cells(to_grid(&part).solve().unwrap().grid()), &part));
            }
        }
        Finding::DuplicateGivens { conflicts, corrections, .. } => {
            assert!(oracle::has_duplicates(cells) && !conflicts.is_empty());
            assert!(conflicts.iter().all(|c| c.cells.len() > 1
                && c.cells.iter().all(|&cell| grid.get(cell) == Some(c.digit))));
            assert_eq!(pairs(&corrections), all_corrections(), "{grid:?}");
        }
    }
}

#[test]
fn every_field_agrees_with_the_oracle() {
    for cells in Random::new(11).assorted(100) {
        assert_check_is_true(&cells, 20, oracle::count);
    }
}

#[test]
fn a_typo_is_among_the_corrections() {
    let mut random = Random::new(12);
    let mut impossible = 0;
    for round in 0..60 {
        let puzzle = random.minimal();
        let typo = random.mistype(&puzzle, round % 2 == 0);
        let cell = (0..81).find(|&cell| typo[cell] != puzzle[cell]).unwrap();
        if let Finding::NoSolution { corrections, .. }
        | Finding::DuplicateGivens { corrections, .. } = to_grid(&typo).check(2).finding
        {
            assert!(pairs(&corrections).contains(&(cell, puzzle[cell])));
            impossible += 1;
        }
    }
    assert!(impossible >= 15);
}

#[test]
fn counting_stops_when_asked() {
    assert_eq!(kudo::Grid::default().check_until(u64::MAX, &|| true), Err(kudo::Stopped));
}
