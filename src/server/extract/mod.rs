//! Requests to typed values. Each rejection is a [`Problem`](crate::api::problem::Problem).

mod accept;
mod body;
mod multipart;
mod params;
mod puzzle;

pub use accept::Accept;
pub use params::Params;
pub use puzzle::{BatchBody, OnePuzzle, PuzzleBody};
