//! The settings once they are all known.

use std::net::{Ipv4Addr, SocketAddr};

use kudo::server::Settings;
use tracing::level_filters::LevelFilter;

use super::values::LogFormat;

#[derive(Debug, Default)]
pub struct Config {
    pub listen: Option<SocketAddr>,
    pub log_format: LogFormat,
    /// Without one, `RUST_LOG` decides.
    pub log_level: Option<LevelFilter>,
    pub service: Settings,
}

impl Config {
    /// The address that is set, or else that of a bare `PORT`, or else the default.
    pub fn address(&self) -> Result<SocketAddr, String> {
        match (self.listen, std::env::var("PORT")) {
            (Some(address), _) => Ok(address),
            (None, Ok(port)) => match port.parse() {
                Ok(port) => Ok((Ipv4Addr::UNSPECIFIED, port).into()),
                Err(_) => Err(format!("PORT is {port:?}, expected a port number")),
            },
            (None, Err(_)) => Ok((Ipv4Addr::LOCALHOST, 8080).into()),
        }
    }
}
