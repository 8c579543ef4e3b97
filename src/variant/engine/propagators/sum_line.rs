//! A line that can be cut into parts of one sum.

use super::propagator::Propagator;
use crate::variant::engine::digits::Digits;
use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::peers::Peers;

/// A line whose table of sums would have more words than this is only checked as far as it is
/// filled in.
const LARGEST_TABLE: usize = 1 << 15;

pub struct SumLine {
    pub cells: Vec<Cell>,
    pub sum: usize,
}

impl SumLine {
    fn check_filled_start(&self, domains: &Domains) -> Result<(), Clash> {
        let mut so_far = 0;
        for digits in self.cells.iter().map(|&cell| domains.get(cell)) {
            if digits.is_open() {
                return Ok(());
            }
            so_far += digits.lowest() as usize;
            if so_far > self.sum {
                return Err(Clash);
            }
            so_far %= self.sum;
        }
        if so_far == 0 { Ok(()) } else { Err(Clash) }
    }
}

impl Propagator for SumLine {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains, _: &Peers) -> Result<(), Clash> {
        let last_word = self.sum / 32;
        let full = self.sum % 32;
        let width = last_word + 2;
        if self.cells.len() * width > LARGEST_TABLE {
            return self.check_filled_start(domains);
        }

        // Before each cell, a bit for each sum that the part so far can have. A part that has
        // passed the sum is carried along for a while, but leads nowhere.
        let mut sums = vec![0u32; (self.cells.len() + 1) * width];
        sums[0] = 1;
        for (at, &cell) in self.cells.iter().enumerate() {
            let (before, after) = sums[at * width..][..2 * width].split_at_mut(width);
            for word in 0..=last_word {
                let start = u64::from(before[word]);
                let reached = domains.get(cell).fold(0, |all, digit| all | start << digit);
                after[word] |= reached as u32;
                after[word + 1] |= (reached >> 32) as u32;
            }
            after[0] |= after[last_word] >> full & 1;
        }

        // Going back, only the sums from which the line can be finished are kept.
        let end = &mut sums[self.cells.len() * width..];
        end.fill(0);
        end[0] = 1;
        for (at, &cell) in self.cells.iter().enumerate().rev() {
            let (before, after) = sums[at * width..][..2 * width].split_at_mut(width);
            after[last_word] |= (after[0] & 1) << full;
            let mut usable = Digits::NONE;
            for word in 0..=last_word {
                let wanted = u64::from(after[word]) | u64::from(after[word + 1]) << 32;
                let mut starts = 0;
                for digit in domains.get(cell) {
                    let own = (wanted >> digit) as u32 & before[word];
                    usable |= Digits(u32::from(own != 0) << digit);
                    starts |= own;
                }
                before[word] = starts;
            }
            before[last_word + 1] = 0;
            domains.keep(cell, usable)?;
        }
        Ok(())
    }
}
