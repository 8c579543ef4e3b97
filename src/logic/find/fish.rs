//! X-wings, swordfish and jellyfish.

use super::subsets::Subsets;
use crate::grid::{Digit, Unit, UnitKind};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::position::Position;
use crate::logic::sets::{Candidates, Cells, Nine};
use crate::logic::technique::Technique;

/// A digit's places in some parallel `base` lines lie in as many crossing `cover` lines.
#[derive(Clone, Copy)]
pub struct Fish {
    pub digit: Digit,
    pub base_kind: UnitKind,
    pub base: Nine,
    pub cover: Nine,
}

impl Fish {
    /// All that remove something, in scan order.
    pub fn all(position: &Position, size: usize) -> Vec<Self> {
        let mut school = Vec::new();
        for base_kind in [UnitKind::Column, UnitKind::Row] {
            let start = school.len();
            for digit in Digit::all() {
                let places = std::array::from_fn(|line| {
                    position.places(Unit::new(base_kind, line))[digit.index()]
                });
                let subsets = Subsets::new(&places, size, size);
                subsets.find(subsets.open_items(), |base, cover| {
                    let productive = (Nine::ALL - base).any(|line| places[line].meets(cover));
                    let filled = || {
                        position.grid.values().iter().filter(|&&value| value == digit.get()).count()
                    };
                    school.extend((productive && filled() + 2 * size <= 9).then_some(Self {
                        digit,
                        base_kind,
                        base,
                        cover,
                    }));
                    None::<()>
                });
            }
            school[start..].sort_by_key(|fish| fish.base);
        }
        school
    }

    pub fn cover_kind(self) -> UnitKind {
        if self.base_kind == UnitKind::Row { UnitKind::Column } else { UnitKind::Row }
    }

    pub fn base_cells(self) -> Cells {
        lines(self.base_kind, self.base)
    }

    pub fn cover_cells(self) -> Cells {
        lines(self.cover_kind(), self.cover)
    }

    pub fn removals(self, position: &Position) -> Candidates {
        Candidates::of(
            self.digit,
            position.cells(self.digit) & (self.cover_cells() - self.base_cells()),
        )
    }
}

fn lines(kind: UnitKind, indices: Nine) -> Cells {
    indices.fold(Cells::NONE, |cells, index| cells | Cells::of(Unit::new(kind, index)))
}

pub fn first(position: &Position, size: usize) -> Option<Deduction> {
    let (technique, tenths) =
        [(Technique::XWing, 32), (Technique::Swordfish, 38), (Technique::Jellyfish, 52)][size - 2];
    let fish = *Fish::all(position, size).first()?;
    Deduction::removing(technique, tenths, fish.removals(position), Pattern::Fish(fish))
}
