//! New puzzles of other sizes and kinds.
//!
//! Users store seeds, so what a seed gives must never change. It depends on the code in this folder,
//! on one fact that the engine is asked, whether a puzzle is unique, and for puzzles by level on the
//! path that the techniques take.

mod by_difficulty;
mod by_level;
mod fill;
mod givens;
mod jigsaw;
mod killer;
mod kind;
mod singles;
mod tiling;

pub use by_difficulty::Generator;
pub use by_level::{LevelGenerator, Wish};
pub use kind::Kind;
pub(super) use singles::{Singles, Strength};
