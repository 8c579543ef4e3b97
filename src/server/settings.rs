//! The server's settings: a flag, then a `KUDO_*` variable, then the config file, then the default.

use std::net::{SocketAddr, ToSocketAddrs};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use axum::http::HeaderValue;
use clap::builder::{BoolishValueParser, RangedU64ValueParser};
use clap::parser::ValueSource;
use clap::{ArgAction, ArgMatches, CommandFactory, Parser, ValueEnum};
use tracing::level_filters::LevelFilter;

/// Times are in seconds, and may have a fraction.
#[derive(Debug, Parser, PartialEq)]
#[command(allow_negative_numbers = true)]
pub struct Settings {
    /// A TOML file of settings, whose keys are these flags' names with `_` for `-`
    #[arg(long, env = "KUDO_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,

    /// The address to listen on. If none is set, a PORT variable means 0.0.0.0:PORT
    #[arg(long, env = "KUDO_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:8080", value_parser = address)]
    pub listen: SocketAddr,

    /// Threads that solve, or `auto` for one on each CPU that the process may use
    #[arg(long, env = "KUDO_THREADS", value_name = "N", default_value = "auto", value_parser = threads)]
    pub threads: NonZero<usize>,

    /// Threads that serve connections, or `auto` for one fewer than those that solve, from 1 to 8
    #[arg(long, env = "KUDO_IO_THREADS", value_name = "N", default_value = "auto", value_parser = count_or_auto)]
    io_threads: Count,

    /// Requests of one kind that may wait for a thread. More get 503
    #[arg(long, env = "KUDO_QUEUE", value_name = "N", default_value = "1024", value_parser = between(1, 1_000_000))]
    pub queue: usize,

    /// How long the work on one puzzle may take, time in the queue included
    #[arg(long, env = "KUDO_DEADLINE", value_name = "SECONDS", default_value = "10", value_parser = positive_seconds)]
    pub deadline: Duration,

    /// Open connections. At the limit, the one that has kept the server waiting longest is closed
    #[arg(long, env = "KUDO_MAX_CONNECTIONS", value_name = "N", default_value = "10000", value_parser = between(1, 1_000_000))]
    pub max_connections: usize,

    /// The size of a request's headers
    #[arg(long, env = "KUDO_MAX_HEADER_BYTES", value_name = "BYTES", default_value = "32768", value_parser = between(8192, 1 << 20))]
    pub max_header_bytes: usize,

    /// The size of a one-puzzle body
    #[arg(long, env = "KUDO_MAX_BODY_BYTES", value_name = "BYTES", default_value = "65536", value_parser = between(256, 1 << 20))]
    pub max_body_bytes: usize,

    /// The size of a batch's body
    #[arg(long, env = "KUDO_MAX_BATCH_BYTES", value_name = "BYTES", default_value = "16777216", value_parser = between(256, 1 << 30))]
    pub max_batch_bytes: usize,

    /// The memory that all batches may hold between them. More get 503
    #[arg(long, env = "KUDO_BATCH_MEMORY", value_name = "MIB", default_value = "160", value_parser = between(8, 4095))]
    pub batch_memory: usize,

    /// How long a request's headers may take, from their first byte
    #[arg(long, env = "KUDO_HEADER_TIMEOUT", value_name = "SECONDS", default_value = "10", value_parser = positive_seconds)]
    pub header_timeout: Duration,

    /// How long a request's body may take
    #[arg(long, env = "KUDO_BODY_TIMEOUT", value_name = "SECONDS", default_value = "30", value_parser = positive_seconds)]
    pub body_timeout: Duration,

    /// How long a client may leave its reply unread
    #[arg(long, env = "KUDO_WRITE_TIMEOUT", value_name = "SECONDS", default_value = "30", value_parser = positive_seconds)]
    pub write_timeout: Duration,

