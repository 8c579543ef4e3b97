//! Solving as a person would, for ratings, explanations and hints.
//!
//! `find` and `chains` look for steps, `deduction` applies them, and `words` explains them.

mod chains;
mod deduction;
mod find;
mod hint;
mod ladder;
mod position;
mod rate;
mod sets;
mod technique;
mod words;

pub use chains::Statement;
pub use hint::{Hint, HintError, Mistake, Progress};
pub(crate) use rate::rates_within;
pub use rate::{Explanation, NotUnique, Rating};
pub use technique::{Difficulty, Score, Technique};
pub use words::{Link, Step};
