//! Putting N digits in N cells, one in each.

use super::digits::Digits;

const MOST_CELLS: usize = 32;

/// Narrows each cell to the digits that it has in some arrangement of `set`, which has a digit for
/// each cell. `false` if there is none.
pub fn arrange(set: Digits, cells: &mut [Digits]) -> bool {
    for digits in cells.iter_mut() {
        *digits &= set;
    }
    let mut holders = [None; MOST_CELLS];
    if !(0..cells.len()).all(|cell| assign(cell, cells, &mut holders, &mut { Digits::NONE })) {
        return false;
    }
    // A cell can take another's digit if a round of such moves leads back to its own.
    let mut reach = [Digits::NONE; MOST_CELLS];
    for digit in set {
        reach[digit as usize] = holders[digit as usize].map_or(Digits::NONE, |cell| cells[cell]);
    }
    for through in set {
        let onward = reach[through as usize];
        for digit in set {
            if reach[digit as usize].has(through) {
                reach[digit as usize] |= onward;
            }
        }
    }
    for own in set {
        if let Some(cell) = holders[own as usize] {
            cells[cell] = cells[cell].filter(|&digit| reach[digit as usize].has(own)).collect();
        }
    }
    true
}

/// Finds a digit for `cell`, moving other cells to other digits if it must.
fn assign(
    cell: usize,
    cells: &[Digits],
    holders: &mut [Option<usize>],
    tried: &mut Digits,
) -> bool {
    for digit in cells[cell] {
        if tried.has(digit) {
            continue;
        }
        *tried |= Digits::only(digit);
        if holders[digit as usize].is_none_or(|other| assign(other, cells, holders, tried)) {
            holders[digit as usize] = Some(cell);
            return true;
        }
    }
    false
}
