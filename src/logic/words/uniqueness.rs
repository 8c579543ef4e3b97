//! The reasoning of the patterns that rely on the puzzle having one solution.

use super::patterns::Described;
use super::{all, any, with_marks};
use crate::grid::Unit;
use crate::logic::find::{Bug, UniqueLoop, bug, unique_loops};
use crate::logic::position::Position;
use crate::logic::sets::{Cells, Nine};

const ONE_DIGIT: &str = "No cell that sees all of those can have that digit.";

pub fn unique_loop(position: &Position, found: &UniqueLoop) -> Described {
    use unique_loops::Escape;

    let &UniqueLoop { cells, pair, roof, extras, escape } = found;
    let opening = format!(
        "If {} held only {}, the two digits could be swapped there for a second solution. The puzzle has just one, so {} must be {}.",
        all(cells),
        all(pair.digits()),
        any(roof),
        any(extras.digits()),
    );
    let (helpers, reasoning) = match escape {
        Escape::OneCell => return (cells, opening),
        Escape::OneDigit => (Cells::NONE, ONE_DIGIT.to_owned()),
        Escape::NakedSet { unit, cells, digits } => {
            (cells, naked_set(position, unit, cells, digits))
        }
        Escape::HiddenSet { unit, cells, digits } => {
            let digits = all(digits.digits());
            let places = all(cells);
            (
                cells,
                format!(
                    "Those two cells thus hold at most one of {digits}. Elsewhere in {unit} these digits fit only in {places}, and leave no room there for another."
                ),
            )
        }
        Escape::Locked { unit, digit } => (
            Cells::NONE,
            format!("The other of the two must be {digit}, which fits nowhere else in {unit}."),
        ),
    };
    (cells | helpers, format!("{opening} {reasoning}"))
}

pub fn bug(position: &Position, found: &Bug) -> Described {
    use bug::Escape;

    let cells: Cells = found.extras.iter().map(|extra| extra.cell).collect();
    let extras = || found.extras.iter().map(|extra| format!("{} in {}", extra.digit, extra.cell));
    let opening = format!(
        "Without {}, every empty cell would have two candidates, and every candidate would be twice in each of its units. \
         Such a grid never has exactly one solution, so {} must be true.",
        all(extras()),
        if found.extras.len() == 1 { "that candidate" } else { "one of those" },
    );
    let (helpers, reasoning) = match found.escape {
        Escape::OneCell => return (cells, opening),
        Escape::OneDigit => (Cells::NONE, ONE_DIGIT.to_owned()),
        Escape::Locked(digit) => (
            Cells::NONE,
            format!(
                "The other of the two cells must be {digit}, which fits nowhere else in their unit."
            ),
        ),
        Escape::NakedSet { unit, cells, digits } => {
            (cells, naked_set(position, unit, cells, digits))
        }
    };
    (cells | helpers, format!("{opening} {reasoning}"))
}

fn naked_set(position: &Position, unit: Unit, cells: Cells, digits: Nine) -> String {
    format!(
        "Together with {}, that cell uses up {} in {unit}.",
        with_marks(position, cells),
        all(digits.digits())
    )
}
