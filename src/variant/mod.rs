//! Other sizes and other rules: 4×4 to 25×25, killer, jigsaw, diagonal and the modern variants.
//!
//! ```
//! let text = r#"{"size": 4, "rules": [{"type": "thermometer", "cells": ["r1c1", "r1c2", "r1c3", "r1c4"]}]}"#;
//! let puzzle: kudo::variant::Puzzle = text.parse()?;
//! assert_eq!(puzzle.solve()?.board.rows()[0], [1, 2, 3, 4]);
//! assert_eq!(puzzle.check(100).solutions, 12);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alphabet;
mod analyze;
mod board;
mod engine;
mod error;
pub(crate) mod figure;
mod generate;
pub(crate) mod layout;
mod link;
mod logic;
mod model;
mod notes;
mod print;
mod puzzle;
mod rules;
mod solve;
#[cfg(test)]
mod tests;

pub use alphabet::Alphabet;
pub use analyze::{Analysis, Clues};
pub use board::{Board, Candidate, Place};
pub use error::{Error, ErrorKind};
pub use generate::{Generator, Kind, LevelGenerator, Wish};
pub(crate) use layout::{SIZES, default_box, neighbours};
pub use link::Site;
pub use logic::{Explanation, Hint, LogicError, Progress, Rating, Step, Technique, Unit};
pub(crate) use notes::Notes;
pub use notes::Warning;
pub use puzzle::Puzzle;
pub(crate) use puzzle::{MOST_RULES, too_many_rules};
pub(crate) use rules::layout_of;
pub use rules::{Diagonals, Indexing, PairMark, Rule, Side};
pub use solve::{Check, Conflict, Impossible, Solution};

pub use crate::read::VariantPuzzles as Puzzles;
