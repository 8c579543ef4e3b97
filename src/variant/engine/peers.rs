//! Which cells must differ, for whatever reason.

use super::domains::Cell;

/// Enough for the 625 cells of the largest board.
const MOST_WORDS: usize = 10;

#[derive(Clone)]
pub struct Peers {
    words: usize,
    /// A row of bits for each cell.
    bits: Vec<u64>,
}

impl Peers {
    pub fn new(cells: usize) -> Self {
        let words = cells.div_ceil(64);
        Self { words, bits: vec![0; cells * words] }
    }

    pub fn add_group(&mut self, cells: &[Cell]) {
        let mut group = [0; MOST_WORDS];
        for &cell in cells.iter() {
            group[usize::from(cell / 64)] |= 1 << (cell % 64);
        }
        for &cell in cells {
            let row = &mut self.bits[usize::from(cell) * self.words..][..self.words];
            for (word, bits) in row.iter_mut().zip(group) {
                *word |= bits;
            }
            row[usize::from(cell / 64)] &= !(1 << (cell % 64));
        }
    }

    #[inline]
    fn row(&self, cell: Cell) -> &[u64] {
        &self.bits[usize::from(cell) * self.words..][..self.words]
    }

    #[inline]
    pub fn differ(&self, one: Cell, other: Cell) -> bool {
        self.row(one)[usize::from(other / 64)] >> (other % 64) & 1 == 1
    }

    /// The cells that must differ from every one of `cells`, of which there is at least one.
    #[inline]
    pub fn seeing_all<'a>(&'a self, cells: &'a [Cell]) -> impl Iterator<Item = Cell> + 'a {
        (0..self.words).flat_map(move |word| {
            let mut bits = cells.iter().fold(u64::MAX, |bits, &cell| bits & self.row(cell)[word]);
            std::iter::from_fn(move || {
                let cell = (bits != 0).then(|| (word * 64) as Cell + bits.trailing_zeros() as Cell);
                bits &= bits.wrapping_sub(1);
                cell
            })
        })
    }
}
