//! The fast search on many puzzles: one in each lane of 27 vectors.
//!
//! Every round advances all the lanes. A lane that fails or stalls is then served by itself: it
//! backtracks, guesses, or takes the next puzzle.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use wide::u32x4;

use super::band::next_row;
use super::board::Board;
use super::filters::{filter_bands, filter_stacks};
use super::guess::{Order, split};
use super::round::{Plane, round};
use super::search::GUESS_BUDGET;
use super::vector::{Vector, WideTask, Words};
use crate::grid::Grid;
use crate::stop::{Stop, Stopped, poll};

const ROUNDS_PER_POLL: u32 = 256;

/// Counts the solutions of `grids` up to `limit`, which is at least 1.
///
/// A count stays `None` if its puzzle is better left to the guarded search: it used up its
/// guesses, or it was one of the last and would have kept a nearly empty vector running.
pub struct Lanes<'a, F> {
    pub grids: &'a [Grid],
    pub limit: u64,
    pub stop: Stop<'a>,
    /// Called with a puzzle's index and its first solution.
    pub on_solution: F,
}

/// The search in one lane.
#[derive(Default)]
struct Lane {
    puzzle: usize,
    count: u64,
    guesses: u32,
    has_backtracked: bool,
    pending: Vec<Board>,
}

impl<F: FnMut(usize, &Board)> WideTask for Lanes<'_, F> {
    type Output = Result<Vec<Option<u64>>, Stopped>;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> Self::Output {
        let mut counts = vec![None; self.grids.len()];
        let mut planes = [Bands::<V>::splat(0); 9];
        let mut scratch = planes;
        let mut lanes: [Lane; 16] = Default::default();
        let mut waiting = self.grids.iter().enumerate();
        let mut idle = (1u32 << V::LANES) - 1;
        let mut rounds = 0u32;
        loop {
            for index in Bits(idle) {
                let Some((puzzle, grid)) = waiting.next() else { break };
                let lane = &mut lanes[index % V::LANES];
                (lane.puzzle, lane.count, lane.guesses) = (puzzle, 0, 0);
                lane.has_backtracked = false;
                lane.pending.clear();
                write_lane(&mut planes, index, &Board::new(grid));
                idle ^= 1 << index;
            }
            let busy = !idle & ((1 << V::LANES) - 1);
            if busy.count_ones() as usize <= V::LANES / 4 {
                return Ok(counts);
            }
            rounds = rounds.wrapping_add(1);
            if rounds.is_multiple_of(ROUNDS_PER_POLL) {
                poll(self.stop)?;
            }

            let verdict = round(&mut planes, &mut scratch);
            let mut finished_branch = verdict.broken.nonzero_lanes() & busy;
            for index in Bits(busy & !finished_branch & !verdict.progress.nonzero_lanes()) {
                let lane = &mut lanes[index % V::LANES];
                let mut board = read_lane(&planes, index);
                let order = if lane.has_backtracked { Order::Fastest } else { Order::Hopeful };
                if split(&mut board, order, |otherwise| lane.pending.push(otherwise)) {
                    write_lane(&mut planes, index, &board);
                    lane.guesses += 1;
                    idle |= u32::from(lane.guesses > GUESS_BUDGET) << index;
                    continue;
                }
                if board.has_full_columns() {
                    if lane.count == 0 {
                        (self.on_solution)(lane.puzzle, &board);
                    }
                    (lane.count, lane.guesses) = (lane.count + 1, 0);
                }
                finished_branch |= 1 << index;
            }
            for index in Bits(finished_branch) {
                let lane = &mut lanes[index % V::LANES];
                if let Some(next) = lane.pending.last().filter(|_| lane.count < self.limit) {
                    write_lane(&mut planes, index, next);
                    lane.pending.pop();
                    lane.has_backtracked = true;
                } else {
                    counts[lane.puzzle] = Some(lane.count);
                    idle |= 1 << index;
                }
            }
        }
    }
}

#[inline(always)]
pub fn read_lane<V: Vector>(planes: &[Bands<V>; 9], lane: usize) -> Board {
    let lane = lane % V::LANES;
    let mut board = Board::ZERO;
    for (digit, Bands([top, middle, bottom])) in board.0.iter_mut().zip(planes) {
        *digit =
            u32x4::from_array([top.words()[lane], middle.words()[lane], bottom.words()[lane], 0]);
    }
    board
}

#[inline(always)]
pub fn write_lane<V: Vector>(planes: &mut [Bands<V>; 9], lane: usize, board: &Board) {
    for (plane, digit) in planes.iter_mut().zip(board.digits()) {
        for (band, &word) in plane.0.iter_mut().zip(digit.as_array()) {
            band.words_mut()[lane % V::LANES] = word;
        }
    }
}

/// The positions of a word's set bits.
pub struct Bits(pub u32);

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let position = (self.0 != 0).then_some(self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        position
    }
}

/// One digit of many puzzles: a vector for each band.
#[derive(Clone, Copy)]
pub struct Bands<V>([V; 3]);

impl<V: Vector> Bands<V> {
    #[inline(always)]
    pub fn nonzero_lanes(self) -> u32 {
        (self.0[0] | self.0[1] | self.0[2]).nonzero_lanes()
    }
}

impl<V: Vector> Plane for Bands<V> {
    const DIGITS: usize = 1;

    /// Taking out the claimed cells at once saves a fifth of the rounds.
    #[inline(always)]
    fn filter_in_turn(self, claimed: Self) -> Self {
        Self(filter_bands(filter_stacks((self & !claimed).0, next_row)))
    }

    #[inline(always)]
    fn swap_digits(self) -> Self {
        self
    }

    #[inline(always)]
    fn padding() -> Self {
        Self::splat(0)
    }
}

impl<V: Vector> Words for Bands<V> {
    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self([V::splat(word); 3])
    }
}

macro_rules! band_by_band {
    ($($trait:ident $method:ident),*; $($shift_trait:ident $shift:ident),*) => {
        $(impl<V: Vector> $trait for Bands<V> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, Self([x, y, z]): Self) -> Self {
                Self([self.0[0].$method(x), self.0[1].$method(y), self.0[2].$method(z)])
            }
        })*
        $(impl<V: Vector> $shift_trait<u32> for Bands<V> {
            type Output = Self;
            #[inline(always)]
            fn $shift(self, bits: u32) -> Self {
                Self([self.0[0].$shift(bits), self.0[1].$shift(bits), self.0[2].$shift(bits)])
            }
        })*
    };
}

band_by_band!(Add add, Sub sub, BitAnd bitand, BitOr bitor, BitXor bitxor; Shl shl, Shr shr);

impl<V: Vector> Not for Bands<V> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(u32::MAX)
    }
}
