//! Grids that the hunt found against this solver, with a bound on the work that they may take.

use crate::support::cells::{from_line, to_cells, to_grid};
use crate::support::oracle;
use crate::support::random::Random;

/// In guesses. A plain fast search needs hundreds of thousands for most of these.
pub const MOST_EFFORT: u64 = 9000;

fn traps() -> impl Iterator<Item = (oracle::Cells, u64)> {
    let lines = include_str!("../support/traps.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| (from_line(line), line[82..].parse().unwrap()))
}

#[test]
fn traps_and_their_disguises_take_bounded_work() {
    let mut random = Random::new(7);
    for (trap, solutions) in traps() {
        for cells in std::iter::once(trap).chain((0..20).map(|_| random.disguise(&trap))) {
            let grid = to_grid(&cells);
            assert!(
                grid.solving_effort() <= MOST_EFFORT,
                "{grid:?} took {}",
                grid.solving_effort()
            );
            assert_eq!(grid.count_solutions(2), solutions, "{grid:?}");
            assert!(
                grid.solve()
                    .iter()
                    .all(|solution| oracle::solves(&to_cells(solution.grid()), &cells))
            );
        }
    }
    assert!(kudo::hand_overs() > 0);
}

#[test]
fn traps_among_many_puzzles_get_the_same_answers() {
    let grids: Vec<_> = traps().map(|(cells, _)| to_grid(&cells)).collect::<Vec<_>>().repeat(3);
    assert_eq!(kudo::solve_many(&grids), grids.iter().map(kudo::Grid::solve).collect::<Vec<_>>());
    assert_eq!(
        kudo::count_many(&grids, 2),
        traps().map(|(_, count)| count).collect::<Vec<_>>().repeat(3)
    );
}

#[test]
fn the_blank_grid_gets_the_smallest_solution() {
    let expected =
        "246135879135879246879246135563412798412798563798563412654321987321987654987654321";
    assert_eq!(kudo::Grid::default().solve().unwrap().grid().to_line(), expected);
    assert_eq!(kudo::Grid::default().count_solutions(10_000), 10_000);
}
