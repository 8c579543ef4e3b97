//! Aligned pair and triplet exclusion: try every way to fill a few cells, and strike out the
//! ways that would leave a *blocker*, a small cell that sees them all, without a candidate.

use arrayvec::ArrayVec;

use crate::grid::Cell;
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::position::Position;
use crate::logic::sets::{Candidates, Cells, Nine};
use crate::logic::technique::Technique;

pub fn first(position: &Position, size: usize) -> Option<Deduction> {
    let small = position.cells_with(2..=size);
    let blockers = |cell: Cell| small & Cells::seeing(cell);
    let is_several = |cells: Cells| !cells.is_empty() && cells.single().is_none();
    let mut lower_cells = Cells::NONE;
    for high in position.empty.filter(|&cell| is_several(blockers(cell))) {
        for low in lower_cells {
            let common = blockers(low) & blockers(high);
            let found = if !is_several(common) {
                None
            } else if size == 2 {
                exclude(position, [low, high], common)
            } else {
                let thirds = blockers(low)
                    .chain(blockers(high) - blockers(low))
                    .filter(|&third| third != low && third != high);
                let mut blocked = thirds
                    .map(|third| (third, common & blockers(third)))
                    .filter(|&(_, common)| is_several(common));
                blocked.find_map(|(third, common)| exclude(position, [low, high, third], common))
            };
            if found.is_some() {
                return found;
            }
        }
        lower_cells = lower_cells.with(high);
    }
    None
}

fn exclude<const N: usize>(
    position: &Position,
    cells: [Cell; N],
    blockers: Cells,
) -> Option<Deduction> {
    let options = cells.map(|cell| position.digits(cell));
    let all = options.iter().fold(Nine::NONE, |all, &digits| all | digits);
    let live: ArrayVec<Nine, 20> =
        blockers.map(|cell| position.digits(cell)).filter(|digits| digits.is_within(all)).collect();
    if live.is_empty() {
        return None;
    }
    let apart = |a: usize, b: usize, digit: Nine| {
        if Cells::seeing(cells[a]).has(cells[b]) { digit } else { Nine::NONE }
    };
    // The last cell's digits that survive, once the others have used up these.
    let survivors = |left: Nine, used: Nine| {
        live.iter().fold(left, |left, &blocker| match (blocker - used).len() {
            0 => Nine::NONE,
            1 => left - (blocker - used),
            _ => left,
        })
    };

    let mut doubtful = options;
    for first in options[0].map(Nine::only) {
        let seconds = options[1] - apart(0, 1, first);
        let mut acquit = |way: &[Nine]| {
            if !way[N - 1].is_empty() {
                doubtful
                    .iter_mut()
                    .zip(way)
                    .for_each(|(doubtful, &digits)| *doubtful = *doubtful - digits);
            }
        };
        if N == 2 {
            acquit(&[first, survivors(seconds, first)]);
            continue;
        }
        for second in seconds.map(Nine::only) {
            let thirds = options[N - 1] - apart(0, N - 1, first) - apart(1, N - 1, second);
            acquit(&[first, second, survivors(thirds, first | second)]);
        }
    }
    if doubtful == [Nine::NONE; N] {
        return None;
    }
    let mut removals = Candidates::default();
    for (cell, digits) in cells.into_iter().zip(doubtful) {
        for digit in digits.digits() {
            removals.add(cell.with(digit));
        }
    }
    let blockers = blockers.filter(|&cell| position.digits(cell).is_within(all)).collect();
    let (technique, tenths) =
        [(Technique::AlignedPairExclusion, 62), (Technique::AlignedTripletExclusion, 75)][N - 2];
    Deduction::removing(
        technique,
        tenths,
        removals,
        Pattern::Aligned { cells: cells.into_iter().collect(), blockers },
    )
}
