//! The second search, for grids that trap the fast one.
//!
//! It treats Sudoku as exact cover: each of 324 constraints (a cell, or a digit in a row, column
//! or box) must be met by exactly one of its nine options. A constraint gains weight whenever it
//! fails, the search branches on the least options ÷ weight, and it restarts now and then with
//! the weights kept. So it finds the small part of the grid that is impossible, and stays there.

use arrayvec::ArrayVec;

use super::board::Board;
use crate::grid::{Candidate, Digit, Grid};
use crate::stop::{Stop, Stopped, poll};

const CONSTRAINTS: usize = 324;
const FIRST_RESTART: u64 = 100;
const NODES_PER_POLL: u64 = 64;

/// The four constraints that a candidate meets, each with the candidate's place among its options.
const fn constraints_of(candidate: usize) -> [(usize, usize); 4] {
    let (cell, digit) = (candidate / 9, candidate % 9);
    let (row, column) = (cell / 9, cell % 9);
    [
        (cell, digit),
        (81 + row * 9 + digit, column),
        (162 + column * 9 + digit, row),
        (243 + (row / 3 * 3 + column / 3) * 9 + digit, row % 3 * 3 + column % 3),
    ]
}

struct Matrix {
    /// For each candidate, its constraints and its bit in each.
    constraints: [[(u16, u16); 4]; Candidate::COUNT],
    /// For each constraint, the candidate behind each bit.
    options: [[u16; 9]; CONSTRAINTS],
}

static MATRIX: Matrix = {
    let mut matrix =
        Matrix { constraints: [[(0, 0); 4]; Candidate::COUNT], options: [[0; 9]; CONSTRAINTS] };
    let mut entry = 0;
    while entry < Candidate::COUNT * 4 {
        let (candidate, nth) = (entry / 4, entry % 4);
        let (constraint, place) = constraints_of(candidate)[nth];
        matrix.constraints[candidate][nth] = (constraint as u16, 1 << place);
        matrix.options[constraint][place] = candidate as u16;
        entry += 1;
    }
    matrix
};

/// The options that each constraint has left.
#[derive(Clone)]
struct State([u16; CONSTRAINTS]);

/// Constraints that are down to one option, which has yet to be played.
type Forced = ArrayVec<u16, CONSTRAINTS>;

impl State {
    fn first_option(&self, constraint: usize) -> usize {
        MATRIX.options[constraint][self.0[constraint].trailing_zeros() as usize].into()
    }

    /// On failure, returns the constraint that has run out of options.
    fn remove(&mut self, candidate: usize, forced: &mut Forced) -> Result<(), usize> {
        for (constraint, bit) in MATRIX.constraints[candidate] {
            let options = &mut self.0[usize::from(constraint)];
            *options &= !bit;
            if *options & options.wrapping_sub(1) == 0 {
                if *options == 0 {
                    return Err(constraint.into());
                }
                forced.push(constraint);
            }
        }
        Ok(())
    }

    fn place(&mut self, candidate: usize, forced: &mut Forced) -> Result<(), usize> {
        for (constraint, bit) in MATRIX.constraints[candidate] {
            let constraint = usize::from(constraint);
            let mut rivals = self.0[constraint] & !bit;
            while rivals != 0 {
                let rival = MATRIX.options[constraint][rivals.trailing_zeros() as usize];
                self.remove(rival.into(), forced)?;
                rivals &= rivals - 1;
            }
        }
        Ok(())
    }

    fn play_forced(&mut self, forced: &mut Forced) -> Result<(), usize> {
        while let Some(constraint) = forced.pop() {
            self.place(self.first_option(constraint.into()), forced)?;
        }
        Ok(())
    }

    /// Decides `candidate` one way or the other, and plays all that follows.
    fn decide(&mut self, candidate: usize, placed: bool) -> Result<(), usize> {
        let forced = &mut Forced::new();
        if placed { self.place(candidate, forced) } else { self.remove(candidate, forced) }?;
        self.play_forced(forced)
    }

    fn new(board: &Board) -> Option<Self> {
        let mut state = Self([0; CONSTRAINTS]);
        for candidate in (0..Candidate::COUNT).filter(|&i| board.allows(Candidate::from_index(i))) {
            for (constraint, bit) in MATRIX.constraints[candidate] {
                state.0[usize::from(constraint)] |= bit;
            }
        }
        if state.0.contains(&0) {
            return None;
        }
        let single = |&constraint: &u16| state.0[usize::from(constraint)].is_power_of_two();
        let mut forced = (0..CONSTRAINTS as u16).filter(single).collect();
        state.play_forced(&mut forced).ok()?;
        Some(state)
    }

    fn to_board(&self) -> Board {
        let value = |cell: usize| Digit::from_index(self.0[cell].trailing_zeros() as usize).get();
        Board::new(&Grid::from_values(std::array::from_fn(value)))
    }
}

/// What the second search has learnt. It carries over between questions about one puzzle.
pub struct Cover {
    weights: [u32; CONSTRAINTS],
    /// Branch points visited so far.
    pub nodes: u64,
}

impl Cover {
    pub fn new() -> Self {
        Self { weights: [1; CONSTRAINTS], nodes: 0 }
    }

    /// Any one solution of `board`.
    pub fn solve(&mut self, board: &Board, stop: Stop<'_>) -> Result<Option<Board>, Stopped> {
        let Some(mut state) = State::new(board) else { return Ok(None) };
        let mut guesses: Vec<(State, usize)> = Vec::new();
        let mut run_length = FIRST_RESTART;
        let mut restart_at = self.nodes + run_length;
        while let Some(constraint) = self.most_troubled(&state) {
            self.nodes += 1;
            if self.nodes.is_multiple_of(NODES_PER_POLL) {
                poll(stop)?;
            }
            let candidate = state.first_option(constraint);
            guesses.push((state.clone(), candidate));
            let mut outcome = state.decide(candidate, true);
            while let Err(failed) = outcome {
                self.weights[failed] = self.weights[failed].saturating_add(1);
                let Some((before, wrong)) = guesses.pop() else { return Ok(None) };
                state = before;
                outcome = state.decide(wrong, false);
            }
            if self.nodes >= restart_at {
                run_length += run_length / 2;
                restart_at = self.nodes + run_length;
                // The state before the first open guess keeps all that has been proved outright.
                state = guesses.drain(..).next().map_or(state, |(before, _)| before);
            }
        }
        Ok(Some(state.to_board()))
    }

    /// The open constraint with the least options ÷ weight.
    fn most_troubled(&self, state: &State) -> Option<usize> {
        /// 2520 ÷ the number of options, which is always whole; 0 for a met constraint.
        static URGENCY: [u16; 512] = {
            let mut table = [0; 512];
            let mut options = 3usize;
            while options < 512 {
                if !options.is_power_of_two() {
                    table[options] = 2520 / options.count_ones() as u16;
                }
                options += 1;
            }
            table
        };
        let score = |i: usize| {
            let urgency = u64::from(URGENCY[usize::from(state.0[i] & 511)]);
            (urgency * u64::from(self.weights[i])) << 9 | (511 - i as u64)
        };
        let best = (0..CONSTRAINTS).map(score).max()?;
        (best >> 9 != 0).then_some(511 - (best & 511) as usize)
    }
}
