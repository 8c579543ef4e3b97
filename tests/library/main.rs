//! The library through its public API.

#[path = "../support/lib.rs"]
mod support;

mod any_size;
mod canonical;
mod check;
mod corpus;
mod generate;
mod hints;
mod logic;
mod nested;
mod reading;
mod real_files;
mod refusing;
mod released;
mod serde;
mod setting;
mod slow_variants;
mod traps;
mod variant_logic;
mod variants;
