//! Parsers for the values of settings. Each error says what was expected.

use std::net::{SocketAddr, ToSocketAddrs};
use std::num::NonZero;
use std::time::Duration;

use axum::http::HeaderValue;
use kudo::api::params::Between;
use kudo::server::{Origins, Settings};
use tracing::level_filters::LevelFilter;

use super::LogFormat;

pub fn between<const MIN: u64, const MAX: u64>(text: &str) -> Result<usize, String> {
    Ok(text.parse::<Between<MIN, MAX>>()?.get() as usize)
}

pub fn mebibytes(text: &str) -> Result<usize, String> {
    Ok(between::<8, 4095>(text)? << 20)
}

pub fn count_or_auto(text: &str) -> Result<Option<NonZero<usize>>, String> {
    match between::<1, 1024>(text) {
        Ok(count) => Ok(NonZero::new(count)),
        Err(_) if text == "auto" => Ok(None),
        Err(expected) => Err(format!("{expected}, or auto")),
    }
}

pub fn threads(text: &str) -> Result<NonZero<usize>, String> {
    Ok(count_or_auto(text)?.unwrap_or_else(|| Settings::default().threads))
}

pub fn boolean(text: &str) -> Result<bool, String> {
    match &*text.to_ascii_lowercase() {
        "true" | "t" | "yes" | "y" | "on" | "1" => Ok(true),
        "false" | "f" | "no" | "n" | "off" | "0" => Ok(false),
        _ => Err("expected true or false".to_owned()),
    }
}

pub fn log_format(text: &str) -> Result<LogFormat, String> {
    match text {
        "text" => Ok(LogFormat::Text),
        "json" => Ok(LogFormat::Json),
        _ => Err("expected text or json".to_owned()),
    }
}

/// An empty value sets no level. `LevelFilter` would take it for `error`.
pub fn log_level(text: &str) -> Result<Option<LevelFilter>, String> {
    let level = (!text.is_empty()).then(|| text.parse()).transpose();
    level.map_err(|_| "expected off, error, warn, info or debug".to_owned())
}

pub fn address(text: &str) -> Result<SocketAddr, String> {
    let first = text.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    first.ok_or_else(|| "expected a host and a port, such as 0.0.0.0:8080".to_owned())
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "expected 0 to 86400 seconds".to_owned())
}

pub fn positive_seconds(text: &str) -> Result<Duration, String> {
    let seconds = seconds(text).ok().filter(|seconds| !seconds.is_zero());
    seconds.ok_or_else(|| "expected more than 0 and at most 86400 seconds".to_owned())
}

pub fn origins(text: &str) -> Result<Origins, String> {
    let origin = |origin: &str| {
        let bare = origin
            .split_once("://")
            .is_some_and(|(_, host)| !host.is_empty() && !host.contains(['/', '*']));
        let value = HeaderValue::from_str(origin).ok().filter(|_| bare);
        value.ok_or_else(|| format!("{origin:?} is not an origin such as https://example.com"))
    };
    match text.trim() {
        "*" => Ok(Origins::Any),
        "" | "none" => Ok(Origins::Only(Vec::new())),
        list => {
            list.split(',').map(str::trim).map(origin).collect::<Result<_, _>>().map(Origins::Only)
        }
    }
}
