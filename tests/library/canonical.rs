//! Minlex forms, and lists of solutions.

use std::collections::HashSet;

use kudo::{Grid, Impossible};

use crate::support::cells::{to_cells, to_grid};
use crate::support::oracle::{self, Cells};
use crate::support::random::Random;

/// The smallest of all 3,359,232 arrangements, each with its digits labelled as they come.
fn plain_minlex(cells: &Cells) -> Cells {
    const ORDERS: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |code: usize| -> [usize; 9] {
        let within = |third: usize| ORDERS[code / 6usize.pow(third as u32 + 1) % 6];
        std::array::from_fn(|line| ORDERS[code % 6][line / 3] * 3 + within(line / 3)[line % 3])
    };
    let orders: Vec<_> = (0..1296).map(order).collect();
    let mut best = [9; 81];
    for (down, across) in [(9, 1), (1, 9)] {
        for (rows, columns) in
            orders.iter().flat_map(|rows| orders.iter().map(move |it| (rows, it)))
        {
            let (mut labels, mut used) = ([0; 10], 0);
            let labelled = (0..81).map(move |at| {
                let digit = usize::from(cells[rows[at / 9] * down + columns[at % 9] * across]);
                if digit != 0 && labels[digit] == 0 {
                    used += 1;
                    labels[digit] = used;
                }
                labels[digit]
            });
            if labelled.clone().lt(best) {
                best.iter_mut().zip(labelled).for_each(|(cell, label)| *cell = label);
            }
        }
    }
    best
}

#[test]
fn the_form_is_the_smallest_of_all_arrangements() {
    let mut random = Random::new(1);
    for givens in [0, 1, 2, 4, 9, 17, 24, 45, 80, 81] {
        let cells = random.solvable(givens);
        assert_eq!(to_cells(&to_grid(&cells).canonical().unwrap()), plain_minlex(&cells));
    }
}

#[test]
fn disguises_share_a_form_and_only_duplicates_have_none() {
    let mut random = Random::new(2);
    for givens in (0..=81).cycle().take(400) {
        let cells = random.solvable(givens);
        let canonical = to_grid(&cells).canonical().unwrap();
        assert_eq!(to_grid(&random.disguise(&cells)).canonical(), Ok(canonical));
    }
    let repeated: Grid = format!("11{}", ".".repeat(79)).parse().unwrap();
    assert!(matches!(repeated.canonical(), Err(Impossible::DuplicateGivens(_))));
}

#[test]
fn every_solution_is_listed_once_however_often_the_search_is_stopped() {
    let mut random = Random::new(3);
    for givens in 27..45 {
        let cells = random.solvable(givens);
        let (mut solutions, mut listed) = (to_grid(&cells).solutions().unwrap(), Vec::new());
        let polls = std::cell::Cell::new(0);
        while let Some(next) =
            solutions.next_until(&|| polls.replace(polls.get() + 1) % 2 == 0).transpose()
        {
            listed.extend(next.ok().as_ref().map(to_cells));
        }
        assert_eq!(Some(listed[0]), oracle::defining_solution(&cells));
        assert!(listed.iter().all(|solution| oracle::solves(solution, &cells)));
        assert_eq!(listed.len() as u64, oracle::count(&cells, u64::MAX));
        assert_eq!(HashSet::<&Cells>::from_iter(&listed).len(), listed.len());
    }
}
