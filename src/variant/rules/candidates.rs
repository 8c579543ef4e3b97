//! Cells that take only some digits, such as the odd ones.

use super::meaning::{Meaning, PALE_GREY, digits, line, numbers};
use crate::draw::{Colour, Point, Shape};
use crate::prose::listed;
use crate::variant::board::Place;
use crate::variant::engine::{Builder, Digits};
use crate::variant::error::Error;
use crate::variant::figure::{Figure, Layer};
use crate::variant::layout::Layout;

/// More digits than this do not fit in a cell, and are given in words.
const MOST_WRITTEN: usize = 9;

pub struct Candidates<'a> {
    pub cells: &'a [Place],
    pub digits: &'a [u8],
}

impl Candidates<'_> {
    fn set(&self) -> Digits {
        self.digits.iter().map(|&digit| u32::from(digit)).collect()
    }

    /// 1 if the digits are just the odd ones, and 0 if the even ones.
    pub fn parity(&self, size: usize) -> Option<u32> {
        let all = Digits::between(1, size as i32);
        [0, 1].into_iter().find(|&parity| self.set() == all.filter(|it| it % 2 == parity).collect())
    }

    fn fits_a_cell(&self, size: usize) -> bool {
        size <= MOST_WRITTEN && !self.digits.is_empty()
    }
}

impl Meaning for Candidates<'_> {
    fn noun(&self) -> &'static str {
        "list of digits"
    }

    fn cells(&self, _: usize) -> Vec<Place> {
        self.cells.to_vec()
    }

    fn validate(&self, size: usize) -> Result<(), Error> {
        line(self.cells, size, 1)?;
        digits("digits", self.digits, size)
    }

    fn constrain(&self, layout: &Layout, model: &mut Builder) {
        for cell in numbers(self.cells, layout.size) {
            model.restrict(cell, self.set());
        }
    }

    fn draw(&self, layout: &Layout, figure: &mut Figure) {
        for cell in numbers(self.cells, layout.size) {
            let centre = figure.centre(cell);
            match self.parity(layout.size) {
                Some(1) => {
                    figure.add(Layer::WideLines, Shape::Circle(centre, 0.36, PALE_GREY, None))
                }
                Some(_) => {
                    let corner = centre - Point::new(0.35, 0.35);
                    figure.add(Layer::WideLines, Shape::rectangle(corner, 0.7, 0.7, PALE_GREY));
                }
                None if self.fits_a_cell(layout.size) => {
                    let digits: Vec<String> = self.set().map(|digit| digit.to_string()).collect();
                    for (some, height) in digits.chunks(5).rev().zip([0.35, -0.33]) {
                        figure.write(
                            centre + Point::new(0.0, height),
                            0.24,
                            Colour::BLACK,
                            some.concat(),
                        );
                    }
                }
                None => figure.label(cell, "*"),
            }
        }
    }

    fn describe(&self, layout: &Layout) -> String {
        match self.parity(layout.size) {
            Some(1) => "A grey circle holds an odd digit.".into(),
            Some(_) => "A grey square holds an even digit.".into(),
            None if self.fits_a_cell(layout.size) => {
                "A cell with small digits holds one of them.".into()
            }
            None if self.digits.is_empty() => {
                format!("No digit fits {}.", listed(self.cells, "or"))
            }
            None => format!(
                "Only {} can be in {}.",
                listed(self.set(), "or"),
                listed(self.cells, "and")
            ),
        }
    }
}
