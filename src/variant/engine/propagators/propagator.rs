//! What every propagator does.

use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::peers::Peers;

pub const LARGEST_SIZE: usize = 25;

pub trait Propagator {
    /// All that it concludes follows from the digits of these.
    fn cells(&self) -> &[Cell];

    /// It may leave digits that cannot be used, but must clash on fixed cells that break its rule.
    fn narrow(&self, domains: &mut Domains, peers: &Peers) -> Result<(), Clash>;

    /// Whether its own narrowing leaves it nothing more to find.
    fn is_thorough(&self) -> bool {
        false
    }
}
