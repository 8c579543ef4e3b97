//! The values of settings, which are parsed alike from a flag and from the config file. Each error
//! says what was expected.

use std::net::{SocketAddr, ToSocketAddrs};
use std::num::NonZero;
use std::str::FromStr;
use std::time::Duration;

use axum::http::HeaderValue;
use kudo::api::params::{Between, UpTo, from_text};
use kudo::server::{Origins, Settings};
use serde::{Deserialize, Deserializer};
use tracing::level_filters::LevelFilter;

#[derive(Clone, Copy)]
pub struct Address(pub SocketAddr);

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let first = text.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
        first.map(Self).ok_or("expected a host and a port, such as 0.0.0.0:8080".into())
    }
}

/// A number of threads, or `None` for `auto`.
#[derive(Clone, Copy)]
pub struct Count(pub Option<NonZero<usize>>);

impl Count {
    pub fn or_one_for_each_cpu(self) -> NonZero<usize> {
        self.0.unwrap_or_else(|| Settings::default().threads)
    }
}

impl FromStr for Count {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse::<Between<1, 1024>>() {
            Ok(count) => Ok(Self(NonZero::new(count.into()))),
            Err(_) if text == "auto" => Ok(Self(None)),
            Err(expected) => Err(format!("{expected}, or auto")),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Seconds(pub Duration);

impl FromStr for Seconds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(Self(Duration::from_secs_f64(text.parse::<UpTo<86_400>>()?.get())))
    }
}

/// Seconds, and more than none.
#[derive(Clone, Copy)]
pub struct Timeout(Duration);

impl FromStr for Timeout {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let time = text.parse().ok().map(|Seconds(time)| time).filter(|time| !time.is_zero());
        time.map(Self).ok_or("expected more than 0 and at most 86400 seconds".into())
    }
}

impl From<Timeout> for Duration {
    fn from(Timeout(time): Timeout) -> Self {
        time
    }
}

#[derive(Clone, Copy)]
pub struct Toggle(pub bool);

impl FromStr for Toggle {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match &*text.to_ascii_lowercase() {
            "true" | "t" | "yes" | "y" | "on" | "1" => Ok(Self(true)),
            "false" | "f" | "no" | "n" | "off" | "0" => Ok(Self(false)),
            _ => Err("expected true or false".into()),
        }
    }
}

#[derive(Clone)]
pub struct OriginList(pub Origins);

impl FromStr for OriginList {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let origin = |origin: &str| {
            let host = origin.split_once("://").map(|(_, host)| host);
            let is_bare = host.is_some_and(|host| !host.is_empty() && !host.contains(['/', '*']));
            let value = HeaderValue::from_str(origin).ok().filter(|_| is_bare);
            value.ok_or(format!("{origin:?} is not an origin such as https://example.com"))
        };
        Ok(Self(match text.trim() {
            "*" => Origins::Any,
            "" | "none" => Origins::Only(Vec::new()),
            list => {
                Origins::Only(list.split(',').map(str::trim).map(origin).collect::<Result<_, _>>()?)
            }
        }))
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum LogFormat {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Copy)]
pub struct LogLevel(pub Option<LevelFilter>);

impl FromStr for LogLevel {
    type Err = String;

    /// An empty value sets no level. `LevelFilter` would take it for `error`.
    fn from_str(text: &str) -> Result<Self, String> {
        let level = (!text.is_empty()).then(|| text.parse()).transpose();
        level.map(Self).map_err(|_| "expected off, error, warn, info or debug".into())
    }
}

macro_rules! deserialize_from_text {
    ($($value:ty),*) => {$(
        impl<'de> Deserialize<'de> for $value {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                from_text(deserializer)
            }
        }
    )*};
}

deserialize_from_text!(Address, Count, Seconds, Timeout, Toggle, OriginList, LogLevel);
