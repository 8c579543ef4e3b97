//! How the givens are laid out.

use std::iter::successors;

use crate::grid::Cell;

/// How the givens are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Anyhow.
    #[default]
    None,
    /// The same after a half turn.
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// The same from left to right.
    Mirror,
    /// The same from top to bottom.
    Flip,
    /// The same across the diagonal from r1c1 to r9c9.
    Diagonal,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] =
        &[Self::None, Self::Rotate180, Self::Rotate90, Self::Mirror, Self::Flip, Self::Diagonal];

    /// `none`, `rotate180`, `rotate90`, `mirror`, `flip` or `diagonal`.
    pub fn name(self) -> &'static str {
        ["none", "rotate180", "rotate90", "mirror", "flip", "diagonal"][self as usize]
    }

    /// Where it takes a cell of a board of any size. Cells go by their numbers in reading order.
    pub(crate) fn image(self, size: usize, cell: usize) -> usize {
        let row = cell / size;
        let column = cell % size;
        let last = size - 1;
        match self {
            Self::None => cell,
            Self::Rotate180 => (last - row) * size + last - column,
            Self::Rotate90 => column * size + last - row,
            Self::Mirror => row * size + last - column,
            Self::Flip => (last - row) * size + column,
            Self::Diagonal => column * size + row,
        }
    }

    /// The cell and its partners.
    pub(crate) fn orbit_of(self, size: usize, cell: usize) -> impl Iterator<Item = usize> + Clone {
        successors(Some(cell), move |&last| {
            Some(self.image(size, last)).filter(|&next| next != cell)
        })
    }

    /// The same on a classic grid.
    pub(super) fn orbit(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        self.orbit_of(9, cell.index()).map(Cell::from_index)
    }

    /// All the cells, each with its partners.
    pub(crate) fn orbits(self, size: usize) -> Vec<Vec<usize>> {
        let firsts = (0..size * size).filter(|&cell| self.orbit_of(size, cell).min() == Some(cell));
        firsts.map(|cell| self.orbit_of(size, cell).collect()).collect()
    }
}
