//! A puzzle as constraints: cells that must differ, and propagators.

use super::digits::Digits;
use super::domains::{Cell, Watch};
use super::peers::Peers;
use super::propagators::{Propagator, Weighted};

pub struct Model {
    pub size: usize,
    pub start: Vec<Digits>,
    pub peers: Peers,
    /// The same, as a list for each cell.
    pub peer_lists: Vec<Vec<Cell>>,
    /// Groups of N cells that must differ. Each has one of the first propagators.
    pub units: Vec<Vec<Cell>>,
    /// The quick ones, and from `first_slow` those that wait until the quick ones are done.
    pub propagators: Vec<Box<dyn Propagator>>,
    /// How many words of an agenda the quick ones take.
    pub quick_words: usize,
    pub first_slow: usize,
    /// For each cell, the propagators that read it.
    pub watches: Vec<Vec<Watch>>,
    /// Whether some propagator reads many cells at once, as a sum does.
    pub has_wide_rules: bool,
    /// All the rules that are sums.
    pub sums: Vec<Weighted>,
}

impl Model {
    /// The unit whose cells the most propagators watch, so that filling it in settles the most.
    pub fn busiest_unit(&self) -> &[Cell] {
        let watchers = |&cell: &Cell| -> u32 {
            self.watches[usize::from(cell)].iter().map(|(_, bits)| bits.count_ones()).sum()
        };
        let busiest = self.units.iter().max_by_key(|unit| unit.iter().map(watchers).sum::<u32>());
        busiest.expect("every row is a unit")
    }

    /// The propagator with this number in an agenda.
    #[inline]
    pub fn propagator(&self, number: usize) -> &dyn Propagator {
        let slow = number.checked_sub(self.quick_words * 64);
        &*self.propagators[slow.map_or(number, |slow| self.first_slow + slow)]
    }

    /// Whether its rules only say which cells differ, so that any digit can stand for any other.
    pub fn ignores_values(&self) -> bool {
        self.first_slow == self.units.len()
    }

    pub fn agenda_size(&self) -> usize {
        self.quick_words * 64 + self.propagators.len() - self.first_slow
    }
}
