//! Steps as a player is shown them.

mod chains;
mod nudges;
mod outline;
mod patterns;
mod uniqueness;

use super::chains::Statement;
use super::deduction::{Deduction, Effect, Pattern};
use super::position::Position;
use super::sets::{Candidates, Cells, Nine};
use super::technique::{Score, Technique};
use crate::grid::{Candidate, Cell, Digit, Unit};
use crate::prose::{capitalised, listed};

/// One step of a solution. Cells and candidates are listed in reading order.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// The technique.
    pub technique: Technique,
    /// The step's value.
    pub score: Score,
    /// The digits that it places. Each also leaves the cells that see it.
    pub place: Vec<Candidate>,
    /// The candidates that it removes.
    pub remove: Vec<Candidate>,
    /// The pattern to highlight.
    pub cells: Vec<Cell>,
    /// A chain's implications, in order. Other steps have none.
    pub links: Vec<Link>,
    /// Why, in words that can be checked on the board.
    pub text: String,
    /// The digits that the pattern is about, ascending.
    pub digits: Vec<Digit>,
    /// The units that the pattern lies in.
    pub units: Vec<Unit>,
    /// Two or more sentences, from vague to nearly there. None names a cell that the step changes.
    pub nudges: Vec<String>,
    /// The cases of a step that argues by cases, to be drawn one at a time. Other steps have none.
    pub branches: Vec<Branch>,
    /// The steps that a nested chain's text cites by number, from 1. Each holds only under what
    /// its branch has supposed and removed by then.
    pub inner: Vec<Step>,
}

/// One case of a step.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Branch {
    /// What is supposed, and what follows.
    pub text: String,
    /// The implications, in order.
    pub links: Vec<Link>,
}

/// That one statement of a chain is a reason for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Link {
    /// The reason.
    pub from: Statement,
    /// What follows.
    pub to: Statement,
}

impl Step {
    /// `position` is the one that the step was found in.
    pub(super) fn new(position: &Position, deduction: &Deduction) -> Self {
        let (place, mut remove, conclusion) = match &deduction.effect {
            Effect::Place(placed) => {
                (vec![*placed], Vec::new(), format!("So {} is {}.", placed.cell, placed.digit))
            }
            Effect::Remove(removals) => {
                (Vec::new(), removals.iter().collect(), format!("So remove {}.", removed(removals)))
            }
        };
        remove.sort_unstable();
        let told = match &deduction.pattern {
            Pattern::Chain(proof) => chains::Told::new(proof),
            _ => chains::Told::default(),
        };
        let (cells, reason) = patterns::describe(position, deduction, &told);
        let chains::Told { mut branches, inner } = told;
        let links = branches.iter().flat_map(|branch| &branch.links).copied().collect();
        if branches.len() == 1 {
            branches.clear();
        }
        let changed: Vec<Candidate> = place.iter().chain(&remove).copied().collect();
        let outline = outline::of(position, &deduction.pattern, cells, changed[0]);
        let nudges = nudges::of(deduction, &outline, &changed);
        let Deduction { technique, score, .. } = *deduction;
        debug_assert!(technique.scores().contains(&score), "{technique:?} at {score}");
        Self {
            technique,
            score,
            place,
            remove,
            cells: cells.collect(),
            links,
            text: format!("{reason} {conclusion}"),
            digits: outline.digits.digits().collect(),
            units: outline.units,
            nudges,
            branches,
            inner,
        }
    }
}

/// `3 from r1c1 and r1c2; 4 and 5 from r2c2`
fn removed(removals: &Candidates) -> String {
    let mut groups: Vec<(Nine, Cells)> = Vec::new();
    for digit in Digit::all().filter(|&digit| !removals[digit].is_empty()) {
        match groups.iter_mut().find(|(_, cells)| *cells == removals[digit]) {
            Some((digits, _)) => *digits = digits.with(digit.index()),
            None => groups.push((Nine::only(digit.index()), removals[digit])),
        }
    }
    let parts: Vec<_> = groups
        .into_iter()
        .map(|(digits, cells)| format!("{} from {}", all(digits.digits()), all(cells)))
        .collect();
    parts.join("; ")
}

fn all<T: std::fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    listed(items, "and")
}

fn any<T: std::fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    listed(items, "or")
}

/// `r1c1 (2/5) and r1c4 (2/7)`
fn with_marks(position: &Position, cells: Cells) -> String {
    let marks = |cell| {
        position.digits(cell).digits().map(|digit| digit.to_string()).collect::<Vec<_>>().join("/")
    };
    all(cells.map(|cell| format!("{cell} ({})", marks(cell))))
}
