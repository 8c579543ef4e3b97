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
mod board;
mod engine;
mod error;
mod generate;
mod layout;
mod print;
mod puzzle;
mod rule;
mod solve;

pub use alphabet::Alphabet;
pub(crate) use board::SIZES;
pub use board::{Board, Place};
pub use error::{Error, ErrorKind};
pub use generate::{Generator, Kind};
pub(crate) use layout::{default_box, neighbours};
pub use puzzle::Puzzle;
pub(crate) use puzzle::{MOST_RULES, too_many_rules};

pub use crate::read::VariantPuzzles as Puzzles;
pub use rule::{Diagonals, Rule};
pub use solve::{Check, Conflict, Impossible, Solution};
