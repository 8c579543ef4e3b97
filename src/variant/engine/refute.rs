//! Contradictions among sums that a search is slow to see, because no few cells show them: a setter's slips.

use super::digits::Digits;
use super::model::Model;
use crate::stop::{Stop, Stopped, poll};

/// Whole numbers that meet some equations meet them modulo any prime. The large one finds nearly
/// all that contradict each other, and 2 those of odd against even.
const PRIMES: [i64; 2] = [2, 2_147_483_647];

/// `true` is a proof that no solution lies within `cells`, and `false` says nothing.
pub fn sums_are_impossible(
    model: &Model,
    cells: &[Digits],
    stop: Stop<'_>,
) -> Result<bool, Stopped> {
    if model.sums.is_empty() {
        return Ok(false);
    }
    Ok(sums_disagree::<{ PRIMES[0] }>(model, cells, stop)?
        || sums_disagree::<{ PRIMES[1] }>(model, cells, stop)?)
}

/// Gaussian elimination among the sums of the units and of the rules, in search of 0 = 1.
fn sums_disagree<const PRIME: i64>(
    model: &Model,
    cells: &[Digits],
    stop: Stop<'_>,
) -> Result<bool, Stopped> {
    let unit_total = (model.size * (model.size + 1) / 2) as i64;
    let units = model.units.iter().map(|unit| (&unit.cells, vec![1; model.size], unit_total));
    let rules = model.sums.iter().map(|sum| (&sum.cells, sum.weights.clone(), sum.total));
    // Each row has a weight for each cell, and then its total. No later row has its leading cell.
    let mut rows: Vec<(usize, Vec<i64>)> = Vec::new();
    for (members, weights, mut total) in units.chain(rules) {
        poll(stop)?;
        let mut row = vec![0; cells.len()];
        for (&cell, weight) in members.iter().zip(weights) {
            let digits = cells[usize::from(cell)];
            let lowest = i64::from(digits.lowest());
            if digits.into_iter().all(|digit| (i64::from(digit) - lowest) % PRIME == 0) {
                total -= weight * lowest;
            } else {
                row[usize::from(cell)] = weight % PRIME;
            }
        }
        row.push(total % PRIME);
        for (lead, earlier) in &rows {
            let times = row[*lead];
            if times != 0 {
                for (own, theirs) in row.iter_mut().zip(earlier) {
                    *own = (*own * earlier[*lead] - theirs * times) % PRIME;
                }
            }
        }
        match row.iter().position(|&weight| weight != 0) {
            Some(lead) if lead == cells.len() => return Ok(true),
            Some(lead) => rows.push((lead, row)),
            None => {}
        }
    }
    Ok(false)
}
