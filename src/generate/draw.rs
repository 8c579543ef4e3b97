//! Random puzzles: a full grid, less as many givens as it can spare.

use super::Symmetry;
use super::rng::SeededRng;
use crate::grid::{Cell, Grid, UnitKind};
use crate::solver::solvable_without;
use crate::stop::{Stop, Stopped};

/// Takes givens from a unique puzzle while it stays unique and keeps `fewest`.
///
/// One pass is enough: a given that is needed stays needed as others go.
pub fn thin_out(
    mut puzzle: Grid,
    symmetry: Symmetry,
    fewest: usize,
    rng: &mut SeededRng,
    stop: Stop<'_>,
) -> Result<Grid, Stopped> {
    let mut leaders: Vec<Cell> =
        Cell::all().filter(|&cell| symmetry.orbit(cell).min() == Some(cell)).collect();
    rng.shuffle(&mut leaders);
    'orbits: for orbit in leaders.into_iter().map(|leader| symmetry.orbit(leader)) {
        let fewer = orbit.clone().fold(puzzle, |grid, cell| grid.with(cell, None));
        if fewer.given_count() < fewest {
            continue;
        }
        for given in orbit.filter_map(|cell| Some(cell.with(puzzle.get(cell)?))) {
            if solvable_without(&fewer, given, stop)? {
                continue 'orbits;
            }
        }
        puzzle = fewer;
    }
    Ok(puzzle)
}

/// Fills the cells in reading order, each with a random digit that fits, and backs up when stuck.
pub fn full_grid(rng: &mut SeededRng) -> Grid {
    fn fill(at: usize, values: &mut [u8; 81], used: &mut [u16; 27], rng: &mut SeededRng) -> bool {
        if at == 81 {
            return true;
        }
        let units = [UnitKind::Row, UnitKind::Column, UnitKind::Box]
            .map(|kind| Cell::from_index(at).unit(kind).id());
        let mut free = units.iter().fold(0x1ff, |free, &unit| free & !used[unit]);
        while free != 0 {
            let from_chosen =
                (0..rng.below(u16::count_ones(free))).fold(free, |rest, _| rest & (rest - 1));
            let bit = from_chosen & from_chosen.wrapping_neg();
            free ^= bit;
            values[at] = bit.trailing_zeros() as u8 + 1;
            for &unit in units.iter() {
                used[unit] ^= bit;
            }
            if fill(at + 1, values, used, rng) {
                return true;
            }
            for &unit in units.iter() {
                used[unit] ^= bit;
            }
        }
        false
    }
    let mut values = [0; 81];
    fill(0, &mut values, &mut [0; 27], rng);
    Grid::from_values(values)
}
