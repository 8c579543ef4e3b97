//! Part of a row or a column that has a given sum, for sandwiches and X-sums.

use crate::variant::engine::digits::{Digits, Extremes};

/// A filling with more combinations than this is held to bounds instead.
const MOST_COMBINATIONS: usize = 64;

pub struct Filling {
    /// The digits that the cells inside and outside share between them.
    pool: Digits,
    sum: i32,
    /// `None` if there are too many.
    sets: Option<Vec<Digits>>,
}

impl Filling {
    pub fn new(pool: Digits, length: u32, sum: i64) -> Self {
        // No line has a sum outside these.
        let sum = sum.clamp(-1, 1 << 16) as i32;
        let combinations = |sum| pool.combinations(length, sum, MOST_COMBINATIONS);
        Self { pool, sum, sets: u32::try_from(sum).map_or(Some(Vec::new()), combinations) }
    }

    /// The digits that can be used inside it and outside it, if it can be filled at all.
    pub fn shares<'a>(
        &self,
        inside: &[Digits],
        outside: impl Iterator<Item = &'a Digits> + Clone,
    ) -> Option<(Digits, Digits)> {
        let Some(sets) = &self.sets else {
            let mut extremes = Extremes::default();
            for &digits in inside {
                extremes.add(Some(digits & self.pool).filter(|it| !it.is_empty())?);
            }
            let over = self.sum - extremes.least_sum;
            let under = extremes.greatest_sum - self.sum;
            return (over >= 0 && under >= 0)
                .then(|| (extremes.within(over, under) & self.pool, self.pool));
        };
        let fits = |set: &&Digits| {
            can_fill(inside.iter(), **set) && can_fill(outside.clone(), self.pool - **set)
        };
        let shares = sets.iter().filter(fits).map(|&set| (set, self.pool - set));
        shares.reduce(|all, one| (all.0 | one.0, all.1 | one.1))
    }
}

/// Whether each cell has some digit of `set`, and each digit some cell.
fn can_fill<'a>(mut cells: impl Iterator<Item = &'a Digits>, set: Digits) -> bool {
    let available =
        cells.try_fold(Digits::NONE, |all, &digits| digits.meets(set).then_some(all | digits));
    available.is_some_and(|available| set.is_within(available))
}
