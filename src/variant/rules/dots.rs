//! Marks between two cells: a difference, a ratio, or which is greater.

use super::meaning::{Meaning, numbers, two, within};
use crate::draw::{Colour, Shape, Stroke};
use crate::variant::board::Place;
use crate::variant::engine::Builder;
use crate::variant::error::Error;
use crate::variant::figure::{Figure, Layer};
use crate::variant::layout::Layout;

#[derive(Clone, Copy)]
pub enum Relation {
    Difference(u32),
    Ratio(u32),
    GreaterThan,
}

pub struct Dot<'a> {
    pub cells: &'a [Place],
    pub relation: Relation,
}

impl Dot<'_> {
    fn pair(&self, layout: &Layout) -> [usize; 2] {
        let cells = numbers(self.cells, layout.size);
        [cells[0], cells[1]]
    }
}

impl Meaning for Dot<'_> {
    fn noun(&self) -> &'static str {
        match self.relation {
            Relation::Difference(_) => "white dot",
            Relation::Ratio(_) => "black dot",
            Relation::GreaterThan => "greater-than sign",
        }
    }

    fn cells(&self, _: usize) -> Vec<Place> {
        self.cells.to_vec()
    }

    fn validate(&self, size: usize) -> Result<(), Error> {
        if let Relation::Ratio(ratio) = self.relation {
            within("ratio", ratio, 1.., "1 or more")?;
        }
        two(self.cells, size)
    }

    fn constrain(&self, layout: &Layout, model: &mut Builder) {
        model.relate(self.pair(layout), |a, b| match self.relation {
            Relation::Difference(difference) => a.abs_diff(b) == difference,
            Relation::Ratio(ratio) => a.max(b) == ratio.saturating_mul(a.min(b)),
            Relation::GreaterThan => a > b,
        });
    }

    fn draw(&self, layout: &Layout, figure: &mut Figure) {
        let pair = self.pair(layout);
        let middle = figure.between(pair);
        match self.relation {
            Relation::Difference(1) => figure.badge(middle, Colour::WHITE, ""),
            Relation::Difference(other) => figure.badge(middle, Colour::WHITE, &other.to_string()),
            Relation::Ratio(2) => figure.badge(middle, Colour::BLACK, ""),
            Relation::Ratio(other) => figure.badge(middle, Colour::BLACK, &other.to_string()),
            Relation::GreaterThan => {
                let centre = figure.place_for_sign(middle);
                let onwards = (figure.centre(pair[1]) - figure.centre(pair[0])).direction();
                figure.add(Layer::Signs, Shape::Circle(centre, 0.15, Colour::WHITE, None));
                let stroke = Stroke::round(Colour::BLACK, 0.04);
                figure.arrowhead(centre, centre + onwards * 0.08, 0.17, stroke, Layer::Signs);
            }
        }
    }

    fn describe(&self, _: &Layout) -> String {
        match self.relation {
            Relation::Difference(1) => "A plain white dot joins consecutive digits.",
            Relation::Difference(_) => {
                "A number in a white dot between two cells is their difference."
            }
            Relation::Ratio(2) => "A plain black dot joins a digit and its double.",
            Relation::Ratio(_) => {
                "A number in a black dot is how many times one digit is the other."
            }
            Relation::GreaterThan => "A > sign points at the smaller digit.",
        }
        .into()
    }
}
