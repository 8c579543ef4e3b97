//! Parameters, replies and errors, shared by the routes and the commands.
//!
//! It is public only so that Kudo's own binary can use it, and may change in any release.

#![allow(missing_docs)]

pub mod batch;
pub mod check;
pub mod generate;
pub mod hint;
pub mod limits;
pub mod logic;
pub mod operations;
pub mod params;
pub mod print;
pub mod problem;
pub mod rows;
pub mod shapes;
pub mod solutions;
mod table;
pub mod variant;

use serde::Serialize;

use crate::Grid;

/// Appends `value` as one line of JSON.
pub fn write_json_line(output: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(&mut *output, value).expect("replies have only string keys");
    output.push(b'\n');
}

pub fn json_line(value: &impl Serialize) -> Vec<u8> {
    /// Room for a grid, which is the commonest reply.
    const USUAL_SIZE: usize = 256;

    let mut line = Vec::with_capacity(USUAL_SIZE);
    write_json_line(&mut line, value);
    line
}

/// Nine lines of space-separated digits.
pub fn spaced_rows(grid: &Grid) -> String {
    let symbols = grid.rows().into_iter().flatten().map(|value| char::from(b'0' + value));
    symbols.zip("        \n".chars().cycle()).flat_map(<[char; 2]>::from).collect()
}
