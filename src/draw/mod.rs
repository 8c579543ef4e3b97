//! Shapes and text, written down as SVG or PDF. Nothing here knows about Sudoku.

pub mod font;
pub mod pdf;
mod shape;
pub mod svg;

pub use shape::{Align, Colour, Mark, Page, Point, Shape, Stroke, Text};
