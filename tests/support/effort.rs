//! The work of a variant's search, counted so that it is the same on every machine.

use std::cell::Cell;

use kudo::variant::Puzzle;

/// The solutions up to 2, unless that takes more than `most_effort`, and the effort. Effort is how
/// often the search asks whether to stop, which it does after a fixed amount of work.
pub fn count_with_effort(puzzle: &Puzzle, most_effort: u64) -> (Option<u64>, u64) {
    let effort = Cell::new(0);
    let check = puzzle.check_until(2, &|| effort.replace(effort.get() + 1) >= most_effort);
    (check.ok().map(|check| check.solutions), effort.get())
}
