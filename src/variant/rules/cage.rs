//! A killer cage: no repeats, and perhaps a sum.

use super::meaning::{Meaning, distinct, numbers};
use crate::draw::Colour;
use crate::variant::board::Place;
use crate::variant::engine::Builder;
use crate::variant::error::Error;
use crate::variant::figure::Figure;
use crate::variant::layout::{Group, Layout, is_connected};

const REGION_SHADE: Colour = Colour(0xe9e9e9);

pub struct Cage<'a> {
    pub cells: &'a [Place],
    pub sum: Option<u32>,
}

impl Meaning for Cage<'_> {
    fn noun(&self) -> &'static str {
        "cage"
    }

    fn cells(&self, _: usize) -> Vec<Place> {
        self.cells.to_vec()
    }

    fn validate(&self, size: usize) -> Result<(), Error> {
        distinct(self.cells, size)
    }

    fn no_repeats(&self, layout: &Layout) -> Vec<Group> {
        vec![numbers(self.cells, layout.size)]
    }

    fn constrain(&self, layout: &Layout, model: &mut Builder) {
        let cells = numbers(self.cells, layout.size);
        model.must_differ(&cells);
        if let Some(sum) = self.sum {
            model.add_up(&cells, &[], sum);
        }
    }

    fn draw(&self, layout: &Layout, figure: &mut Figure) {
        let cells = numbers(self.cells, layout.size);
        if self.sum.is_none() && cells.len() == layout.size && is_connected(layout.size, &cells) {
            figure.shade(&cells, REGION_SHADE);
        }
        figure.cage(&cells, &self.sum.map(|sum| sum.to_string()).unwrap_or_default());
    }

    fn describe(&self, layout: &Layout) -> String {
        let mut words = "No digit repeats in a dashed cage.".to_owned();
        if self.sum.is_some() {
            words += " A cage's digits add up to the number in its corner.";
        }
        if !is_connected(layout.size, &numbers(self.cells, layout.size)) {
            words += " Pieces with the same letter are one cage.";
        }
        words
    }
}
