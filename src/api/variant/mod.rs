//! `/variant/…`.

pub mod analyze;
pub mod board;
pub mod check;
pub mod explain;
pub mod generate;
pub mod hint;
pub mod link;
pub mod rate;
pub mod read;
mod refusal;
pub mod solve;
