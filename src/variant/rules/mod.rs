//! The rules. Each file has all there is to one rule or family: what makes sense, what it means,
//! how it is drawn, and how it is put in words.

mod arrow;
mod between;
mod cage;
mod candidates;
mod circles;
mod custom;
mod cycles;
mod dots;
mod equal_sums;
mod extra_units;
mod indexer;
mod meaning;
mod neighbours;
mod outside;
mod palindrome;
mod regions;
mod renban;
mod sum;
mod thermometer;
mod whisper;

use serde::{Deserialize, Serialize};

use super::board::Place;
use super::layout::{Layout, default_box};
use arrow::Arrow;
use between::{Kind, TwoEnds};
use cage::Cage;
pub(crate) use candidates::Candidates;
use circles::CountingCircles;
pub(crate) use circles::Quadruple;
use custom::{Equation, Table};
use cycles::Cycle;
use dots::{Dot, Relation};
use equal_sums::{EqualSums, Parts};
pub use extra_units::Diagonals;
use extra_units::ExtraUnits;
pub(super) use extra_units::windoku_groups;
use indexer::Indexer;
pub use indexer::Indexing;
pub(crate) use meaning::Meaning;
use neighbours::Neighbours;
pub use neighbours::PairMark;
pub use outside::Side;
use outside::{Clue, Outside};
pub(crate) use palindrome::Palindrome;
use regions::Regions;
use renban::Renban;
pub(crate) use sum::{Sum, SumShape};
use thermometer::Thermometer;
use whisper::{Nabner, Whisper};

/// A rule beside those of rows and columns. Rules only add up: none lifts another.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "api", derive(utoipa::ToSchema))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Rule {
    /// Boxes of this shape, in place of the default ones.
    Boxes { height: u8, width: u8 },
    /// N rows of N region numbers, in place of the default boxes.
    Jigsaw {
        #[cfg_attr(feature = "api", schema(value_type = Vec<Vec<u32>>))]
        regions: Vec<Vec<u8>>,
    },
    /// No boxes at all.
    NoBoxes {},
    /// No repeats on a diagonal.
    Diagonal { which: Diagonals },
    /// No repeats in the box-sized windows that start at r2c2, one cell apart.
    Windoku {},
    /// No repeats at the same place in each box.
    DisjointGroups {},
    /// No equal digits a knight's move apart.
    AntiKnight {},
    /// No equal digits a king's move apart.
    AntiKing {},
    /// No consecutive digits side by side.
    NonConsecutive {},
    /// No repeats, and perhaps a sum.
    Cage {
        cells: Vec<Place>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        sum: Option<u32>,
    },
    /// A sum, with repeats allowed.
    Sum { cells: Vec<Place>, sum: u32 },
    /// Strictly rising from the first cell.
    Thermometer { cells: Vec<Place> },
    /// The first cell is the sum of the rest.
    Arrow { cells: Vec<Place> },
    /// Two consecutive digits.
    WhiteDot { cells: Vec<Place> },
    /// Two digits, one double the other.
    BlackDot { cells: Vec<Place> },
    /// Two digits, the first greater.
    GreaterThan { cells: Vec<Place> },
    /// Neighbours on the line differ by at least this much.
    Whisper { cells: Vec<Place>, difference: u32 },
    /// A run of distinct digits, in any order.
    Renban { cells: Vec<Place> },
    /// The same from both ends.
    Palindrome { cells: Vec<Place> },
    /// The digits between the lowest and the highest, in one row or column, have this sum.
    Sandwich {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        row: Option<u8>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        column: Option<u8>,
        sum: u32,
    },
    /// Each cell takes one of these digits.
    Candidates {
        cells: Vec<Place>,
        #[cfg_attr(feature = "api", schema(value_type = Vec<u32>))]
        digits: Vec<u8>,
    },
    /// Two digits that differ by just this much.
    Difference { cells: Vec<Place>, difference: u32 },
    /// Two digits, one this many times the other.
    Ratio { cells: Vec<Place>, ratio: u32 },
    /// All such marks are given. A dot of any kind exempts its pair from the dots, and a two-cell
    /// sum of 5 or 10 from X and V.
    Negative { marks: Vec<PairMark> },
    /// Never falling from the first cell.
    SlowThermometer { cells: Vec<Place> },
    /// No two digits are equal or consecutive.
    Nabner { cells: Vec<Place> },
    /// The inner digits lie strictly between the ends.
    Between { cells: Vec<Place> },
    /// The inner digits lie strictly outside the ends, which differ by at least this much.
    Lockout { cells: Vec<Place>, difference: u32 },
    /// Each visit to a box or a region has the same sum.
    RegionSum { cells: Vec<Place> },
    /// The line cuts into pieces of this sum.
    SumLine { cells: Vec<Place>, sum: u32 },
    /// Any three digits running are low, middle and high.
    Entropic { cells: Vec<Place> },
    /// Any `modulus` digits running leave different remainders.
    Modular { cells: Vec<Place>, modulus: u32 },
    /// Pairs equally far from the middle have one sum, which a middle cell holds.
    Zipper { cells: Vec<Place> },
    /// The two ends add up to the rest.
    DoubleArrow { cells: Vec<Place> },
    /// The pill's digits, in order, spell the sum of the cells.
    PillArrow { pill: Vec<Place>, cells: Vec<Place> },
    /// Each digit appears among the cells, as often as it is listed.
    Quadruple {
        cells: Vec<Place>,
        #[cfg_attr(feature = "api", schema(value_type = Vec<u32>))]
        digits: Vec<u8>,
    },
    /// A digit in these cells says how many of them hold it.
    CountingCircles { cells: Vec<Place> },
    /// Every 2×2 has a low, a middle and a high digit.
    GlobalEntropy {},
    /// Each cell's digit says where the number of its own row, column or place lies.
    Indexer { which: Indexing, cells: Vec<Place> },
    /// Looking in, with X the first digit, the first X have this sum.
    XSum { from: Side, index: u8, sum: u32 },
    /// Looking in, so many digits are higher than all before them.
    Skyscraper { from: Side, index: u8, count: u32 },
    /// Looking in, with X the first digit, the Xth is this one.
    NumberedRoom { from: Side, index: u8, digit: u32 },
    /// The digits, each times its weight, have this sum.
    Equation { cells: Vec<Place>, weights: Vec<i32>, sum: i32 },
    /// The cells, in order, hold one of these lists of digits.
    Table {
        cells: Vec<Place>,
        #[cfg_attr(feature = "api", schema(value_type = Vec<Vec<u32>>))]
        allowed: Vec<Vec<u8>>,
    },
}

