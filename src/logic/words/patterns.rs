//! The reasoning of each pattern, up to its conclusion.

use super::{all, any, capitalised, chains, uniqueness, with_marks};
use crate::grid::{Candidate, Cell, Digit, Unit};
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::find::strong_links::joining_unit;
use crate::logic::find::{Fish, Intersection, LockedSet, StrongLinks, Wing};
use crate::logic::position::Position;
use crate::logic::sets::{Cells, Nine};

/// The cells to highlight, and the reasoning.
pub type Described = (Cells, String);

pub fn describe(position: &Position, deduction: &Deduction, told: &chains::Told) -> Described {
    let (placed, changed) = match &deduction.effect {
        Effect::Place(placed) => (Some(*placed), vec![*placed]),
        Effect::Remove(removals) => (None, removals.iter().collect()),
    };
    let Candidate { cell, digit } = changed[0];
    match &deduction.pattern {
        Pattern::FullHouse(unit) => (
            Cells::of(*unit),
            format!("{cell} is the last empty cell of {unit}, which lacks only {digit}."),
        ),
        Pattern::HiddenSingle(unit) => {
            (Cells::of(*unit), format!("In {unit}, {digit} fits only in {cell}."))
        }
        Pattern::NakedSingle => (
            Cells::only(cell),
            format!(
                "{digit} is the only candidate left in {cell}: every other digit is ruled out."
            ),
        ),
        Pattern::Intersection(found, single) => {
            intersection(position, *found, single.map(|unit| (unit, cell)))
        }
        Pattern::Set(set) => locked_set(*set, placed),
        Pattern::Fish(found) => fish(position, *found),
        Pattern::StrongLinks(links) => strong_links(position, links),
        Pattern::Pivot(pivot, pincers) => pivoted_wing(position, *pivot, *pincers, digit),
        Pattern::Wing(found) => wing(position, *found),
        Pattern::UniqueLoop(found) => uniqueness::unique_loop(position, found),
        Pattern::Bug(found) => uniqueness::bug(position, found),
        Pattern::Aligned { cells, blockers } => aligned(position, *cells, *blockers, &changed),
        Pattern::Chain(proof) => chains::describe(position, proof, told),
    }
}

fn intersection(
    position: &Position,
    Intersection { digit, base, cover }: Intersection,
    single: Option<(Unit, Cell)>,
) -> Described {
    let cells = position.cells(digit) & Cells::of(base);
    let mut text = format!(
        "In {base}, {digit} fits only in {}. Those lie in {cover}, so the rest of {cover} cannot have {digit}.",
        any(cells)
    );
    text.extend(single.map(|(unit, cell)| {
        format!(" That leaves {cell} as the only place for {digit} in {unit}.")
    }));
    (cells, text)
}

fn locked_set(
    LockedSet { unit, cells, digits, hidden }: LockedSet,
    single: Option<Candidate>,
) -> Described {
    let digits = all(digits.digits());
    let mut text = if hidden {
        format!(
            "In {unit}, {digits} fit only in {}. They fill those cells, and leave no room there for another digit.",
            all(cells)
        )
    } else {
        format!(
            "{} can hold only {digits}. They use those digits up, and leave none for the rest of {unit}.",
            all(cells)
        )
    };
    text.extend(single.map(|Candidate { cell, digit }| {
        format!(" That leaves {cell} as the only place for {digit} in {unit}.")
    }));
    (cells, text)
}

fn fish(position: &Position, fish: Fish) -> Described {
    let digit = fish.digit;
    let base = fish.base_kind.name();
    let cover = fish.cover_kind().name();
    let numbers = |lines: Nine| all(lines.map(|line| line + 1));
    let text = format!(
        "In {base}s {}, {digit} fits only in {cover}s {}. Each of those {base}s needs its {digit}, so together they \
         supply the {digit} of each of those {cover}s, and no other cell there can have it.",
        numbers(fish.base),
        numbers(fish.cover),
    );
    (position.cells(digit) & fish.base_cells(), text)
}

fn strong_links(position: &Position, StrongLinks { digit, links }: &StrongLinks) -> Described {
    let real = |cells: Cells| cells & position.cells(*digit);
    let mut cells = Cells::NONE;
    let mut sentences = Vec::new();
    let mut outer = Cells::NONE;
    let mut before: Option<Cells> = None;
    for &(unit, [near, far]) in links {
        let places = real(Cells::of(unit));
        // The hub of a box may be in neither end. It goes with the end that is ruled out.
        let far_places =
            if links.last().is_some_and(|last| last.0 == unit) { real(far) } else { places - near };
        let out = any(places - far_places);
        let rest = any(far_places);
        sentences.push(match before.and_then(|before| joining_unit(before | near)) {
            Some(joint) => format!(
                "{} then has its {digit}, which rules out {out}, so {unit} has it in {rest}.",
                capitalised(joint)
            ),
            None => {
                outer = real(near);
                format!("If {digit} is not in {out}, then {unit} has it in {rest}.")
            }
        });
        (cells, before) = (cells | places, Some(far));
    }
    let ends = any(outer | real(before.unwrap_or_default()));
    (
        cells,
        format!(
            "{} Either way {digit} is in {ends}, and no cell that sees all of those can have it.",
            sentences.join(" ")
        ),
    )
}

fn pivoted_wing(position: &Position, pivot: Cell, pincers: Cells, digit: Digit) -> Described {
    let case = |pincer: Cell| {
        format!(
            "If it is {}, then {pincer} is {digit}.",
            all(position.digits(pincer).without(digit.index()).digits())
        )
    };
    let cells = pincers.with(pivot);
    let cases = pincers.map(case).collect::<Vec<_>>().join(" ");
    let text = format!(
        "{} sees {}. {cases} In every case {digit} is in {}, and no cell that sees all of those can have it.",
        with_marks(position, Cells::only(pivot)),
        with_marks(position, pincers),
        any(cells & position.cells(digit)),
    );
    (cells, text)
}

fn wing(position: &Position, Wing { body, digits, tip, tied }: Wing) -> Described {
    let opening = format!(
        "{} share a unit, and use all but one of {}. {} sees {} among them.",
        with_marks(position, body),
        all(digits.digits()),
        with_marks(position, Cells::only(tip)),
        all(tied.digits().map(|digit| format!("every {digit}"))),
    );
    let reasoning = match (position.digits(tip) - tied).digits().next() {
        Some(other) => format!(
            "Either {tip} is {other}, or it is {} and they must use {other}. In both cases {other} is in {}, and no cell \
             that sees all of those can have it.",
            all(tied.digits()),
            any(body.with(tip) & position.cells(other)),
        ),
        None => format!(
            "Whichever digit {tip} takes, they must use all the others. Each of the digits is thus in one of these cells, \
             and cannot be in a cell that sees all its places among them."
        ),
    };
    (body.with(tip), format!("{opening} {reasoning}"))
}

fn aligned(position: &Position, cells: Cells, blockers: Cells, removed: &[Candidate]) -> Described {
    let text = format!(
        "Try every way to fill {}. A way fails if it repeats a digit in a unit, or if it takes all the \
         candidates of a cell that sees them all: {}. Every way with {} fails.",
        with_marks(position, cells),
        any(blockers.map(|blocker| with_marks(position, Cells::only(blocker)))),
        any(removed.iter().map(|gone| format!("{} in {}", gone.digit, gone.cell))),
    );
    (cells | blockers, text)
}
