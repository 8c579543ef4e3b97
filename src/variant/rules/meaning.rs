//! What every rule has to supply, and the checks that many of them share.

use std::ops::RangeBounds;

use crate::draw::Colour;
use crate::variant::board::Place;
use crate::variant::engine::Builder;
use crate::variant::error::Error;
use crate::variant::figure::Figure;
use crate::variant::layout::{Group, Layout};

pub const PALE_GREY: Colour = Colour(0xcfcfcf);
pub const GREY: Colour = Colour(0x808080);

pub trait Meaning {
    /// What a player calls it: "thermometer".
    fn noun(&self) -> &'static str;

    /// The cells that it names. A rule about the whole grid has none.
    fn cells(&self, size: usize) -> Vec<Place>;

    /// Whether it makes sense on a board of this size. It may still be impossible.
    fn validate(&self, size: usize) -> Result<(), Error>;

    fn constrain(&self, layout: &Layout, model: &mut Builder);

    fn draw(&self, layout: &Layout, figure: &mut Figure);

    /// Whole sentences that tell a player what the drawing means.
    fn describe(&self, layout: &Layout) -> String;

    /// The sets of cells of which it says in so many words that they differ.
    fn no_repeats(&self, _layout: &Layout) -> Vec<Group> {
        Vec::new()
    }
}

/// The cells' numbers in reading order.
pub fn numbers(places: &[Place], size: usize) -> Vec<usize> {
    places.iter().map(|place| place.cell(size)).collect()
}

pub fn ensure(holds: bool, fault: impl FnOnce() -> String) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::malformed(fault())) }
}

/// Cells on the grid. A line may come back to one.
pub fn line(cells: &[Place], size: usize, fewest: usize) -> Result<(), Error> {
    if let Some(place) = cells.iter().find(|place| !place.is_on(size)) {
        return Err(Error::malformed(format!("{place} is off the {size}×{size} grid")));
    }
    ensure(!cells.is_empty(), || "it has no cells".into())?;
    ensure(cells.len() >= fewest, || {
        format!("expected at least {fewest} cells, not {}", cells.len())
    })
}

/// Cells on the grid, each listed once.
pub fn distinct(cells: &[Place], size: usize) -> Result<(), Error> {
    line(cells, size, 1)?;
    let mut is_listed = vec![false; size * size];
    for place in cells {
        let is_new = !std::mem::replace(&mut is_listed[place.cell(size)], true);
        ensure(is_new, || format!("{place} is listed twice"))?;
    }
    Ok(())
}

pub fn two(cells: &[Place], size: usize) -> Result<(), Error> {
    distinct(cells, size)?;
    ensure(cells.len() == 2, || format!("expected 2 cells, not {}", cells.len()))
}

pub fn digits(field: &str, digits: &[u8], size: usize) -> Result<(), Error> {
    match digits.iter().find(|&&digit| !(1..=size).contains(&digit.into())) {
        Some(digit) => {
            Err(Error::malformed(format!("{digit} is not a digit from 1 to {size}, in {field}")))
        }
        None => Ok(()),
    }
}

pub fn within(
    field: &str,
    value: u32,
    range: impl RangeBounds<u32>,
    expected: &str,
) -> Result<(), Error> {
    ensure(range.contains(&value), || format!("{field} is {value}, expected {expected}"))
}
