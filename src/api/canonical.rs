//! `/canonical`.

use serde::Serialize;

use super::limits::Limits;
use super::operation::Operation;
use super::problem::Problem;
use super::shapes::{Format, GridJson, Status};
use crate::Grid;

#[derive(Clone, Copy)]
pub struct Canonical(pub Format);

impl Operation for Canonical {
    type Puzzle = Grid;
    type Answer = Grid;

    const COLUMNS: &[&str] = &["canonical"];

    fn chunk_size(&self) -> usize {
        256
    }

    fn answer(&self, grid: &Grid, _: Limits<'_>) -> Result<Grid, Problem> {
        Ok(grid.canonical()?)
    }

    fn status(_: &Grid) -> Option<Status> {
        None
    }

    fn fields(&self, canonical: &Grid) -> impl Serialize {
        #[derive(Serialize)]
        struct Form {
            canonical: GridJson,
        }

        Form { canonical: self.0.of(*canonical) }
    }

    fn cells(canonical: &Grid, add: &mut dyn FnMut(&str)) {
        add(&canonical.to_line());
    }
}
