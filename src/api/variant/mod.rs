//! `/variant/…`.

pub mod board;
pub mod check;
pub mod generate;
pub mod read;
pub mod solve;