    /// How long a connection may be idle. Keep it above the load balancer's limit
    #[arg(long, env = "KUDO_IDLE_TIMEOUT", value_name = "SECONDS", default_value = "620", value_parser = positive_seconds)]
    pub idle_timeout: Duration,

    /// How long to go on serving, with /ready failing, after SIGTERM or SIGINT
    #[arg(long, env = "KUDO_DRAIN_DELAY", value_name = "SECONDS", default_value = "0", value_parser = seconds)]
    pub drain_delay: Duration,

    /// How long open requests then get to finish
    #[arg(long, env = "KUDO_SHUTDOWN_TIMEOUT", value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    pub shutdown_timeout: Duration,

    /// The origins whose pages may call the API: a list with commas, `*` for any, or `none`
    #[arg(long, env = "KUDO_CORS_ORIGINS", value_name = "ORIGINS", default_value = "*", value_parser = origins)]
    pub cors_origins: Origins,

    /// Whether `/` serves the playground
    #[arg(long, env = "KUDO_PLAYGROUND", value_name = "BOOL", default_value = "true", action = ArgAction::Set, value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub playground: bool,

    /// How the log on standard error is written
    #[arg(long, env = "KUDO_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    pub log_format: LogFormat,

    /// off, error, warn, info (a line for each request) or debug (for probes too)
    #[arg(long, env = "KUDO_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    pub log_level: LevelFilter,
}

/// `None` is `auto`. The alias keeps clap from taking it for a flag that was left out.
type Count = Option<NonZero<usize>>;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origins {
    Any,
    Only(Vec<HeaderValue>),
}

impl Settings {
    /// Completes what clap found in flags and variables with the config file and `PORT`.
    ///
    /// The file's values are handed to clap as flags, so one parser checks all three sources.
    pub fn resolve(given: &ArgMatches) -> Result<Self, String> {
        let mut flags = match given.get_one::<PathBuf>("config") {
            Some(path) => file_flags(path).map_err(|why| format!("{}: {why}", path.display()))?,
            None => Vec::new(),
        };
        for argument in Self::command().get_arguments() {
            let key = argument.get_id().as_str();
            let explicit =
                given.value_source(key).is_some_and(|source| source != ValueSource::DefaultValue);
            if let Some(value) =
                given.get_raw(key).into_iter().flatten().next().filter(|_| explicit)
            {
                flags.push(flag(key, &value.to_string_lossy()));
            }
        }
        if !flags.iter().any(|flag| flag.starts_with("--listen="))
            && let Ok(port) = std::env::var("PORT")
        {
            let port: u16 =
                port.parse().map_err(|_| format!("PORT is {port:?}, expected a port number"))?;
            flags.push(flag("listen", &format!("0.0.0.0:{port}")));
        }
        let settings = Self::from_flags(&flags)?;
        if settings.batch_memory << 20 < settings.max_batch_bytes + settings.batch_overhead() {
            return Err("batch_memory is too small for one batch of max_batch_bytes".to_owned());
        }
        Ok(settings)
    }

    /// Leaving a CPU free means that a thread which wakes to solve displaces no other. Past a few
    /// threads, each more would only cost memory and file descriptors.
    pub fn io_threads(&self) -> usize {
        self.io_threads.map_or((self.threads.get() - 1).clamp(1, 8), NonZero::get)
    }

    /// How many chunks of one batch may be under way at once.
    pub fn batch_window(&self) -> usize {
        (self.threads.get() * 2).min(128)
    }

    /// What a batch holds besides its body: the reader's buffer, and its chunks and their replies.
    pub fn batch_overhead(&self) -> usize {
        (self.batch_window() + 1) * (256 << 10)
    }

    /// Later flags win, and variables are ignored.
    pub fn from_flags(flags: &[String]) -> Result<Self, String> {
        let command =
            Self::command().no_binary_name(true).args_override_self(true).mut_args(|a| a.env(None));
        let parsed = command
            .try_get_matches_from(flags)
            .and_then(|matches| clap::FromArgMatches::from_arg_matches(&matches));
        parsed.map_err(|error| {
            let message = error.to_string();
            let cause =
                message.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
            cause.split_whitespace().collect::<Vec<_>>().join(" ")
        })
    }
}

