//! The combinations that fit a cage, and the digits that it must hold.

use arrayvec::ArrayVec;

use super::facts::{Cage, Facts, Reason};
use super::finding::{Finding, Pattern};
use super::patterns::locked;
use super::position::{Position, Search};
use super::step::Technique;
use crate::variant::engine::propagators::LARGEST_SIZE;
use crate::variant::engine::{Digits, arrange};

type PerCell = ArrayVec<Digits, LARGEST_SIZE>;

/// A cage's cells, and all the digits that they have between them.
fn options(cage: &Cage, candidates: &[Digits]) -> (PerCell, Digits) {
    let options: PerCell = cage.cells.iter().map(|&cell| candidates[cell]).collect();
    let available = options.iter().fold(Digits::NONE, |all, &digits| all | digits);
    (options, available)
}

/// What a set leaves of the cells' candidates, if it can be arranged in them.
fn arranged(set: Digits, options: &PerCell) -> Option<PerCell> {
    let mut cells = options.clone();
    (options.iter().all(|it| it.meets(set)) && arrange(set, &mut cells)).then_some(cells)
}

/// The sets that can be arranged in the cage.
pub fn fitting<'a>(
    cage: &'a Cage,
    candidates: &[Digits],
) -> impl Iterator<Item = Digits> + use<'a> {
    let (options, available) = options(cage, candidates);
    let sets = cage.sets.iter().flatten().copied();
    sets.filter(move |&set| set.is_within(available) && arranged(set, &options).is_some())
}

/// The digits that each cell has in some fitting set. `None` if no set fits.
pub fn usable(cage: &Cage, candidates: &[Digits]) -> Option<PerCell> {
    let (options, available) = options(cage, candidates);
    let mut usable: PerCell = options.iter().map(|_| Digits::NONE).collect();
    // Only a set with a digit that some cell has not used yet can add anything.
    let mut unused = available;
    for &set in cage.sets.as_ref()? {
        if set.is_within(available)
            && set.meets(unused)
            && let Some(cells) = arranged(set, &options)
        {
            unused = Digits::NONE;
            for (at, usable) in usable.iter_mut().enumerate() {
                *usable |= cells[at];
                unused |= options[at] - *usable;
            }
        }
    }
    (!usable[0].is_empty()).then_some(usable)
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
            let within = Reason::Rule(cage.rule as u16);
            let mut required = fitting(cage, &position.candidates).reduce(|all, set| all & set)?;
            required.find_map(|digit| {
                locked(facts, position, &cage.cells, digit, within, Technique::CageDigit)
            })
        })
    })
}
