//! A puzzle part way solved: its filled cells and the candidates of the rest.

use super::sets::{Candidates, Cells, Nine, homes_of, units_of};
use crate::grid::{Candidate, Cell, Digit, Grid, Unit};

/// The candidates are held three ways, because techniques look at them by cell, by digit and by unit.
#[derive(Clone)]
pub struct Position {
    pub grid: Grid,
    pub empty: Cells,
    pub by_cell: [Nine; 81],
    pub by_digit: Candidates,
    by_unit: [[Nine; 9]; 27],
    empty_in_unit: [Nine; 27],
}

impl Position {
    /// Every empty cell gets all the digits that no filled cell rules out.
    pub fn new(grid: &Grid) -> Self {
        let mut position = Self {
            grid: *grid,
            empty: Cell::all().filter(|&cell| grid.get(cell).is_none()).collect(),
            by_cell: [Nine::NONE; _],
            by_digit: Candidates::default(),
            by_unit: [[Nine::NONE; 9]; _],
            empty_in_unit: [Nine::NONE; _],
        };
        let mut ruled_out = Candidates::default();
        let mut used = [Nine::NONE; 27];
        for given in grid.givens() {
            ruled_out[given.digit] |= Cells::seeing(given.cell);
            units_of(given.cell)
                .iter()
                .for_each(|unit| used[unit.id()] |= Nine::only(given.digit.index()));
        }
        for cell in position.empty {
            position.by_cell[cell.index()] =
                units_of(cell).iter().fold(Nine::ALL, |free, unit| free - used[unit.id()]);
        }
        for digit in Digit::all() {
            position.by_digit[digit] = position.empty - ruled_out[digit];
            let places = position.by_digit[digit].by_unit();
            position
                .by_unit
                .iter_mut()
                .zip(places)
                .for_each(|(unit, places)| unit[digit.index()] = places);
        }
        position.empty_in_unit = position.empty.by_unit();
        position
    }

    /// Whether some unit has just one empty cell. This is much quicker than looking for it.
    pub fn has_full_house(&self) -> bool {
        Nine::any_single(&self.empty_in_unit)
    }

    /// The candidates of `cell`.
    #[inline]
    pub fn digits(&self, cell: Cell) -> Nine {
        self.by_cell[cell.index()]
    }

    /// The cells that have `digit` as a candidate.
    #[inline]
    pub fn cells(&self, digit: Digit) -> Cells {
        self.by_digit[digit]
    }

    /// For each digit, the positions in `unit` that have it as a candidate.
    #[inline]
    pub fn places(&self, unit: Unit) -> &[Nine; 9] {
        &self.by_unit[unit.id()]
    }

    /// For each position in `unit`, its candidates.
    pub fn digits_along(&self, unit: Unit) -> [Nine; 9] {
        std::array::from_fn(|position| self.digits(unit.cell(position)))
    }

    /// The positions in `unit` that are not filled.
    #[inline]
    pub fn empty_in(&self, unit: Unit) -> Nine {
        self.empty_in_unit[unit.id()]
    }

    /// The cells whose number of candidates is in `sizes`.
    pub fn cells_with(&self, sizes: std::ops::RangeInclusive<usize>) -> Cells {
        self.empty.filter(|&cell| sizes.contains(&self.digits(cell).len())).collect()
    }

    /// Those of `digits` that are candidates in `cells`.
    pub fn among(&self, cells: Cells, digits: Nine) -> Candidates {
        let mut found = Candidates::default();
        for digit in digits.digits() {
            found[digit] = self.cells(digit) & cells;
        }
        found
    }

    /// Every candidate, by cell and then by digit.
    pub fn candidates(&self) -> impl Iterator<Item = Candidate> {
        self.empty.flat_map(|cell| self.digits(cell).digits().map(move |digit| cell.with(digit)))
    }

    pub fn remove(&mut self, Candidate { cell, digit }: Candidate) {
        self.by_cell[cell.index()] = self.digits(cell).without(digit.index());
        self.by_digit[digit] = self.cells(digit).without(cell);
        for (unit, at) in homes_of(cell) {
            let places = &mut self.by_unit[unit.id()][digit.index()];
            *places = places.without(at.into());
        }
    }

    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        for own in self.digits(cell).digits() {
            self.remove(cell.with(own));
        }
        for peer in self.cells(digit) & Cells::seeing(cell) {
            self.remove(peer.with(digit));
        }
        self.grid.set(cell, Some(digit));
        self.empty = self.empty.without(cell);
        for (unit, at) in homes_of(cell) {
            self.empty_in_unit[unit.id()] = self.empty_in(unit).without(at.into());
        }
    }
}
