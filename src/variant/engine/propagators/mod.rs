//! What the rules come down to. Each takes away digits that its constraint cannot use.

mod combinations;
mod counts;
mod ends;
mod filling;
mod pair;
mod propagator;
mod same_digits;
mod sandwich;
mod skyscraper;
mod sum;
mod sum_line;
mod table;
mod weighted;
mod x_sum;

pub use combinations::Combinations;
pub use counts::{AtLeast, SelfCounting};
pub use ends::Ends;
pub use pair::{Pair, Partners};
pub use propagator::{LARGEST_SIZE, Propagator};
pub use same_digits::SameDigits;
pub use sandwich::Sandwich;
pub use skyscraper::Skyscraper;
pub use sum::{Equation, Sum};
pub use sum_line::SumLine;
pub use table::Table;
pub use weighted::{Linear, Weighted};
pub use x_sum::XSum;
