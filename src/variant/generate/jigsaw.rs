//! Irregular regions for a full board.
//!
//! Two regions may trade two cells that hold the same digit, and still hold each digit once.

use crate::generate::rng::SeededRng;
use crate::variant::layout::{default_box, is_connected, neighbours};
use crate::variant::{Board, Rule};

const TRADES_PER_CELL: usize = 150;
/// A trade that makes the borders longer is taken one time in this many, which keeps regions plump.
const RELUCTANCE: u32 = 2;

pub fn regions(board: &Board, rng: &mut SeededRng) -> Rule {
    let (size, digits) = (board.size(), &board.digits);
    let (cells, (height, width)) = (0..size * size, default_box(size));
    let mut regions: Vec<usize> =
        cells.clone().map(|cell| cell / size / height * height + cell % size / width).collect();
    let members = |regions: &[usize], region| {
        cells.clone().filter(|&cell| regions[cell] == region).collect::<Vec<_>>()
    };
    let ties = |regions: &[usize], cell: usize| {
        neighbours(size, cell).filter(|&it| regions[it] == regions[cell]).count()
    };
    for _ in 0..TRADES_PER_CELL * cells.len() {
        let one = rng.below(cells.len() as u32) as usize;
        let beside = neighbours(size, one)
            .nth(rng.below(4) as usize)
            .filter(|&it| regions[it] != regions[one]);
        let is_twin = |cell: &usize| {
            digits[*cell] == digits[one] && beside.is_some_and(|it| regions[it] == regions[*cell])
        };
        let Some(other) = beside.and_then(|_| cells.clone().find(is_twin)) else { continue };
        let before = ties(&regions, one) + ties(&regions, other);
        regions.swap(one, other);
        let after = [ties(&regions, one), ties(&regions, other)];
        let is_welcome =
            !after.contains(&0) && (after[0] + after[1] >= before || rng.below(RELUCTANCE) == 0);
        if !is_welcome
            || ![one, other]
                .iter()
                .all(|&cell| is_connected(size, &members(&regions, regions[cell])))
        {
            regions.swap(one, other);
        }
    }
    Rule::Jigsaw {
        regions: regions
            .chunks(size)
            .map(|row| row.iter().map(|&region| region as u8 + 1).collect())
            .collect(),
    }
}
