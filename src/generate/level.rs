//! The six levels that games offer.

use std::ops::RangeInclusive;

use crate::logic::Score;

/// From 1, for a beginner, to 6, which needs chains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// The level, if `number` is from 1 to 6.
    pub fn new(number: u8) -> Option<Self> {
        (1..=6).contains(&number).then_some(Self(number))
    }

    /// The level as a number.
    pub fn get(self) -> u8 {
        self.0
    }

    /// How many givens its puzzles have, or `None` if they are minimal.
    pub fn givens(self) -> Option<RangeInclusive<u8>> {
        [46..=50, 36..=40, 28..=32].get(usize::from(self.0 - 1)).cloned()
    }

    /// The ratings of its puzzles.
    pub fn scores(self) -> RangeInclusive<Score> {
        const TENTHS: [(u8, u8); 6] =
            [(0, 12), (0, 15), (15, 24), (25, 39), (40, 69), (70, u8::MAX)];

        let (least, most) = TENTHS[usize::from(self.0 - 1)];
        Score::from_tenths(least)..=Score::from_tenths(most)
    }
}
