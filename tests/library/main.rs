//! The library through its public API.

#[path = "../support/lib.rs"]
mod support;

mod check;
mod corpus;
mod generate;
mod logic;
mod reading;
mod real_files;
mod refusing;
mod released;
mod serde;
mod traps;