impl Rule {
    /// Its `type` in JSON.
    pub(crate) fn name(&self) -> String {
        let json = serde_json::to_value(self).unwrap_or_default();
        json["type"].as_str().unwrap_or_default().to_owned()
    }

    /// The one way to a rule's code. The match is exhaustive, so that no rule can be half added.
    pub(crate) fn meaning(&self) -> Box<dyn Meaning + '_> {
        let outside = |clue, from: &Side, index: &u8, value: &u32| {
            Box::new(Outside { clue, from: *from, index: *index, value: *value })
        };
        match self {
            Self::Boxes { height, width } => {
                Box::new(Regions::Boxes { height: (*height).into(), width: (*width).into() })
            }
            Self::Jigsaw { regions } => Box::new(Regions::Jigsaw(regions)),
            Self::NoBoxes {} => Box::new(Regions::None),
            Self::Diagonal { which } => Box::new(ExtraUnits::Diagonal(*which)),
            Self::Windoku {} => Box::new(ExtraUnits::Windoku),
            Self::DisjointGroups {} => Box::new(ExtraUnits::DisjointGroups),
            Self::AntiKnight {} => Box::new(Neighbours::AntiKnight),
            Self::AntiKing {} => Box::new(Neighbours::AntiKing),
            Self::NonConsecutive {} => Box::new(Neighbours::NonConsecutive),
            Self::Negative { marks } => Box::new(Neighbours::Negative(marks)),
            Self::GlobalEntropy {} => Box::new(Neighbours::GlobalEntropy),
            Self::Cage { cells, sum } => Box::new(Cage { cells, sum: *sum }),
            Self::Sum { cells, sum } => Box::new(Sum { cells, sum: *sum }),
            Self::Thermometer { cells } => Box::new(Thermometer { cells, is_slow: false }),
            Self::SlowThermometer { cells } => Box::new(Thermometer { cells, is_slow: true }),
            Self::Arrow { cells } => {
                let (pill, shaft) = cells.split_at(cells.len().min(1));
                Box::new(Arrow { pill, shaft, is_pill: false })
            }
            Self::PillArrow { pill, cells } => {
                Box::new(Arrow { pill, shaft: cells, is_pill: true })
            }
            Self::WhiteDot { cells } => Box::new(Dot { cells, relation: Relation::Difference(1) }),
            Self::BlackDot { cells } => Box::new(Dot { cells, relation: Relation::Ratio(2) }),
            Self::GreaterThan { cells } => Box::new(Dot { cells, relation: Relation::GreaterThan }),
            Self::Difference { cells, difference } => {
                Box::new(Dot { cells, relation: Relation::Difference(*difference) })
            }
            Self::Ratio { cells, ratio } => {
                Box::new(Dot { cells, relation: Relation::Ratio(*ratio) })
            }
            Self::Whisper { cells, difference } => {
                Box::new(Whisper { cells, difference: *difference })
            }
            Self::Nabner { cells } => Box::new(Nabner(cells)),
            Self::Renban { cells } => Box::new(Renban(cells)),
            Self::Palindrome { cells } => Box::new(Palindrome(cells)),
            Self::Between { cells } => Box::new(TwoEnds { cells, kind: Kind::Between }),
            Self::Lockout { cells, difference } => {
                Box::new(TwoEnds { cells, kind: Kind::Lockout { difference: *difference } })
            }
            Self::DoubleArrow { cells } => Box::new(TwoEnds { cells, kind: Kind::DoubleArrow }),
            Self::RegionSum { cells } => Box::new(EqualSums { cells, parts: Parts::Regions }),
            Self::Zipper { cells } => Box::new(EqualSums { cells, parts: Parts::Zipper }),
            Self::SumLine { cells, sum } => {
                Box::new(EqualSums { cells, parts: Parts::OfSum(*sum) })
            }
            Self::Entropic { cells } => Box::new(Cycle { cells, modulus: None }),
            Self::Modular { cells, modulus } => Box::new(Cycle { cells, modulus: Some(*modulus) }),
            Self::Candidates { cells, digits } => Box::new(Candidates { cells, digits }),
            Self::Quadruple { cells, digits } => Box::new(Quadruple { cells, digits }),
            Self::CountingCircles { cells } => Box::new(CountingCircles(cells)),
            Self::Indexer { which, cells } => Box::new(Indexer { which: *which, cells }),
            Self::Sandwich { row, column, sum } => {
                let from = if row.is_some() { Side::Left } else { Side::Top };
                outside(Clue::Sandwich, &from, &row.xor(*column).unwrap_or(0), sum)
            }
            Self::XSum { from, index, sum } => outside(Clue::XSum, from, index, sum),
            Self::Skyscraper { from, index, count } => {
                outside(Clue::Skyscraper, from, index, count)
            }
            Self::NumberedRoom { from, index, digit } => {
                outside(Clue::NumberedRoom, from, index, digit)
            }
            Self::Equation { cells, weights, sum } => {
                Box::new(Equation { cells, weights, sum: *sum })
            }
            Self::Table { cells, allowed } => Box::new(Table { cells, allowed }),
        }
    }

    pub(crate) fn replaces_boxes(&self) -> bool {
        matches!(self, Self::Boxes { .. } | Self::Jigsaw { .. } | Self::NoBoxes {})
    }

    /// What a sentence calls it: "the thermometer at r4c1", "the anti-king rule".
    pub(crate) fn in_words(&self, size: usize) -> String {
        let meaning = self.meaning();
        let noun = meaning.noun();
        let cells = meaning.cells(size);
        match (self, &cells[..]) {
            (_, []) => format!("the {noun} rule"),
            (Self::Cage { sum: Some(sum), .. }, _) => {
                format!("the {sum} cage at {}", cells.iter().min().unwrap_or(&cells[0]))
            }
            (Self::Sum { sum, .. }, [first, ..]) => format!("the sum of {sum} at {first}"),
            (Self::Sandwich { row: Some(row), sum, .. }, _) => {
                format!("the {sum} sandwich in row {row}")
            }
            (Self::Sandwich { sum, .. }, [first, ..]) => {
                format!("the {sum} sandwich in column {}", first.column)
            }
            (_, [one, other]) => format!("the {noun} between {one} and {other}"),
            (_, [first, ..]) => format!("the {noun} at {first}"),
        }
    }

    /// The boxes that a board of this size has unless a rule replaces them.
    pub(crate) fn default_boxes(size: usize) -> Self {
        let (height, width) = default_box(size);
        Self::Boxes { height: height as u8, width: width as u8 }
    }
}

