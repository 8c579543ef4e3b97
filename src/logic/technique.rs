//! The techniques' names, and the scale that they are valued on.

use std::fmt;

macro_rules! techniques {
    ($($variant:ident $id:literal $name:literal $least:literal..=$most:expr,)*) => {
        /// A way to place a digit or remove a candidate.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!($name, ".")] $variant,)*
        }

        impl Technique {
            /// Every technique, in the order in which they are tried.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The fixed snake_case id, such as `xy_wing`.
            pub fn id(self) -> &'static str {
                match self { $(Self::$variant => $id,)* }
            }

            /// The name to show a player, such as `XY-Wing`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// The values that its steps can have.
            pub(crate) fn scores(self) -> std::ops::RangeInclusive<Score> {
                match self { $(Self::$variant => Score($least)..=Score($most),)* }
            }
        }
    };
}

/// A chain's value grows with its length.
const ANY_LENGTH: u8 = u8::MAX;

techniques! {
    FullHouse "full_house" "Full House" 10..=10,
    HiddenSingle "hidden_single" "Hidden Single" 12..=15,
    DirectPointing "direct_pointing" "Direct Pointing" 17..=17,
    DirectClaiming "direct_claiming" "Direct Claiming" 19..=19,
    DirectHiddenPair "direct_hidden_pair" "Direct Hidden Pair" 20..=20,
    NakedSingle "naked_single" "Naked Single" 23..=23,
    DirectHiddenTriplet "direct_hidden_triplet" "Direct Hidden Triplet" 25..=25,
    Pointing "pointing" "Pointing" 26..=26,
    Claiming "claiming" "Claiming" 28..=28,
    NakedPair "naked_pair" "Naked Pair" 30..=30,
    XWing "x_wing" "X-Wing" 32..=32,
    HiddenPair "hidden_pair" "Hidden Pair" 34..=34,
    NakedTriplet "naked_triplet" "Naked Triplet" 36..=36,
    Swordfish "swordfish" "Swordfish" 38..=38,
    HiddenTriplet "hidden_triplet" "Hidden Triplet" 40..=40,
    Skyscraper "skyscraper" "Skyscraper" 40..=40,
    TwoStringKite "two_string_kite" "Two-String Kite" 41..=41,
    TurbotCrane "turbot_crane" "Turbot Crane" 42..=42,
    GroupedTwoStrongLinks "grouped_two_strong_links" "Grouped Two Strong Links" 43..=43,
    XyWing "xy_wing" "XY-Wing" 42..=42,
    XyzWing "xyz_wing" "XYZ-Wing" 44..=44,
    UniqueRectangle "unique_rectangle" "Unique Rectangle" 45..=48,
    UniqueLoop "unique_loop" "Unique Loop" 46..=53,
    NakedQuad "naked_quad" "Naked Quad" 50..=50,
    Jellyfish "jellyfish" "Jellyfish" 52..=52,
    HiddenQuad "hidden_quad" "Hidden Quad" 54..=54,
    ThreeStrongLinks "three_strong_links" "Three Strong Links" 54..=57,
    WxyzWing "wxyz_wing" "WXYZ-Wing" 55..=56,
    Bug "bug" "Bivalue Universal Grave" 56..=62,
    VwxyzWing "vwxyz_wing" "VWXYZ-Wing" 62..=64,
    AlignedPairExclusion "aligned_pair_exclusion" "Aligned Pair Exclusion" 62..=62,
    XCycle "x_cycle" "X-Cycle" 65..=ANY_LENGTH,
    YCycle "y_cycle" "Y-Cycle" 65..=ANY_LENGTH,
    ForcingXChain "forcing_x_chain" "Forcing X-Chain" 66..=ANY_LENGTH,
    MixedCycle "mixed_cycle" "Mixed Cycle" 70..=ANY_LENGTH,
    ForcingChain "forcing_chain" "Forcing Chain" 70..=ANY_LENGTH,
    AlignedTripletExclusion "aligned_triplet_exclusion" "Aligned Triplet Exclusion" 75..=75,
    Nishio "nishio" "Nishio" 75..=ANY_LENGTH,
    CellForcingChains "cell_forcing_chains" "Cell Forcing Chains" 80..=ANY_LENGTH,
    RegionForcingChains "region_forcing_chains" "Region Forcing Chains" 80..=ANY_LENGTH,
    DynamicForcingChains "dynamic_forcing_chains" "Dynamic Forcing Chains" 85..=ANY_LENGTH,
    DynamicForcingChainsPlus "dynamic_forcing_chains_plus" "Dynamic Forcing Chains Plus" 90..=ANY_LENGTH,
    NestedForcingChains "nested_forcing_chains" "Nested Forcing Chains" 95..=ANY_LENGTH,
}

/// A value on the Sudoku Explainer scale, which goes in tenths. Prints as `4.2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(u8);

impl Score {
    /// The score of this many tenths: 42 is 4.2.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// The score in tenths.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// Whether the scale gives any step a value in `range`.
    pub(crate) fn any_step_in(range: &std::ops::RangeInclusive<Self>) -> bool {
        /// From 4.0 up, every tenth is some step's value.
        const LOW_VALUES: [u8; 15] = [10, 12, 15, 17, 19, 20, 23, 25, 26, 28, 30, 32, 34, 36, 38];

        LOW_VALUES.into_iter().chain(40..=u8::MAX).any(|tenths| range.contains(&Self(tenths)))
    }

    /// The bucket that the score falls in.
    pub fn difficulty(self) -> Difficulty {
        let bucket = Difficulty::ALL.into_iter().find(|bucket| bucket.scores().contains(&self));
        bucket.unwrap_or(Difficulty::Diabolical)
    }
}

impl From<Score> for f64 {
    fn from(score: Score) -> Self {
        Self::from(score.0) / 10.0
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

/// A coarse band of scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Difficulty {
    /// Below 1.5.
    Easy,
    /// From 1.5, below 2.5.
    Medium,
    /// From 2.5, below 5.0.
    Hard,
    /// From 5.0.
    Diabolical,
}

impl Difficulty {
    /// From the easiest to the hardest.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Diabolical];

    /// `easy`, `medium`, `hard` or `diabolical`.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "diabolical"][self as usize]
    }

    /// The scores in this band.
    pub fn scores(self) -> std::ops::RangeInclusive<Score> {
        let (least, most) = [(0, 14), (15, 24), (25, 49), (50, u8::MAX)][self as usize];
        Score(least)..=Score(most)
    }
}
