//! Every vector path, both layouts and the second search, held to the oracles.

use super::cover::{CONSTRAINTS, FIRST_OF_UNITS};
use super::learner::Learner;
use super::matching::Matching;
use super::*;
use crate::test_support::oracle;
use crate::test_support::random::Random;

const NEVER: Stop<'static> = &|| false;

fn grids(seed: u64) -> Vec<Grid> {
    Random::new(seed).assorted(400).into_iter().map(Grid::from_values).collect()
}

#[test]
fn the_sample_holds_every_status() {
    let status =
        |grid: &Grid| (oracle::count(grid.values(), 2), oracle::has_duplicates(grid.values()));
    let statuses: Vec<_> = grids(1).iter().map(status).collect();
    for wanted in [(0, true), (0, false), (1, false), (2, false)] {
        assert!(statuses.iter().filter(|&&status| status == wanted).count() >= 30, "{wanted:?}");
    }
}

#[test]
fn every_path_and_layout_counts_as_the_oracle_does() {
    let grids = grids(1);
    for limit in [0, 1, 2, 300] {
        let count = |grid: &Grid| oracle::count(grid.values(), limit).min(limit);
        let expected: Vec<u64> = grids.iter().map(count).collect();
        for path in VectorPath::supported() {
            let one =
                |grid| Search::new(path, NEVER).count(Board::new(grid), limit, |_| {}).unwrap();
            assert_eq!(grids.iter().map(one).collect::<Vec<_>>(), expected, "{path:?}");
            assert_eq!(many::count_on(path, &grids, limit, NEVER).unwrap(), expected, "{path:?}");
        }
    }
}

#[test]
fn every_path_and_layout_gives_the_defining_solution() {
    let grids = grids(2);
    let answer = |grid: &Grid| match oracle::defining_solution(grid.values()) {
        Some(cells) => Ok(Solution {
            grid: Grid::from_values(cells),
            unique: oracle::count(grid.values(), 2) == 1,
        }),
        None if oracle::has_duplicates(grid.values()) => {
            Err(Impossible::DuplicateGivens(grid.conflicts()))
        }
        None => Err(Impossible::NoSolution),
    };
    let expected: Vec<_> = grids.iter().map(answer).collect();
    for path in VectorPath::supported() {
        let one = |grid| solve(&mut Search::new(path, NEVER), grid).unwrap();
        assert_eq!(grids.iter().map(one).collect::<Vec<_>>(), expected, "{path:?}");
        assert_eq!(many::solve_on(path, &grids, NEVER).unwrap(), expected, "{path:?}");
    }
}

#[test]
fn the_second_search_by_itself_agrees_with_the_oracle() {
    for grid in grids(3) {
        let found = Learner::new().solve(&Board::new(&grid), NEVER).unwrap().map(Board::to_grid);
        assert_eq!(found.is_some(), oracle::count(grid.values(), 1) == 1, "{grid:?}");
        assert!(
            found.is_none_or(|found| oracle::solves(found.values(), grid.values())),
            "{grid:?}"
        );
    }
}

#[test]
fn a_unit_is_short_of_seats_just_when_some_digits_outnumber_their_cells() {
    let mut random = Random::new(5);
    let mut matching = Matching::new();
    let mut shortages = 0;
    for _ in 0..2000 {
        let mut options = [0x1ff; CONSTRAINTS];
        let unit = &mut options[FIRST_OF_UNITS + 9 * random.below(27)..][..9];
        unit.fill_with(|| (0..3).fold(0, |cells, _| cells | 1 << random.below(9)));
        let is_crowded = |digits: u16| {
            let chosen = (0..9).filter(|digit| digits >> digit & 1 == 1);
            chosen.fold(0u16, |cells, digit| cells | unit[digit]).count_ones() < digits.count_ones()
        };
        let expected = (0..512).any(is_crowded);
        let shortage = matching.mend(&options).err();
        assert_eq!(shortage.is_some(), expected);
        if let Some(shortage) = shortage {
            assert!(shortage.constraints.len() > shortage.cells.count_ones() as usize);
            assert!(shortage.constraints.iter().all(|&at| options[at] & !shortage.cells == 0));
            shortages += 1;
        }
    }
    assert!((200..1800).contains(&shortages));
}

#[test]
fn handing_over_at_every_guess_changes_no_answer() {
    for grid in grids(4) {
        let mut search = Search::without_guesses(VectorPath::active(), NEVER);
        let count = search.count(Board::new(&grid), 50, |_| {}).unwrap();
        assert_eq!(count, oracle::count(grid.values(), 50), "{grid:?}");
        let solution =
            solve(&mut search, &grid).unwrap().ok().map(|solution| *solution.grid.values());
        assert_eq!(solution, oracle::defining_solution(grid.values()), "{grid:?}");
    }
}
