//! Putting N digits in N cells, one in each.

use super::digits::Digits;

/// For each digit, the cell that has it in one arrangement.
type Holders = [u8; 32];

/// Narrows each cell to the digits that it has in some arrangement of `set`, which has a digit for
/// each cell. `false` if there is none.
pub fn arrange(set: Digits, cells: &mut [Digits]) -> bool {
    for digits in cells.iter_mut() {
        *digits &= set;
    }
    let mut holders = Holders::default();
    let mut free = set;
    for cell in 0..cells.len() {
        if !assign(cell, cells, &mut holders, &mut free, &mut { Digits::NONE }) {
            return false;
        }
    }
    // A cell can take another's digit only if a round of such moves leads back to its own.
    let holder = |digit: u32| usize::from(holders[digit as usize % 32]);
    let mut left = set;
    while !left.is_empty() {
        let first = Digits::only(left.lowest());
        let mut reached = first;
        let mut followed = Digits::NONE;
        while let Some(digit) = (reached - followed).next() {
            followed |= Digits::only(digit);
            reached |= cells[holder(digit)] & left;
        }
        let mut round = first;
        loop {
            let before = round;
            for digit in reached - round {
                round |= Digits(u32::from(cells[holder(digit)].meets(round)) << digit);
            }
            if round == before || round == reached {
                break;
            }
        }
        if round == set {
            break;
        }
        for digit in round {
            cells[holder(digit)] &= round;
        }
        left = left - round;
    }
    true
}

/// Finds a digit for `cell`, moving other cells to other digits if it must.
#[inline]
fn assign(
    cell: usize,
    cells: &[Digits],
    holders: &mut Holders,
    free: &mut Digits,
    tried: &mut Digits,
) -> bool {
    let found = (cells[cell] & *free).next().or_else(|| {
        let mut untried = cells[cell] - *tried;
        *tried |= untried;
        untried.find(|&digit| assign(holders[digit as usize].into(), cells, holders, free, tried))
    });
    let Some(digit) = found else { return false };
    holders[digit as usize] = cell as u8;
    *free = *free - Digits::only(digit);
    true
}
