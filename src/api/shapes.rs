//! Grids, cells and statuses, as every reply writes them.

use serde::{Serialize, Serializer};
use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, OneOfBuilder, Type};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::names::names;
use crate::variant::{self, Place};
use crate::{Candidate, Cell, Conflict, Grid};

names! {
    /// How the grids of a reply are written.
    #[derive(Default)]
    Format {
        #[default]
        Array = "array",
        Line = "line",
    }
}

impl Format {
    pub fn of(self, grid: Grid) -> GridJson {
        GridJson(grid, self)
    }
}

#[derive(Clone, Copy)]
pub struct GridJson(Grid, Format);

impl GridJson {
    pub fn grid(self) -> Grid {
        self.0
    }
}

impl Serialize for GridJson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.1 {
            Format::Array => self.0.serialize(serializer),
            Format::Line => {
                let line = self.0.to_line_bytes();
                serializer
                    .serialize_str(std::str::from_utf8(&line).map_err(serde::ser::Error::custom)?)
            }
        }
    }
}

impl PartialSchema for GridJson {
    fn schema() -> RefOr<Schema> {
        let nine = || ArrayBuilder::new().min_items(Some(9)).max_items(Some(9));
        let cell =
            ObjectBuilder::new().schema_type(Type::Integer).minimum(Some(0)).maximum(Some(9));
        let line = ObjectBuilder::new().schema_type(Type::String).pattern(Some("^[.0-9]{81}$"));
        OneOfBuilder::new()
            .item(
                nine().items(nine().items(cell)).description(Some("Nine rows, with 0 for a blank")),
            )
            .item(line.description(Some("81 characters, row by row, with `.` for a blank")))
            .into()
    }
}

impl ToSchema for GridJson {
    fn name() -> std::borrow::Cow<'static, str> {
        "Grid".into()
    }
}

/// A cell, counted from 1.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Cell)]
pub struct CellJson {
    #[schema(minimum = 1)]
    row: u8,
    #[schema(minimum = 1)]
    column: u8,
}

impl From<Cell> for CellJson {
    fn from(cell: Cell) -> Self {
        Self { row: cell.row(), column: cell.column() }
    }
}

impl From<Place> for CellJson {
    fn from(Place { row, column }: Place) -> Self {
        Self { row, column }
    }
}

/// A digit in a cell.
#[derive(Clone, Serialize, ToSchema)]
#[schema(as = Candidate)]
pub struct CandidateJson {
    #[serde(flatten)]
    cell: CellJson,
    #[schema(minimum = 1, maximum = 25)]
    digit: u8,
}

impl From<Candidate> for CandidateJson {
    fn from(Candidate { cell, digit }: Candidate) -> Self {
        Self { cell: cell.into(), digit: digit.get() }
    }
}

impl From<variant::Candidate> for CandidateJson {
    fn from(variant::Candidate { place, digit }: variant::Candidate) -> Self {
        Self { cell: place.into(), digit }
    }
}

/// A digit that is given more than once in one unit.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Conflict)]
pub struct ConflictJson {
    digit: u8,
    #[schema(pattern = "^(row|column|box)$")]
    unit: &'static str,
    cells: Vec<CellJson>,
}

impl From<Conflict> for ConflictJson {
    fn from(conflict: Conflict) -> Self {
        let Conflict { digit, unit, cells, .. } = conflict;
        Self { digit: digit.get(), unit: unit.kind().name(), cells: list(cells) }
    }
}

impl From<&variant::Conflict> for ConflictJson {
    fn from(conflict: &variant::Conflict) -> Self {
        let cells = list(conflict.cells.iter().copied());
        Self { digit: conflict.digit, unit: conflict.unit.name(), cells }
    }
}

pub fn list<T: Into<J>, J>(items: impl IntoIterator<Item = T>) -> Vec<J> {
    items.into_iter().map(Into::into).collect()
}

names! {
    /// How many solutions a puzzle has, or why it has none.
    Status {
        Unique = "unique",
        Multiple = "multiple",
        NoSolution = "no_solution",
        DuplicateGivens = "duplicate_givens",
    }
}

impl Status {
    pub fn of_solution(solution: &crate::Solution) -> Self {
        if solution.is_unique() { Self::Unique } else { Self::Multiple }
    }

    pub fn of_count(grid: &Grid, solutions: u64) -> Self {
        match solutions {
            0 if !grid.has_conflicts() => Self::NoSolution,
            0 => Self::DuplicateGivens,
            1 => Self::Unique,
            _ => Self::Multiple,
        }
    }
}

/// The reply about one puzzle, and what it shows the puzzle to be.
pub struct Answer<T> {
    pub status: Status,
    pub reply: T,
}

impl<T> Answer<T> {
    pub fn unique(reply: T) -> Self {
        Self { status: Status::Unique, reply }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Answer<U> {
        Answer { status: self.status, reply: change(self.reply) }
    }
}
