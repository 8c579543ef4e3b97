//! Every setting, once: clap reads it from a flag or a variable, and serde from the config file.

use std::io::Read;
use std::path::{Path, PathBuf};

use kudo::api::params::Between;
use serde::Deserialize;

use super::config::Config;
use super::values::{Address, Count, LogFormat, LogLevel, OriginList, Seconds, Timeout, Toggle};

const LARGEST_FILE: u64 = 1 << 20;
/// What one batch holds besides its body.
const BATCH_OVERHEAD: usize = 768 << 10;

/// What flags and variables have set.
#[derive(clap::Parser)]
#[command(allow_negative_numbers = true)]
pub struct Given {
    /// A TOML file of settings, whose keys are these flags' names with `_` for `-`
    #[arg(long, env = "KUDO_CONFIG", value_name = "FILE")]
    pub config: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args, Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    /// The address to listen on. If none is set, a PORT variable means 0.0.0.0:PORT [default: 127.0.0.1:8080]
    #[arg(long, env = "KUDO_LISTEN", value_name = "ADDR")]
    listen: Option<Address>,
    /// Threads that solve in each lane, or `auto` for one on each CPU that the process may use [default: auto]
    #[arg(long, env = "KUDO_THREADS", value_name = "N")]
    threads: Option<Count>,
    /// Threads that serve connections, or `auto` for one fewer than those that solve, from 1 to 8 [default: auto]
    #[arg(long, env = "KUDO_IO_THREADS", value_name = "N")]
    io_threads: Option<Count>,
    /// Requests that may wait for a thread. Of slow ones, at most 32 wait for each thread. More get 503 [default: 1024]
    #[arg(long, env = "KUDO_QUEUE", value_name = "N")]
    queue: Option<Between<1, 1_000_000>>,
    /// How long the work on one puzzle may take, time in the queue included [default: 10]
    #[arg(long, env = "KUDO_DEADLINE", value_name = "SECONDS")]
    deadline: Option<Timeout>,
    /// Open connections. At the limit, the one that has kept the server waiting longest is closed [default: 10000]
    #[arg(long, env = "KUDO_MAX_CONNECTIONS", value_name = "N")]
    max_connections: Option<Between<1, 1_000_000>>,
    /// The size of a request's headers [default: 32768]
    #[arg(long, env = "KUDO_MAX_HEADER_BYTES", value_name = "BYTES")]
    max_header_bytes: Option<Between<8192, { 1 << 20 }>>,
    /// The size of a one-puzzle body [default: 65536]
    #[arg(long, env = "KUDO_MAX_BODY_BYTES", value_name = "BYTES")]
    max_body_bytes: Option<Between<256, { 1 << 20 }>>,
    /// The size of a batch's body [default: 16777216]
    #[arg(long, env = "KUDO_MAX_BATCH_BYTES", value_name = "BYTES")]
    max_batch_bytes: Option<Between<256, { 1 << 30 }>>,
    /// The memory that all batches may hold between them. More get 503 [default: 160]
    #[arg(long, env = "KUDO_BATCH_MEMORY", value_name = "MIB")]
    batch_memory: Option<Between<8, 4095>>,
    /// How long a request's headers may take, from their first byte [default: 10]
    #[arg(long, env = "KUDO_HEADER_TIMEOUT", value_name = "SECONDS")]
    header_timeout: Option<Timeout>,
    /// How long a request's body may take [default: 30]
    #[arg(long, env = "KUDO_BODY_TIMEOUT", value_name = "SECONDS")]
    body_timeout: Option<Timeout>,
    /// How long a client may take none of its reply [default: 30]
    #[arg(long, env = "KUDO_WRITE_TIMEOUT", value_name = "SECONDS")]
    write_timeout: Option<Timeout>,
    /// How long a connection may be idle. Keep it above the load balancer's limit [default: 620]
    #[arg(long, env = "KUDO_IDLE_TIMEOUT", value_name = "SECONDS")]
    idle_timeout: Option<Timeout>,
    /// How long to go on serving, with /ready failing, after SIGTERM or SIGINT [default: 0]
    #[arg(long, env = "KUDO_DRAIN_DELAY", value_name = "SECONDS")]
    drain_delay: Option<Seconds>,
    /// How long open requests then get to finish [default: 20]
    #[arg(long, env = "KUDO_SHUTDOWN_TIMEOUT", value_name = "SECONDS")]
    shutdown_timeout: Option<Seconds>,
    /// The origins whose pages may call the API: a list with commas, `*` for any, or `none` [default: *]
    #[arg(long, env = "KUDO_CORS_ORIGINS", value_name = "ORIGINS")]
    cors_origins: Option<OriginList>,
    /// Whether `/` serves the playground [default: true]
    #[arg(long, env = "KUDO_PLAYGROUND", value_name = "BOOL")]
    playground: Option<Toggle>,
    /// How the log on standard error is written [default: text]
    #[arg(long, env = "KUDO_LOG_FORMAT", value_name = "FORMAT")]
    log_format: Option<LogFormat>,
    /// off, error, warn, info (a line for each request) or debug (for probes too). If none is set, RUST_LOG is used [default: info]
    #[arg(long, env = "KUDO_LOG_LEVEL", value_name = "LEVEL")]
    log_level: Option<LogLevel>,
}

