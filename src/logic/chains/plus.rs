//! The simple patterns that a run's removals bring about, for dynamic forcing chains plus.

use crate::grid::{Candidate, UnitKind};
use crate::logic::find::{Fish, Intersection, LockedSet};
use crate::logic::position::Position;
use crate::logic::sets::{Candidates, Cells, Nine};
use crate::logic::technique::Technique;

pub struct Sighting {
    pub technique: Technique,
    pub cells: Cells,
    /// The removed candidates without which there would be no such pattern.
    pub reasons: Vec<Candidate>,
    pub removals: Vec<Candidate>,
}

/// All instances of the first kind of pattern that `reduced` has and `real` lacks.
pub fn sightings(real: &Position, reduced: &Position) -> Vec<Sighting> {
    let mut found = Found(Vec::new());
    Intersection::find(reduced, |seen| {
        let technique = if seen.base.kind() == UnitKind::Box {
            Technique::Pointing
        } else {
            Technique::Claiming
        };
        let base = Cells::of(seen.base);
        let places = real.cells(seen.digit);
        let reasons = Candidates::of(seen.digit, places & (base - Cells::of(seen.cover)));
        found.add(
            technique,
            reduced.cells(seen.digit) & base,
            &reasons,
            &seen.removals(reduced),
            false,
        )
    });
    if found.0.is_empty() {
        LockedSet::find_hidden(reduced, 2, 4, |set| {
            let reasons = real.among(Cells::of(set.unit) - set.cells, set.digits);
            found.add(Technique::HiddenPair, set.cells, &reasons, &set.removals(reduced), false)
        });
    }
    if found.0.is_empty() {
        LockedSet::find_naked(reduced, 2, |set| {
            let reasons = real.among(set.cells, Nine::ALL - set.digits);
            found.add(Technique::NakedPair, set.cells, &reasons, &set.removals(reduced), false)
        });
    }
    if found.0.is_empty() {
        for fish in Fish::all(reduced, 2) {
            let reasons = Candidates::of(
                fish.digit,
                real.cells(fish.digit) & (fish.base_cells() - fish.cover_cells()),
            );
            let by_column = fish.cover_kind() == UnitKind::Column;
            found.add(
                Technique::XWing,
                fish.base_cells() & fish.cover_cells(),
                &reasons,
                &fish.removals(reduced),
                by_column,
            );
        }
    }
    found.0
}

struct Found(Vec<Sighting>);

impl Found {
    /// Returns `None`, so that the search goes on.
    fn add(
        &mut self,
        technique: Technique,
        cells: Cells,
        reasons: &Candidates,
        removals: &Candidates,
        by_column: bool,
    ) -> Option<()> {
        if !removals.is_empty() && !reasons.is_empty() {
            let mut removals: Vec<Candidate> = removals.iter().collect();
            // This odd order is the scale's.
            removals.sort_by_key(|&removal| {
                (removal.cell.index() % 16, by_column.then(|| removal.cell.column()), removal)
            });
            let mut reasons: Vec<Candidate> = reasons.iter().collect();
            let is_fish_of_columns = technique == Technique::XWing && !by_column;
            reasons
                .sort_by_key(|&reason| (is_fish_of_columns.then(|| reason.cell.column()), reason));
            self.0.push(Sighting { technique, cells, reasons, removals });
        }
        None
    }
}
