//! `/variant/read`.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::board::{BoardJson, Symbols, VariantParams};
use super::refusal::{WarningJson, remarks};
use crate::api::limits::Limits;
use crate::api::operation::Operation;
use crate::api::params::Switch;
use crate::api::problem::Problem;
use crate::api::shapes::{Format, Status, list};
use crate::variant::{Alphabet, Puzzle, Rule};

#[derive(Clone, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Read {
    /// How the givens are written.
    #[param(inline)]
    pub format: Format,
    /// The symbols of a text, in order.
    #[param(value_type = Option<String>, nullable = false)]
    pub alphabet: Option<Symbols>,
    /// Whether the reply has the rules in words too.
    #[param(value_type = bool)]
    pub captions: Switch,
}

impl Operation for Read {
    type Puzzle = Puzzle;
    type Answer = VariantJson;

    fn chunk_size(&self) -> usize {
        256
    }

    fn answer(&self, puzzle: &Puzzle, _: Limits<'_>) -> Result<VariantJson, Problem> {
        let params = VariantParams { format: Some(self.format), alphabet: self.alphabet.clone() };
        Ok(VariantJson {
            own_form: OwnForm::new(puzzle, &params)?,
            title: puzzle.title().map(Into::into),
            author: puzzle.author().map(Into::into),
            ruleset: puzzle.ruleset().map(Into::into),
            captions: if self.captions == Switch::On { puzzle.captions() } else { Vec::new() },
            warnings: list(puzzle.warnings(None)),
        })
    }

    fn status(_: &VariantJson) -> Option<Status> {
        None
    }

    fn fields<'a>(&'a self, puzzle: &'a VariantJson) -> impl Serialize {
        puzzle
    }

    fn remarks(puzzle: &VariantJson) -> Vec<String> {
        remarks(&puzzle.warnings)
    }

    fn alphabet(&self) -> Option<&Alphabet> {
        self.alphabet.as_ref().map(|symbols| &symbols.0)
    }
}

/// A puzzle that is ready to post.
#[derive(Serialize, ToSchema)]
#[schema(as = VariantPuzzle)]
pub struct OwnForm {
    size: usize,
    puzzle: BoardJson,
    rules: Vec<Rule>,
}

impl OwnForm {
    pub fn new(puzzle: &Puzzle, params: &VariantParams) -> Result<Self, Problem> {
        Ok(Self {
            size: puzzle.size(),
            puzzle: params.write(puzzle.givens().clone())?,
            rules: puzzle.rules().to_vec(),
        })
    }
}

/// The puzzle, and what its link said beside the rules.
#[derive(Serialize, ToSchema)]
#[schema(as = Variant)]
pub struct VariantJson {
    #[serde(flatten)]
    own_form: OwnForm,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    author: Option<String>,
    /// The rules in the setter's own words.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    ruleset: Option<String>,
    /// With `captions=true`: the rules as they are printed under the grid.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    captions: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<WarningJson>,
}
