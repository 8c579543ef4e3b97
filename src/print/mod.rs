//! Puzzles on paper. An `entry` is one puzzle, `grid` draws it, and `pages` lays a book out.

mod booklet;
mod entry;
mod error;
mod grid;
mod pages;
mod paper;

pub use booklet::Booklet;
pub use entry::Entry;
pub use error::PrintError;
pub use paper::{PageSize, Paper, PerPage};
