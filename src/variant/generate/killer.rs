//! Cages for a full board. Every cell starts as one, and small cages join their neighbours.

use crate::generate::rng::SeededRng;
use crate::stop::{Stop, Stopped};
use crate::variant::board::{Board, Place};
use crate::variant::engine::{self, Digits};
use crate::variant::layout::{default_box, neighbours};
use crate::variant::model::model_of;
use crate::variant::rules::{Rule, layout_of};

const LARGEST_CAGE: usize = 5;
/// In each round, the cages of some size join a neighbour, with some chance in eight.
const ROUNDS: [(usize, u32); 3] = [(1, 8), (2, 3), (1, 8)];

/// If `must_be_unique`, the cages alone have only this solution.
pub fn cages(
    board: &Board,
    must_be_unique: bool,
    rng: &mut SeededRng,
    stop: Stop<'_>,
) -> Result<Vec<Rule>, Stopped> {
    let size = board.size();
    let digits = &board.digits;
    let mut cages: Vec<Vec<usize>> = (0..size * size).map(|cell| vec![cell]).collect();
    let mut cells: Vec<usize> = (0..size * size).collect();
    // Without boxes, large cages on a large board take far too long to prove unique.
    let is_loose = size > 9 && default_box(size).0 == 1;
    for (small, chance) in ROUNDS.into_iter().filter(|&(small, _)| small == 1 || !is_loose) {
        rng.shuffle(&mut cells);
        for &cell in &cells {
            let cage_of =
                |cell| cages.iter().position(|cage| cage.contains(&cell)).unwrap_or_default();
            let own = cage_of(cell);
            if cages[own].len() != small || rng.below(8) >= chance {
                continue;
            }
            let mut others: Vec<usize> = neighbours(size, cell).map(cage_of).collect();
            rng.shuffle(&mut others);
            let shares_a_digit = |other: usize| {
                cages[other].iter().any(|&a| cages[own].iter().any(|&b| digits[a] == digits[b]))
            };
            others.retain(|&other| {
                small + cages[other].len() <= LARGEST_CAGE.min(size - 1) && !shares_a_digit(other)
            });
            // Of the larger neighbours, the smaller go first.
            others.sort_by_key(|&other| cages[other].len().max(2));
            for other in others {
                let mut joined = cages.clone();
                joined[own].extend(&cages[other]);
                joined.swap_remove(other);
                if !must_be_unique || stays_unique(board, &joined, &cages[own], stop)? {
                    cages = joined;
                    break;
                }
            }
        }
    }
    for cage in cages.iter_mut() {
        cage.sort_unstable();
    }
    cages.sort_unstable();
    Ok(rules(board, &cages))
}

/// The cages were unique before `small` joined another, so any new solution changes one of its cells.
fn stays_unique(
    board: &Board,
    cages: &[Vec<usize>],
    small: &[usize],
    stop: Stop<'_>,
) -> Result<bool, Stopped> {
    let rules = rules(board, cages);
    let model = model_of(&layout_of(board.size(), &rules), &rules, stop)?;
    let mut start = model.start.clone();
    for &cell in small {
        let digit = Digits::only(board.digits[cell].into());
        start[cell] = start[cell] - digit;
        if !start[cell].is_empty() && engine::find(&model, &start, stop)?.is_some() {
            return Ok(false);
        }
        start[cell] = digit;
    }
    Ok(true)
}

pub fn rules(board: &Board, cages: &[Vec<usize>]) -> Vec<Rule> {
    let rule = |cage: &Vec<usize>| Rule::Cage {
        cells: cage.iter().map(|&cell| Place::of(cell, board.size())).collect(),
        sum: Some(cage.iter().map(|&cell| u32::from(board.digits[cell])).sum()),
    };
    cages.iter().map(rule).collect()
}
