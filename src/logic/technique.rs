//! The techniques' names, and the scale that they are valued on.

use std::fmt;

macro_rules! techniques {
    ($($variant:ident $id:literal $name:literal,)*) => {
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
        }
    };
}

techniques! {
    FullHouse "full_house" "Full House",
    HiddenSingle "hidden_single" "Hidden Single",
    DirectPointing "direct_pointing" "Direct Pointing",
    DirectClaiming "direct_claiming" "Direct Claiming",
    DirectHiddenPair "direct_hidden_pair" "Direct Hidden Pair",
    NakedSingle "naked_single" "Naked Single",
    DirectHiddenTriplet "direct_hidden_triplet" "Direct Hidden Triplet",
    Pointing "pointing" "Pointing",
    Claiming "claiming" "Claiming",
    NakedPair "naked_pair" "Naked Pair",
    XWing "x_wing" "X-Wing",
    HiddenPair "hidden_pair" "Hidden Pair",
    NakedTriplet "naked_triplet" "Naked Triplet",
    Swordfish "swordfish" "Swordfish",
    HiddenTriplet "hidden_triplet" "Hidden Triplet",
    Skyscraper "skyscraper" "Skyscraper",
    TwoStringKite "two_string_kite" "Two-String Kite",
    TurbotCrane "turbot_crane" "Turbot Crane",
    GroupedTwoStrongLinks "grouped_two_strong_links" "Grouped Two Strong Links",
    XyWing "xy_wing" "XY-Wing",
    XyzWing "xyz_wing" "XYZ-Wing",
    UniqueRectangle "unique_rectangle" "Unique Rectangle",
    UniqueLoop "unique_loop" "Unique Loop",
    NakedQuad "naked_quad" "Naked Quad",
    Jellyfish "jellyfish" "Jellyfish",
    HiddenQuad "hidden_quad" "Hidden Quad",
    ThreeStrongLinks "three_strong_links" "Three Strong Links",
    WxyzWing "wxyz_wing" "WXYZ-Wing",
    Bug "bug" "Bivalue Universal Grave",
    VwxyzWing "vwxyz_wing" "VWXYZ-Wing",
    AlignedPairExclusion "aligned_pair_exclusion" "Aligned Pair Exclusion",
    XCycle "x_cycle" "X-Cycle",
    YCycle "y_cycle" "Y-Cycle",
    ForcingXChain "forcing_x_chain" "Forcing X-Chain",
    MixedCycle "mixed_cycle" "Mixed Cycle",
    ForcingChain "forcing_chain" "Forcing Chain",
    AlignedTripletExclusion "aligned_triplet_exclusion" "Aligned Triplet Exclusion",
    Nishio "nishio" "Nishio",
    CellForcingChains "cell_forcing_chains" "Cell Forcing Chains",
    RegionForcingChains "region_forcing_chains" "Region Forcing Chains",
    DynamicForcingChains "dynamic_forcing_chains" "Dynamic Forcing Chains",
    DynamicForcingChainsPlus "dynamic_forcing_chains_plus" "Dynamic Forcing Chains Plus",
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
