//! What the rules come down to. Each takes away digits that its constraint cannot use.

mod automaton;
mod combinations;
mod counts;
mod crossings;
mod ends;
mod filling;
mod pair;
mod pointing;
mod propagator;
mod same_digits;
mod sandwich;
mod sum;
mod table;
mod unit;
mod weighted;
mod x_sum;

pub use automaton::Automaton;
pub use combinations::Combinations;
pub use counts::{AtLeast, SelfCounting};
pub use crossings::Crossings;
pub use ends::Ends;
pub use pair::Pair;
pub use pointing::Pointing;
pub use propagator::Propagator;
pub use same_digits::SameDigits;
pub use sandwich::Sandwich;
pub use sum::{Equation, Sum};
pub use table::Table;
pub use unit::Unit;
pub use weighted::Weighted;
pub use x_sum::XSum;
