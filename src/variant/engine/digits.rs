//! Sets of digits, as bits.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub};

/// Bit `d` stands for the digit `d`, so that a shift adds. Iterates in ascending order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Digits(pub u32);

impl Digits {
    pub const NONE: Self = Self(0);
    pub const ANY: Self = Self(u32::MAX);

    #[inline]
    pub fn only(digit: u32) -> Self {
        Self(1 << digit)
    }

    /// From `low` to `high`, either of which may be out of range.
    #[inline]
    pub fn between(low: i32, high: i32) -> Self {
        let below = |end: i32| (1u64 << end.clamp(0, 32)) - 1;
        Self((below(high + 1) & !below(low)) as u32)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether there are several.
    #[inline]
    pub fn is_open(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Itself, unless there are several.
    #[inline]
    pub fn if_fixed(self) -> Self {
        if self.is_open() { Self::NONE } else { self }
    }

    #[inline]
    pub fn has(self, digit: u32) -> bool {
        self.0 >> digit & 1 == 1
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    #[inline]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub fn lowest(self) -> u32 {
        self.0.trailing_zeros()
    }

    #[inline]
    pub fn highest(self) -> u32 {
        (self.0 | 1).ilog2()
    }

    /// `total - d` for each `d`.
    #[inline]
    pub fn taken_from(self, total: i32) -> Self {
        let reversed = u64::from(self.0.reverse_bits()) << 32;
        Self(if (0..64).contains(&total) { (reversed >> (63 - total)) as u32 } else { 0 })
    }

    /// Every set of `count` of these with this sum, or `None` if there are more than `most`.
    pub fn combinations(self, count: u32, sum: u32, most: usize) -> Option<Vec<Self>> {
        fn add(
            pool: Digits,
            chosen: Digits,
            count: u32,
            sum: i64,
            most: usize,
            sets: &mut Vec<Digits>,
        ) -> Option<()> {
            let steps = i64::from(count * count.saturating_sub(1) / 2);
            let count_wide = i64::from(count);
            let sums = count_wide * i64::from(pool.lowest()) + steps
                ..=count_wide * i64::from(pool.highest()) - steps;
            if pool.len() < count || !sums.contains(&sum) {
                return Some(());
            }
            if count == 0 {
                sets.push(chosen);
                return (sets.len() <= most).then_some(());
            }
            let first = Digits::only(pool.lowest());
            add(
                pool - first,
                chosen | first,
                count - 1,
                sum - i64::from(pool.lowest()),
                most,
                sets,
            )?;
            add(pool - first, chosen, count, sum, most, sets)
        }
        let mut sets = Vec::new();
        add(self, Self::NONE, count, sum.into(), most, &mut sets).map(|()| sets)
    }
}

impl Iterator for Digits {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        let lowest = (self.0 != 0).then(|| self.lowest());
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}

impl FromIterator<u32> for Digits {
    fn from_iter<I: IntoIterator<Item = u32>>(digits: I) -> Self {
        digits.into_iter().fold(Self::NONE, |all, digit| all | Self::only(digit))
    }
}

impl BitAnd for Digits {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Digits {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Digits {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitAndAssign for Digits {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        self.0 &= other.0;
    }
}

impl BitOrAssign for Digits {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// The least and the greatest digits that cells which must all differ can have between them.
#[derive(Clone, Copy, Default)]
pub struct Extremes {
    least: u64,
    /// Bit `31 - d` stands for `d`, so that both ends are found in the same way.
    greatest: u64,
    pub least_sum: i32,
    pub greatest_sum: i32,
}

impl Extremes {
    /// The cell takes the nearest digit to its own extreme that no other has taken.
    #[inline]
    pub fn add(&mut self, digits: Digits) {
        let take = |taken: &mut u64, from: u32| {
            let bit = (!*taken & (u64::MAX << from)).trailing_zeros().min(63);
            *taken |= 1 << bit;
            bit as i32
        };
        self.least_sum += take(&mut self.least, digits.lowest());
        self.greatest_sum += 31 - take(&mut self.greatest, 31 - digits.highest());
    }

    /// The digits that can be used if the sum is at most `over` above the least, and at most
    /// `under` below the greatest.
    #[inline]
    pub fn within(&self, over: i32, under: i32) -> Digits {
        let spread = |mut bits: u32, slack: i32| {
            let mut left = slack.max(0);
            for most in [1, 2, 4, 8, 16] {
                bits |= bits << left.min(most);
                left -= left.min(most);
            }
            bits
        };
        Digits(spread(self.least as u32, over) & spread(self.greatest as u32, under).reverse_bits())
    }
}
