//! The values of parameters. Each type parses one, refuses what is out of range, and describes
//! itself to OpenAPI.

use std::fmt;
use std::str::FromStr;

use serde::de::{self, Deserializer, IntoDeserializer};
use serde::{Deserialize, Serialize};
use utoipa::openapi::schema::{ObjectBuilder, Type};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{IntoParams, PartialSchema, ToSchema};

use super::names::{names, one_of};
use super::shapes::Format;
use crate::variant::Kind;
use crate::{Difficulty, Goal, Score, Symmetry, Technique};

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Between<const MIN: u64, const MAX: u64>(u64);

impl<const MIN: u64, const MAX: u64> Between<MIN, MAX> {
    pub const MAX: Self = Self(MAX);

    /// The nearest number in the range.
    pub fn clamped(number: u64) -> Self {
        Self(number.clamp(MIN, MAX))
    }

    pub fn get(self) -> u64 {
        self.0
    }
}

impl<const MIN: u64, const MAX: u64> From<Between<MIN, MAX>> for usize {
    fn from(number: Between<MIN, MAX>) -> Self {
        number.0 as Self
    }
}

impl<const MIN: u64, const MAX: u64> Default for Between<MIN, MAX> {
    fn default() -> Self {
        Self(MIN)
    }
}

impl<const MIN: u64, const MAX: u64> FromStr for Between<MIN, MAX> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.parse().ok().filter(|number| (MIN..=MAX).contains(number));
        number.map(Self).ok_or_else(|| format!("expected a whole number from {MIN} to {MAX}"))
    }
}

impl<'de, const MIN: u64, const MAX: u64> Deserialize<'de> for Between<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        from_text(deserializer)
    }
}

impl<const MIN: u64, const MAX: u64> fmt::Display for Between<MIN, MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<const MIN: u64, const MAX: u64> PartialSchema for Between<MIN, MAX> {
    fn schema() -> RefOr<Schema> {
        ObjectBuilder::new().schema_type(Type::Integer).minimum(Some(MIN)).maximum(Some(MAX)).into()
    }
}

impl<const MIN: u64, const MAX: u64> ToSchema for Between<MIN, MAX> {}

/// A number from 0 to `MAX`, which may have a fraction.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct UpTo<const MAX: u32>(f64);

impl<const MAX: u32> UpTo<MAX> {
    pub fn get(self) -> f64 {
        self.0
    }
}

impl<const MAX: u32> FromStr for UpTo<MAX> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.parse().ok().filter(|number| (0.0..=f64::from(MAX)).contains(number));
        number.map(Self).ok_or_else(|| format!("expected a number from 0 to {MAX}"))
    }
}

impl<'de, const MAX: u32> Deserialize<'de> for UpTo<MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        from_text(deserializer)
    }
}

impl<const MAX: u32> PartialSchema for UpTo<MAX> {
    fn schema() -> RefOr<Schema> {
        ObjectBuilder::new().schema_type(Type::Number).minimum(Some(0)).maximum(Some(MAX)).into()
    }
}

impl<const MAX: u32> ToSchema for UpTo<MAX> {}

/// One end of a range of ratings.
pub type RatingBound = UpTo<20>;

impl RatingBound {
    /// The slack keeps 4.1, which is not exact in binary, from being rounded away.
    const SLACK: f64 = 1e-6;

    pub fn score_at_least(self) -> Score {
        Score::from_tenths((self.0 * 10.0 - Self::SLACK).ceil() as u8)
    }

    pub fn score_at_most(self) -> Score {
        Score::from_tenths((self.0 * 10.0 + Self::SLACK).floor() as u8)
    }
}

names! {
    /// A parameter that is `true` or `false`.
    #[derive(Default)]
    Switch {
        On = "true",
        #[default]
        Off = "false",
    }
}

pub fn from_text<'de, D: Deserializer<'de>, T: FromStr<Err = String>>(
    from: D,
) -> Result<T, D::Error> {
    String::deserialize(from)?.parse().map_err(de::Error::custom)
}

/// Parses a name as a query does, for a flag that takes the same values.
pub fn named<T: de::DeserializeOwned>(text: &str) -> Result<T, de::value::Error> {
    T::deserialize(text.into_deserializer())
}

pub fn difficulties() -> RefOr<Schema> {
    one_of(Difficulty::ALL.map(Difficulty::name))
}

pub fn symmetries() -> RefOr<Schema> {
    one_of(Symmetry::ALL.iter().copied().map(Symmetry::name))
}

pub fn goals() -> RefOr<Schema> {
    one_of(Goal::ALL.iter().copied().map(Goal::name))
}

pub fn kinds() -> RefOr<Schema> {
    one_of(Kind::ALL.iter().copied().map(Kind::name))
}

pub fn techniques() -> RefOr<Schema> {
    one_of(Technique::ALL.iter().copied().map(Technique::id))
}

/// The parameters of a route that has no others.
#[derive(Clone, Copy, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct FormatParams {
    /// How the grids of the reply are written: `array` by default, and `line` in a batch.
    #[param(inline, nullable = false)]
    pub format: Option<Format>,
}
