//! Clues outside the grid, about the row or the column that they stand beside.

use serde::{Deserialize, Serialize};

use super::indexer::point;
use super::meaning::{Meaning, ensure, within};
use crate::variant::board::Place;
use crate::variant::engine::propagators::{Sandwich, Skyscraper, XSum};
use crate::variant::engine::{Builder, to_cells};
use crate::variant::error::Error;
use crate::variant::figure::Figure;
use crate::variant::layout::{self, Layout};

/// The side of the grid from which a clue looks in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "api", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Side {
    /// Along a row, from column 1.
    Left,
    /// Along a row, from the last column.
    Right,
    /// Down a column.
    Top,
    /// Up a column.
    Bottom,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Clue {
    Sandwich,
    XSum,
    Skyscraper,
    NumberedRoom,
}

pub struct Outside {
    pub clue: Clue,
    pub from: Side,
    /// The row or the column, from 1.
    pub index: u8,
    pub value: u32,
}

impl Outside {
    /// The nearest cell comes first.
    fn line(&self, size: usize) -> Vec<usize> {
        let index = usize::from(self.index - 1);
        let mut line = match self.from {
            Side::Left | Side::Right => layout::row(size, index),
            Side::Top | Side::Bottom => layout::column(size, index),
        };
        if matches!(self.from, Side::Right | Side::Bottom) {
            line.reverse();
        }
        line
    }
}

impl Meaning for Outside {
    fn noun(&self) -> &'static str {
        match self.clue {
            Clue::Sandwich => "sandwich",
            Clue::XSum => "X-sum",
            Clue::Skyscraper => "skyscraper clue",
            Clue::NumberedRoom => "numbered room",
        }
    }

    fn cells(&self, size: usize) -> Vec<Place> {
        self.line(size).into_iter().map(|cell| Place::of(cell, size)).collect()
    }

    fn validate(&self, size: usize) -> Result<(), Error> {
        let range = 1..=size as u32;
        let expected = format!("1 to {size}");
        if self.clue == Clue::Sandwich {
            let is_a_line = range.contains(&self.index.into());
            return ensure(is_a_line, || {
                format!("expected either a row or a column, from {expected}")
            });
        }
        within("index", self.index.into(), range.clone(), &expected)?;
        match self.clue {
            Clue::Skyscraper => within("count", self.value, range, &expected),
            Clue::NumberedRoom => within("digit", self.value, range, &expected),
            Clue::Sandwich | Clue::XSum => Ok(()),
        }
    }

    fn constrain(&self, layout: &Layout, model: &mut Builder) {
        let line = self.line(layout.size);
        let value = self.value;
        model.measure(self.noun(), &line, value);
        match self.clue {
            Clue::Sandwich => model.add(Sandwich::new(to_cells(&line), value)),
            Clue::XSum => model.add(XSum::new(to_cells(&line), value)),
            Clue::NumberedRoom => point(line[0], &line, value, model),
            Clue::Skyscraper => {
                model.add(Skyscraper { cells: to_cells(&line), visible: value as usize });
            }
        }
    }

    fn draw(&self, layout: &Layout, figure: &mut Figure) {
        let line = self.line(layout.size);
        let step = figure.centre(line[1]) - figure.centre(line[0]);
        let sign = match self.clue {
            Clue::Sandwich => "",
            Clue::XSum => "×",
            Clue::Skyscraper => "▲",
            Clue::NumberedRoom => "#",
        };
        figure.outer_clue(line[0], step, &format!("{sign}{}", self.value));
    }

    fn describe(&self, layout: &Layout) -> String {
        match self.clue {
            Clue::Sandwich => format!(
                "A plain number outside is the sum of the digits between 1 and {} in that line.",
                layout.size
            ),
            Clue::XSum => {
                "A number after × is the sum of the nearest X digits, where X is the nearest."
                    .into()
            }
            Clue::Skyscraper => {
                "A number after ▲ counts the digits that are higher than all before them.".into()
            }
            Clue::NumberedRoom => {
                "A number after # is the Xth digit in, where X is the nearest.".into()
            }
        }
    }
}
