//! Lines whose digits keep apart: from their neighbours on a whisper, and from all on a nabner.

use super::meaning::{Meaning, distinct, line, numbers};
use crate::draw::{Colour, Stroke};
use crate::variant::board::Place;
use crate::variant::engine::propagators::Combinations;
use crate::variant::engine::{Builder, Digits, to_cells};
use crate::variant::error::Error;
use crate::variant::figure::Figure;
use crate::variant::layout::Layout;

const WHISPER: Stroke = Stroke::round(Colour(0x58c95c), 0.16);
const NABNER: Stroke = Stroke::round(Colour(0xe6c229), 0.16).dashed(&[3.0, 1.7]);

/// On a larger board, a nabner has too many sets of digits to list.
const LARGEST_LISTED: usize = 12;

pub struct Whisper<'a> {
    pub cells: &'a [Place],
    pub difference: u32,
}

impl Whisper<'_> {
    fn is_usual(&self, layout: &Layout) -> bool {
        self.difference as usize == layout.size.div_ceil(2)
    }
}

impl Meaning for Whisper<'_> {
    fn noun(&self) -> &'static str {
        "whisper line"
    }

    fn cells(&self, _: usize) -> Vec<Place> {
        self.cells.to_vec()
    }

    fn validate(&self, size: usize) -> Result<(), Error> {
        line(self.cells, size, 1)
    }

    fn constrain(&self, layout: &Layout, model: &mut Builder) {
        let cells = numbers(self.cells, layout.size);
        // With so large a difference, low and high digits take turns.
        if self.difference as usize >= layout.size.div_ceil(2) {
            let low = Digits::between(1, layout.size as i32 / 2);
            model.classify(&cells, [low, model.all_digits() - low, Digits::NONE]);
        }
        model.along(&cells, 1, |a, b| a.abs_diff(b) >= self.difference);
    }

    fn draw(&self, layout: &Layout, figure: &mut Figure) {
        let points = figure.line(&numbers(self.cells, layout.size), WHISPER);
        if !self.is_usual(layout) {
            figure.number_on(&points, self.difference);
        }
    }

    fn describe(&self, layout: &Layout) -> String {
        let difference = self.difference;
        let marked =
            if self.is_usual(layout) { String::new() } else { format!(" marked {difference}") };
        format!("Neighbours on a solid green line{marked} differ by at least {difference}.")
    }
}

pub struct Nabner<'a>(pub &'a [Place]);

impl Meaning for Nabner<'_> {
    fn noun(&self) -> &'static str {
        "nabner line"
    }

    fn cells(&self, _: usize) -> Vec<Place> {
        self.0.to_vec()
    }

    fn validate(&self, size: usize) -> Result<(), Error> {
        distinct(self.0, size)
    }

    fn constrain(&self, layout: &Layout, model: &mut Builder) {
        let cells = numbers(self.0, layout.size);
        if cells.len() > layout.size.div_ceil(2) {
            return model.mark_impossible();
        }
        for distance in 1..cells.len() {
            model.along(&cells, distance, |a, b| a.abs_diff(b) > 1);
        }
        // Pairs alone do not see how few sets of digits are left.
        let is_apart = |set: &u32| set.count_ones() as usize == cells.len() && set & set << 1 == 0;
        if cells.len() > 2 && layout.size <= LARGEST_LISTED && model.all_differ(&to_cells(&cells)) {
            let sets = (0..1 << layout.size).filter(is_apart).map(|set| Digits(set << 1));
            model.add(Combinations::new(&to_cells(&cells), sets.collect()));
        }
    }

    fn draw(&self, layout: &Layout, figure: &mut Figure) {
        figure.line(&numbers(self.0, layout.size), NABNER);
    }

    fn describe(&self, _: &Layout) -> String {
        "No two digits on a yellow line of long dashes are equal or consecutive.".into()
    }
}
