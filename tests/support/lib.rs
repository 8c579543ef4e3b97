//! What the tests and the benchmarks share.

pub mod cells;
pub mod effort;
pub mod forms;
pub mod oracle;
pub mod random;
pub mod rules;
pub mod variants;
