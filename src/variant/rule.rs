//! The rules, and what makes sense in each. `engine/rules.rs` has what each means.

use serde::{Deserialize, Serialize};

use super::layout::default_box;
use super::{Error, Place};

/// A rule beside those of rows and columns. Rules only add up: none lifts another.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Rule {
    /// Boxes of this shape, in place of the default ones.
    Boxes { height: u8, width: u8 },
    /// N rows of N region numbers, in place of the default boxes.
    Jigsaw { regions: Vec<Vec<u8>> },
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
    Candidates { cells: Vec<Place>, digits: Vec<u8> },
}

/// Which diagonals a [`Rule::Diagonal`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Diagonals {
    /// The one from r1c1.
    Main,
    /// The one from the end of row 1.
    Anti,
    /// Both.
    Both,
}

impl Rule {
    /// Its `type` in JSON.
    pub(super) fn name(&self) -> String {
        let json = serde_json::to_value(self).unwrap_or_default();
        json["type"].as_str().unwrap_or_default().to_owned()
    }

    /// The cells that it lists, if it lists any.
    pub(super) fn cells(&self) -> Option<&[Place]> {
        match self {
            Self::Cage { cells, .. }
            | Self::Sum { cells, .. }
            | Self::Thermometer { cells }
            | Self::Arrow { cells }
            | Self::WhiteDot { cells }
            | Self::BlackDot { cells }
            | Self::GreaterThan { cells }
            | Self::Whisper { cells, .. }
            | Self::Renban { cells }
            | Self::Palindrome { cells }
            | Self::Candidates { cells, .. } => Some(cells),
            _ => None,
        }
    }

    pub(super) fn replaces_boxes(&self) -> bool {
        matches!(self, Self::Boxes { .. } | Self::Jigsaw { .. } | Self::NoBoxes {})
    }

    /// Whether it makes sense on a board of this size. It may still be impossible.
    pub(super) fn validate(&self, size: usize) -> Result<(), Error> {
        let refuse = |why: String| Err(Error::malformed(why));
        let is_a_line = |line: &u8| (1..=size).contains(&usize::from(*line));
        if let Some(cells) = self.cells() {
            // A line may close on itself.
            let may_repeat = matches!(
                self,
                Self::Whisper { .. } | Self::Palindrome { .. } | Self::Candidates { .. }
            );
            validate_cells(cells, size, may_repeat)?;
        }
        match self {
            Self::Boxes { height, width } if usize::from(*height) * usize::from(*width) != size => {
                refuse(format!("a box of {height}×{width} does not have {size} cells"))
            }
            Self::Jigsaw { regions } => validate_regions(regions, size),
            Self::Windoku {} if default_box(size).0 != default_box(size).1 => {
                refuse(format!("the size is {size}, expected 4, 9, 16 or 25"))
            }
            Self::WhiteDot { cells } | Self::BlackDot { cells } | Self::GreaterThan { cells }
                if cells.len() != 2 =>
            {
                refuse(format!("expected 2 cells, not {}", cells.len()))
            }
            Self::Arrow { cells } if cells.len() < 2 => {
                refuse("expected a circle and at least one more cell".into())
            }
            Self::Sandwich { row, column, .. } => match row.xor(*column).filter(is_a_line) {
                Some(_) => Ok(()),
                None => refuse(format!("expected either a row or a column, from 1 to {size}")),
            },
            Self::Candidates { digits, .. } => {
                match digits.iter().find(|digit| !is_a_line(digit)) {
                    Some(digit) => refuse(format!("{digit} is not a digit from 1 to {size}")),
                    None => Ok(()),
                }
            }
            _ => Ok(()),
        }
    }
}

fn validate_cells(cells: &[Place], size: usize, may_repeat: bool) -> Result<(), Error> {
    let mut is_listed = vec![false; size * size];
    for place in cells {
        if !place.is_on(size) {
            return Err(Error::malformed(format!("{place} is off the {size}×{size} grid")));
        }
        if std::mem::replace(&mut is_listed[place.cell(size)], true) && !may_repeat {
            return Err(Error::malformed(format!("{place} is listed twice")));
        }
    }
    if cells.is_empty() { Err(Error::malformed("it has no cells")) } else { Ok(()) }
}

fn validate_regions(regions: &[Vec<u8>], size: usize) -> Result<(), Error> {
    if regions.len() != size || regions.iter().any(|row| row.len() != size) {
        return Err(Error::malformed(format!("regions must be {size} rows of {size} numbers")));
    }
    let mut sizes = [0; 256];
    regions.iter().flatten().for_each(|&region| sizes[usize::from(region)] += 1);
    match sizes.iter().position(|&cells| cells != 0 && cells != size) {
        Some(region) => Err(Error::malformed(format!(
            "region {region} has {} cells, expected {size}",
            sizes[region]
        ))),
        None => Ok(()),
    }
}
