//! Puzzles as text: a line each, or a row to a line.
//!
//! `line` says what one line is, and `row` splits it into fields. `lines` and `one_line` read whole
//! puzzles. For grids, `block` gathers the rows that belong together, and `layout` and `columns`
//! find which of them are cells.

mod block;
pub mod clues;
mod columns;
pub mod form;
pub mod grids;
pub mod killers;
mod layout;
pub mod line;
pub mod lines;
pub mod one_line;
pub mod row;
mod rows;
pub mod saved_games;
mod stack;
