//! The accept loop. It knows nothing of Sudoku.
//!
//! `axum::serve` has no cap on connections and no timeouts, which is why this exists.

mod accept;
mod activity;
mod body;
mod connection;
mod io_threads;
mod open;
mod socket;
mod streams;

pub use accept::serve;
