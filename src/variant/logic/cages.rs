//! The combinations that fit a cage, and the digits that it must hold.

use arrayvec::ArrayVec;

use super::facts::{Cage, Facts, Reason};
use super::finding::{Finding, Pattern};
use super::patterns::locked;
use super::position::{Position, Search};
use super::step::Technique;
use crate::variant::engine::{Digits, arrange};

type PerCell = ArrayVec<Digits, 25>;

/// The sets that can be arranged in the cage, each with what it leaves of the cells' candidates.
pub fn fitting<'a>(
    cage: &'a Cage,
    candidates: &[Digits],
) -> impl Iterator<Item = (Digits, PerCell)> + use<'a> {
    let options: PerCell = cage.cells.iter().map(|&cell| candidates[cell]).collect();
    let available = options.iter().fold(Digits::NONE, |all, &digits| all | digits);
    let sets = cage.sets.iter().flatten().filter(move |set| set.is_within(available));
    sets.filter_map(move |&set| {
        let mut cells = options.clone();
        (options.iter().all(|it| it.meets(set)) && arrange(set, &mut cells)).then_some((set, cells))
    })
}

/// The digits that each cell has in some fitting set. `None` if no set fits.
pub fn usable(cage: &Cage, candidates: &[Digits]) -> Option<PerCell> {
    let cells = fitting(cage, candidates).map(|(_, cells)| cells);
    cells.reduce(|all, one| all.iter().zip(one).map(|(&all, one)| all | one).collect())
}

pub fn combinations(facts: &Facts<'_>, position: &mut Position) -> Option<Finding> {
    let mut cages = facts.cages.iter().enumerate().filter(|(_, cage)| cage.sets.is_some());
    cages.find_map(|(number, cage)| {
        position.search((Search::Cage, number), &cage.cells, |position| {
            let reasons = || vec![Reason::Rule(cage.rule as u16)];
            let Some(usable) = usable(cage, &position.candidates) else {
                return Some(Finding::contradiction(
                    Pattern::Broken { rule: cage.rule },
                    &cage.cells,
                    reasons(),
                ));
            };
            Some(Finding {
                remove: position.losses(&cage.cells, &usable)?,
                cells: cage.cells.clone(),
                reasons: reasons(),
                ..Finding::new(Technique::CageCombinations, 1, Pattern::Cage { cage: number })
            })
        })
    })
}

/// A digit that is in every fitting set leaves the cells that see all its places.
pub fn required_digit(facts: &Facts<'_>, position: &mut Position) -> Option<Finding> {
    facts.cages.iter().enumerate().find_map(|(number, cage)| {
        position.search((Search::CageDigit, number), &cage.cells, |position| {
            let sets = fitting(cage, &position.candidates).map(|(set, _)| set);
            let within = Reason::Rule(cage.rule as u16);
            let mut required = sets.reduce(|all, set| all & set)?;
            required.find_map(|digit| {
                locked(facts, position, &cage.cells, digit, within, Technique::CageDigit)
            })
        })
    })
}
