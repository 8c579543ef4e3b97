//! The guarded search: the fast one while it gets on, the second one when it does not.
//!
//! Everything that asks whether a grid can be solved comes through here.

use std::sync::atomic::{AtomicU64, Ordering};

use super::board::{Board, Spot};
use super::branches::BranchesInLanes;
use super::dive::{Deduce, Dive, DiveEnd, Pending};
use super::guess::Order;
use super::learner::Learner;
use super::path::VectorPath;
use super::vector::{dispatch, dispatch_wide};
use crate::grid::{Cell, Digit};
use crate::stop::{Stop, Stopped, poll};

/// Guesses without a new solution before the fast search hands over. The hardest known puzzles
/// need a few hundred.
pub const GUESS_BUDGET: u32 = 1024;
/// What each later branch gets once the budget is spent.
const MINIMUM_GUESSES: u32 = 64;
/// What plain backtracking from the last cell gets, to find the smallest solution.
const ORDERED_GUESSES: u32 = 128;
/// After this many failures, a count to two goes on in the lanes.
const SOLO_FAILURES: u32 = 16;
const BRANCHES_PER_POLL: u64 = 256;

static HAND_OVERS: AtomicU64 = AtomicU64::new(0);

/// How often, in this process, the fast search has handed a grid to the second search.
pub fn hand_overs() -> u64 {
    HAND_OVERS.load(Ordering::Relaxed)
}

/// Asks any number of questions about one puzzle. They share one budget of guesses, and what
/// the second search learns.
pub struct Search<'a> {
    path: VectorPath,
    stop: Stop<'a>,
    budget: u32,
    /// No dive gets more guesses than this.
    cap: u32,
    learner: Option<Box<Learner>>,
    guesses: u64,
    branches: u64,
}

impl<'a> Search<'a> {
    #[inline]
    pub fn new(path: VectorPath, stop: Stop<'a>) -> Self {
        Self {
            path,
            stop,
            budget: GUESS_BUDGET,
            cap: GUESS_BUDGET,
            learner: None,
            guesses: 0,
            branches: 0,
        }
    }

    /// A search that leaves every guess to the second search.
    #[cfg(test)]
    pub fn without_guesses(path: VectorPath, stop: Stop<'a>) -> Self {
        Self { cap: 0, ..Self::new(path, stop) }
    }

    /// The work done so far, in guesses. A step of the second search costs about five.
    pub fn effort(&self) -> u64 {
        self.guesses + 5 * self.learner.as_ref().map_or(0, |learner| learner.steps)
    }

    /// Counts the solutions of `board` up to `limit`, and shows each to `visit`.
    #[inline]
    pub fn count(
        &mut self,
        mut board: Board,
        limit: u64,
        mut visit: impl FnMut(&Board),
    ) -> Result<u64, Stopped> {
        let mut pending = Pending::new();
        let mut count = 0;
        while count < limit {
            if self.solve_branch(&mut board, &mut pending)? {
                visit(&board);
                count += 1;
                // Only long counts earn their budget back: it bounds all else that is asked.
                if count >= 2 && count < limit {
                    self.budget = GUESS_BUDGET;
                }
            }
            let Some(next) = pending.pop() else { break };
            board = next;
        }
        Ok(count)
    }

    /// The number of solutions up to 2, with `witness` set to any one of them.
    #[inline]
    pub fn count_to_two(&mut self, board: Board, witness: &mut Board) -> Result<u64, Stopped> {
        let allowed = self.budget.min(self.cap);
        let mut left = allowed;
        let count = self.count_briefly(board, witness, &mut left);
        self.guesses += u64::from(allowed - left);
        self.budget -= allowed - left;
        count.map_or_else(|| self.count(board, 2, |solution| *witness = *solution), Ok)
    }

    /// It starts alone, and shares the branches among the lanes once the puzzle has proved hard.
    #[inline]
    fn count_briefly(
        &self,
        mut board: Board,
        witness: &mut Board,
        guesses_left: &mut u32,
    ) -> Option<u64> {
        let mut pending = Pending::new();
        let mut count = 0;
        let mut failures = SOLO_FAILURES;
        loop {
            let order = if count == 0 { Order::Hopeful } else { Order::Fastest };
            let failures_left = &mut failures;
            match dispatch(
                self.path,
                Dive {
                    board: &mut board,
                    pending: &mut pending,
                    order,
                    guesses_left,
                    failures_left,
                },
            ) {
                DiveEnd::Solved => (*witness, count) = (board, count + 1),
                DiveEnd::Impossible => {}
                DiveEnd::GaveUp => return None,
                DiveEnd::Paused => break,
            }
            let Some(next) = pending.pop().filter(|_| count < 2) else { return Some(count) };
            board = next;
        }
        let mut branches = Vec::with_capacity(pending.capacity());
        branches.extend(&pending);
        Some(
            count
                + dispatch_wide(
                    self.path,
                    BranchesInLanes { branches, limit: 2 - count, guesses_left, witness },
                )?,
        )
    }

