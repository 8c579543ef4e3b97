//! Every setting, once.

use super::Config;
use super::values::*;

pub struct Setting {
    /// Its name in the config file.
    pub key: &'static str,
    pub value_name: &'static str,
    /// As the help shows it. A test holds it to the real default.
    pub default: &'static str,
    pub help: &'static str,
    /// The error says what was expected.
    pub apply: fn(&mut Config, &str) -> Result<(), String>,
}

impl Setting {
    pub fn flag(&self) -> String {
        self.key.replace('_', "-")
    }

    pub fn variable(&self) -> String {
        format!("KUDO_{}", self.key.to_uppercase())
    }
}

macro_rules! settings {
    ($(#[doc = $help:literal] $key:ident $name:ident = $default:literal => $($field:ident).+ by $parse:expr;)*) => {
        &[$(Setting {
            key: stringify!($key),
            value_name: stringify!($name),
            default: $default,
            help: $help.trim_ascii(),
            apply: |config, text| $parse(text).map(|value| config.$($field).+ = value),
        }),*]
    };
}

pub const SETTINGS: &[Setting] = settings! {
    /// The address to listen on. If none is set, a PORT variable means 0.0.0.0:PORT
    listen ADDR = "127.0.0.1:8080" => listen by address;
    /// Threads that solve, or `auto` for one on each CPU that the process may use
    threads N = "auto" => service.threads by threads;
    /// Threads that serve connections, or `auto` for one fewer than those that solve, from 1 to 8
    io_threads N = "auto" => service.io_threads by count_or_auto;
    /// Requests that may wait for a thread: new ones of each route, and slow ones of all routes. More get 503
    queue N = "1024" => service.queue by between::<1, 1_000_000>;
    /// How long the work on one puzzle may take, time in the queue included
    deadline SECONDS = "10" => service.deadline by positive_seconds;
    /// Open connections. At the limit, the one that has kept the server waiting longest is closed
    max_connections N = "10000" => service.max_connections by between::<1, 1_000_000>;
    /// The size of a request's headers
    max_header_bytes BYTES = "32768" => service.max_header_bytes by between::<8192, { 1 << 20 }>;
    /// The size of a one-puzzle body
    max_body_bytes BYTES = "65536" => service.max_body_bytes by between::<256, { 1 << 20 }>;
    /// The size of a batch's body
    max_batch_bytes BYTES = "16777216" => service.max_batch_bytes by between::<256, { 1 << 30 }>;
    /// The memory that all batches may hold between them. More get 503
    batch_memory MIB = "160" => service.batch_memory_bytes by mebibytes;
    /// How long a request's headers may take, from their first byte
    header_timeout SECONDS = "10" => service.header_timeout by positive_seconds;
    /// How long a request's body may take
    body_timeout SECONDS = "30" => service.body_timeout by positive_seconds;
    /// How long a client may take none of its reply
    write_timeout SECONDS = "30" => service.write_timeout by positive_seconds;
    /// How long a connection may be idle. Keep it above the load balancer's limit
    idle_timeout SECONDS = "620" => service.idle_timeout by positive_seconds;
    /// How long to go on serving, with /ready failing, after SIGTERM or SIGINT
    drain_delay SECONDS = "0" => service.drain_delay by seconds;
    /// How long open requests then get to finish
    shutdown_timeout SECONDS = "20" => service.shutdown_timeout by seconds;
    /// The origins whose pages may call the API: a list with commas, `*` for any, or `none`
    cors_origins ORIGINS = "*" => service.cors_origins by origins;
    /// Whether `/` serves the playground
    playground BOOL = "true" => service.playground by boolean;
    /// How the log on standard error is written: text or json
    log_format FORMAT = "text" => log_format by log_format;
    /// off, error, warn, info (a line for each request) or debug (for probes too). If none is set, RUST_LOG is used
    log_level LEVEL = "info" => log_level by log_level;
};
