//! Unique rectangles and loops: cells that could swap two digits would give a second solution.

use super::subsets::Subsets;
use crate::grid::{Cell, Digit, Unit, UnitKind};
use crate::logic::deduction::{Best, Deduction, Pattern};
use crate::logic::position::Position;
use crate::logic::sets::{Candidates, Cells, Nine, unit_bits, units_of};
use crate::logic::technique::Technique;

#[derive(Clone, Copy)]
pub struct UniqueLoop {
    pub cells: Cells,
    pub pair: Nine,
    /// The cells that have other candidates too, and those candidates.
    pub roof: Cells,
    pub extras: Nine,
    pub escape: Escape,
}

/// How the need for an extra in the roof leads to removals.
#[derive(Clone, Copy)]
pub enum Escape {
    /// Type 1: the roof is one cell.
    OneCell,
    /// Type 2: there is one extra digit.
    OneDigit,
    /// Type 3: the roof makes a naked set with these cells.
    NakedSet { unit: Unit, cells: Cells, digits: Nine },
    /// Type 3: the roof makes a hidden set with these cells.
    HiddenSet { unit: Unit, cells: Cells, digits: Nine },
    /// Type 4: the roof must hold this one of the pair.
    Locked { unit: Unit, digit: Digit },
}

struct Search<'a> {
    position: &'a Position,
    start: Cell,
    pair: Nine,
    /// The cells that have both digits.
    usable: Cells,
    best: Best<(u8, u8), Deduction>,
}

#[derive(Clone, Copy, Default)]
struct Path {
    cells: Cells,
    roof: Cells,
    extras: Nine,
    /// A bit for each unit that holds a cell at an even, and at an odd, position.
    units: [u32; 2],
}

pub fn best(position: &Position) -> Option<Deduction> {
    let mut best = Best::new();
    let mut tried = Cells::NONE;
    for start in position.cells_with(2..=2) {
        let pair = position.digits(start);
        // Loops through an earlier start have been seen already.
        let usable =
            pair.digits().fold(Cells::ALL - tried, |usable, digit| usable & position.cells(digit));
        let mut search = Search { position, start, pair, usable, best };
        search.walk(Path::default(), start, None);
        (best, tried) = (search.best, tried.with(start));
    }
    best.take()
}

impl Search<'_> {
    fn walk(&mut self, mut path: Path, cell: Cell, came_by: Option<UnitKind>) {
        let parity = path.cells.len() % 2;
        let extras = self.position.digits(cell) - self.pair;
        let units = unit_bits(cell);
        if !extras.is_empty() {
            (path.roof, path.extras) = (path.roof.with(cell), path.extras | extras);
        }
        if path.units[parity] & units != 0 || path.extras.len() > 1 && path.roof.len() > 2 {
            return;
        }
        path.cells = path.cells.with(cell);
        path.units[parity] |= units;
        for unit in units_of(cell).into_iter().filter(|unit| Some(unit.kind()) != came_by) {
            for next in self.usable & Cells::of(unit) {
                if next == self.start && path.cells.len() >= 4 && path.units[0] == path.units[1] {
                    self.judge(path);
                } else if !path.cells.has(next) {
                    self.walk(path, next, Some(unit.kind()));
                }
            }
        }
    }

    fn judge(&mut self, path: Path) {
        let (position, pair, Path { cells, roof, extras, .. }) = (self.position, self.pair, path);
        let (technique, base) = match cells.len() {
            4 => (Technique::UniqueRectangle, 45),
            6 => (Technique::UniqueLoop, 46),
            8 => (Technique::UniqueLoop, 47),
            _ => (Technique::UniqueLoop, 50),
        };
        let mut offer = |kind: u8, bonus: usize, removals: Candidates, escape: Escape| {
            let tenths = base + bonus as u8;
            let pattern = Pattern::UniqueLoop(UniqueLoop { cells, pair, roof, extras, escape });
            self.best.offer((tenths, kind), || {
                Deduction::removing(technique, tenths, removals, pattern)
            });
            None::<()>
        };
        if roof.len() == 1 {
            offer(1, 0, position.among(roof, pair), Escape::OneCell);
        } else if extras.len() == 1 {
            offer(2, 0, position.among(roof.seeing_all(), extras), Escape::OneDigit);
        }
        if roof.len() != 2 {
            return;
        }
        let in_both = roof.fold(extras, |both, cell| both & position.digits(cell));
        for (size, unit) in (2..=4)
            .filter(|_| extras.len() > 1)
            .flat_map(|size| roof.common_units().map(move |unit| (size, unit)))
        {
            let empty = position.empty_in(unit).len();
            let roof_at = roof.positions_in(unit);
            if empty >= 2 * size {
                let along = position.digits_along(unit);
                let naked = Subsets { seed: extras, ..Subsets::new(&along, size - 1, size) };
                naked.find(naked.open_items() - roof_at, |at, digits| {
                    let cells = at.cells_of(unit);
                    let held = at.fold(in_both, |held, at| held | along[at]);
                    let removals = extras
                        .is_within(held)
                        .then(|| position.among(Cells::of(unit) - roof - cells, digits))?;
                    offer(3, size - 1, removals, Escape::NakedSet { unit, cells, digits })
                });
            }
            if empty > 2 * size {
                let outside = position.places(unit).map(|places| places - roof_at);
                let seed = pair.fold(Nine::NONE, |seed, digit| seed | outside[digit]);
                let eligible = (Nine::ALL - pair - extras)
                    .filter(|&digit| !outside[digit].is_empty())
                    .collect();
                Subsets { seed, ..Subsets::new(&outside, size - 2, size - 1) }.find(
                    eligible,
                    |further, at| {
                        let cells = at.cells_of(unit);
                        let digits = further | pair;
                        offer(
                            3,
                            size - 2,
                            position.among(cells, Nine::ALL - digits),
                            Escape::HiddenSet { unit, cells, digits },
                        )
                    },
                );
            }
        }
        let mut choices =
            pair.digits().flat_map(|digit| roof.common_units().map(move |unit| (digit, unit)));
        if let Some((digit, unit)) =
            choices.find(|&(digit, unit)| position.places(unit)[digit.index()].len() == 2)
        {
            offer(
                4,
                0,
                position.among(roof, pair.without(digit.index())),
                Escape::Locked { unit, digit },
            );
        }
    }
}
