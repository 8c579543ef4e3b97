//! The techniques, and one use of one.

use crate::grid::UnitKind;
use crate::variant::board::{Candidate, Place};

pub const HIGHEST_LEVEL: u8 = 5;

macro_rules! techniques {
    ($($variant:ident = $id:literal, $name:literal;)*) => {
        /// A way to make progress. The ids are fixed.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique { $(#[doc = $name] $variant,)* }

        impl Technique {
            /// Its fixed snake_case id.
            pub fn id(self) -> &'static str {
                match self { $(Self::$variant => $id,)* }
            }

            /// What players call it.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }
    };
}

techniques! {
    NakedSingle = "naked_single", "Naked single";
    HiddenSingle = "hidden_single", "Hidden single";
    Rule = "rule", "Rule";
    CageCombinations = "cage_combinations", "Cage combinations";
    Intersection = "intersection", "Intersection";
    CageDigit = "cage_digit", "Digit in a cage";
    NakedPair = "naked_pair", "Naked pair";
    HiddenPair = "hidden_pair", "Hidden pair";
    NakedTriple = "naked_triple", "Naked triple";
    HiddenTriple = "hidden_triple", "Hidden triple";
    InniesOuties = "innies_outies", "Innies and outies";
    Leftovers = "leftovers", "Leftovers";
    NakedQuad = "naked_quad", "Naked quad";
    HiddenQuad = "hidden_quad", "Hidden quad";
    XWing = "x_wing", "X-Wing";
    Swordfish = "swordfish", "Swordfish";
    Jellyfish = "jellyfish", "Jellyfish";
    XyWing = "xy_wing", "XY-Wing";
    TwoRules = "two_rules", "Two rules";
    WhatIf = "what_if", "What if";
}

/// N cells that hold each digit once.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unit {
    /// Its kind and its number from 1. A jigsaw's regions are boxes. `None` for an extra unit,
    /// such as a diagonal.
    pub numbered: Option<(UnitKind, u8)>,
    /// In reading order.
    pub cells: Vec<Place>,
}

/// One deduction. It follows from its units, its rules and the candidates alone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What kind it is.
    pub technique: Technique,
    /// From 1 to 5.
    pub level: u8,
    /// The digits that it fills in.
    pub place: Vec<Candidate>,
    /// The candidates that it rules out.
    pub remove: Vec<Candidate>,
    /// The pattern to highlight.
    pub cells: Vec<Place>,
    /// The digits that it is about.
    pub digits: Vec<u8>,
    /// The units that it rests on.
    pub units: Vec<Unit>,
    /// The numbers of the rules that it rests on, from 1.
    pub rules: Vec<usize>,
    /// Why, in words that a player can check on the board.
    pub text: String,
    /// Sentences from vague to nearly there. None names a cell that the step changes.
    pub nudges: Vec<String>,
    /// For a what-if: the steps that lead from the supposition to a contradiction.
    pub inner: Vec<Step>,
}
