//! The way to one more digit, for a player who keeps no pencil marks.

use super::deduction::{Deduction, Effect};
use super::find::singles;
use super::ladder::{Ladder, NO_CEILING};
use super::position::Position;
use super::premises::premises;
use crate::stop::{Stop, Stopped};

/// Steps of which the last places a digit, and each other is needed by a later one. None, if the
/// techniques run out first.
pub fn steps(
    start: &Position,
    ladder: &mut Ladder<'_>,
    stop: Stop<'_>,
) -> Result<Vec<Deduction>, Stopped> {
    let mut position = start.clone();
    let mut removals = Vec::new();
    let last = loop {
        let cost = |single: &Deduction| needed(&removals, single).iter().filter(|&&it| it).count();
        if let Some(single) = singles::all(&position).min_by_key(cost) {
            break single;
        }
        match ladder.next_step(&position, NO_CEILING, stop)? {
            None => return Ok(Vec::new()),
            Some(step) if matches!(step.effect, Effect::Place(_)) => break step,
            Some(step) => {
                step.apply(&mut position);
                removals.push(step);
            }
        }
    };
    let needed = needed(&removals, &last);
    let kept = removals.into_iter().zip(needed).filter(|(_, is_needed)| *is_needed);
    Ok(kept.map(|(step, _)| step).chain([last]).collect())
}

/// For each of `earlier`, whether `last` rests on it, directly or through others.
fn needed(earlier: &[Deduction], last: &Deduction) -> Vec<bool> {
    let mut relied_on = premises(last);
    let mut needed = vec![false; earlier.len()];
    for (step, is_needed) in earlier.iter().zip(&mut needed).rev() {
        *is_needed = matches!(&step.effect, Effect::Remove(removed) if removed.meets(&relied_on));
        if *is_needed {
            relied_on = relied_on.union(premises(step));
        }
    }
    needed
}
