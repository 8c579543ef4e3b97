//! Grids, cells and statuses, as every reply writes them.

use kudo::{Candidate, Cell, Conflict, Grid};
use serde::{Serialize, Serializer};
use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, OneOfBuilder, Type};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

/// How the grids of a reply are written.
#[derive(Clone, Copy, PartialEq, Eq, ToSchema)]
#[schema(rename_all = "snake_case")]
pub enum Format {
    Array,
    Line,
}

impl Format {
    pub fn of(self, grid: Grid) -> GridJson {
        GridJson(grid, self)
    }
}

#[derive(Clone, Copy)]
pub struct GridJson(Grid, Format);

impl GridJson {
    /// What serde would write, and a newline. `/solve` is hot enough for that to be worth doing by hand.
    pub fn to_json_line(self) -> Vec<u8> {
        if self.1 == Format::Line {
            return [&b"\""[..], &self.0.to_line_bytes(), b"\"\n"].concat();
        }
        let mut text = Vec::with_capacity(182);
        for (row, before) in self.0.rows().iter().zip(b"[,,,,,,,,") {
            let mut cells = *b",[0,0,0,0,0,0,0,0,0]";
            cells[0] = *before;
            cells[2..].iter_mut().step_by(2).zip(row).for_each(|(cell, value)| *cell += value);
            text.extend_from_slice(&cells);
        }
        text.extend_from_slice(b"]\n");
        text
    }
}

impl Serialize for GridJson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.1 {
            Format::Array => self.0.rows().serialize(serializer),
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
#[derive(Serialize, ToSchema)]
#[schema(as = Cell)]
pub struct CellJson {
    #[schema(minimum = 1, maximum = 9)]
    row: u8,
    #[schema(minimum = 1, maximum = 9)]
    column: u8,
}

impl From<Cell> for CellJson {
    fn from(cell: Cell) -> Self {
        Self { row: cell.row(), column: cell.column() }
    }
}

/// A digit in a cell.
#[derive(Serialize, ToSchema)]
#[schema(as = Candidate)]
pub struct CandidateJson {
    #[serde(flatten)]
    cell: CellJson,
    #[schema(minimum = 1, maximum = 9)]
    digit: u8,
}

impl From<Candidate> for CandidateJson {
    fn from(Candidate { cell, digit }: Candidate) -> Self {
        Self { cell: cell.into(), digit: digit.get() }
    }
}

/// A digit that is given more than once in one unit.
#[derive(Serialize, ToSchema)]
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

pub fn list<T: Into<J>, J>(items: impl IntoIterator<Item = T>) -> Vec<J> {
    items.into_iter().map(Into::into).collect()
}

/// How many solutions a puzzle has, or why it has none.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Unique,
    Multiple,
    NoSolution,
    DuplicateGivens,
}

impl Status {
    pub const ALL: [Self; 4] =
        [Self::Unique, Self::Multiple, Self::NoSolution, Self::DuplicateGivens];

    pub fn of_solution(solution: &kudo::Solution) -> Self {
        if solution.is_unique() { Self::Unique } else { Self::Multiple }
    }

    pub fn of_count(grid: &Grid, solutions: u64) -> Self {
        match solutions {
            0 if grid.conflicts().is_empty() => Self::NoSolution,
            0 => Self::DuplicateGivens,
            1 => Self::Unique,
            _ => Self::Multiple,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::NoSolution => "no_solution",
            Self::DuplicateGivens => "duplicate_givens",
        }
    }
}
