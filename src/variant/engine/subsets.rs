//! Naked and hidden subsets of every size, in the units where looking for them pays.
//!
//! They make the search of a plain 16×16 ten times smaller, and that of a killer hardly at all.
//! So each unit earns its searches by what they find.

use super::digits::Digits;
use super::domains::{Cause, Clash, Domains};
use super::matching::arrange;
use super::model::Model;
use super::propagators::LARGEST_SIZE;

/// A unit earns 1 for each change, so at the least one change in this many is looked at.
const PRICE: u32 = 16;
const REWARD: u32 = 10 * PRICE;
const FIRST_CREDIT: u32 = 20 * PRICE;
const MOST_CREDIT: u32 = 500 * PRICE;
/// Among fewer open cells, any subset leaves a single.
const FEWEST_OPEN: usize = 4;

pub struct Subsets {
    /// A bit for each unit that has changed since it was last looked at.
    pub changed_units: u128,
    credits: Vec<u32>,
}

impl Subsets {
    pub fn new(model: &Model) -> Self {
        Self { changed_units: 0, credits: vec![FIRST_CREDIT; model.units.len()] }
    }

    /// Narrows the first changed unit that has a subset, if one does.
    pub fn narrow(&mut self, model: &Model, domains: &mut Domains) -> Result<(), Clash> {
        let changes = domains.changes.len();
        let mut open = [0; LARGEST_SIZE];
        let mut options = [Digits::NONE; LARGEST_SIZE];
        while self.changed_units != 0 {
            let unit = self.changed_units.trailing_zeros() as usize;
            self.changed_units &= self.changed_units - 1;
            let credit = &mut self.credits[unit];
            if *credit < PRICE {
                *credit += 1;
                continue;
            }
            let mut count = 0;
            let mut missing = Digits::NONE;
            for &cell in &model.units[unit].cells {
                let digits = domains.get(cell);
                open[count] = cell;
                options[count] = digits;
                count += usize::from(digits.is_open());
                missing |= digits - digits.if_fixed();
            }
            if count < FEWEST_OPEN {
                continue;
            }
            *credit -= PRICE;
            domains.cause = Cause::Subset(unit as u8);
            if !arrange(missing, &mut options[..count]) {
                *credit = MOST_CREDIT.min(*credit + REWARD);
                return Err(Clash);
            }
            for (&cell, &digits) in open[..count].iter().zip(&options) {
                domains.keep(cell, digits)?;
            }
            if domains.changes.len() > changes {
                *credit = MOST_CREDIT.min(*credit + REWARD);
                break;
            }
        }
        Ok(())
    }
}
