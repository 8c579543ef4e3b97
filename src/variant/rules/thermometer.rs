//! Digits that rise from a bulb, or that never fall.

use super::meaning::{Meaning, PALE_GREY, distinct, line, numbers};
use crate::draw::{Colour, Shape, Stroke};
use crate::variant::board::Place;
use crate::variant::engine::Builder;
use crate::variant::error::Error;
use crate::variant::figure::{Figure, Layer};
use crate::variant::layout::Layout;

const STEM: Stroke = Stroke::round(PALE_GREY, 0.28);
const BULB_RADIUS: f32 = 0.38;
/// The dots along a slow thermometer.
const BEADS: Stroke = Stroke::round(Colour::WHITE, 0.11).dashed(&[0.0, 2.3]);

pub struct Thermometer<'a> {
    pub cells: &'a [Place],
    pub is_slow: bool,
}

impl Meaning for Thermometer<'_> {
    fn noun(&self) -> &'static str {
        if self.is_slow { "slow thermometer" } else { "thermometer" }
    }

    fn cells(&self, _: usize) -> Vec<Place> {
        self.cells.to_vec()
    }

    fn validate(&self, size: usize) -> Result<(), Error> {
        if self.is_slow { line(self.cells, size, 1) } else { distinct(self.cells, size) }
    }

    fn constrain(&self, layout: &Layout, model: &mut Builder) {
        let cells = numbers(self.cells, layout.size);
        if self.is_slow {
            model.along(&cells, 1, |a, b| a <= b);
        } else {
            model.must_differ(&cells);
            model.along(&cells, 1, |a, b| a < b);
        }
    }

    fn draw(&self, layout: &Layout, figure: &mut Figure) {
        let cells = numbers(self.cells, layout.size);
        // The branches of a forked thermometer share their stem, so it never moves aside.
        let points: Vec<_> = cells.iter().map(|&cell| figure.centre(cell)).collect();
        figure.add(Layer::WideLines, Shape::Lines(vec![points.clone()], STEM));
        figure.add(Layer::WideLines, Shape::Circle(points[0], BULB_RADIUS, PALE_GREY, None));
        if self.is_slow {
            figure.add(Layer::WideLines, Shape::Lines(vec![points], BEADS));
        }
    }

    fn describe(&self, _: &Layout) -> String {
        match self.is_slow {
            true => {
                "Along a dotted thermometer, digits rise from the bulb or stay the same.".into()
            }
            false => "Digits rise along a thermometer, from the bulb.".into(),
        }
    }
}
