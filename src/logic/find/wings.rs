//! Wings, from three cells to five.

use std::cmp::Reverse;

use super::subsets::Subsets;
use crate::grid::{Cell, Digit};
use crate::logic::deduction::{Best, Deduction, Pattern};
use crate::logic::position::Position;
use crate::logic::sets::{Candidates, Cells, Nine, scanned_units};
use crate::logic::technique::Technique;

/// The XY-wing, whose pivot has two candidates, or the XYZ-wing, whose pivot has three.
pub fn pivoted(position: &Position, pivot_size: usize) -> Option<Deduction> {
    let (technique, tenths) = [(Technique::XyWing, 42), (Technique::XyzWing, 44)][pivot_size - 2];
    let bivalue = position.cells_with(2..=2);
    position.cells_with(pivot_size..=pivot_size).find_map(|pivot| {
        let own = position.digits(pivot);
        let fits = |&cell: &Cell| (position.digits(cell) & own).len() == pivot_size - 1;
        let pincers: Cells = (bivalue & Cells::seeing(pivot)).filter(fits).collect();
        pincers.flat_map(|a| pincers.map(move |b| (a, b))).find_map(|(a, b)| {
            let first = position.digits(a);
            let second = position.digits(b);
            let shared = Digit::from_index(
                (first & second).single().filter(|_| own.is_within(first | second))?,
            );
            let pair = Cells::only(a).with(b);
            let holders = position.cells(shared) & pair.with(pivot);
            let removals = Candidates::of(shared, position.cells(shared) & holders.seeing_all());
            Deduction::removing(technique, tenths, removals, Pattern::Pivot(pivot, pair))
        })
    })
}

/// A `body` of cells in one unit with one digit more than it has cells, and a bivalue `tip`.
#[derive(Clone, Copy)]
pub struct Wing {
    pub body: Cells,
    pub digits: Nine,
    pub tip: Cell,
    /// The tip's digits whose every place in the body the tip sees.
    pub tied: Nine,
}

/// The WXYZ-wing, with a body of three cells, or the VWXYZ-wing, with four.
pub fn large(position: &Position, size: usize) -> Option<Deduction> {
    let bivalue = position.cells_with(2..=2);
    let mut best = Best::new();
    for unit in scanned_units() {
        let along = position.digits_along(unit);
        let subsets = Subsets::new(&along, size, size + 1);
        subsets.find(subsets.open_items(), |at, digits| {
            let body = at.cells_of(unit);
            let sizes = at.map(|at| along[at].len());
            let largest = sizes.clone().max()?;
            let total = sizes.sum::<usize>();
            let (technique, top) =
                [(Technique::WxyzWing, 56), (Technique::VwxyzWing, 64)][size - 3];
            let tenths = top - largest.abs_diff(3) as u8;
            // The scale compares totals as text, so that 9 beats 12.
            let total_as_text =
                if total < 10 { (total, None) } else { (total / 10, Some(total % 10)) };

            for tip in (bivalue - body).filter(|&tip| position.digits(tip).is_within(digits)) {
                let is_tied = |&digit: &usize| {
                    (position.cells(Digit::from_index(digit)) & body).is_within(Cells::seeing(tip))
                };
                let wing = Wing {
                    body,
                    digits,
                    tip,
                    tied: position.digits(tip).filter(is_tied).collect(),
                };
                let Some((removals, double)) = wing.removals(position) else { continue };
                let rank = (
                    tenths,
                    Reverse((removals.len(), double, largest, total_as_text)),
                    body.lexical_rank(),
                    tip,
                );
                best.offer(rank, || {
                    Deduction::removing(technique, tenths, removals, Pattern::Wing(wing))
                });
            }
            None::<()>
        });
    }
    best.take()
}

impl Wing {
    /// What it removes, if anything, and whether both ties were needed for that.
    fn removals(self, position: &Position) -> Option<(Candidates, bool)> {
        let own = position.digits(self.tip);
        let certain = match self.tied.len() {
            0 => return None,
            1 => own - self.tied,
            _ => self.digits,
        };
        let cells = self.body.with(self.tip);
        let mut removals = Candidates::default();
        let mut hit = Nine::NONE;
        for digit in certain.digits() {
            removals[digit] =
                (position.cells(digit) & (position.cells(digit) & cells).seeing_all()) - cells;
            hit = if removals[digit].is_empty() { hit } else { hit.with(digit.index()) };
        }
        (!hit.is_empty()).then(|| (removals, !hit.is_within(own) || hit == own))
    }
}
