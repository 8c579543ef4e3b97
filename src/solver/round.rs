//! One round of deduction, written once for every CPU and both layouts. It has no branches.

use super::band::{CELLS, GUARDS, decrement_rows, drop_first_in_rows, fill_rows};
use super::vector::Words;

/// All three bands of one or more digits.
pub trait Plane: Words {
    /// How many digits lie side by side in it: 1 or 2.
    const DIGITS: usize;

    /// A layout applies the [filters](super::filters) either to all the planes at once,
    #[inline(always)]
    fn filter_together<const N: usize>(_planes: &mut [Self; N]) {}

    /// or to each in turn, which can then leave out the cells that earlier digits have `claimed`.
    #[inline(always)]
    fn filter_in_turn(self, _claimed: Self) -> Self {
        self
    }

    fn swap_digits(self) -> Self;
    /// All ones where the last plane has room for more digits than there are.
    fn padding() -> Self;
}

/// What a round found. Each field is true of a puzzle if any of its words is not zero.
pub struct Verdict<P> {
    /// The puzzle has no solution.
    pub broken: P,
    /// A single removed something, so another round is worth its cost.
    pub progress: P,
}

/// Filters every digit by stack and band, then plays all the singles that this uncovers.
///
/// `scratch` is the caller's, so that it need not be cleared for every round.
#[inline(always)]
pub fn round<P: Plane, const N: usize>(planes: &mut [P; N], scratch: &mut [P; N]) -> Verdict<P> {
    let zero = P::splat(0);
    let mut candidates = Tally::new();
    let mut claims = Tally::new();
    let alone_in_row = scratch;
    let mut occupied_rows = !zero;
    P::filter_together(planes);
    for i in 0..N {
        let x = planes[i].filter_in_turn(claims.once);
        planes[i] = x;
        alone_in_row[i] = x & !fill_rows(drop_first_in_rows(x));
        candidates.add(x);
        claims.add(alone_in_row[i]);
        let padding = if i == N - 1 { P::padding() } else { zero };
        occupied_rows = occupied_rows & (decrement_rows(x) | padding);
    }
    candidates.merge_digits();
    claims.merge_digits();

    let empty_cells = !candidates.once & P::splat(CELLS);
    let empty_rows = !occupied_rows & P::splat(GUARDS);
    let mut verdict = Verdict { broken: empty_cells | empty_rows | claims.twice, progress: zero };
    for i in 0..N {
        let x = planes[i];
        let singles = alone_in_row[i] | (x & !candidates.twice);
        planes[i] = singles | (x & !(claims.once | fill_rows(singles)));
        verdict.broken = verdict.broken | drop_first_in_rows(singles);
        verdict.progress = verdict.progress | (x ^ planes[i]);
    }
    verdict
}

/// For each cell, whether at least one and at least two digits have its bit.
struct Tally<P> {
    once: P,
    twice: P,
}

impl<P: Plane> Tally<P> {
    #[inline(always)]
    fn new() -> Self {
        Self { once: P::splat(0), twice: P::splat(0) }
    }

    #[inline(always)]
    fn add(&mut self, x: P) {
        self.twice = self.twice | (self.once & x);
        self.once = self.once | x;
    }

    /// Adds up the digits that share a plane, so that each of them sees the total.
    #[inline(always)]
    fn merge_digits(&mut self) {
        if P::DIGITS == 2 {
            self.twice = self.twice | self.twice.swap_digits();
            self.add(self.once.swap_digits());
        }
    }
}
