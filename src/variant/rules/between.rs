//! Lines with a shape at each end, which the digits between them depend on.

use super::meaning::{GREY, Meaning, line, numbers};
use crate::draw::{Colour, Point, Shape, Stroke};
use crate::variant::board::Place;
use crate::variant::engine::propagators::Ends;
use crate::variant::engine::{Builder, Digits, to_cells};
use crate::variant::error::Error;
use crate::variant::figure::{Figure, Layer};
use crate::variant::layout::Layout;

const BETWEEN: Stroke = Stroke::round(Colour(0xa0a0a0), 0.07);
const LOCKOUT: Stroke = Stroke::round(Colour(0x6f9be0), 0.07);
const DOUBLE_ARROW: Stroke = Stroke::round(GREY, 0.05).dashed(&[2.5, 2.5]);
const RADIUS: f32 = 0.39;

#[derive(Clone, Copy)]
pub enum Kind {
    Between,
    Lockout { difference: u32 },
    DoubleArrow,
}

pub struct TwoEnds<'a> {
    pub cells: &'a [Place],
    pub kind: Kind,
}

impl Meaning for TwoEnds<'_> {
    fn noun(&self) -> &'static str {
        match self.kind {
            Kind::Between => "between line",
            Kind::Lockout { .. } => "lockout line",
            Kind::DoubleArrow => "double arrow",
        }
    }

    fn cells(&self, _: usize) -> Vec<Place> {
        self.cells.to_vec()
    }

    fn validate(&self, size: usize) -> Result<(), Error> {
        line(self.cells, size, if matches!(self.kind, Kind::DoubleArrow) { 3 } else { 2 })
    }

    fn constrain(&self, layout: &Layout, model: &mut Builder) {
        let line = numbers(self.cells, layout.size);
        let last = line.len() - 1;
        let cells = to_cells(&line);
        match self.kind {
            Kind::Between => {
                model.add(Ends {
                    cells,
                    inner: |low, high| Some(Digits::between(low + 1, high - 1)),
                });
            }
            Kind::Lockout { difference } => {
                let inner = move |low: i32, high: i32| {
                    (high.abs_diff(low) >= difference)
                        .then(|| Digits::ANY - Digits::between(low, high))
                };
                model.add(Ends { cells, inner });
            }
            Kind::DoubleArrow => model.add_up(&line[1..last], &[line[0], line[last]], 0),
        }
    }

    fn draw(&self, layout: &Layout, figure: &mut Figure) {
        let cells = numbers(self.cells, layout.size);
        let stroke = match self.kind {
            Kind::Between => BETWEEN,
            Kind::Lockout { .. } => LOCKOUT,
            Kind::DoubleArrow => DOUBLE_ARROW,
        };
        let points = figure.line(&cells, stroke);
        let outline = Some(Stroke::round(stroke.colour, 0.05));
        for centre in [cells[0], cells[cells.len() - 1]].map(|cell| figure.centre(cell)) {
            let corners = [(0.47, 0.0), (0.0, 0.47), (-0.47, 0.0), (0.0, -0.47)];
            let diamond = corners.map(|(x, y)| centre + Point::new(x, y)).to_vec();
            let shape = match self.kind {
                Kind::Between => Shape::Circle(centre, RADIUS, Colour(0xececec), outline),
                Kind::Lockout { .. } => Shape::Polygon(diamond, Colour(0xe4edfb), None),
                Kind::DoubleArrow => Shape::Circle(centre, RADIUS, Colour::WHITE, outline),
            };
            figure.add(Layer::Bulbs, shape);
            if matches!(self.kind, Kind::Lockout { .. }) {
                // A circle in the same cell leaves the diamond's outline in sight.
                let round = corners.iter().cycle().take(5).map(|&(x, y)| centre + Point::new(x, y));
                figure.add(
                    Layer::Grid,
                    Shape::Lines(vec![round.collect()], Stroke::round(stroke.colour, 0.05)),
                );
            }
        }
        if let Kind::Lockout { difference } = self.kind
            && difference as usize != layout.size / 2
        {
            figure.number_on(&points, difference);
        }
    }

    fn describe(&self, layout: &Layout) -> String {
        match self.kind {
            Kind::Between => {
                "The digits on a solid grey line that joins two rings lie strictly between theirs."
                    .into()
            }
            Kind::Lockout { difference } => {
                let is_usual = difference as usize == layout.size / 2;
                let marked = if is_usual { String::new() } else { format!(" marked {difference}") };
                format!(
                    "The diamonds of a line{marked} differ by at least {difference}. The digits on a line between diamonds are above both or below both."
                )
            }
            Kind::DoubleArrow => {
                "The digits on a thin dashed line add up to the same as its two circles.".into()
            }
        }
    }
}
