//! Cells whose digits, read in order, lead a small machine to a state that it accepts.

use std::collections::HashMap;

use super::propagator::Propagator;
use crate::variant::engine::digits::Digits;
use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::peers::Peers;

const USUAL_STATES: usize = 16;

pub struct Automaton {
    cells: Vec<Cell>,
    /// For each state, the digits that lead from it to each other one. The first is the start.
    moves: Vec<Vec<(Digits, usize)>>,
    is_accepted: Vec<bool>,
}

impl Automaton {
    /// `next` gives the state after a digit, unless the digit cannot follow.
    pub fn new<S: Copy + Eq + std::hash::Hash>(
        cells: Vec<Cell>,
        all: Digits,
        start: S,
        next: impl Fn(S, u32) -> Option<S>,
        accepts: impl Fn(S) -> bool,
    ) -> Self {
        let mut states = vec![start];
        let mut numbers = HashMap::from([(start, 0)]);
        let mut moves: Vec<Vec<(Digits, usize)>> = Vec::new();
        while let Some(&state) = states.get(moves.len()) {
            let mut own: Vec<(Digits, usize)> = Vec::new();
            for digit in all {
                let Some(after) = next(state, digit) else { continue };
                let number = *numbers.entry(after).or_insert_with(|| {
                    states.push(after);
                    states.len() - 1
                });
                match own.last_mut() {
                    Some((digits, last)) if *last == number => *digits |= Digits::only(digit),
                    _ => own.push((Digits::only(digit), number)),
                }
            }
            moves.push(own);
        }
        Self { cells, moves, is_accepted: states.into_iter().map(accepts).collect() }
    }
}

impl Propagator for Automaton {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains, _: &Peers) -> Result<(), Clash> {
        // The states that can be reached before each cell, end to end.
        let mut reached = Vec::with_capacity(self.cells.len() * self.moves.len().min(USUAL_STATES));
        let mut starts = Vec::with_capacity(self.cells.len() + 1);
        reached.push(0);
        starts.push(0);
        let mut last_reached = vec![0; self.moves.len()];
        for (&cell, position) in self.cells.iter().zip(1..) {
            let before = starts[position - 1]..reached.len();
            starts.push(reached.len());
            for at in before {
                for &(digits, next) in &self.moves[reached[at]] {
                    if digits.meets(domains.get(cell)) && last_reached[next] != position {
                        last_reached[next] = position;
                        reached.push(next);
                    }
                }
            }
        }

        let mut can_finish = self.is_accepted.clone();
        let mut could_finish = can_finish.clone();
        for (position, &cell) in self.cells.iter().enumerate().rev() {
            could_finish.fill(false);
            let mut usable = Digits::NONE;
            for &state in &reached[starts[position]..starts[position + 1]] {
                for &(digits, next) in &self.moves[state] {
                    if can_finish[next] && digits.meets(domains.get(cell)) {
                        usable |= digits;
                        could_finish[state] = true;
                    }
                }
            }
            domains.keep(cell, usable)?;
            std::mem::swap(&mut can_finish, &mut could_finish);
        }
        Ok(())
    }
}
