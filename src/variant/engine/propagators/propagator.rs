//! What every propagator does.

use crate::variant::engine::digits::Digits;
use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::peers::Peers;

pub const LARGEST_SIZE: usize = 25;

pub trait Propagator {
    /// All that it concludes follows from the digits of these.
    fn cells(&self) -> &[Cell];

    /// It may leave digits that cannot be used, but must clash on fixed cells that break its rule.
    /// The digits of fixed cells have been taken from their peers.
    fn narrow(&self, domains: &mut Domains, peers: &Peers) -> Result<(), Clash>;

    /// Whether its own narrowing leaves it nothing more to find.
    fn is_thorough(&self) -> bool {
        false
    }

    /// The digits of `other` that must be gone for this to take `digit` from `cell`.
    fn needs_gone(&self, _cell: Cell, _digit: u32, _other: Cell) -> Digits {
        Digits::ANY
    }
}
