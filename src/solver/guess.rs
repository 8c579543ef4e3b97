//! Where to branch when deduction has run dry.

use std::ops::Range;

use wide::u32x4;

use super::board::{Board, Spot};
use crate::grid::Digit;

/// With this many cells open, two guesses at opposite ends of the board seldom get in each other's way.
const ROOM_FOR_TWO: Range<u32> = 12..48;

/// How a search picks its guesses.
#[derive(Clone, Copy)]
pub enum Order<'a> {
    /// Whatever keeps the search small.
    Fastest,
    /// The same, on a board where nothing has failed yet. If it has many solutions, nearly any guess
    /// is right. So on a half-filled one, two are taken at once, and share their rounds.
    Hopeful,
    /// The last open cell and its lowest digit, so the first solution found is the smallest.
    Smallest,
    /// Straight to this solution.
    Towards(&'a Board),
}

/// Plays a guess on `board`, and gives `leave` the board on which that guess is wrong. Returns
/// `false` if no cell has a choice left.
#[inline(always)]
pub fn split(board: &mut Board, order: Order<'_>, mut leave: impl FnMut(Board)) -> bool {
    let [_, open, three, four] = at_least::<4>(board);
    if open == 0 {
        return false;
    }
    let pairs = open & !three;
    if matches!(order, Order::Hopeful)
        && pairs.count_ones() >= 2
        && ROOM_FOR_TWO.contains(&open.count_ones())
    {
        for spot in [Spot::first_of(pairs), Spot::from_bit(pairs.ilog2())] {
            let candidates = board.candidates(spot);
            leave(play(board, spot, candidates, lowest(candidates)));
        }
        return true;
    }
    let spot = match order {
        Order::Smallest => Spot::from_bit(open.ilog2()),
        _ if pairs != 0 => busiest(pairs, open),
        _ if three != four => busiest(three & !four, open),
        _ => fewest_of_many(board),
    };
    let candidates = board.candidates(spot);
    let digit = lowest(match order {
        Order::Towards(solution) => solution.candidates(spot),
        _ => candidates,
    });
    leave(play(board, spot, candidates, digit));
    true
}

#[inline(always)]
fn play(board: &mut Board, spot: Spot, candidates: u32, digit: Digit) -> Board {
    let mut otherwise = *board;
    let others = candidates & !(1 << digit.index());
    if others.is_power_of_two() {
        otherwise.place(spot, lowest(others));
    } else {
        otherwise.remove(spot, digit);
    }
    board.place(spot, digit);
    otherwise
}

#[inline(always)]
fn lowest(candidates: u32) -> Digit {
    Digit::from_index(candidates.trailing_zeros() as usize)
}

/// Entry `i` holds the cells that have more than `i` candidates.
#[inline(always)]
fn at_least<const N: usize>(board: &Board) -> [u128; N] {
    let mut levels = [u32x4::ZERO; N];
    for &digit in board.digits() {
        for level in (1..N).rev() {
            levels[level] |= levels[level - 1] & digit;
        }
        levels[0] |= digit;
    }
    levels.map(bytemuck::cast)
}

/// The cell among `cells` that sees the most `open` ones: a guess there has the most effect.
#[inline(always)]
fn busiest(mut cells: u128, open: u128) -> Spot {
    let mut best = 0;
    while cells != 0 {
        let spot = Spot::first_of(cells);
        cells &= cells - 1;
        // The low byte breaks ties in favour of the earliest cell.
        best = best.max((spot.peers() & open).count_ones() << 8 | (255 - spot.bit()));
    }
    Spot::from_bit(255 - (best & 255))
}

/// A cell with the fewest candidates, when every open cell has four or more.
#[cold]
fn fewest_of_many(board: &Board) -> Spot {
    let levels = at_least::<10>(board);
    let exactly = levels[3..].windows(2).map(|pair| pair[0] & !pair[1]);
    Spot::first_of(exactly.into_iter().find(|&cells| cells != 0).unwrap_or(levels[1]))
}