/// The rules must make sense on a board of this size.
pub(crate) fn layout_of(size: usize, rules: &[Rule]) -> Layout {
    let mut layout = Layout {
        size,
        box_shapes: Vec::new(),
        box_shape: default_box(size),
        jigsaws: Vec::new(),
        dotted: Default::default(),
        lettered: Default::default(),
    };
    let pair =
        |cells: &[Place]| [cells[0].min(cells[1]).cell(size), cells[0].max(cells[1]).cell(size)];
    for rule in rules {
        match rule {
            Rule::Boxes { height, width } => {
                layout.box_shapes.push(((*height).into(), (*width).into()))
            }
            Rule::Jigsaw { regions } => layout.jigsaws.push(Regions::Jigsaw(regions).groups(size)),
            Rule::WhiteDot { cells }
            | Rule::BlackDot { cells }
            | Rule::Difference { cells, .. }
            | Rule::Ratio { cells, .. } => layout.dotted.extend([pair(cells)]),
            Rule::Sum { cells, sum: 5 | 10 } if cells.len() == 2 => {
                layout.lettered.extend([pair(cells)])
            }
            _ => {}
        }
    }
    if !rules.iter().any(Rule::replaces_boxes) {
        layout.box_shapes.push(layout.box_shape);
    }
    layout.box_shape = layout.box_shapes.first().copied().unwrap_or(layout.box_shape);
    layout.box_shapes.retain(|&(height, width)| height > 1 && width > 1);
    layout.box_shapes.sort_unstable();
    layout.box_shapes.dedup();
    layout
}
