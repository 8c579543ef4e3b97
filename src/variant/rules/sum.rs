//! A sum that allows repeats. Its shape says what setters call it: an X, a V or a little killer.

use super::meaning::{Meaning, distinct, numbers};
use crate::draw::{Colour, Point, Shape};
use crate::variant::board::Place;
use crate::variant::engine::Builder;
use crate::variant::error::Error;
use crate::variant::figure::{Figure, Layer, OUTLINE};
use crate::variant::layout::Layout;

pub struct Sum<'a> {
    pub cells: &'a [Place],
    pub sum: u32,
}

pub enum SumShape {
    /// `X` or `V`.
    Letter(&'static str),
    /// The first cell, and the step to the next in rows down and columns to the right.
    LittleKiller(Place, (i32, i32)),
    Cage,
}

impl Sum<'_> {
    pub fn shape(&self, size: usize) -> SumShape {
        let position = |place: &Place| (i32::from(place.row), i32::from(place.column));
        if let [one, other] = self.cells
            && one.row.abs_diff(other.row) + one.column.abs_diff(other.column) == 1
            && matches!(self.sum, 5 | 10)
        {
            return SumShape::Letter(if self.sum == 10 { "X" } else { "V" });
        }
        let is_on_grid = |(row, column): (i32, i32)| {
            (1..=size as i32).contains(&row) && (1..=size as i32).contains(&column)
        };
        // The clue stands at the end that is listed first.
        for first in self.cells.iter().take(size) {
            for step in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
                let (row, column) = position(first);
                let at = |steps: i32| (row + steps * step.0, column + steps * step.1);
                let length = self.cells.len() as i32;
                let is_listed = |steps| self.cells.iter().any(|place| position(place) == at(steps));
                if !is_on_grid(at(-1)) && !is_on_grid(at(length)) && (0..length).all(is_listed) {
                    let is_a_corner = [row, column].iter().all(|&it| it == 1 || it == size as i32);
                    if length > 1 || is_a_corner {
                        return SumShape::LittleKiller(*first, step);
                    }
                }
            }
        }
        SumShape::Cage
    }
}

impl Meaning for Sum<'_> {
    fn noun(&self) -> &'static str {
        "sum"
    }

    fn cells(&self, _: usize) -> Vec<Place> {
        self.cells.to_vec()
    }

    fn validate(&self, size: usize) -> Result<(), Error> {
        distinct(self.cells, size)
    }

    fn constrain(&self, layout: &Layout, model: &mut Builder) {
        model.add_up(&numbers(self.cells, layout.size), &[], self.sum);
    }

    fn draw(&self, layout: &Layout, figure: &mut Figure) {
        const LETTER_SIZE: f32 = 0.34;

        let cells = numbers(self.cells, layout.size);
        match self.shape(layout.size) {
            SumShape::Letter(letter) => {
                let centre = figure.place_for_sign(figure.middle_of(&cells));
                figure.add(Layer::Signs, Shape::Circle(centre, 0.16, Colour::WHITE, None));
                figure.write(centre, LETTER_SIZE, Colour::BLACK, letter);
            }
            SumShape::LittleKiller(first, (down, right)) => {
                let step = Point::new(right as f32, down as f32);
                let centre =
                    figure.outer_clue(first.cell(layout.size), step, &self.sum.to_string());
                let tail = centre + step * 0.25;
                let tip = centre + step * 0.44;
                figure.add(Layer::Signs, Shape::Lines(vec![vec![tail, tip]], OUTLINE));
                figure.arrowhead(tail, tip, 0.1, OUTLINE, Layer::Signs);
            }
            SumShape::Cage => figure.cage(&cells, &format!("{}+", self.sum)),
        }
    }

    fn describe(&self, layout: &Layout) -> String {
        match self.shape(layout.size) {
            SumShape::Letter(letter) => {
                let article = if letter == "X" { "an" } else { "a" };
                format!("The digits on either side of {article} {letter} add up to {}.", self.sum)
            }
            SumShape::LittleKiller(..) => {
                "A number with an arrow is the sum of that diagonal, where digits may repeat."
                    .into()
            }
            SumShape::Cage => {
                "A cage with a + after its number has just that sum, and its digits may repeat."
                    .into()
            }
        }
    }
}
