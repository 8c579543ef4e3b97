//! Pointing and claiming.

use crate::grid::{Digit, Unit, UnitKind};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::position::Position;
use crate::logic::sets::{Candidates, Cells, Nine};
use crate::logic::technique::Technique;

/// All of a digit's places in `base`, two or more, lie in `cover` as well.
#[derive(Clone, Copy)]
pub struct Intersection {
    pub digit: Digit,
    pub base: Unit,
    pub cover: Unit,
}

impl Intersection {
    /// Shows `visit` each one that removes something, in scan order, until it returns something.
    pub fn find<T>(position: &Position, mut visit: impl FnMut(Self) -> Option<T>) -> Option<T> {
        use UnitKind::{Box, Column, Row};
        for (base_kind, cover_kind, parts) in [
            (Box, Column, Nine::BOX_COLUMNS),
            (Box, Row, Nine::THIRDS),
            (Column, Box, Nine::THIRDS),
            (Row, Box, Nine::THIRDS),
        ] {
            for digit in Digit::all().filter(|&digit| !position.cells(digit).is_empty()) {
                for base in base_kind.units() {
                    let places = position.places(base)[digit.index()];
                    let confined = parts
                        .iter()
                        .fold(false, |confined, &part| confined | places.is_within(part));
                    if let Some(first) = places.first().filter(|_| confined & (places.len() >= 2)) {
                        let cover = base.cell(first).unit(cover_kind);
                        if position.places(cover)[digit.index()].len() > places.len()
                            && let Some(found) = visit(Self { digit, base, cover })
                        {
                            return Some(found);
                        }
                    }
                }
            }
        }
        None
    }

    pub fn removals(self, position: &Position) -> Candidates {
        Candidates::of(
            self.digit,
            position.cells(self.digit) & (Cells::of(self.cover) - Cells::of(self.base)),
        )
    }

    fn is_pointing(self) -> bool {
        self.base.kind() == UnitKind::Box
    }
}

pub fn plain(position: &Position) -> Option<Deduction> {
    Intersection::find(position, |found| {
        let (technique, tenths) =
            if found.is_pointing() { (Technique::Pointing, 26) } else { (Technique::Claiming, 28) };
        Deduction::removing(
            technique,
            tenths,
            found.removals(position),
            Pattern::Intersection(found, None),
        )
    })
}

/// The removals would leave a single in a unit like the base. The step places just that.
pub fn direct(position: &Position) -> Option<Deduction> {
    Intersection::find(position, |found| direct_step(position, found))
}

fn direct_step(position: &Position, found: Intersection) -> Option<Deduction> {
    let (technique, tenths) = if found.is_pointing() {
        (Technique::DirectPointing, 17)
    } else {
        (Technique::DirectClaiming, 19)
    };
    let cells = position.cells(found.digit);
    let cover = Cells::of(found.cover);
    found
        .base
        .kind()
        .units()
        .filter(|&unit| unit != found.base && cover.meets(cells & Cells::of(unit)))
        .find_map(|unit| {
            let cell = ((cells & Cells::of(unit)) - cover).single()?;
            Some(Deduction::placing(
                technique,
                tenths,
                cell.with(found.digit),
                Pattern::Intersection(found, Some(unit)),
            ))
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ladder never gets this far, because a hidden single or a direct pointing comes first.
    #[test]
    fn direct_claiming_places_the_single_that_it_leaves() {
        let mut position = Position::new(&crate::Grid::default());
        let one = Digit::from_index(0);
        // Row 1 keeps 1 in box 1 alone, and row 2 keeps it there and in r2c9.
        for cell in crate::Cell::all().filter(|cell| {
            cell.column() > 3 && (cell.row() == 1 || cell.row() == 2 && cell.column() < 9)
        }) {
            position.remove(cell.with(one));
        }
        let claiming = Intersection::find(&position, |found| {
            direct_step(&position, found).filter(|_| !found.is_pointing())
        })
        .unwrap();
        assert_eq!((claiming.technique, claiming.score.tenths()), (Technique::DirectClaiming, 19));
        claiming.apply(&mut position);
        assert_eq!(position.grid.rows()[1][8], 1);
    }
}
