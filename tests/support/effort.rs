//! The work of a variant's search, counted so that it is the same on every machine.

use std::cell::Cell;

use kudo::variant::{Check, Puzzle};

/// The check up to `limit`, unless that takes more than `most_effort`, and the effort. Effort is how
/// often the search asks whether to stop, which it does after a fixed amount of work.
pub fn check_with_effort(puzzle: &Puzzle, limit: u64, most_effort: u64) -> (Option<Check>, u64) {
    let effort = Cell::new(0);
    let check = puzzle.check_until(limit, &|| effort.replace(effort.get() + 1) >= most_effort);
    (check.ok(), effort.get())
}
