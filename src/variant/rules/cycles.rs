//! Lines whose digits go round some classes in turn: low, middle and high, or remainders.

use super::meaning::{Meaning, line, numbers, within};
use super::neighbours::{has_thirds, thirds_in_words};
use crate::draw::{Colour, Stroke};
use crate::variant::board::Place;
use crate::variant::engine::Builder;
use crate::variant::error::Error;
use crate::variant::figure::Figure;
use crate::variant::layout::Layout;

const ENTROPIC: Stroke = Stroke::round(Colour(0xff9d4d), 0.17).dashed(&[0.0, 1.47]);
const MODULAR: Stroke = Stroke::round(Colour(0x2fb5b0), 0.11).dashed(&[2.6, 1.9, 0.0, 1.9]);
const USUAL_MODULUS: u32 = 3;

pub struct Cycle<'a> {
    pub cells: &'a [Place],
    /// `None` for an entropic line.
    pub modulus: Option<u32>,
}

impl Meaning for Cycle<'_> {
    fn noun(&self) -> &'static str {
        if self.modulus.is_some() { "modular line" } else { "entropic line" }
    }

    fn cells(&self, _: usize) -> Vec<Place> {
        self.cells.to_vec()
    }

    fn validate(&self, size: usize) -> Result<(), Error> {
        match self.modulus {
            Some(modulus) => within("modulus", modulus, 1.., "1 or more")?,
            None => has_thirds(size)?,
        }
        line(self.cells, size, 1)
    }

    fn constrain(&self, layout: &Layout, model: &mut Builder) {
        let cells = numbers(self.cells, layout.size);
        let period = self.modulus.unwrap_or(3) as usize;
        let class = |digit: u32| match self.modulus {
            Some(modulus) => digit % modulus,
            None => (digit - 1) * 3 / layout.size as u32,
        };
        let first_round = &cells[..period.min(cells.len())];
        if first_round.len() > layout.size {
            return model.mark_impossible();
        }
        if period <= 3 {
            let digits = |own| model.all_digits().filter(|&digit| class(digit) == own).collect();
            model.classify(&cells, [0, 1, 2].map(digits));
        }
        // Once the first round differs, the rest only repeat it. Near pairs speed that up.
        for distance in 1..first_round.len() {
            let part = if distance < 3 { &cells[..] } else { first_round };
            model.along(part, distance, |a, b| class(a) != class(b));
        }
        model.along(&cells, period, |a, b| class(a) == class(b));
    }

    fn draw(&self, layout: &Layout, figure: &mut Figure) {
        let stroke = if self.modulus.is_some() { MODULAR } else { ENTROPIC };
        let points = figure.line(&numbers(self.cells, layout.size), stroke);
        if let Some(modulus) = self.modulus.filter(|&modulus| modulus != USUAL_MODULUS) {
            figure.number_on(&points, modulus);
        }
    }

    fn describe(&self, layout: &Layout) -> String {
        let Some(modulus) = self.modulus else {
            return format!(
                "Any three cells running on a line of orange dots have {}.",
                thirds_in_words(layout.size)
            );
        };
        let marked =
            if modulus == USUAL_MODULUS { String::new() } else { format!(" marked {modulus}") };
        format!(
            "Any {modulus} cells running on a teal line of dots and dashes{marked} leave different remainders when divided by {modulus}."
        )
    }
}
