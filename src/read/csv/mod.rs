//! Tables, and the fields of their rows.

pub mod fields;
pub mod table;
