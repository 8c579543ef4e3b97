//! JSON of any length and any shape.

mod grid;
pub mod members;
mod shape;
pub mod split;
pub mod stream;
