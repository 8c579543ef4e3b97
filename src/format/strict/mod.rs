//! One grammar for each form that machines write. Every item, element, row or line is a record,
//! good or bad.

pub mod csv;
pub mod form;
pub mod json;
mod json_grid;
mod json_shape;
pub mod lines;
pub mod members;
pub mod one_line;
mod saved_games;
pub mod split;
pub mod table;
pub mod xml;
