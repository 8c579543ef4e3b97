//! Rules about cells near each other, all over the grid. Nothing is drawn for them.

use serde::{Deserialize, Serialize};

use super::meaning::{Meaning, ensure};
use crate::prose::listed;
use crate::variant::board::Place;
use crate::variant::engine::propagators::AtLeast;
use crate::variant::engine::{Builder, Digits, to_cells};
use crate::variant::error::Error;
use crate::variant::figure::Figure;
use crate::variant::layout::{Group, Layout, SIDE_BY_SIDE, pairs};

const KNIGHT: [(usize, isize); 4] = [(1, 2), (1, -2), (2, 1), (2, -1)];
const KING: [(usize, isize); 4] = [(0, 1), (1, -1), (1, 0), (1, 1)];

/// A mark between two cells, of which [`Rule::Negative`](crate::variant::Rule::Negative) says that all are given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "api", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PairMark {
    /// Consecutive digits.
    WhiteDot,
    /// One digit is double the other.
    BlackDot,
    /// A sum of 10.
    X,
    /// A sum of 5.
    V,
}

impl PairMark {
    pub(crate) fn holds(self, one: u32, other: u32) -> bool {
        match self {
            Self::WhiteDot => one.abs_diff(other) == 1,
            Self::BlackDot => one == 2 * other || other == 2 * one,
            Self::X => one + other == 10,
            Self::V => one + other == 5,
        }
    }

    pub(crate) fn is_a_dot(self) -> bool {
        matches!(self, Self::WhiteDot | Self::BlackDot)
    }
}

pub enum Neighbours<'a> {
    AntiKnight,
    AntiKing,
    NonConsecutive,
    Negative(&'a [PairMark]),
    GlobalEntropy,
}

/// The low, the middle and the high digits.
pub fn thirds(size: usize) -> [Digits; 3] {
    let third = size as i32 / 3;
    [0, 1, 2].map(|band| Digits::between(band * third + 1, (band + 1) * third))
}

pub fn thirds_in_words(size: usize) -> String {
    let [low, middle, high] = thirds(size).map(|it| format!("{}–{}", it.lowest(), it.highest()));
    format!("a low ({low}), a middle ({middle}) and a high ({high}) digit")
}

pub fn has_thirds(size: usize) -> Result<(), Error> {
    ensure(size.is_multiple_of(3), || format!("the size is {size}, expected one that 3 divides"))
}

impl Meaning for Neighbours<'_> {
    fn noun(&self) -> &'static str {
        match self {
            Self::AntiKnight => "anti-knight",
            Self::AntiKing => "anti-king",
            Self::NonConsecutive => "non-consecutive",
            Self::Negative(_) => "negative",
            Self::GlobalEntropy => "global entropy",
        }
    }

    fn cells(&self, _: usize) -> Vec<Place> {
        Vec::new()
    }

    fn validate(&self, size: usize) -> Result<(), Error> {
        match self {
            Self::Negative(marks) => ensure((1..=4).contains(&marks.len()), || {
                "marks must list some of white_dot, black_dot, x and v".into()
            }),
            Self::GlobalEntropy => has_thirds(size),
            _ => Ok(()),
        }
    }

    fn no_repeats(&self, layout: &Layout) -> Vec<Group> {
        match self {
            Self::AntiKnight => pairs(layout.size, &KNIGHT).map(Vec::from).collect(),
            Self::AntiKing => pairs(layout.size, &KING).map(Vec::from).collect(),
            _ => Vec::new(),
        }
    }

    fn constrain(&self, layout: &Layout, model: &mut Builder) {
        let size = layout.size;
        match self {
            Self::AntiKnight | Self::AntiKing => {
                for pair in self.no_repeats(layout) {
                    model.must_differ(&pair);
                }
            }
            Self::NonConsecutive => {
                for pair in pairs(size, &SIDE_BY_SIDE) {
                    model.relate(pair, |a, b| a.abs_diff(b) != 1);
                }
            }
            Self::Negative(marks) => {
                for pair in pairs(size, &SIDE_BY_SIDE) {
                    let is_missing = |mark: &&PairMark| {
                        !if mark.is_a_dot() { &layout.dotted } else { &layout.lettered }
                            .contains(&pair)
                    };
                    let missing: Vec<&PairMark> = marks.iter().filter(is_missing).collect();
                    if !missing.is_empty() {
                        model.relate(pair, |a, b| !missing.iter().any(|mark| mark.holds(a, b)));
                    }
                }
            }
            Self::GlobalEntropy => {
                model.classify(&Vec::from_iter(0..size * size), thirds(size));
                for [first, last] in pairs(size, &[(1, 1)]) {
                    let cells = to_cells(&[first, first + 1, last - 1, last]);
                    model.add(AtLeast { cells, wanted: thirds(size).map(|it| (it, 1)).to_vec() });
                }
            }
        }
    }

    fn draw(&self, _: &Layout, _: &mut Figure) {}

    fn describe(&self, layout: &Layout) -> String {
        match self {
            Self::AntiKnight => "Cells a knight's move apart differ.".into(),
            Self::AntiKing => "Cells a king's move apart differ.".into(),
            Self::NonConsecutive => "Cells that share a side are never consecutive.".into(),
            Self::Negative(marks) => {
                let words = |mark: &PairMark| match mark {
                    PairMark::WhiteDot => "are consecutive only across a dot",
                    PairMark::BlackDot => "are in a ratio of 1 to 2 only across a dot",
                    PairMark::X => "add up to 10 only across an X",
                    PairMark::V => "add up to 5 only across a V",
                };
                format!("Cells that share a side {}.", listed(marks.iter().map(words), "and"))
            }
            Self::GlobalEntropy => format!("Every 2×2 has {}.", thirds_in_words(layout.size)),
        }
    }
}
