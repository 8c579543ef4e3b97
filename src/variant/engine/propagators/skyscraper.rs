//! So many digits of a line are higher than all those before them.

use super::propagator::Propagator;
use crate::variant::engine::digits::Digits;
use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::peers::Peers;

pub struct Skyscraper {
    pub cells: Vec<Cell>,
    /// At most the number of cells.
    pub visible: usize,
}

/// Every digit that is higher than one of these.
fn above(digits: Digits) -> Digits {
    Digits(digits.0.wrapping_neg() ^ digits.0)
}

/// Every digit that is lower than one of these, and 0.
fn below(digits: Digits) -> Digits {
    Digits((1 << digits.highest()) - 1)
}

impl Propagator for Skyscraper {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_thorough(&self) -> bool {
        true
    }

    fn narrow(&self, domains: &mut Domains, _: &Peers) -> Result<(), Clash> {
        // Before each cell, and for each number of digits seen so far: how high the last can be.
        let width = self.visible + 1;
        let mut heights = vec![Digits::NONE; (self.cells.len() + 1) * width];
        heights[0] = Digits::only(0);
        for (at, &cell) in self.cells.iter().enumerate() {
            let digits = domains.get(cell);
            let (before, after) = heights[at * width..][..2 * width].split_at_mut(width);
            for seen in 1..width {
                after[seen] = (before[seen] & above(digits)) | (digits & above(before[seen - 1]));
            }
        }

        // Going back, only the heights from which the count can be met are kept.
        let end = &mut heights[self.cells.len() * width..];
        end[..self.visible].fill(Digits::NONE);
        end[self.visible] &= Digits::only(self.cells.len() as u32);
        for (at, &cell) in self.cells.iter().enumerate().rev() {
            let digits = domains.get(cell);
            let (before, after) = heights[at * width..][..2 * width].split_at_mut(width);
            let mut usable = Digits::NONE;
            for seen in 0..width {
                let hiding = before[seen] & after[seen] & above(digits);
                let higher = after.get(seen + 1).copied().unwrap_or_default();
                let showing = digits & higher & above(before[seen]);
                usable |= below(hiding) | showing;
                before[seen] = hiding | (before[seen] & below(showing));
            }
            domains.keep(cell, usable)?;
        }
        Ok(())
    }
}
