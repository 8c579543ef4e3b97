//! The JSON that the routes send and `--format json` prints.

pub mod check;
pub mod generate;
pub mod hint_request;
pub mod logic;
pub mod problem;
pub mod row;
pub mod shapes;

use serde::Serialize;

/// Appends `value` as one line of JSON.
pub fn write_json_line(output: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(&mut *output, value).expect("replies have only string keys");
    output.push(b'\n');
}

/// Nine lines of space-separated digits.
pub fn spaced_rows(grid: &kudo::Grid) -> String {
    let symbols = grid.rows().into_iter().flatten().map(|value| char::from(b'0' + value));
    symbols.zip("        \n".chars().cycle()).flat_map(<[char; 2]>::from).collect()
}
