//! Lines that fall into parts with one sum: by region, from the middle outwards, or anyhow.

use super::meaning::{Meaning, line, numbers, within};
use crate::draw::{Colour, Shape, Stroke};
use crate::variant::board::Place;
use crate::variant::engine::propagators::SumLine;
use crate::variant::engine::{Builder, to_cells};
use crate::variant::error::Error;
use crate::variant::figure::{Figure, Layer};
use crate::variant::layout::Layout;

const REGION_SUM: Stroke = Stroke::round(Colour(0x3aa0ff), 0.08);
const ZIPPER: Stroke = Stroke::round(Colour(0xa98be0), 0.12).dashed(&[0.6, 1.4]);
const SUM_LINE: Stroke = Stroke::round(Colour(0xb08968), 0.1).dashed(&[6.0, 1.8]);

#[derive(Clone, Copy)]
pub enum Parts {
    Regions,
    Zipper,
    OfSum(u32),
}

pub struct EqualSums<'a> {
    pub cells: &'a [Place],
    pub parts: Parts,
}

/// Every part has the sum of the shortest, and of the one before it.
fn equate(parts: &[Vec<usize>], model: &mut Builder) {
    let Some(shortest) = (0..parts.len()).min_by_key(|&at| parts[at].len()) else { return };
    for (at, part) in parts.iter().enumerate().filter(|&(at, _)| at != shortest) {
        model.add_up(part, &parts[shortest], 0);
        if at > 0 && at - 1 != shortest && parts[shortest].len() > 1 {
            model.add_up(part, &parts[at - 1], 0);
        }
    }
}

impl Meaning for EqualSums<'_> {
    fn noun(&self) -> &'static str {
        match self.parts {
            Parts::Regions => "region sum line",
            Parts::Zipper => "zipper line",
            Parts::OfSum(_) => "sum line",
        }
    }

    fn cells(&self, _: usize) -> Vec<Place> {
        self.cells.to_vec()
    }

    fn validate(&self, size: usize) -> Result<(), Error> {
        if let Parts::OfSum(sum) = self.parts {
            within("sum", sum, 1.., "1 or more")?;
        }
        line(self.cells, size, 1)
    }

    fn constrain(&self, layout: &Layout, model: &mut Builder) {
        let cells = numbers(self.cells, layout.size);
        match self.parts {
            Parts::Regions => {
                let regions = layout.regions();
                let visits = cells.chunk_by(|&one, &other| regions[one] == regions[other]);
                equate(&visits.map(<[_]>::to_vec).collect::<Vec<_>>(), model);
            }
            Parts::Zipper => {
                let half = cells.len() / 2;
                let pair = |at: usize| vec![cells[at], cells[cells.len() - 1 - at]];
                let middle = (cells.len() % 2 == 1).then(|| vec![cells[half]]);
                equate(&(0..half).map(pair).chain(middle).collect::<Vec<_>>(), model);
            }
            Parts::OfSum(sum) if sum as usize > cells.len() * layout.size => {
                model.mark_impossible()
            }
            // A line that is too short for two parts is a plain sum.
            Parts::OfSum(sum) if 2 * sum as usize > cells.len() * layout.size => {
                model.add_up(&cells, &[], sum);
            }
            Parts::OfSum(sum) => model.add(SumLine { cells: to_cells(&cells), sum: sum as usize }),
        }
    }

    fn draw(&self, layout: &Layout, figure: &mut Figure) {
        let cells = numbers(self.cells, layout.size);
        match self.parts {
            Parts::Regions => drop(figure.line(&cells, REGION_SUM)),
            Parts::Zipper => {
                let points = figure.line(&cells, ZIPPER);
                let middle = (points[(points.len() - 1) / 2] + points[points.len() / 2]) * 0.5;
                figure.add(Layer::Lines, Shape::Circle(middle, 0.17, ZIPPER.colour, None));
            }
            Parts::OfSum(sum) => {
                let points = figure.line(&cells, SUM_LINE);
                figure.number_on(&points, sum);
            }
        }
    }

    fn describe(&self, _: &Layout) -> String {
        match self.parts {
            Parts::Regions => "Heavy borders cut a thin blue line into parts that have the same sum.",
            Parts::Zipper => {
                "On a ribbed violet line, digits equally far from the spot add up to one sum. A cell on the spot holds that sum."
            }
            Parts::OfSum(_) => "A brown line can be cut into parts that each add up to its number.",
        }
        .into()
    }
}
