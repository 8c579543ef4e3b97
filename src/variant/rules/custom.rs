//! A setter's own rules: an equation, or a table of the digits that some cells may hold.

use super::meaning::{Meaning, digits, distinct, ensure, line, numbers};
use crate::prose::listed;
use crate::variant::board::Place;
use crate::variant::engine::{Builder, propagators, to_cells};
use crate::variant::error::Error;
use crate::variant::figure::Figure;
use crate::variant::layout::Layout;

const LARGEST_WEIGHT: u32 = 1_000_000;
const WIDEST_TABLE: usize = 25;
/// A table with more rows is too long to print.
const MOST_ROWS_IN_WORDS: usize = 60;

pub struct Equation<'a> {
    pub cells: &'a [Place],
    pub weights: &'a [i32],
    pub sum: i32,
}

impl Meaning for Equation<'_> {
    fn noun(&self) -> &'static str {
        "equation"
    }

    fn cells(&self, _: usize) -> Vec<Place> {
        self.cells.to_vec()
    }

    fn validate(&self, size: usize) -> Result<(), Error> {
        line(self.cells, size, 1)?;
        ensure(self.weights.len() == self.cells.len(), || {
            format!(
                "weights has {} numbers, and cells has {}",
                self.weights.len(),
                self.cells.len()
            )
        })?;
        let are_small = self.weights.iter().all(|weight| weight.unsigned_abs() <= LARGEST_WEIGHT);
        ensure(are_small, || format!("weights has one past the limit of ±{LARGEST_WEIGHT}"))
    }

    fn constrain(&self, layout: &Layout, model: &mut Builder) {
        let weights = self.weights.iter().map(|&weight| i64::from(weight));
        model.weigh(numbers(self.cells, layout.size).into_iter().zip(weights), self.sum.into());
    }

    fn draw(&self, layout: &Layout, figure: &mut Figure) {
        let mut cells = numbers(self.cells, layout.size);
        cells.sort_unstable();
        cells.dedup();
        figure.cage(&cells, "=");
    }

    fn describe(&self, _: &Layout) -> String {
        let mut left = String::new();
        for (place, weight) in self.cells.iter().zip(self.weights) {
            left += match (left.is_empty(), *weight < 0) {
                (true, false) => "",
                (true, true) => "−",
                (false, false) => " + ",
                (false, true) => " − ",
            };
            match weight.unsigned_abs() {
                1 => left += &place.to_string(),
                times => left += &format!("{times}×{place}"),
            }
        }
        format!("In a cage marked =, {left} = {}.", self.sum)
    }
}

pub struct Table<'a> {
    pub cells: &'a [Place],
    pub allowed: &'a [Vec<u8>],
}

impl Meaning for Table<'_> {
    fn noun(&self) -> &'static str {
        "table"
    }

    fn cells(&self, _: usize) -> Vec<Place> {
        self.cells.to_vec()
    }

    fn validate(&self, size: usize) -> Result<(), Error> {
        distinct(self.cells, size)?;
        let width = self.cells.len();
        ensure(width <= WIDEST_TABLE, || {
            format!("cells has more than the limit of {WIDEST_TABLE}")
        })?;
        for (row, number) in self.allowed.iter().zip(1..) {
            ensure(row.len() == width, || {
                format!("list {number} of allowed has {} digits, expected {width}", row.len())
            })?;
            digits("allowed", row, size)?;
        }
        Ok(())
    }

    fn constrain(&self, layout: &Layout, model: &mut Builder) {
        let cells = numbers(self.cells, layout.size);
        if let [one, other] = cells[..] {
            let mut partners = [0_u32; WIDEST_TABLE + 1];
            for row in self.allowed {
                partners[usize::from(row[0])] |= 1 << row[1];
            }
            return model.relate([one, other], |a, b| partners[a as usize] >> b & 1 == 1);
        }
        model.add(propagators::Table { cells: to_cells(&cells), rows: self.allowed.concat() });
    }

    fn draw(&self, layout: &Layout, figure: &mut Figure) {
        figure.cage(&numbers(self.cells, layout.size), "T");
    }

    fn describe(&self, _: &Layout) -> String {
        let row = |digits: &Vec<u8>| digits.iter().map(u8::to_string).collect::<Vec<_>>().join("-");
        let rows = match self.allowed.len() {
            1..=MOST_ROWS_IN_WORDS => listed(self.allowed.iter().map(row), "or"),
            count => format!("one of the {count} lists of digits that the setter gives"),
        };
        format!("In a cage marked T, {} are {rows}.", listed(self.cells, "and"))
    }
}
