//! The fast search on one puzzle: its digits side by side in a few vectors.

use arrayvec::ArrayVec;

use super::board::Board;
use super::filters::{filter_bands, filter_stacks};
use super::guess::{Order, split};
use super::round::{Plane, round};
use super::vector::{Grouped, Task};

/// The branches still to be searched. Each stands for a guess that filled a cell, so 81 is ample.
pub type Pending = ArrayVec<Board, 81>;

/// How a [`Dive`] ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DiveEnd {
    /// The board is a solution. The branches not yet searched have been added to `pending`.
    Solved,
    /// The board had no solution.
    Impossible,
    /// The guesses ran out before any solution was found. `pending` is as it was.
    GaveUp,
    /// The failures ran out. The branches not yet searched have been added to `pending`.
    Paused,
}

/// A depth-first search from `board` to its first solution.
pub struct Dive<'a> {
    pub board: &'a mut Board,
    pub pending: &'a mut Pending,
    pub order: Order<'a>,
    pub guesses_left: &'a mut u32,
    pub failures_left: &'a mut u32,
}

impl Task for Dive<'_> {
    type Output = DiveEnd;

    #[inline(always)]
    fn run<G: Grouped, const N: usize>(self) -> DiveEnd {
        let Self { board, pending, mut order, guesses_left, failures_left } = self;
        let floor = pending.len();
        loop {
            if (Deduce { board }).run::<G, N>() {
                if split(board, order, |otherwise| pending.push(otherwise)) {
                    if *guesses_left == 0 {
                        pending.truncate(floor);
                        return DiveEnd::GaveUp;
                    }
                    *guesses_left -= 1;
                    continue;
                }
                if board.has_full_columns() {
                    return DiveEnd::Solved;
                }
            }
            let Some(next) = pending[floor..].last() else { return DiveEnd::Impossible };
            if *failures_left == 0 {
                return DiveEnd::Paused;
            }
            if matches!(order, Order::Hopeful) {
                order = Order::Fastest;
            }
            *failures_left -= 1;
            *board = *next;
            pending.pop();
        }
    }
}

/// Plays rounds until they stop finding singles. The result is `false` on a contradiction.
pub struct Deduce<'a> {
    pub board: &'a mut Board,
}

impl Task for Deduce<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<G: Grouped, const N: usize>(self) -> bool {
        /// The fourth word of each group belongs to no band.
        const BAND_LANES: u32 = 0x7777;

        let words: &mut [u32] = bytemuck::cast_slice_mut(&mut self.board.0);
        let mut planes = [G::splat(0); N];
        for (i, plane) in planes.iter_mut().enumerate() {
            plane.words_mut().copy_from_slice(&words[i * G::LANES..][..G::LANES]);
        }
        loop {
            let verdict = round(&mut planes, &mut [G::splat(0); N]);
            if verdict.broken.nonzero_lanes() & BAND_LANES != 0 {
                return false;
            }
            if verdict.progress.nonzero_lanes() == 0 {
                break;
            }
        }
        for (i, plane) in planes.iter().enumerate() {
            words[i * G::LANES..][..G::LANES].copy_from_slice(plane.words());
        }
        true
    }
}

impl<G: Grouped> Plane for G {
    const DIGITS: usize = G::LANES / 4;

    /// One puzzle waits on latency, so work that can overlap is kept side by side.
    #[inline(always)]
    fn filter_together<const N: usize>(planes: &mut [Self; N]) {
        // There are nine planes or five. A last pair is made up to three with an empty one.
        let (threes, rest) = planes.as_chunks_mut();
        let mut last = [Self::splat(0); 3];
        last[..rest.len()].copy_from_slice(rest);
        for three in &mut *threes {
            *three = filter_stacks(*three, Self::rotate_three);
        }
        last = filter_stacks(last, Self::rotate_three);
        for three in threes {
            *three = filter_bands(*three);
        }
        rest.copy_from_slice(&filter_bands(last)[..rest.len()]);
    }

    #[inline(always)]
    fn swap_digits(self) -> Self {
        self.swap_groups()
    }

    /// At either width the last vector holds just the ninth digit.
    #[inline(always)]
    fn padding() -> Self {
        let mut padding = Self::splat(u32::MAX);
        padding.words_mut()[..4].fill(0);
        padding
    }
}