    /// Any one solution of `board`.
    pub fn find(&mut self, mut board: Board) -> Result<Option<Board>, Stopped> {
        Ok(self.solve_branch(&mut board, &mut Pending::new())?.then_some(board))
    }

    /// The smallest solution, and whether it is the only one, if one short search in that order
    /// shows both.
    #[inline]
    pub fn smallest_at_once(&mut self, mut board: Board) -> Option<(Board, bool)> {
        let mut pending = Pending::new();
        let start = self.guesses;
        let most = ORDERED_GUESSES.min(self.cap);
        if self.dive(&mut board, &mut pending, Order::Smallest, most) != DiveEnd::Solved {
            return None;
        }
        while let Some(mut branch) = pending.pop() {
            let left = most - (self.guesses - start) as u32;
            match self.dive(&mut branch, &mut pending, Order::Fastest, left) {
                DiveEnd::Solved => return Some((board, false)),
                DiveEnd::Impossible => {}
                DiveEnd::GaveUp | DiveEnd::Paused => return None,
            }
        }
        Some((board, true))
    }

    /// The smallest solution of `board` when read from the last cell backwards, given any one.
    pub fn smallest(&mut self, mut board: Board, mut witness: Board) -> Result<Board, Stopped> {
        // Plain backtracking in that order nearly always gets there at once.
        let mut attempt = board;
        let end = self.dive(
            &mut attempt,
            &mut Pending::new(),
            Order::Smallest,
            ORDERED_GUESSES.min(self.cap),
        );
        if end == DiveEnd::Solved {
            return Ok(attempt);
        }
        for spot in Cell::all().rev().map(Spot::of) {
            dispatch(self.path, Deduce { board: &mut board });
            // All the lower digits are tried at once, because they tend to fail for one reason.
            loop {
                let digit = Digit::from_index(witness.candidates(spot).ilog2() as usize);
                let mut lower = board;
                Digit::all().skip(digit.index()).for_each(|other| lower.remove(spot, other));
                let smaller = if lower.candidates(spot) == 0 { None } else { self.find(lower)? };
                let Some(smaller) = smaller else { break board.place(spot, digit) };
                witness = smaller;
            }
        }
        Ok(witness)
    }

    /// Turns `board` into its first solution, and adds the rest of its branches to `pending`.
    #[inline]
    pub fn solve_branch(
        &mut self,
        board: &mut Board,
        pending: &mut Pending,
    ) -> Result<bool, Stopped> {
        self.branches += 1;
        let start = *board;
        let guesses_before = self.guesses;
        let end = self.dive(
            board,
            pending,
            Order::Fastest,
            self.budget.max(MINIMUM_GUESSES).min(self.cap),
        );
        let spent = (self.guesses - guesses_before) as u32;
        self.budget = self.budget.saturating_sub(spent);
        if spent >= MINIMUM_GUESSES || self.branches.is_multiple_of(BRANCHES_PER_POLL) {
            poll(self.stop)?;
        }
        if end != DiveEnd::GaveUp {
            return Ok(end == DiveEnd::Solved);
        }
        *board = start;
        self.hand_over(board, pending)
    }

    #[cold]
    fn hand_over(&mut self, board: &mut Board, pending: &mut Pending) -> Result<bool, Stopped> {
        let learner = self.learner.get_or_insert_with(|| {
            HAND_OVERS.fetch_add(1, Ordering::Relaxed);
            Box::new(Learner::new())
        });
        let Some(solution) = learner.solve(board, self.stop)? else { return Ok(false) };
        // Walking to the solution leaves behind the branches that hold all the others.
        let end = self.dive(board, pending, Order::Towards(&solution), u32::MAX);
        debug_assert!(end == DiveEnd::Solved);
        Ok(true)
    }

    #[inline]
    fn dive(
        &mut self,
        board: &mut Board,
        pending: &mut Pending,
        order: Order<'_>,
        guesses: u32,
    ) -> DiveEnd {
        let mut left = guesses;
        let mut unlimited = u32::MAX;
        let dive =
            Dive { board, pending, order, guesses_left: &mut left, failures_left: &mut unlimited };
        let end = dispatch(self.path, dive);
        self.guesses += u64::from(guesses - left);
        end
    }
}
