//! Boxes, a jigsaw's regions, or neither. The [`Layout`] carries them, and they always apply.

use super::meaning::{Meaning, ensure};
use crate::variant::board::Place;
use crate::variant::engine::Builder;
use crate::variant::error::Error;
use crate::variant::figure::Figure;
use crate::variant::layout::{self, Group, Layout};

pub enum Regions<'a> {
    Boxes { height: usize, width: usize },
    Jigsaw(&'a [Vec<u8>]),
    None,
}

impl Regions<'_> {
    pub fn groups(&self, size: usize) -> Vec<Group> {
        match *self {
            Self::Boxes { height, width } if height > 1 && width > 1 => {
                layout::boxes(size, (height, width))
            }
            Self::Jigsaw(regions) => {
                layout::groups_by(size, |row, column| regions[row][column].into())
            }
            Self::Boxes { .. } | Self::None => Vec::new(),
        }
    }
}

impl Meaning for Regions<'_> {
    fn noun(&self) -> &'static str {
        "layout"
    }

    fn cells(&self, _: usize) -> Vec<Place> {
        Vec::new()
    }

    fn validate(&self, size: usize) -> Result<(), Error> {
        match *self {
            Self::Boxes { height, width } => ensure(height * width == size, || {
                format!("a box of {height}×{width} does not have {size} cells")
            }),
            Self::Jigsaw(regions) => {
                let is_square =
                    regions.len() == size && regions.iter().all(|row| row.len() == size);
                ensure(is_square, || format!("regions must be {size} rows of {size} numbers"))?;
                for group in self.groups(size) {
                    let region = regions[group[0] / size][group[0] % size];
                    let cells = group.len();
                    ensure(cells == size, || {
                        format!("region {region} has {cells} cells, expected {size}")
                    })?;
                }
                Ok(())
            }
            Self::None => Ok(()),
        }
    }

    fn constrain(&self, _: &Layout, _: &mut Builder) {}

    fn draw(&self, layout: &Layout, figure: &mut Figure) {
        let groups = self.groups(layout.size);
        if !groups.is_empty() {
            figure.borders(&groups, layout.partitions().first() == Some(&groups));
        }
    }

    fn describe(&self, layout: &Layout) -> String {
        let size = layout.size;
        let units = match (layout.box_shapes.is_empty(), layout.jigsaws.is_empty()) {
            (true, true) => "row and column",
            (false, true) => "row, column and box",
            (_, false) => "row, column and outlined region",
        };
        let is_in_pieces = |group: &Group| !layout::is_connected(size, group);
        let pieces = match layout.jigsaws.iter().flatten().any(is_in_pieces) {
            true => " Pieces with the same letter are one region.",
            false => "",
        };
        format!("Every {units} holds each of 1 to {size} once.{pieces}")
    }
}
