//! The digits and the units of each pattern, for an app to draw and to word.

use crate::grid::{Candidate, Digit, Unit, UnitKind};
use crate::logic::chains::{Proof, Rule, Shape};
use crate::logic::deduction::Pattern;
use crate::logic::position::Position;
use crate::logic::sets::{Cells, Nine, units_of};

pub struct Outline {
    pub digits: Nine,
    /// Each once, and at least one. Those in which the pattern is found come first.
    pub units: Vec<Unit>,
}

/// `cells` are the pattern's, and `changed` is a candidate that the step places or removes.
pub fn of(position: &Position, pattern: &Pattern, cells: Cells, changed: Candidate) -> Outline {
    let only = |digit: Digit| Nine::only(digit.index());
    let marks = |cells: Cells| cells.fold(Nine::NONE, |all, cell| all | position.digits(cell));
    let lines = |kind: UnitKind, lines: Nine| lines.map(move |line| Unit::new(kind, line));
    let (digits, found_in) = match pattern {
        Pattern::FullHouse(unit) | Pattern::HiddenSingle(unit) => {
            (only(changed.digit), vec![*unit])
        }
        Pattern::NakedSingle => (only(changed.digit), units_of(changed.cell).into()),
        Pattern::Intersection(found, single) => {
            (only(found.digit), [found.base, found.cover].into_iter().chain(*single).collect())
        }
        Pattern::Set(set) => (set.digits, vec![set.unit]),
        Pattern::Fish(fish) => {
            let cover = lines(fish.cover_kind(), fish.cover);
            (only(fish.digit), lines(fish.base_kind, fish.base).chain(cover).collect())
        }
        Pattern::StrongLinks(found) => {
            (only(found.digit), found.links.iter().map(|&(unit, _)| unit).collect())
        }
        Pattern::Pivot(pivot, pincers) => {
            let joint = |pincer| Cells::only(*pivot).with(pincer).common_units().next();
            (marks(cells), pincers.filter_map(joint).collect())
        }
        Pattern::Wing(wing) => (marks(cells), wing.body.common_units().take(1).collect()),
        Pattern::UniqueLoop(found) => (found.pair, boxes(found.cells)),
        Pattern::Bug(found) => {
            (found.extras.iter().map(|extra| extra.digit.index()).collect(), Vec::new())
        }
        Pattern::Aligned { cells, .. } => (marks(*cells), boxes(*cells)),
        Pattern::Chain(proof) => of_chain(proof),
    };
    let mut units = Vec::new();
    for unit in if found_in.is_empty() { boxes(cells) } else { found_in } {
        if !units.contains(&unit) {
            units.push(unit);
        }
    }
    Outline { digits, units }
}

fn boxes(cells: Cells) -> Vec<Unit> {
    cells.map(|cell| cell.unit(UnitKind::Box)).collect()
}

fn of_chain(proof: &Proof) -> (Nine, Vec<Unit>) {
    let inferences = proof.branches.iter().flatten();
    let digits = inferences.clone().map(|it| it.statement.candidate.digit.index()).collect();
    let links = inferences.filter_map(|inference| match inference.rule {
        Rule::LastPlace(unit, _) => Some(unit),
        Rule::Exclusion(on) if on.cell != inference.statement.candidate.cell => {
            Cells::only(on.cell).with(inference.statement.candidate.cell).common_units().next()
        }
        _ => None,
    });
    let region = if let Shape::Region(unit, _) = proof.shape { Some(unit) } else { None };
    (digits, region.into_iter().chain(links).collect())
}
