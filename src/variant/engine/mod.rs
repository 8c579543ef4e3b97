//! One engine for every size and rule. `docs/solver.md` describes the method.
//!
//! Each rule writes a few constraints into a `builder`, and `derived` adds those that follow from
//! them. `search` counts the solutions of the finished `model`: `backtrack` makes a `guess`, and
//! `deduce` follows it.

mod agenda;
mod backtrack;
mod builder;
mod deduce;
mod derived;
mod digits;
mod domains;
mod grouping;
mod guess;
mod learner;
mod links;
mod matching;
mod model;
mod peers;
mod places;
pub mod propagators;
mod refute;
mod search;
mod subsets;
mod symmetry;
mod units;
mod weights;

pub use builder::{Builder, to_cells};
pub use derived::add_implied;
pub use digits::Digits;
pub use domains::Domains;
pub use matching::arrange;
pub use model::Model;
pub use peers::Peers;
#[cfg(test)]
pub use search::{Turns, count_by_turns};
pub use search::{count, find, narrow};
