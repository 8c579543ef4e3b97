//! A puzzle as the engine's constraints.

use std::collections::HashSet;

use super::board::Board;
use super::engine::{self, Builder, Digits, Model};
use super::layout::Layout;
use super::rules::Rule;
use crate::stop::{Stop, Stopped, poll};

/// The model of some rules, without any givens.
pub fn model_of<'a>(
    layout: &Layout,
    rules: impl IntoIterator<Item = &'a Rule>,
    stop: Stop<'_>,
) -> Result<Model, Stopped> {
    let mut builder = Builder::new(layout.size);
    for group in layout.main_groups() {
        builder.must_differ(&group);
    }
    // A rule may be short to write and long to apply, so each is applied once.
    let mut applied = HashSet::new();
    for rule in rules.into_iter().filter(|rule| applied.insert(*rule)) {
        poll(stop)?;
        rule.meaning().constrain(layout, &mut builder);
    }
    engine::add_implied(&mut builder, layout, stop)?;
    builder.finish(stop)
}

/// What each cell may take, with the givens filled in.
pub fn start_of(model: &Model, givens: &[u8]) -> Vec<Digits> {
    let narrowed = |(&digits, &given): (&Digits, &u8)| match given {
        0 => digits,
        _ => digits & Digits::only(given.into()),
    };
    model.start.iter().zip(givens).map(narrowed).collect()
}

pub fn board_of(solution: &[Digits]) -> Board {
    Board::trusted(solution.iter().map(|digit| digit.lowest() as u8).collect())
}
