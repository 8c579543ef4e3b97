//! A random full board.
//!
//! Backtracking can lose itself for ever on a large blank board. So this puts digits where they
//! cost least, and evicts those that they clash with. A cell gains weight while it is empty, which
//! makes the hardest cells the last to be evicted.

use super::singles::peer_lists;
use crate::generate::rng::SeededRng;
use crate::stop::{Stop, Stopped, poll};
use crate::variant::board::Board;
use crate::variant::puzzle::Puzzle;
use crate::variant::rules::Rule;
use crate::variant::rules::windoku_groups;

/// An evicted digit stays out for up to this many steps, and longer while many cells are empty.
const TENURE: u32 = 10;
/// Weights that change quickly do well on small boards, and badly on large ones.
const FIRST_WEIGHT: i64 = 1000;
const STEPS_PER_POLL: u64 = 64;

/// `None` if it has not found one in good time. There may be none.
pub fn full_board(
    blank: &Puzzle,
    rng: &mut SeededRng,
    stop: Stop<'_>,
) -> Result<Option<Board>, Stopped> {
    let size = blank.size();
    let layout = blank.layout();
    let mut groups = layout.main_groups();
    for rule in blank.rules() {
        groups.extend(if *rule == (Rule::Windoku {}) {
            windoku_groups(size)
        } else {
            rule.meaning().no_repeats(&layout)
        });
    }
    let peers = peer_lists(size, &groups);
    let mut digits = vec![0; size * size];
    let mut empty = Vec::from_iter(0..size * size);
    let mut weights = vec![FIRST_WEIGHT; size * size];
    // By cell and digit: the weight of the peers that hold it, and the step at which it may come back.
    let mut costs = vec![0; size * size * size];
    let mut banned_until = vec![0; size * size * size];
    let mut best = Vec::new();
    let mut step = 0u64;
    while !empty.is_empty() {
        step += 1;
        if step > (size as u64).pow(4) {
            return Ok(None);
        }
        if step.is_multiple_of(STEPS_PER_POLL) {
            poll(stop)?;
        }
        let mut least = i64::MAX;
        best.clear();
        for &cell in &empty {
            for choice in cell * size..(cell + 1) * size {
                let cost = costs[choice] - weights[cell];
                if cost <= least && banned_until[choice] <= step {
                    if cost < std::mem::replace(&mut least, cost) {
                        best.clear();
                    }
                    best.push(choice);
                }
            }
        }
        let Some(choice) = rng.choose(&best) else { continue };
        let cell = choice / size;
        let index = choice % size;
        empty.retain(|&other| other != cell);
        digits[cell] = index as u8 + 1;
        for &peer in &peers[cell] {
            costs[peer * size + index] += weights[cell];
            if digits[peer] == digits[cell] {
                digits[peer] = 0;
                empty.push(peer);
                for other in peers[peer].iter() {
                    costs[other * size + index] -= weights[peer];
                }
                banned_until[peer * size + index] =
                    step + 2 + u64::from(rng.below(TENURE)) + empty.len() as u64 / 2;
            }
        }
        if least >= 0 {
            for &cell in empty.iter() {
                weights[cell] += 1;
            }
        }
    }
    Ok(Some(blank.givens().with(digits)))
}
