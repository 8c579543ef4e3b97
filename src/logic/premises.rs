//! What a step takes for granted.

use super::chains::{Proof, Rule, Shape};
use super::deduction::{Deduction, Effect, Pattern};
use super::find::unique_loops::Escape;
use super::sets::{Candidates, Cells, Nine};
use crate::grid::{Digit, Unit};

/// The candidates that the step looks at. It still holds if any others are put back.
pub fn premises(deduction: &Deduction) -> Candidates {
    let placed = match deduction.effect {
        Effect::Place(placed) => Some(placed),
        Effect::Remove(_) => None,
    };
    let other_places = |unit: Unit, cleared: Cells| {
        let places = placed.map(|placed| Candidates::of(placed.digit, Cells::of(unit) - cleared));
        places.unwrap_or_default()
    };
    match &deduction.pattern {
        Pattern::FullHouse(_) => Candidates::default(),
        Pattern::HiddenSingle(unit) => other_places(*unit, Cells::NONE),
        Pattern::NakedSingle => marks(placed.iter().map(|placed| placed.cell).collect()),
        Pattern::Intersection(found, single) => {
            let cover = Cells::of(found.cover);
            let single = single.map(|unit| other_places(unit, cover)).unwrap_or_default();
            Candidates::of(found.digit, Cells::of(found.base) - cover).union(single)
        }
        Pattern::Set(set) if set.hidden => {
            Candidates::block(set.digits, Cells::of(set.unit) - set.cells)
                .union(other_places(set.unit, set.cells))
        }
        Pattern::Set(set) => Candidates::block(Nine::ALL - set.digits, set.cells),
        Pattern::Fish(fish) => Candidates::of(fish.digit, fish.base_cells() - fish.cover_cells()),
        Pattern::StrongLinks(found) => {
            union(found.links.iter().map(|&(unit, _)| places(found.digit, unit)))
        }
        Pattern::Pivot(pivot, pincers) => marks(pincers.with(*pivot)),
        Pattern::Wing(wing) => marks(wing.body.with(wing.tip)),
        Pattern::UniqueLoop(found) => marks(found.cells).union(match found.escape {
            Escape::OneCell | Escape::OneDigit => Candidates::default(),
            Escape::NakedSet { cells, .. } => marks(cells),
            Escape::HiddenSet { unit, digits, .. } => Candidates::block(digits, Cells::of(unit)),
            Escape::Locked { unit, digit } => places(digit, unit),
        }),
        Pattern::Bug(_) => marks(Cells::ALL),
        Pattern::Aligned { cells, blockers } => marks(*cells | *blockers),
        Pattern::Chain(proof) => of_chain(proof),
    }
}

fn of_chain(proof: &Proof) -> Candidates {
    let cases = match proof.shape {
        Shape::Cell(cell) => marks(Cells::only(cell)),
        Shape::Region(unit, digit) => places(digit, unit),
        Shape::Cycle | Shape::Double | Shape::Contradiction => Candidates::default(),
    };
    cases.union(union(proof.branches.iter().flatten().map(|inference| {
        let candidate = inference.statement.candidate;
        match inference.rule {
            Rule::Assumed | Rule::Exclusion(_) => Candidates::default(),
            Rule::LastDigit(_) => marks(Cells::only(candidate.cell)),
            Rule::LastPlace(unit, _) => places(candidate.digit, unit),
            Rule::Supported(_) => marks(Cells::ALL),
        }
    })))
}

fn marks(cells: Cells) -> Candidates {
    Candidates::block(Nine::ALL, cells)
}

fn places(digit: Digit, unit: Unit) -> Candidates {
    Candidates::of(digit, Cells::of(unit))
}

fn union(sets: impl Iterator<Item = Candidates>) -> Candidates {
    sets.fold(Candidates::default(), Candidates::union)
}
