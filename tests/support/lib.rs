//! What the tests and the benchmarks share.

pub mod cells;
pub mod oracle;
pub mod random;
