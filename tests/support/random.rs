//! Seeded grids for property tests and benchmarks, made with the oracles alone.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::oracle::{self, Cells};

pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn order(&mut self, length: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..length).collect();
        (1..length).for_each(|at| order.swap(at, self.below(at + 1)));
        order
    }

    /// The same puzzle with its digits relabelled and its lines permuted, and perhaps transposed.
    pub fn disguise(&mut self, cells: &Cells) -> Cells {
        let mut lines = || -> Vec<usize> {
            let thirds = self.order(3);
            thirds
                .iter()
                .flat_map(|third| self.order(3).into_iter().map(move |i| third * 3 + i))
                .collect()
        };
        let (rows, columns) = (lines(), lines());
        let (digits, transposed) = (self.order(9), self.below(2) == 1);
        std::array::from_fn(|cell| {
            let (row, column) = (rows[cell / 9], columns[cell % 9]);
            match cells[if transposed { column * 9 + row } else { row * 9 + column }] {
                0 => 0,
                digit => digits[usize::from(digit) - 1] as u8 + 1,
            }
        })
    }

    pub fn full_grid(&mut self) -> Cells {
        // The boxes on the diagonal share no unit, so any filling of them can be completed.
        let mut cells = [0; 81];
        for corner in [0, 30, 60] {
            for (at, digit) in self.order(9).into_iter().enumerate() {
                cells[corner + at / 3 * 9 + at % 3] = digit as u8 + 1;
            }
        }
        self.disguise(&oracle::defining_solution(&cells).unwrap())
    }

    /// A solvable grid with this many givens.
    pub fn solvable(&mut self, givens: usize) -> Cells {
        let mut cells = self.full_grid();
        self.order(81)[givens..].iter().for_each(|&cell| cells[cell] = 0);
        cells
    }

    /// A unique puzzle that needs all of its givens.
    pub fn minimal(&mut self) -> Cells {
        let mut cells = self.full_grid();
        for cell in self.order(81) {
            let digit = std::mem::take(&mut cells[cell]);
            if oracle::count(&cells, 2) > 1 {
                cells[cell] = digit;
            }
        }
        cells
    }

    /// The puzzle with one given changed, which mostly makes it impossible. With `subtle`, the
    /// change repeats no digit if that can be managed.
    pub fn mistype(&mut self, cells: &Cells, subtle: bool) -> Cells {
        let givens: Vec<usize> = (0..81).filter(|&cell| cells[cell] != 0).collect();
        let mut typo = *cells;
        for _ in 0..200 {
            typo = *cells;
            let cell = self.pick(&givens);
            typo[cell] = (cells[cell] + self.below(8) as u8) % 9 + 1;
            if !subtle || !oracle::has_duplicates(&typo) {
                break;
            }
        }
        typo
    }

    /// Unique, multiple, impossible and duplicate-ridden grids, in turn.
    pub fn assorted(&mut self, count: usize) -> Vec<Cells> {
        let one = |nth: usize| {
            let givens = 28 + self.below(if nth.is_multiple_of(3) { 54 } else { 10 });
            let cells = if nth % 10 < 2 { self.minimal() } else { self.solvable(givens) };
            if nth % 2 == 1 { self.mistype(&cells, nth % 8 != 7) } else { cells }
        };
        (0..count).map(one).collect()
    }
}