fn flag(key: &str, value: &str) -> String {
    format!("--{}={value}", key.replace('_', "-"))
}

fn file_flags(path: &Path) -> Result<Vec<String>, String> {
    use std::io::Read;

    const LARGEST: u64 = 1 << 20;
    let mut text = String::new();
    let read =
        std::fs::File::open(path).and_then(|file| file.take(LARGEST).read_to_string(&mut text));
    if read.map_err(|error| error.to_string())? as u64 == LARGEST {
        return Err("a config file must be under 1 MiB".to_owned());
    }
    let table: toml::Table = toml::from_str(&text).map_err(|error| error.to_string())?;
    let to_flag = |(key, value): (&String, &toml::Value)| {
        if key == "config"
            || !Settings::command().get_arguments().any(|known| known.get_id() == key)
        {
            return Err(format!("unknown setting {key:?}: `kudo help serve` lists them"));
        }
        let flag = flag(
            key,
            &plain(value).ok_or_else(|| format!("{key} cannot be a {}", value.type_str()))?,
        );
        Settings::from_flags(std::slice::from_ref(&flag)).map_err(|why| format!("{key}: {why}"))?;
        Ok(flag)
    };
    table.iter().map(to_flag).collect()
}

/// A TOML value as it would be written after a flag.
fn plain(value: &toml::Value) -> Option<String> {
    match value {
        toml::Value::String(text) => Some(text.clone()),
        toml::Value::Integer(number) => Some(number.to_string()),
        toml::Value::Float(number) => Some(number.to_string()),
        toml::Value::Boolean(truth) => Some(truth.to_string()),
        toml::Value::Array(items) => {
            Some(items.iter().map(plain).collect::<Option<Vec<_>>>()?.join(","))
        }
        toml::Value::Datetime(_) | toml::Value::Table(_) => None,
    }
}

fn between(least: u64, most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least..=most)
}

fn address(text: &str) -> Result<SocketAddr, String> {
    let first = text.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    first.ok_or_else(|| "expected a host and a port, such as 0.0.0.0:8080".to_owned())
}

fn count_or_auto(text: &str) -> Result<Count, &'static str> {
    let count = text.parse().ok().filter(|count: &NonZero<usize>| count.get() <= 1024);
    if count.is_some() || text == "auto" { Ok(count) } else { Err("expected 1 to 1024, or auto") }
}

pub fn threads(text: &str) -> Result<NonZero<usize>, &'static str> {
    // This honours a container's CPU quota.
    let cpus = || std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
    Ok(count_or_auto(text)?.unwrap_or_else(cpus))
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "expected 0 to 86400 seconds".to_owned())
}

fn positive_seconds(text: &str) -> Result<Duration, String> {
    let seconds = seconds(text).ok().filter(|seconds| !seconds.is_zero());
    seconds.ok_or_else(|| "expected more than 0 and at most 86400 seconds".to_owned())
}

fn origins(text: &str) -> Result<Origins, String> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_file_shows_every_setting_at_its_default() {
        let flags =
            file_flags(&Path::new(env!("CARGO_MANIFEST_DIR")).join("config/default.toml")).unwrap();
        assert_eq!(Settings::from_flags(&flags), Settings::from_flags(&[]));
        assert_eq!(
            flags.len(),
            Settings::command().get_arguments().count() - 1,
            "all but --config"
        );
    }

    #[test]
    fn every_variable_is_named_after_its_flag() {
        for argument in Settings::command().get_arguments() {
            let expected = format!("KUDO_{}", argument.get_id().as_str().to_uppercase());
            assert_eq!(argument.get_env().and_then(|name| name.to_str()), Some(&*expected));
        }
    }
}
