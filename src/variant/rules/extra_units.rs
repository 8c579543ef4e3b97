//! More sets of N cells without repeats: diagonals, windows, and the same place in each box.

use serde::{Deserialize, Serialize};

use super::meaning::{Meaning, ensure};
use crate::draw::{Colour, Point, Shape, Stroke};
use crate::variant::board::Place;
use crate::variant::engine::Builder;
use crate::variant::error::Error;
use crate::variant::figure::{Figure, Layer};
use crate::variant::layout::{Group, Layout, groups_by};

const DIAGONAL_LINE: Stroke = Stroke::round(Colour(0x3d9be0), 0.035);
const WINDOW_SHADE: Colour = Colour(0xdedede);

/// Which diagonals a [`Rule::Diagonal`](crate::variant::Rule::Diagonal) is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "api", derive(utoipa::ToSchema))]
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

pub enum ExtraUnits {
    Diagonal(Diagonals),
    Windoku,
    DisjointGroups,
}

/// The windows, and the groups of the cells between them, which must then hold each digit too.
pub fn windoku_groups(size: usize) -> Vec<Group> {
    let side = size.isqrt();
    let strip = |line: usize| if line.is_multiple_of(side + 1) { 0 } else { line / (side + 1) + 1 };
    groups_by(size, |row, column| strip(row) * side + strip(column))
}

impl Meaning for ExtraUnits {
    fn noun(&self) -> &'static str {
        match self {
            Self::Diagonal(_) => "diagonal",
            Self::Windoku => "window",
            Self::DisjointGroups => "disjoint group",
        }
    }

    fn cells(&self, _: usize) -> Vec<Place> {
        Vec::new()
    }

    fn validate(&self, size: usize) -> Result<(), Error> {
        let fits = !matches!(self, Self::Windoku) || size.isqrt().pow(2) == size;
        ensure(fits, || format!("the size is {size}, expected 4, 9, 16 or 25"))
    }

    fn no_repeats(&self, layout: &Layout) -> Vec<Group> {
        let size = layout.size;
        match *self {
            Self::Diagonal(which) => {
                let main = (0..size).map(|row| row * size + row).collect();
                let anti = (1..=size).map(|row| row * (size - 1)).collect();
                match which {
                    Diagonals::Main => vec![main],
                    Diagonals::Anti => vec![anti],
                    Diagonals::Both => vec![main, anti],
                }
            }
            Self::Windoku => {
                let is_window =
                    |group: &Group| group[size - 1] - group[0] == (size.isqrt() - 1) * (size + 1);
                windoku_groups(size).into_iter().filter(is_window).collect()
            }
            Self::DisjointGroups => {
                let (height, width) = layout.box_shape;
                groups_by(size, |row, column| row % height * width + column % width)
            }
        }
    }

    fn constrain(&self, layout: &Layout, model: &mut Builder) {
        let groups = match self {
            Self::Windoku => windoku_groups(layout.size),
            _ => self.no_repeats(layout),
        };
        for group in groups {
            model.must_differ(&group);
        }
    }

    fn draw(&self, layout: &Layout, figure: &mut Figure) {
        for group in self.no_repeats(layout) {
            match self {
                Self::Diagonal(_) => {
                    let half = (figure.centre(group[1]) - figure.centre(group[0])) * 0.5;
                    let ends: Vec<Point> = vec![
                        figure.centre(group[0]) - half,
                        figure.centre(group[layout.size - 1]) + half,
                    ];
                    figure.add(Layer::Lines, Shape::Lines(vec![ends], DIAGONAL_LINE));
                }
                Self::Windoku => figure.shade(&group, WINDOW_SHADE),
                Self::DisjointGroups => {}
            }
        }
    }

    fn describe(&self, layout: &Layout) -> String {
        let (height, width) = layout.box_shape;
        match self {
            Self::Diagonal(_) => "No digit repeats on a marked diagonal.".into(),
            Self::Windoku => "No digit repeats in a grey window.".into(),
            Self::DisjointGroups => {
                format!("Cells at the same place in their {height}×{width} boxes differ.")
            }
        }
    }
}
