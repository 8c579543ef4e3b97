//! Parameters, replies and errors, shared by the routes and the commands. Each operation has a file.
//!
//! It is public only so that Kudo's own binary can use it, and may change in any release.

#![allow(missing_docs)]

pub mod batch;
pub mod canonical;
pub mod check;
pub mod explain;
pub mod generate;
pub mod hint;
pub mod json;
pub mod limits;
pub mod marks;
mod names;
pub mod operation;
pub mod params;
pub mod print;
pub mod problem;
pub mod rate;
pub mod rows;
pub mod shapes;
pub mod solutions;
pub mod solve;
mod step;
mod table;
pub mod variant;

pub use crate::read::Records;
