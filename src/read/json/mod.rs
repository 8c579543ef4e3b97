//! JSON of any length and any shape.
//!
//! `stream` cuts the input into values, and `document` checks one. `shape` finds the puzzles in
//! it, and `grid`, `rule` and `cages` read their parts. No tree is built.

mod brackets;
pub mod cages;
pub mod document;
mod grid;
pub mod rule;
mod shape;
pub mod split;
pub mod stream;
pub mod value;
