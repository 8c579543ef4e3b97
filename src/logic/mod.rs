//! Solving as a person would, for ratings, explanations and hints.
//!
//! `find` and `chains` look for steps, `deduction` applies them, and `words` explains them.

mod allowance;
mod chains;
mod deduction;
mod find;
mod hint;
mod ladder;
mod next_digit;
mod position;
mod premises;
mod rate;
mod sets;
mod technique;
mod words;

pub use allowance::Allowance;
pub use chains::Statement;
pub use hint::{Advice, Goal, Hint, HintError, Mistake, Progress};
pub use rate::{Explanation, NotUnique, Rating};
pub(crate) use rate::{rates_within, walk_below};
pub use technique::{Difficulty, Score, Technique};
pub use words::{Branch, Link, Step};
