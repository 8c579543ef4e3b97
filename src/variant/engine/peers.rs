//! Which cells must differ, for whatever reason.

use super::domains::Cell;

/// A bit for each of the 625 cells of the largest board.
pub type CellSet = [u128; 5];

pub fn set_of(cells: &[Cell]) -> CellSet {
    let mut set = CellSet::default();
    for &cell in cells {
        set[usize::from(cell / 128)] |= 1 << (cell % 128);
    }
    set
}

/// The cells of one word of a set.
#[inline]
pub fn cells_in(word: usize, mut bits: u128) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let cell = (bits != 0).then(|| (word * 128) as Cell + bits.trailing_zeros() as Cell);
        bits &= bits.wrapping_sub(1);
        cell
    })
}

#[derive(Clone)]
pub struct Peers {
    pub words: usize,
    /// A row of bits for each cell.
    bits: Vec<u128>,
}

impl Peers {
    pub fn new(cells: usize) -> Self {
        let words = cells.div_ceil(128);
        Self { words, bits: vec![0; cells * words] }
    }

    pub fn add_group(&mut self, cells: &[Cell]) {
        let group = set_of(cells);
        for &cell in cells {
            let row = &mut self.bits[usize::from(cell) * self.words..][..self.words];
            for (word, bits) in row.iter_mut().zip(group) {
                *word |= bits;
            }
            row[usize::from(cell / 128)] &= !(1 << (cell % 128));
        }
    }

    /// Adds `other` to the row of `cell` alone.
    pub fn join(&mut self, cell: Cell, other: Cell) {
        self.bits[usize::from(cell) * self.words + usize::from(other / 128)] |= 1 << (other % 128);
    }

    #[inline]
    pub fn row(&self, cell: Cell) -> &[u128] {
        &self.bits[usize::from(cell) * self.words..][..self.words]
    }

    #[inline]
    pub fn differ(&self, one: Cell, other: Cell) -> bool {
        self.row(one)[usize::from(other / 128)] >> (other % 128) & 1 == 1
    }

    /// Whether some cell outside `except` is in the rows of both.
    pub fn have_common(&self, one: Cell, other: Cell, except: &CellSet) -> bool {
        let mut words = self.row(one).iter().zip(self.row(other)).zip(except);
        words.any(|((one, other), except)| one & other & !except != 0)
    }

    /// One word of the set of cells that are in the rows of all of `cells`.
    #[inline]
    pub fn common(&self, cells: impl Iterator<Item = Cell>, word: usize) -> u128 {
        cells.fold(u128::MAX, |all, cell| all & self.row(cell)[word])
    }

    /// The cells that must differ from every one of `cells`, of which there is at least one.
    #[inline]
    pub fn seeing_all<'a>(&'a self, cells: &'a [Cell]) -> impl Iterator<Item = Cell> + 'a {
        (0..self.words)
            .flat_map(move |word| cells_in(word, self.common(cells.iter().copied(), word)))
    }
}
