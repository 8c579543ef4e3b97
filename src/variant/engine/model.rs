//! A puzzle as constraints: cells that must differ, links between two cells, and propagators.

use super::agenda::Watch;
use super::digits::Digits;
use super::domains::Cell;
use super::links::Links;
use super::peers::Peers;
use super::propagators::{Linear, Propagator};
use super::units::{Home, Unit};

pub struct Constraint {
    /// The propagator's, to be had without a call.
    pub cells: Vec<Cell>,
    pub propagator: Box<dyn Propagator>,
}

/// Up to three sets of digits, such as the low and the high ones. Some rule on a cell cares far more
/// for which set the cell's digit is in than for the digit itself.
pub type Classes = [Digits; 3];

pub struct Model {
    pub size: usize,
    pub start: Vec<Digits>,
    pub peers: Peers,
    pub links: Links,
    pub units: Vec<Unit>,
    /// For each cell, the units that it is in.
    pub homes: Vec<Vec<Home>>,
    /// The same, as a bit for each unit.
    pub unit_sets: Vec<u128>,
    /// Those of the rules, and from `first_implied` those that only speed the search up.
    pub constraints: Vec<Constraint>,
    pub first_implied: usize,
    /// For each cell, the constraints that read it.
    pub watches: Vec<Vec<Watch>>,
    /// By cell, or empty if no rule has any.
    pub classes: Vec<Classes>,
    /// All the rules that are sums.
    pub sums: Vec<Linear>,
}

impl Model {
    /// The unit whose cells are in the most constraints, so that filling it in settles the most.
    pub fn busiest_unit(&self) -> &[Cell] {
        let constraints = |&cell: &Cell| -> usize {
            let watches = self.watches[usize::from(cell)].iter();
            let watchers: u32 = watches.map(|(_, bits)| bits.count_ones()).sum();
            watchers as usize + self.homes[usize::from(cell)].len()
        };
        let units = self.units.iter().map(|unit| &unit.cells);
        let busiest = units.max_by_key(|cells| cells.iter().map(constraints).sum::<usize>());
        busiest.expect("every row is a unit")
    }

    /// Whether some rule reads many cells at once, as a sum does.
    pub fn has_wide_rules(&self) -> bool {
        self.first_implied > 0
    }

    /// Whether its rules only say which cells differ, so that any digit can stand for any other.
    pub fn ignores_values(&self) -> bool {
        !self.has_wide_rules() && self.links.is_empty()
    }
}
