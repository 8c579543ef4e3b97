//! The digits along an arrow add up to its circle, or to the number that its pill spells.

use super::meaning::{GREY, Meaning, distinct, ensure, line, numbers};
use crate::draw::{Colour, Shape, Stroke};
use crate::variant::board::Place;
use crate::variant::engine::Builder;
use crate::variant::error::Error;
use crate::variant::figure::{Figure, Layer};
use crate::variant::layout::Layout;

const SHAFT: Stroke = Stroke::round(GREY, 0.05);
const RADIUS: f32 = 0.39;
/// No line of digits adds up to a longer number.
const LONGEST_PILL: usize = 6;

pub struct Arrow<'a> {
    pub pill: &'a [Place],
    pub shaft: &'a [Place],
    /// It was given as a pill, which may be longer than one cell.
    pub is_pill: bool,
}

impl Meaning for Arrow<'_> {
    fn noun(&self) -> &'static str {
        "arrow"
    }

    fn cells(&self, _: usize) -> Vec<Place> {
        [self.pill, self.shaft].concat()
    }

    fn validate(&self, size: usize) -> Result<(), Error> {
        if !self.is_pill {
            distinct(&self.cells(size), size)?;
            return ensure(!self.shaft.is_empty(), || {
                "expected a circle and at least one more cell".into()
            });
        }
        ensure(size <= 9, || format!("the size is {size}, and a pill needs one of up to 9"))?;
        distinct(self.pill, size).map_err(|error| error.at("pill"))?;
        ensure(self.pill.len() <= LONGEST_PILL, || format!("pill has over {LONGEST_PILL} cells"))?;
        line(self.shaft, size, 1)
    }

    fn constrain(&self, layout: &Layout, model: &mut Builder) {
        let pill = numbers(self.pill, layout.size).into_iter().rev();
        let pill = pill.zip(0..).map(|(cell, power)| (cell, -10_i64.pow(power)));
        let shaft = numbers(self.shaft, layout.size).into_iter().map(|cell| (cell, 1));
        model.weigh(shaft.chain(pill), 0);
    }

    fn draw(&self, layout: &Layout, figure: &mut Figure) {
        let centres = |places| numbers(places, layout.size).into_iter().map(|it| figure.centre(it));
        let pill: Vec<_> = centres(self.pill).collect();
        let mut shaft: Vec<_> = centres(self.shaft).collect();
        let distance = |from: &&crate::draw::Point| (**from - shaft[0]).length().to_bits();
        let start = *pill.iter().min_by_key(distance).unwrap_or(&pill[0]);
        shaft.insert(0, start);
        let last = shaft.len() - 1;
        // The head stops short, so that arrows which end in one cell stay apart.
        shaft[last] = shaft[last] - (shaft[last] - shaft[last - 1]).direction() * 0.12;
        figure.arrowhead(shaft[last - 1], shaft[last], 0.2, SHAFT, Layer::Lines);
        figure.add(Layer::Lines, Shape::Lines(vec![shaft], SHAFT));
        if let [centre] = pill[..] {
            return figure
                .add(Layer::Bulbs, Shape::Circle(centre, RADIUS, Colour::WHITE, Some(SHAFT)));
        }
        for (colour, width) in
            [(GREY, 2.0 * RADIUS + SHAFT.width), (Colour::WHITE, 2.0 * RADIUS - SHAFT.width)]
        {
            figure
                .add(Layer::Bulbs, Shape::Lines(vec![pill.clone()], Stroke::round(colour, width)));
        }
    }

    fn describe(&self, _: &Layout) -> String {
        if self.pill.len() == 1 {
            return "The digits along an arrow add up to the one in its circle.".into();
        }
        let words = "The digits along an arrow add up to the number that its pill spells.";
        match self.pill.is_sorted() {
            true => words.into(),
            false => format!("{words} One pill is read from {}.", self.pill[0]),
        }
    }
}
