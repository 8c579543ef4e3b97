//! The settings of `kudo serve`: a flag, then a `KUDO_*` variable, then the config file, then the
//! default.

mod table;
pub mod values;

use std::io::Read;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};
use kudo::server::Settings;
use tracing::level_filters::LevelFilter;

use table::{SETTINGS, Setting};

const LARGEST_FILE: u64 = 1 << 20;
/// What one batch holds besides its body.
const BATCH_OVERHEAD: usize = 768 << 10;

#[derive(Debug)]
pub struct Config {
    pub listen: SocketAddr,
    pub log_format: LogFormat,
    /// Without one, `RUST_LOG` decides.
    pub log_level: Option<LevelFilter>,
    pub service: Settings,
}

#[derive(Clone, Copy, Debug)]
pub enum LogFormat {
    Text,
    Json,
}

impl Default for Config {
    fn default() -> Self {
        let listen = (Ipv4Addr::LOCALHOST, 8080).into();
        Self { listen, log_format: LogFormat::Text, log_level: None, service: Settings::default() }
    }
}

/// A setting's text, and where it came from.
struct Value {
    setting: &'static Setting,
    source: String,
    text: String,
}

/// What flags and variables have set.
pub struct Given {
    file: Option<PathBuf>,
    values: Vec<Value>,
}

impl Given {
    /// The variables alone, and perhaps a file.
    pub fn from_environment(file: Option<&Path>) -> Self {
        let command = <Self as clap::Args>::augment_args(Command::new("kudo"));
        let given = Self::from_matches(&command.get_matches_from(["kudo"]));
        Self { file: file.map(Path::to_owned).or(given.file), ..given }
    }

    fn from_matches(matches: &ArgMatches) -> Self {
        let value = |setting: &'static Setting| {
            let source = match matches.value_source(setting.key)? {
                ValueSource::EnvVariable => setting.variable(),
                ValueSource::CommandLine => format!("--{}", setting.flag()),
                _ => return None,
            };
            Some(Value { setting, source, text: matches.get_one::<String>(setting.key)?.clone() })
        };
        Self {
            file: matches.get_one("config").cloned(),
            values: SETTINGS.iter().filter_map(value).collect(),
        }
    }

    pub fn resolve(&self) -> Result<Config, String> {
        let in_file = match &self.file {
            Some(path) => read_file(path).map_err(|why| format!("{}: {why}", path.display()))?,
            None => Vec::new(),
        };
        let mut config = Config::default();
        let values = || in_file.iter().chain(&self.values);
        for Value { setting, source, text } in values() {
            (setting.apply)(&mut config, text)
                .map_err(|why| format!("{source} is {text:?}: {why}"))?;
        }
        if !values().any(|value| value.setting.key == "listen")
            && let Ok(port) = std::env::var("PORT")
        {
            let port =
                port.parse().map_err(|_| format!("PORT is {port:?}, expected a port number"))?;
            config.listen = (Ipv4Addr::UNSPECIFIED, port).into();
        }
        if config.service.batch_memory_bytes < config.service.max_batch_bytes + BATCH_OVERHEAD {
            return Err("batch_memory is too small for one batch of max_batch_bytes".to_owned());
        }
        Ok(config)
    }
}

impl clap::Args for Given {
    fn augment_args(command: Command) -> Command {
        let file = Arg::new("config")
            .long("config")
            .env("KUDO_CONFIG")
            .value_name("FILE")
            .value_parser(clap::value_parser!(PathBuf))
            .help("A TOML file of settings, whose keys are these flags' names with `_` for `-`");
        let flag = |setting: &Setting| {
            let flag = Arg::new(setting.key).long(setting.flag()).env(setting.variable());
            flag.value_name(setting.value_name).default_value(setting.default).help(setting.help)
        };
        command.allow_negative_numbers(true).arg(file).args(SETTINGS.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Given {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self::from_matches(matches))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_matches(matches);
        Ok(())
    }
}

fn read_file(path: &Path) -> Result<Vec<Value>, String> {
    let mut text = String::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(LARGEST_FILE).read_to_string(&mut text));
    if read.map_err(|error| error.to_string())? as u64 == LARGEST_FILE {
        return Err("a config file must be under 1 MiB".to_owned());
    }
    let table: toml::Table = toml::from_str(&text).map_err(|error| error.to_string())?;
    let value = |(key, value): (&String, &toml::Value)| {
        let setting = SETTINGS.iter().find(|setting| setting.key == key);
        Ok(Value {
            setting: setting
                .ok_or_else(|| format!("unknown setting {key:?}: `kudo help serve` lists them"))?,
            source: format!("{}: {key}", path.display()),
            text: plain(value).ok_or_else(|| format!("{key} cannot be a {}", value.type_str()))?,
        })
    };
    table.iter().map(value).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    /// The file and the help show `info`, which is what no level means without `RUST_LOG`.
    fn assert_is_the_default(config: Config) {
        assert!(matches!(config.log_level, None | Some(LevelFilter::INFO)));
        assert_eq!(
            format!("{:?}", Config { log_level: None, ..config }),
            format!("{:?}", Config::default())
        );
    }

    #[test]
    fn the_default_file_and_the_help_show_every_setting_at_its_default() {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("config/default.toml");
        let (text, in_file) = (std::fs::read_to_string(&file).unwrap(), read_file(&file).unwrap());
        assert!(SETTINGS.iter().all(|setting| text.contains(&format!("{} = ", setting.key))));
        let in_help = SETTINGS.iter().map(|setting| (setting, setting.default));
        for values in [
            in_file.iter().map(|it| (it.setting, &*it.text)).collect::<Vec<_>>(),
            in_help.collect(),
        ] {
            let mut config = Config::default();
            values.iter().for_each(|(setting, text)| (setting.apply)(&mut config, text).unwrap());
            assert_is_the_default(config);
        }
    }
}
