//! Irregular regions. They start as boxes or rows, and neighbours trade cells.

use crate::generate::Symmetry;
use crate::generate::rng::SeededRng;
use crate::variant::layout::{SIDE_BY_SIDE, default_box, is_connected, neighbours, pairs};
use crate::variant::rules::Rule;

const TRADES_PER_CELL: usize = 30;
/// For each step by which a trade lengthens the borders, it is taken one time in this many. That
/// keeps regions plump.
const RELUCTANCE: u32 = 3;

/// Some layouts have no solution.
pub fn regions(size: usize, rng: &mut SeededRng) -> Rule {
    let (height, width) = default_box(size);
    let mut regions: Vec<usize> =
        (0..size * size).map(|cell| cell / size / height * height + cell % size / width).collect();
    loop {
        for _ in 0..TRADES_PER_CELL * regions.len() {
            trade(&mut regions, size, rng);
        }
        if let Some(rule) = if_irregular(&regions, size) {
            return rule;
        }
    }
}

fn if_irregular(regions: &[usize], size: usize) -> Option<Rule> {
    // The smallest boards have too few shapes to do without rectangles.
    let rectangles = (0..size).filter(|&region| is_rectangle(&members(regions, region), size));
    let numbered = |row: &[usize]| row.iter().map(|&region| region as u8 + 1).collect();
    (rectangles.count() <= usize::from(size < 6))
        .then(|| Rule::Jigsaw { regions: regions.chunks(size).map(numbered).collect() })
}

/// Regions that `symmetry` turns into each other, if this attempt finds any. They grow from single
/// cells, and take cells from each other until their sizes are equal.
pub fn symmetric_regions(size: usize, symmetry: Symmetry, rng: &mut SeededRng) -> Option<Rule> {
    const MOVES_PER_CELL: usize = 200;

    let mut orbits = symmetry.orbits(size);
    rng.shuffle(&mut orbits);
    // Only a region that is its own image can hold a cell that is.
    orbits.retain(|orbit| orbit.len() > 1 || rng.below(2) == 0);
    orbits.sort_by_key(Vec::len);
    let seeds: Vec<usize> = orbits.concat().into_iter().take(size).collect();
    let image_of = |&seed: &usize| seeds.iter().position(|&it| it == symmetry.image(size, seed));
    let images: Vec<usize> = seeds.iter().map(image_of).collect::<Option<_>>()?;
    // The cells that no region has yet are in one more.
    let mut regions = vec![size; size * size];
    for (region, &seed) in seeds.iter().enumerate() {
        regions[seed] = region;
    }
    let mut cost = unevenness(&regions, size);
    for _ in 0..MOVES_PER_CELL * size * size {
        let cell = rng.below((size * size) as u32) as usize;
        let Some(beside) = neighbours(size, cell).nth(rng.below(4) as usize) else { continue };
        let loser = regions[cell];
        let mut taker = regions[beside];
        if taker == loser || taker == size {
            continue;
        }
        let mut changed = regions.clone();
        for cell in symmetry.orbit_of(size, cell) {
            changed[cell] = taker;
            taker = images[taker];
        }
        let new_cost = unevenness(&changed, size);
        let is_whole = |region| region == size || is_connected(size, &members(&changed, region));
        let odds = RELUCTANCE.saturating_pow(new_cost.saturating_sub(cost).div_ceil(4) as u32);
        if taker != changed[cell]
            || rng.below(odds) != 0
            || !changed.contains(&loser) && loser != size
            || !is_whole(loser)
            || !is_whole(taker)
        {
            continue;
        }
        regions = changed;
        cost = new_cost;
        if (0..size).all(|region| members(&regions, region).len() == size) {
            return if_irregular(&regions, size);
        }
    }
    None
}

/// How far the regions are from being plump and of one size.
fn unevenness(regions: &[usize], size: usize) -> usize {
    let mut counts = vec![0_usize; size + 1];
    for &region in regions {
        counts[region] += 1;
    }
    let borders = pairs(size, &SIDE_BY_SIDE).filter(|&[one, other]| regions[one] != regions[other]);
    borders.count()
        + counts[..size].iter().map(|count| 2 * count.abs_diff(size).pow(2)).sum::<usize>()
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
