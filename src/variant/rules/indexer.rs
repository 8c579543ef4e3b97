//! Cells whose digits say where another digit lies: the 159 rule.

use serde::{Deserialize, Serialize};

use super::meaning::{Meaning, distinct, numbers};
use crate::draw::Colour;
use crate::variant::board::Place;
use crate::variant::engine::Builder;
use crate::variant::error::Error;
use crate::variant::figure::Figure;
use crate::variant::layout::{self, Layout};

/// What the digit in a [`Rule::Indexer`](crate::variant::Rule::Indexer)'s cell names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "api", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Indexing {
    /// The row in which the cell's column has the number of the cell's row.
    Row,
    /// The column in which the cell's row has the number of the cell's column.
    Column,
    /// The place at which the cell's box has the number of the cell's place.
    Box,
}

pub struct Indexer<'a> {
    pub which: Indexing,
    pub cells: &'a [Place],
}

/// The digit in `pointer` says which of `targets` holds `digit`.
pub fn point(pointer: usize, targets: &[usize], digit: u32, model: &mut Builder) {
    // Where the targets all differ, no other one can hold it.
    let is_unit = model.all_differ(&crate::variant::engine::to_cells(targets));
    for (&target, place) in targets.iter().zip(1..) {
        model.relate([pointer, target], |a, b| {
            if a == place { b == digit } else { !is_unit || b != digit }
        });
    }
}

impl Meaning for Indexer<'_> {
    fn noun(&self) -> &'static str {
        "indexer"
    }

    fn cells(&self, _: usize) -> Vec<Place> {
        self.cells.to_vec()
    }

    fn validate(&self, size: usize) -> Result<(), Error> {
        distinct(self.cells, size)
    }

    fn constrain(&self, layout: &Layout, model: &mut Builder) {
        let cells = numbers(self.cells, layout.size);
        let groups = match self.which {
            Indexing::Row => layout::columns(layout.size),
            Indexing::Column => layout::rows(layout.size),
            Indexing::Box => layout::boxes(layout.size, layout.box_shape),
        };
        for group in groups {
            for (&cell, place) in group.iter().zip(1..).filter(|(cell, _)| cells.contains(cell)) {
                point(cell, &group, place, model);
            }
        }
    }

    fn draw(&self, layout: &Layout, figure: &mut Figure) {
        let (shade, sign) = match self.which {
            Indexing::Row => (0xcfe6ff, "↕"),
            Indexing::Column => (0xffd9d9, "↔"),
            Indexing::Box => (0xd7f2d0, "□"),
        };
        let cells = numbers(self.cells, layout.size);
        figure.shade(&cells, Colour(shade));
        for cell in cells {
            figure.label(cell, sign);
        }
    }

    fn describe(&self, _: &Layout) -> String {
        match self.which {
            Indexing::Row => {
                "A cell marked ↕ in row R says in which row its column has the digit R."
            }
            Indexing::Column => {
                "A cell marked ↔ in column C says in which column its row has the digit C."
            }
            Indexing::Box => {
                "A cell marked □ at place P of its box says at which place the box has the digit P."
            }
        }
        .into()
    }
}
