//! Sentences that lead a player towards a step without giving it away.

use super::outline::Outline;
use super::{all, capitalised};
use crate::grid::{Candidate, Cell, UnitKind};
use crate::logic::chains::{Proof, Shape};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::sets::Cells;

/// Where to look, what to look for, and a question whose answer is the step.
pub fn of(deduction: &Deduction, outline: &Outline, changed: &[Candidate]) -> Vec<String> {
    let unit = outline.units[0];
    let units = all(&outline.units);
    let digits = all(outline.digits.digits());
    let digit = changed[0].digit;
    let look_at_unit = format!("Look at {unit}.");
    let look_at_digit = format!("Look at where {digits} can go.");
    let (place, question) = match &deduction.pattern {
        Pattern::FullHouse(_) => (
            look_at_unit,
            format!("{} has one empty cell. Which digit does it lack?", capitalised(unit)),
        ),
        Pattern::HiddenSingle(_) => (look_at_unit, format!("Where in {unit} can {digit} go?")),
        Pattern::NakedSingle => {
            (look_at_unit, format!("Which cell of {unit} can be nothing but {digit}?"))
        }
        Pattern::Intersection(found, single) => {
            let cover = found.cover;
            let affected = single.unwrap_or(found.cover);
            let question = format!(
                "In {unit}, every place for {digit} lies in {cover}. What does that mean for {affected}?"
            );
            (look_at_digit, question)
        }
        Pattern::Set(set) if set.hidden => {
            let question = format!("Where in {unit} can {digits} go? What else still fits there?");
            (look_at_unit, question)
        }
        Pattern::Set(_) => (
            look_at_unit,
            format!(
                "Which cells of {unit} can hold only {digits}? What does that leave for the rest?"
            ),
        ),
        Pattern::Fish(fish) => {
            let lines = all(&outline.units[..fish.base.len()]);
            let cover = fish.cover_kind().name();
            (look_at_digit, format!("In {lines}, which {cover}s can {digit} be in?"))
        }
        Pattern::StrongLinks(_) => (
            look_at_digit,
            format!("{digit} has few places in {units}. Follow them: one end or the other has it."),
        ),
        Pattern::Pivot(pivot, _) => (
            format!("Look at cells whose candidates are among {digits}."),
            format!(
                "Try each candidate of {}. Where must {digit} then be?",
                hinted(*pivot, changed)
            ),
        ),
        Pattern::Wing(wing) => (
            format!("Look at cells of {unit} whose candidates are among {digits}."),
            format!(
                "Try each candidate of {}. Which digits must those cells of {unit} then use?",
                hinted(wing.tip, changed)
            ),
        ),
        Pattern::UniqueLoop(_) => (
            format!("Look at cells that can be both {digits}."),
            format!(
                "In {units}, {digits} could nearly be swapped for a second solution. What stops that?"
            ),
        ),
        Pattern::Bug(_) => (
            "Nearly every empty cell has two candidates.".to_owned(),
            format!(
                "Find the cells with more, in {units}. Which candidates are in a unit more than twice?"
            ),
        ),
        Pattern::Aligned { .. } => (
            format!("Look at cells with few candidates in and around {units}."),
            format!("Try every way to fill a few of them together. Can a way with {digit} work?"),
        ),
        Pattern::Chain(proof) => of_chain(proof, changed),
    };
    vec![place, format!("The technique is {}.", deduction.technique.name()), question]
}

fn of_chain(proof: &Proof, changed: &[Candidate]) -> (String, String) {
    let start = proof.branches[0][0].statement;
    let cell = hinted(start.candidate.cell, changed);
    let digit = start.candidate.digit;
    let question = match proof.shape {
        Shape::Region(unit, _) => {
            format!("Try each place for {digit} in {unit}. What follows from all of them?")
        }
        Shape::Cell(_) => format!("Try each candidate of {cell}. What follows from all of them?"),
        Shape::Double => format!("Try {cell} with {digit} and without. What follows both ways?"),
        Shape::Cycle => format!("Suppose that {cell} is {digit}, and follow that round in a loop."),
        Shape::Contradiction => {
            let not = if start.on { "" } else { "not " };
            format!("Suppose that {cell} is {not}{digit}, and follow that until something breaks.")
        }
    };
    let start_box = start.candidate.cell.unit(UnitKind::Box);
    (format!("This takes a chain, which starts in {start_box}."), question)
}

/// The cell's name, unless that would give the step away.
fn hinted(cell: Cell, changed: &[Candidate]) -> String {
    if changed.iter().map(|it| it.cell).collect::<Cells>().has(cell) {
        format!("a certain cell of {}", cell.unit(UnitKind::Box))
    } else {
        cell.to_string()
    }
}
