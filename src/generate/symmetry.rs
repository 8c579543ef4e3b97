//! How the givens are laid out.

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

    /// The cell and its partners.
    pub(super) fn orbit(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        let image = move |cell: &Cell| {
            let (row, column) = (cell.row(), cell.column());
            match self {
                Self::None => None,
                Self::Rotate180 => Cell::new(10 - row, 10 - column),
                Self::Rotate90 => Cell::new(column, 10 - row),
                Self::Mirror => Cell::new(row, 10 - column),
                Self::Flip => Cell::new(10 - row, column),
                Self::Diagonal => Cell::new(column, row),
            }
        };
        std::iter::successors(Some(cell), move |last| image(last).filter(|&next| next != cell))
    }
}
