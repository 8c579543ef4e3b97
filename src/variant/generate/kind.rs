//! The kinds of puzzle that can be generated.

use super::{fill, jigsaw};
use crate::generate::Symmetry;
use crate::generate::rng::SeededRng;
use crate::stop::{Stop, Stopped};
use crate::variant::board::Board;
use crate::variant::layout::default_box;
use crate::variant::puzzle::Puzzle;
use crate::variant::rules::{Diagonals, Rule};

/// For jigsaws and killers.
const LARGEST_IRREGULAR: usize = 12;

/// What rules a generated puzzle has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Rows, columns and boxes.
    #[default]
    Classic,
    /// Both diagonals too.
    Diagonal,
    /// The windows too.
    Windoku,
    /// Irregular regions in place of boxes.
    Jigsaw,
    /// Cages with sums.
    Killer,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] =
        &[Self::Classic, Self::Diagonal, Self::Windoku, Self::Jigsaw, Self::Killer];

    /// `classic`, `diagonal`, `windoku`, `jigsaw` or `killer`.
    pub fn name(self) -> &'static str {
        ["classic", "diagonal", "windoku", "jigsaw", "killer"][self as usize]
    }

    /// Why there is no such puzzle at this size, if so.
    pub(super) fn refusal(self, size: usize) -> Option<&'static str> {
        let (height, width) = default_box(size);
        match self {
            Self::Jigsaw | Self::Killer if size > LARGEST_IRREGULAR => {
                Some("jigsaws and killers go up to size 12")
            }
            Self::Windoku if height != width => Some("a windoku's size is 4, 9, 16 or 25"),
            _ => None,
        }
    }

    /// A full board with this kind's rules, cages aside, if this attempt finds one.
    pub(super) fn full_board(
        self,
        size: usize,
        symmetry: Symmetry,
        rng: &mut SeededRng,
        stop: Stop<'_>,
    ) -> Result<Option<Puzzle>, Stopped> {
        let rules = match self {
            Self::Diagonal => vec![Rule::Diagonal { which: Diagonals::Both }],
            Self::Windoku => vec![Rule::Windoku {}],
            Self::Jigsaw if symmetry == Symmetry::None => vec![jigsaw::regions(size, rng)],
            Self::Jigsaw => match jigsaw::symmetric_regions(size, symmetry, rng) {
                Some(regions) => vec![regions],
                None => return Ok(None),
            },
            Self::Classic | Self::Killer => Vec::new(),
        };
        let blank = Puzzle::trusted(Board::trusted(vec![0; size * size]), rules.clone());
        Ok(fill::full_board(&blank, rng, stop)?.map(|board| Puzzle::trusted(board, rules)))
    }
}
