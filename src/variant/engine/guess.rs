//! Where to branch when deduction has run dry.

use super::digits::Digits;
use super::domains::Cell;
use super::model::{Classes, Model};
use super::places::Places;
use super::weights::Weights;

/// Taken from a cell's number of digits, so that one with two is much preferred to one with three.
const DISCOUNT: f32 = 1.3;
/// What a digit with two places in a unit is worth, beside a cell with two digits.
const PAIR_OF_PLACES: f32 = 0.8;

/// What a choice among classes is worth, beside one among as many digits.
const CLASSES: f32 = 3.0;

/// A cell and the digits to try in it, unless every cell is fixed.
pub fn guess(model: &Model, places: &Places, weights: &Weights) -> Option<(Cell, Digits)> {
    let weights = weights.of_cells();
    let (cell, worth) = most_troubled(places.digits.iter().map(|digits| digits.len()), weights)?;
    if let Some(better) = open_class(model, places, weights, worth) {
        return Some(better);
    }
    let digits = places.digits[usize::from(cell)];
    if digits.len() > 2
        && let Some(better) = digit_with_two_places(model, places, weights, worth)
    {
        return Some(better);
    }
    // The digit with the fewest other places is the likeliest here.
    let choices = |&digit: &u32| {
        let homes = model.homes[usize::from(cell)].iter();
        let positions = homes.map(|it| places.in_unit(model, it.unit.into())[digit as usize - 1]);
        positions.map(Digits::len).fold(1, u32::saturating_mul)
    };
    Some((cell, Digits::only(digits.min_by_key(choices)?)))
}

/// Given each cell's number of choices, the open cell with the most weight for each, and that weight.
#[inline]
fn most_troubled(choices: impl Iterator<Item = u32>, weights: &[f32]) -> Option<(Cell, f32)> {
    // Positive floats sort as their bits do, and the lowest ten bits can be spared for the cell.
    // A fixed cell's score is negative. Without branches, this vectorises.
    let score = |(cell, (choices, weight)): (i32, (u32, &f32))| {
        (weight / (choices as i32 as f32 - DISCOUNT)).to_bits() as i32 & !1023 | (1023 - cell)
    };
    let best = (0..).zip(choices.zip(weights)).map(score).fold(0, i32::max);
    (best != 0).then(|| (1023 - (best & 1023) as Cell, f32::from_bits(best as u32)))
}

fn open_class(
    model: &Model,
    places: &Places,
    weights: &[f32],
    to_beat: f32,
) -> Option<(Cell, Digits)> {
    let choices = |(classes, &digits): (&Classes, &Digits)| {
        classes.iter().map(|class| u32::from(class.meets(digits))).sum()
    };
    let (cell, worth) =
        most_troubled(model.classes.iter().zip(&places.digits).map(choices), weights)?;
    let digits = places.digits[usize::from(cell)];
    let class = model.classes[usize::from(cell)].into_iter().find(|class| class.meets(digits))?;
    (worth * CLASSES > to_beat).then_some((cell, class))
}

fn digit_with_two_places(
    model: &Model,
    places: &Places,
    weights: &[f32],
    mut to_beat: f32,
) -> Option<(Cell, Digits)> {
    let mut best = None;
    for (number, unit) in model.units.iter().enumerate() {
        let in_unit = places.in_unit(model, number);
        let pairs = in_unit.iter().rfold(0, |all, &it| all << 1 | u32::from(Places::is_pair(it)));
        for digit in Digits(pairs << 1) {
            let positions = in_unit[digit as usize - 1];
            let cells = [positions.lowest(), positions.highest()].map(|at| unit.cells[at as usize]);
            let [one, other] = cells.map(|cell| weights[usize::from(cell)]);
            let worth = (one + other) / 2.0 / (2.0 - DISCOUNT) * PAIR_OF_PLACES;
            if worth > to_beat {
                to_beat = worth;
                best = Some((cells[0], Digits::only(digit)));
            }
        }
    }
    best
}
