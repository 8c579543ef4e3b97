//! The fast search on one hard puzzle, with a branch of it in each lane.
//!
//! One board at a time waits on latency. To prove a puzzle unique every branch must be searched, so
//! the lanes waste nothing by taking them in any order.

use super::board::Board;
use super::guess::{Order, split};
use super::lanes::{Bands, Bits, read_lane, write_lane};
use super::round::round;
use super::vector::{Vector, WideTask, Words};

/// Counts the solutions of `branches` up to `limit`, or gives `None` if the guesses run out.
pub struct BranchesInLanes<'a> {
    pub branches: Vec<Board>,
    pub limit: u64,
    pub guesses_left: &'a mut u32,
    /// Set to one of the solutions.
    pub witness: &'a mut Board,
}

impl WideTask for BranchesInLanes<'_> {
    type Output = Option<u64>;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> Option<u64> {
        let mut planes = [Bands::<V>::splat(0); 9];
        let mut scratch = planes;
        let mut busy = 0u32;
        let mut count = 0;
        loop {
            for lane in Bits(!busy & ((1 << V::LANES) - 1)) {
                let Some(branch) = self.branches.last() else { break };
                write_lane(&mut planes, lane, branch);
                self.branches.pop();
                busy |= 1 << lane;
            }
            if busy == 0 {
                return Some(count);
            }

            let verdict = round(&mut planes, &mut scratch);
            busy &= !verdict.broken.nonzero_lanes();
            for lane in Bits(busy & !verdict.progress.nonzero_lanes()) {
                let mut board = read_lane(&planes, lane);
                if split(&mut board, Order::Fastest, |otherwise| self.branches.push(otherwise)) {
                    *self.guesses_left = self.guesses_left.checked_sub(1)?;
                    write_lane(&mut planes, lane, &board);
                    continue;
                }
                busy ^= 1 << lane;
                if board.has_full_columns() {
                    (*self.witness, count) = (board, count + 1);
                    if count == self.limit {
                        return Some(count);
                    }
                }
            }
        }
    }
}
