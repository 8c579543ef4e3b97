//! A run of consecutive digits, in any order.

use super::meaning::{Meaning, distinct, numbers};
use crate::draw::{Colour, Shape, Stroke};
use crate::variant::board::Place;
use crate::variant::engine::propagators::Combinations;
use crate::variant::engine::{Builder, Digits, to_cells};
use crate::variant::error::Error;
use crate::variant::figure::{Figure, Layer};
use crate::variant::layout::{Layout, is_connected};

const LINE: Stroke = Stroke::round(Colour(0xf0b4f0), 0.26);

pub struct Renban<'a>(pub &'a [Place]);

impl Meaning for Renban<'_> {
    fn noun(&self) -> &'static str {
        "renban line"
    }

    fn cells(&self, _: usize) -> Vec<Place> {
        self.0.to_vec()
    }

    fn validate(&self, size: usize) -> Result<(), Error> {
        distinct(self.0, size)
    }

    fn constrain(&self, layout: &Layout, model: &mut Builder) {
        let cells = numbers(self.0, layout.size);
        model.must_differ(&cells);
        let length = cells.len() as i32;
        if cells.len() <= layout.size {
            let runs =
                (length..=layout.size as i32).map(|last| Digits::between(last - length + 1, last));
            model.add(Combinations::new(&to_cells(&cells), runs.collect()));
        }
    }

    fn draw(&self, layout: &Layout, figure: &mut Figure) {
        let cells = numbers(self.0, layout.size);
        let points = figure.route(&cells);
        let touch = |one: usize, other: usize| (points[one] - points[other]).length() < 1.5;
        // A branching line is listed with jumps, so each cell joins the latest one that it touches.
        let join = |at: usize| {
            let later = (at + 1..points.len()).filter(|_| is_connected(layout.size, &cells));
            let other = (0..at).rev().chain(later).find(|&other| touch(at, other));
            vec![points[other.unwrap_or(at.saturating_sub(1))], points[at]]
        };
        figure.add(Layer::WideLines, Shape::Lines((0..points.len()).map(join).collect(), LINE));
    }

    fn describe(&self, _: &Layout) -> String {
        "A wide pink line holds a run of consecutive digits, in any order.".into()
    }
}
