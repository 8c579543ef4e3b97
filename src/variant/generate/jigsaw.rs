//! Irregular regions. They start as boxes or rows, and neighbours trade cells.

use crate::generate::rng::SeededRng;
use crate::variant::Rule;
use crate::variant::layout::{default_box, is_connected, neighbours};

const TRADES_PER_CELL: usize = 30;
/// For each step by which a trade lengthens the borders, it is taken one time in this many. That
/// keeps regions plump.
const RELUCTANCE: u32 = 3;

/// Some layouts have no solution.
pub fn regions(size: usize, rng: &mut SeededRng) -> Rule {
    let (cells, (height, width)) = (0..size * size, default_box(size));
    let mut regions: Vec<usize> =
        cells.map(|cell| cell / size / height * height + cell % size / width).collect();
    loop {
        (0..TRADES_PER_CELL * regions.len()).for_each(|_| trade(&mut regions, size, rng));
        // The smallest boards have too few shapes to do without rectangles.
        let rectangles = (0..size).filter(|&region| is_rectangle(&members(&regions, region), size));
        if rectangles.count() <= usize::from(size < 6) {
            let numbered = |row: &[usize]| row.iter().map(|&region| region as u8 + 1).collect();
            return Rule::Jigsaw { regions: regions.chunks(size).map(numbered).collect() };
        }
    }
}

fn trade(regions: &mut [usize], size: usize, rng: &mut SeededRng) {
    let one = rng.below(regions.len() as u32) as usize;
    let beside = neighbours(size, one).nth(rng.below(4) as usize);
    let Some(theirs) = beside.map(|cell| regions[cell]).filter(|&it| it != regions[one]) else {
        return;
    };
    let mut border = members(regions, theirs);
    border.retain(|&cell| neighbours(size, cell).any(|it| regions[it] == regions[one]));
    let Some(other) = rng.choose(&border) else { return };

    let ties = |regions: &[usize], cell: usize| {
        neighbours(size, cell).filter(|&it| regions[it] == regions[cell]).count() as u32
    };
    let before = ties(regions, one) + ties(regions, other);
    regions.swap(one, other);
    let lost = before.saturating_sub(ties(regions, one) + ties(regions, other));
    let is_whole = |cell: usize| is_connected(size, &members(regions, regions[cell]));
    if rng.below(RELUCTANCE.pow(lost)) != 0 || !is_whole(one) || !is_whole(other) {
        regions.swap(one, other);
    }
}

fn members(regions: &[usize], region: usize) -> Vec<usize> {
    (0..regions.len()).filter(|&cell| regions[cell] == region).collect()
}

fn is_rectangle(cells: &[usize], size: usize) -> bool {
    let span = |line: &dyn Fn(&usize) -> usize| {
        cells.iter().map(line).max().unwrap_or(0) + 1 - cells.iter().map(line).min().unwrap_or(0)
    };
    span(&|cell| cell / size) * span(&|cell| cell % size) == size
}
