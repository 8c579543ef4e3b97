//! How boards of any size are read from a request, and written in its reply.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::Stop;
use crate::api::params::from_text;
use crate::api::problem::Problem;
use crate::api::shapes::Format;
use crate::read::one_variant;
use crate::variant::{self, Alphabet, Board, Puzzle};

/// An [`Alphabet`] as a parameter.
#[derive(Clone, Debug, Default)]
pub struct Symbols(pub Alphabet);

impl FromStr for Symbols {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse().map(Self).map_err(|error: variant::Error| error.to_string())
    }
}

impl<'de> Deserialize<'de> for Symbols {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        from_text(deserializer)
    }
}

#[derive(Clone, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct VariantParams {
    /// How the grids of the reply are written: `array` by default, and `line` in a batch.
    #[param(inline, nullable = false)]
    pub format: Option<Format>,
    /// The symbols of a text, in order, for reading and for `format=line`: `0123456789ABCDEF`.
    #[param(value_type = Option<String>, nullable = false)]
    pub alphabet: Option<Symbols>,
}

impl VariantParams {
    pub fn alphabet(&self) -> Option<&Alphabet> {
        self.alphabet.as_ref().map(|symbols| &symbols.0)
    }

    /// The same, with the default of a batch.
    #[must_use]
    pub fn for_a_batch(self) -> Self {
        Self { format: self.format.or(Some(Format::Line)), ..self }
    }

    pub fn write(&self, board: Board) -> Result<BoardJson, Problem> {
        if self.format != Some(Format::Line) {
            return Ok(BoardJson::Rows(board));
        }
        let line = board.to_line(&self.alphabet().cloned().unwrap_or_default());
        let too_short = || format!("the alphabet has fewer than {} symbols", board.size());
        line.map(BoardJson::Line).ok_or_else(|| Problem::invalid_parameter(too_short()))
    }
}

/// The one puzzle of a body.
pub fn read_one(
    body: &[u8],
    alphabet: Option<&Alphabet>,
    stop: Stop<'_>,
) -> Result<Puzzle, Problem> {
    let record = one_variant(body, alphabet, stop)?;
    Ok(record?)
}

/// N rows of N numbers with 0 for a blank, or a line with `.` for a blank.
#[derive(Clone, Serialize, ToSchema)]
#[serde(untagged)]
#[schema(as = Board)]
pub enum BoardJson {
    #[schema(value_type = Vec<Vec<u32>>)]
    Rows(Board),
    Line(String),
}

impl BoardJson {
    /// For a table, in which a board is always a line.
    pub fn to_field(&self) -> String {
        match self {
            Self::Rows(board) => board.to_line(&Alphabet::default()).unwrap_or_default(),
            Self::Line(line) => line.clone(),
        }
    }
}

impl fmt::Display for BoardJson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rows(board) => board.fmt(f),
            Self::Line(line) => line.fmt(f),
        }
    }
}
