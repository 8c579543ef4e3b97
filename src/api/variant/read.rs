//! `/variant/read`.

use serde::Serialize;
use utoipa::ToSchema;

use super::board::{BoardJson, VariantParams};
use crate::api::limits::Limits;
use crate::api::operation::Operation;
use crate::api::problem::Problem;
use crate::api::shapes::Status;
use crate::variant::{Alphabet, Puzzle, Rule};

#[derive(Clone)]
pub struct Read(pub VariantParams);

impl Operation for Read {
    type Puzzle = Puzzle;
    type Answer = VariantJson;

    fn chunk_size(&self) -> usize {
        256
    }

    fn answer(&self, puzzle: &Puzzle, _: Limits<'_>) -> Result<VariantJson, Problem> {
        VariantJson::new(puzzle, &self.0)
    }

    fn status(_: &VariantJson) -> Option<Status> {
        None
    }

    fn fields<'a>(&'a self, puzzle: &'a VariantJson) -> impl Serialize {
        puzzle
    }

    fn alphabet(&self) -> Option<&Alphabet> {
        self.0.alphabet()
    }
}

/// The reply of `/variant/read`.
#[derive(Serialize, ToSchema)]
#[schema(as = Variant)]
pub struct VariantJson {
    size: usize,
    puzzle: BoardJson,
    #[schema(value_type = Vec<RuleSchema>)]
    rules: Vec<Rule>,
}

impl VariantJson {
    pub fn new(puzzle: &Puzzle, params: &VariantParams) -> Result<Self, Problem> {
        Ok(Self {
            size: puzzle.size(),
            puzzle: params.write(puzzle.givens().clone())?,
            rules: puzzle.rules().to_vec(),
        })
    }
}

/// A rule. Its `type` says which of the other fields it takes.
#[derive(ToSchema)]
#[schema(as = Rule)]
#[expect(dead_code, reason = "it only describes what `Rule` reads and writes")]
pub struct RuleSchema {
    /// `boxes`, `jigsaw`, `no_boxes`, `diagonal`, `windoku`, `disjoint_groups`, `anti_knight`,
    /// `anti_king`, `non_consecutive`, `cage`, `sum`, `thermometer`, `arrow`, `white_dot`,
    /// `black_dot`, `greater_than`, `whisper`, `renban`, `palindrome`, `sandwich` or `candidates`.
    r#type: String,
    /// Such as `r1c5`.
    cells: Option<Vec<String>>,
    sum: Option<u32>,
    /// For `boxes`.
    height: Option<u32>,
    width: Option<u32>,
    /// For `jigsaw`: N rows of N region numbers.
    regions: Option<Vec<Vec<u32>>>,
    /// For `diagonal`: `main`, `anti` or `both`.
    which: Option<String>,
    /// For `whisper`.
    difference: Option<u32>,
    /// For `sandwich`: one of these.
    row: Option<u32>,
    column: Option<u32>,
    /// For `candidates`.
    digits: Option<Vec<u32>>,
}
