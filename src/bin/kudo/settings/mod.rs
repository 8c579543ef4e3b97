//! The settings of `kudo serve`: a flag, then a `KUDO_*` variable, then the config file, then the
//! default.

mod config;
mod options;
pub mod values;

pub use config::Config;
pub use options::Given;
