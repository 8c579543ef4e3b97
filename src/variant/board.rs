//! A square of digits and blanks, and the places on it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::alphabet::Alphabet;
use super::error::Error;
use super::layout::SIZES;
use crate::grid::Grid;

/// An N×N grid, for N from 4 to 25, in which every cell is blank or holds a digit from 1 to N.
///
/// It prints as rows of numbers, and serializes as N rows of N, with 0 for a blank.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: usize,
    /// In reading order, with 0 for a blank.
    pub(super) digits: Vec<u8>,
}

impl Board {
    /// A board with no digits.
    pub fn blank(size: usize) -> Result<Self, Error> {
        if !SIZES.contains(&size) {
            return Err(Error::malformed(format!("the size is {size}, expected 4 to 25")));
        }
        Ok(Self { size, digits: vec![0; size * size] })
    }

    /// A board from its rows, with 0 for a blank.
    pub fn from_rows<R: AsRef<[u8]>>(rows: &[R]) -> Result<Self, Error> {
        let size = rows.len();
        if let Some(at) = rows.iter().position(|row| row.as_ref().len() != size) {
            let cells = rows[at].as_ref().len();
            return Err(Error::malformed(format!(
                "row {} has {cells} cells, but there are {size} rows",
                at + 1
            )));
        }
        let board =
            Self::blank(size)?.with(rows.iter().flat_map(|row| row.as_ref()).copied().collect());
        match board.digits.iter().position(|&digit| usize::from(digit) > size) {
            Some(cell) => Err(Error::malformed(format!(
                "{} is {}, expected 0 to {size}",
                Place::of(cell, size),
                board.digits[cell]
            ))),
            None => Ok(board),
        }
    }

    /// For digits that are known to be a board.
    pub(crate) fn trusted(digits: Vec<u8>) -> Self {
        Self { size: digits.len().isqrt(), digits }
    }

    pub(crate) fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// A board of the same size, with digits that are known to fit.
    pub(super) fn with(&self, digits: Vec<u8>) -> Self {
        debug_assert_eq!(digits.len(), self.digits.len());
        Self { size: self.size, digits }
    }

    /// The number of rows.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The rows, with 0 for a blank.
    pub fn rows(&self) -> Vec<&[u8]> {
        self.digits.chunks(self.size).collect()
    }

    /// How many cells are filled.
    pub fn givens(&self) -> usize {
        self.digits.iter().filter(|&&digit| digit != 0).count()
    }

    /// The cells as one line, with `.` for a blank. `None` if the alphabet has too few symbols.
    pub fn to_line(&self, alphabet: &Alphabet) -> Option<String> {
        self.digits.iter().map(|&digit| alphabet.symbol(digit)).collect()
    }

    pub(crate) fn to_grid(&self) -> Option<Grid> {
        self.digits[..].try_into().ok().map(Grid::from_values)
    }
}

impl From<Grid> for Board {
    fn from(grid: Grid) -> Self {
        Self { size: 9, digits: grid.values().to_vec() }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |row: &&[u8]| row.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        f.write_str(&self.rows().iter().map(row).collect::<Vec<_>>().join("\n"))
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rows().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_rows(&Vec::<Vec<u8>>::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Candidate {
    /// The cell.
    pub place: Place,
    /// From 1 to the size.
    pub digit: u8,
}

/// A cell of a board, counted from 1. It prints, parses and serializes as `r1c5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Place {
    /// The row, from 1.
    pub row: u8,
    /// The column, from 1.
    pub column: u8,
}

impl Place {
    /// Whether it is on a given board is checked when a puzzle is made.
    pub fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }

    pub(crate) fn of(cell: usize, size: usize) -> Self {
        Self::new((cell / size + 1) as u8, (cell % size + 1) as u8)
    }

    pub(crate) fn is_on(self, size: usize) -> bool {
        [self.row, self.column].iter().all(|&line| (1..=size).contains(&line.into()))
    }

    /// Its number in reading order, from 0.
    pub(crate) fn cell(self, size: usize) -> usize {
        usize::from(self.row - 1) * size + usize::from(self.column - 1)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row, self.column)
    }
}

impl FromStr for Place {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parts = text.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
        let place = parts
            .and_then(|(row, column)| Some(Self::new(row.parse().ok()?, column.parse().ok()?)));
        place.ok_or_else(|| Error::malformed(format!("\"{text:.40}\" is not a cell such as r1c5")))
    }
}

impl Serialize for Place {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// From `"r1c5"`, or from `{"row": 1, "column": 5}`.
impl<'de> Deserialize<'de> for Place {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, deny_unknown_fields, expecting = "expected a cell such as \"r1c5\"")]
        enum Written {
            Name(String),
            Numbers { row: u8, column: u8 },
        }

        match Written::deserialize(deserializer)? {
            Written::Name(name) => name.parse().map_err(de::Error::custom),
            Written::Numbers { row, column } => Ok(Self::new(row, column)),
        }
    }
}

#[cfg(feature = "api")]
impl utoipa::PartialSchema for Place {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        use utoipa::openapi::schema::{ObjectBuilder, Type};

        ObjectBuilder::new().schema_type(Type::String).pattern(Some("^r[0-9]+c[0-9]+$")).into()
    }
}

#[cfg(feature = "api")]
impl utoipa::ToSchema for Place {}
