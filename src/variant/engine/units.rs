//! The groups of N cells that hold each digit once, and how they lie on the board.

use super::digits::Digits;
use super::domains::Cell;
use super::peers::{CellSet, Peers, set_of};

/// A set of positions in a unit, which count from 0.
pub type Positions = Digits;

/// A unit that a cell is in.
#[derive(Clone, Copy)]
pub struct Home {
    pub unit: u16,
    pub position: Positions,
}

pub struct Unit {
    pub cells: Vec<Cell>,
    /// For each position: itself, and the later ones with which it has a link or an outside peer in
    /// common. A digit rules something out only if all its places are allies of the first.
    pub allies: [Positions; 32],
}

impl Unit {
    pub fn new(cells: Vec<Cell>, peers: &Peers, links: &Peers) -> Self {
        let mut allies = [Positions::NONE; 32];
        let own = set_of(&cells);
        for (&cell, at) in cells.iter().zip(0..) {
            allies[at as usize] |= Positions::only(at);
            for (&other, earlier) in cells.iter().zip(0..at) {
                if peers.have_common(cell, other, &own)
                    || links.have_common(cell, other, &CellSet::default())
                {
                    allies[earlier as usize] |= Positions::only(at);
                }
            }
        }
        Self { cells, allies }
    }
}

/// For each cell, the units that it is in.
pub fn homes(units: &[Unit], cells: usize) -> Vec<Vec<Home>> {
    let mut homes = vec![Vec::new(); cells];
    for (Unit { cells, .. }, unit) in units.iter().zip(0..) {
        for (&cell, at) in cells.iter().zip(0..) {
            homes[usize::from(cell)].push(Home { unit, position: Positions::only(at) });
        }
    }
    homes
}
