//! Sudoku as exact cover: each of 324 constraints (a cell, or a digit in a row, column or box)
//! must be met by exactly one of its nine options, which are candidates.

use crate::grid::Candidate;

pub const CONSTRAINTS: usize = 324;
/// The constraints of the cells come first, and then nine for each unit.
pub const FIRST_OF_UNITS: usize = 81;

/// The four constraints that a candidate meets, each with the candidate's bit among its options.
#[inline]
pub fn constraints(candidate: usize) -> [(usize, u16); 4] {
    MATRIX.constraints[candidate].map(|(constraint, bit)| (constraint.into(), bit))
}

/// The candidates behind some of a constraint's option bits.
#[inline]
pub fn options(constraint: usize, mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let option = MATRIX.options[constraint].get(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(usize::from(*option))
    })
}

const fn places_of(candidate: usize) -> [(usize, usize); 4] {
    let cell = candidate / 9;
    let digit = candidate % 9;
    let (row, column) = (cell / 9, cell % 9);
    [
        (cell, digit),
        (FIRST_OF_UNITS + row * 9 + digit, column),
        (FIRST_OF_UNITS + (9 + column) * 9 + digit, row),
        (FIRST_OF_UNITS + (18 + row / 3 * 3 + column / 3) * 9 + digit, row % 3 * 3 + column % 3),
    ]
}

struct Matrix {
    /// For each candidate, its constraints and its bit in each.
    constraints: [[(u16, u16); 4]; Candidate::COUNT],
    /// For each constraint, the candidate behind each bit.
    options: [[u16; 9]; CONSTRAINTS],
}

static MATRIX: Matrix = {
    let mut matrix =
        Matrix { constraints: [[(0, 0); 4]; Candidate::COUNT], options: [[0; 9]; CONSTRAINTS] };
    let mut entry = 0;
    while entry < Candidate::COUNT * 4 {
        let candidate = entry / 4;
        let nth = entry % 4;
        let (constraint, place) = places_of(candidate)[nth];
        matrix.constraints[candidate][nth] = (constraint as u16, 1 << place);
        matrix.options[constraint][place] = candidate as u16;
        entry += 1;
    }
    matrix
};