impl Given {
    pub fn resolve(&self) -> Result<Config, String> {
        let mut config = Config::default();
        if let Some(path) = &self.config {
            apply_file(path, &mut config).map_err(|why| format!("{}: {why}", path.display()))?;
        }
        self.options.apply(&mut config);
        if config.service.batch_memory_bytes < config.service.max_batch_bytes + BATCH_OVERHEAD {
            return Err("batch_memory is too small for one batch of max_batch_bytes".to_owned());
        }
        Ok(config)
    }
}

impl Options {
    fn apply(&self, config: &mut Config) {
        fn set<T>(setting: &mut T, given: Option<impl Into<T>>) {
            if let Some(given) = given {
                *setting = given.into();
            }
        }

        let service = &mut config.service;
        set(&mut config.listen, self.listen.map(|Address(address)| address));
        set(&mut service.threads, self.threads.map(Count::or_one_for_each_cpu));
        set(&mut service.io_threads, self.io_threads.map(|Count(count)| count));
        set(&mut service.queue, self.queue);
        set(&mut service.deadline, self.deadline);
        set(&mut service.max_connections, self.max_connections);
        set(&mut service.max_header_bytes, self.max_header_bytes);
        set(&mut service.max_body_bytes, self.max_body_bytes);
        set(&mut service.max_batch_bytes, self.max_batch_bytes);
        set(&mut service.batch_memory_bytes, self.batch_memory.map(|mib| usize::from(mib) << 20));
        set(&mut service.header_timeout, self.header_timeout);
        set(&mut service.body_timeout, self.body_timeout);
        set(&mut service.write_timeout, self.write_timeout);
        set(&mut service.idle_timeout, self.idle_timeout);
        set(&mut service.drain_delay, self.drain_delay.map(|Seconds(time)| time));
        set(&mut service.shutdown_timeout, self.shutdown_timeout.map(|Seconds(time)| time));
        set(&mut service.cors_origins, self.cors_origins.clone().map(|OriginList(list)| list));
        set(&mut service.playground, self.playground.map(|Toggle(is_on)| is_on));
        set(&mut config.log_format, self.log_format);
        set(&mut config.log_level, self.log_level.map(|LogLevel(level)| level));
    }
}

fn apply_file(path: &Path, config: &mut Config) -> Result<(), String> {
    let mut text = String::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(LARGEST_FILE).read_to_string(&mut text));
    if read.map_err(|error| error.to_string())? as u64 == LARGEST_FILE {
        return Err("a config file must be under 1 MiB".to_owned());
    }
    let table: toml::Table = toml::from_str(&text).map_err(|error| error.to_string())?;
    // A key at a time, so that an error can name it.
    for (key, value) in table {
        let text =
            as_after_a_flag(&value).ok_or(format!("{key} cannot be a {}", value.type_str()))?;
        let one = toml::Table::from_iter([(key.clone(), text.as_str().into())]);
        let options: Options =
            one.try_into().map_err(|why| format!("{key} is {text:?}: {}", why.message()))?;
        options.apply(config);
    }
    Ok(())
}

/// A file may have `8` or `"8"`, and a list where a flag has commas.
fn as_after_a_flag(value: &toml::Value) -> Option<String> {
    match value {
        toml::Value::String(text) => Some(text.clone()),
        toml::Value::Integer(number) => Some(number.to_string()),
        toml::Value::Float(number) => Some(number.to_string()),
        toml::Value::Boolean(truth) => Some(truth.to_string()),
        toml::Value::Array(items) => {
            Some(items.iter().map(as_after_a_flag).collect::<Option<Vec<_>>>()?.join(","))
        }
        toml::Value::Datetime(_) | toml::Value::Table(_) => None,
    }
}

#[test]
fn the_default_file_and_the_help_show_every_setting_at_its_default() {
    use clap::{CommandFactory, Parser};

    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("config/default.toml");
    let text = std::fs::read_to_string(&file).unwrap();
    let mut flags = vec!["kudo".to_owned()];
    for flag in Given::command().get_arguments().filter(|flag| flag.get_id() != "config") {
        assert!(text.contains(&format!("{} = ", flag.get_id())));
        let help = flag.get_help().unwrap().to_string();
        let default = help.rsplit_once("[default: ").unwrap().1.trim_end_matches(']');
        flags.push(format!("--{}={default}", flag.get_long().unwrap()));
    }
    let in_file = Given::parse_from(["kudo", "--config", file.to_str().unwrap()]);
    for given in [in_file, Given::parse_from(flags)] {
        let config = given.resolve().unwrap();
        assert_eq!(format!("{:?}", config.service), format!("{:?}", Config::default().service));
        assert!(config.listen.is_none_or(|address| address.to_string() == "127.0.0.1:8080"));
    }
}
