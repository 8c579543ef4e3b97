//! A line that reads the same from both ends. Two cells that lie apart are clones.

use super::meaning::{Meaning, line, numbers};
use crate::draw::{Colour, Stroke};
use crate::variant::board::Place;
use crate::variant::engine::Builder;
use crate::variant::error::Error;
use crate::variant::figure::Figure;
use crate::variant::layout::Layout;

const LINE: Stroke = Stroke::round(Colour(0xa6a6a6), 0.14);
const CLONE_SHADE: Colour = Colour(0xd9e4ee);

pub struct Palindrome<'a>(pub &'a [Place]);

impl Palindrome<'_> {
    pub fn is_a_clone(&self) -> bool {
        matches!(self.0, [one, other] if one.row.abs_diff(other.row).max(one.column.abs_diff(other.column)) > 1)
    }
}

impl Meaning for Palindrome<'_> {
    fn noun(&self) -> &'static str {
        if self.is_a_clone() { "clone" } else { "palindrome" }
    }

    fn cells(&self, _: usize) -> Vec<Place> {
        self.0.to_vec()
    }

    fn validate(&self, size: usize) -> Result<(), Error> {
        line(self.0, size, 1)
    }

    fn constrain(&self, layout: &Layout, model: &mut Builder) {
        let cells = numbers(self.0, layout.size);
        for (&one, &other) in cells.iter().zip(cells.iter().rev()).take(cells.len() / 2) {
            model.relate([one, other], |a, b| a == b);
        }
    }

    fn draw(&self, layout: &Layout, figure: &mut Figure) {
        let cells = numbers(self.0, layout.size);
        if self.is_a_clone() {
            figure.shade(&cells, CLONE_SHADE);
            let letter = figure.next_letter().to_uppercase();
            for cell in cells {
                figure.label(cell, &letter);
            }
        } else {
            figure.line(&cells, LINE);
        }
    }

    fn describe(&self, _: &Layout) -> String {
        match self.is_a_clone() {
            true => "Shaded cells with the same capital letter hold the same digit.".into(),
            false => "A grey line without a bulb reads the same from both ends.".into(),
        }
    }
}
