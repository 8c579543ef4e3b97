//! `/variant/check`.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::board::{BoardJson, Symbols, VariantParams};
use super::refusal::{WarningJson, impossible, remarks};
use super::solve::VARIANT_CHUNK;
use crate::api::check::Limit;
use crate::api::limits::Limits;
use crate::api::operation::Operation;
use crate::api::problem::Problem;
use crate::api::shapes::{ConflictJson, Format, Status, list};
use crate::variant::{self, Alphabet, Impossible, Puzzle};

#[derive(Clone, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct VariantCheckParams {
    /// Where counting stops. 2 by default.
    #[param(inline)]
    pub limit: Limit,
    /// How the grids of the reply are written: `array` by default, and `line` in a batch.
    #[param(inline, nullable = false)]
    pub format: Option<Format>,
    /// The symbols of a text, in order.
    #[param(value_type = Option<String>, nullable = false)]
    pub alphabet: Option<Symbols>,
}

#[derive(Clone, Default)]
pub struct Check {
    pub limit: Limit,
    pub params: VariantParams,
}

impl From<VariantCheckParams> for Check {
    fn from(VariantCheckParams { limit, format, alphabet }: VariantCheckParams) -> Self {
        Self { limit, params: VariantParams { format, alphabet } }
    }
}

/// The findings. Fields that do not apply to the status are left out.
#[derive(Serialize, ToSchema)]
pub struct VariantCheck {
    pub status: Status,
    pub givens: usize,
    /// Counted up to the limit.
    pub solutions: u64,
    /// `false` when counting stopped at the limit.
    pub exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub solution: Option<BoardJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub other_solution: Option<BoardJson>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conflicts: Vec<ConflictJson>,
    /// Why there is no solution, in words that may change.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub detail: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<WarningJson>,
}

impl VariantCheck {
    pub fn new(
        puzzle: &Puzzle,
        check: variant::Check,
        params: &VariantParams,
    ) -> Result<Self, Problem> {
        let warnings = list(puzzle.warnings(Some(&check)));
        let variant::Check { solutions, exact, solution, other_solution, .. } = check;
        let (status, conflicts) = match &solution {
            Ok(_) if solutions == 1 => (Status::Unique, Vec::new()),
            Ok(_) => (Status::Multiple, Vec::new()),
            Err(Impossible::DuplicateGivens(conflicts)) => {
                (Status::DuplicateGivens, list(conflicts))
            }
            Err(Impossible::NoSolution) => (Status::NoSolution, Vec::new()),
        };
        Ok(Self {
            status,
            givens: puzzle.givens().givens(),
            solutions,
            exact,
            detail: solution.as_ref().err().map(|why| impossible(puzzle, why.clone()).detail),
            solution: solution.ok().map(|board| params.write(board)).transpose()?,
            other_solution: other_solution.map(|board| params.write(board)).transpose()?,
            conflicts,
            warnings,
        })
    }
}

impl Operation for Check {
    type Puzzle = Puzzle;
    type Answer = VariantCheck;

    const COLUMNS: &[&str] = &["status", "solutions", "exact"];

    fn chunk_size(&self) -> usize {
        if self.limit.is_brief() { VARIANT_CHUNK } else { 1 }
    }

    fn answer(&self, puzzle: &Puzzle, limits: Limits<'_>) -> Result<VariantCheck, Problem> {
        VariantCheck::new(puzzle, puzzle.check_until(self.limit.get(), limits.stop)?, &self.params)
    }

    fn status(check: &VariantCheck) -> Option<Status> {
        Some(check.status)
    }

    fn fields<'a>(&'a self, check: &'a VariantCheck) -> impl Serialize {
        check
    }

    fn cells(check: &VariantCheck, add: &mut dyn FnMut(&str)) {
        add(check.status.name());
        add(&check.solutions.to_string());
        add(&check.exact.to_string());
    }

    fn remarks(check: &VariantCheck) -> Vec<String> {
        remarks(&check.warnings)
    }

    fn alphabet(&self) -> Option<&Alphabet> {
        self.params.alphabet()
    }
}
