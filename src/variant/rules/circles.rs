//! Circles that count: a quadruple's digits appear round it, and counting circles count themselves.

use super::meaning::{GREY, Meaning, digits, distinct, ensure, numbers};
use crate::draw::{Colour, Point, Shape, Stroke};
use crate::prose::listed;
use crate::variant::board::Place;
use crate::variant::engine::propagators::{AtLeast, SelfCounting};
use crate::variant::engine::{Builder, Digits, to_cells};
use crate::variant::error::Error;
use crate::variant::figure::{Figure, Layer, OUTLINE};
use crate::variant::layout::Layout;

pub struct Quadruple<'a> {
    pub cells: &'a [Place],
    pub digits: &'a [u8],
}

impl Quadruple<'_> {
    /// Whether its cells lie round one corner, as setters have them.
    pub fn is_on_a_corner(&self) -> bool {
        let spans_two = |line: fn(&Place) -> u8| {
            self.cells.iter().map(line).max() == self.cells.iter().map(line).min().map(|it| it + 1)
        };
        self.cells.len() == 4
            && self.digits.len() <= 4
            && spans_two(|it| it.row)
            && spans_two(|it| it.column)
    }
}

impl Meaning for Quadruple<'_> {
    fn noun(&self) -> &'static str {
        "quadruple"
    }

    fn cells(&self, _: usize) -> Vec<Place> {
        self.cells.to_vec()
    }

    fn validate(&self, size: usize) -> Result<(), Error> {
        distinct(self.cells, size)?;
        ensure(!self.digits.is_empty(), || "digits is empty".into())?;
        digits("digits", self.digits, size)
    }

    fn constrain(&self, layout: &Layout, model: &mut Builder) {
        let times = |digit: u32| self.digits.iter().filter(|&&it| u32::from(it) == digit).count();
        let wanted = model.all_digits().map(|digit| (Digits::only(digit), times(digit)));
        let wanted = wanted.filter(|&(_, times)| times > 0).collect();
        model.add(AtLeast { cells: to_cells(&numbers(self.cells, layout.size)), wanted });
    }

    fn draw(&self, layout: &Layout, figure: &mut Figure) {
        const TYPE_SIZE: f32 = 0.22;

        let cells = numbers(self.cells, layout.size);
        if !self.is_on_a_corner() {
            return figure.cage(&cells, "*");
        }
        let centre = figure.place_for_sign(figure.middle_of(&cells));
        let size = figure.type_size(TYPE_SIZE);
        let radius = size * if layout.size > 9 { 1.6 } else { 1.25 };
        figure.add(Layer::Signs, Shape::Circle(centre, radius, Colour::WHITE, Some(OUTLINE)));
        let rows = self.digits.chunks(2);
        let top = (rows.len() - 1) as f32 * -0.45;
        for (row, at) in rows.zip([top, top + 0.9]) {
            let row: Vec<String> = row.iter().map(u8::to_string).collect();
            figure.write(
                centre + Point::new(0.0, at * size),
                TYPE_SIZE,
                Colour::BLACK,
                row.join(" "),
            );
        }
    }

    fn describe(&self, _: &Layout) -> String {
        if self.is_on_a_corner() {
            return "The digits in a circle on a corner appear in the four cells round it.".into();
        }
        format!("Among {} there must be {}.", listed(self.cells, "and"), listed(self.digits, "and"))
    }
}

pub struct CountingCircles<'a>(pub &'a [Place]);

impl Meaning for CountingCircles<'_> {
    fn noun(&self) -> &'static str {
        "set of counting circles"
    }

    fn cells(&self, _: usize) -> Vec<Place> {
        self.0.to_vec()
    }

    fn validate(&self, size: usize) -> Result<(), Error> {
        distinct(self.0, size)
    }

    fn constrain(&self, layout: &Layout, model: &mut Builder) {
        let mut cells = to_cells(&numbers(self.0, layout.size));
        cells.sort_unstable();
        model.add(SelfCounting::new(cells, model.grouper()));
    }

    fn draw(&self, layout: &Layout, figure: &mut Figure) {
        const RING: Stroke = Stroke::round(GREY, 0.04).dashed(&[0.0, 2.2]);

        let letter = figure.next_letter();
        for cell in numbers(self.0, layout.size) {
            figure.add(
                Layer::WideLines,
                Shape::Circle(figure.centre(cell), 0.42, Colour(0xfff6d6), Some(RING)),
            );
            figure.label(cell, &letter);
        }
    }

    fn describe(&self, _: &Layout) -> String {
        "A digit in a dotted circle says how many circles with the same letter hold that digit."
            .into()
    }
}
