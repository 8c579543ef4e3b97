//! `/check`.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::limits::Limits;
use super::operation::{Answers, Operation, one_by_one};
use super::params::Between;
use super::problem::Problem;
use super::shapes::{Answer, CandidateJson, ConflictJson, Format, GridJson, Status, list};
use super::solve::LANE_CHUNK;
use crate::{Check, Finding, Grid, Stop, count_many_until};

/// Where counting stops.
pub type Limit = Between<2, 1_000_000>;

impl Limit {
    /// Whether counting this far takes no longer than solving a hard puzzle.
    pub fn is_brief(self) -> bool {
        self.get() <= 100
    }

    /// Whether counting this far is worth trying in a few milliseconds.
    pub fn may_be_quick(self) -> bool {
        self.get() <= 10_000
    }
}

#[derive(Clone, Copy, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct CheckParams {
    /// Where counting stops. 2 by default.
    #[param(inline)]
    pub limit: Limit,
    /// How the grids of the reply are written.
    #[param(inline)]
    pub format: Format,
}

pub fn check(
    grid: &Grid,
    params: CheckParams,
    stop: Stop<'_>,
) -> Result<Answer<CheckReply>, Problem> {
    let reply = CheckReply::new(grid, grid.check_until(params.limit.get(), stop)?, params.format);
    Ok(Answer { status: reply.status, reply })
}

/// A puzzle's status and its solutions, counted up to the limit.
#[derive(Clone, Copy, Serialize)]
pub struct Count {
    pub status: Status,
    pub solutions: u64,
    /// `false` when counting stopped at the limit.
    pub exact: bool,
}

impl Count {
    pub fn new(grid: &Grid, solutions: u64, limit: u64) -> Self {
        Self { status: Status::of_count(grid, solutions), solutions, exact: solutions < limit }
    }
}

/// `/batch/check`, which only counts.
#[derive(Clone, Copy)]
pub struct CountUpTo(pub Limit);

impl Operation for CountUpTo {
    type Puzzle = Grid;
    type Answer = Count;

    const COLUMNS: &[&str] = &["status", "solutions", "exact"];

    fn chunk_size(&self) -> usize {
        /// About how many solutions are counted in some tens of milliseconds.
        const SOLUTIONS_A_CHUNK: u64 = 100_000;

        if self.0.is_brief() {
            LANE_CHUNK
        } else {
            (SOLUTIONS_A_CHUNK / self.0.get()).max(1) as usize
        }
    }

    fn answer(&self, grid: &Grid, limits: Limits<'_>) -> Result<Count, Problem> {
        let limit = self.0.get();
        Ok(Count::new(grid, grid.count_solutions_until(limit, limits.stop)?, limit))
    }

    fn answer_all<'a>(
        &self,
        grids: impl Iterator<Item = &'a Grid>,
        limits: Limits<'_>,
    ) -> Answers<Count> {
        if !self.0.is_brief() {
            return one_by_one(self, grids, limits);
        }
        let limit = self.0.get();
        let grids: Vec<Grid> = grids.copied().collect();
        let counts = grids.iter().zip(count_many_until(&grids, limit, limits.stop)?);
        Ok(counts.map(|(grid, count)| Ok(Count::new(grid, count, limit))).collect())
    }

    fn status(count: &Count) -> Option<Status> {
        Some(count.status)
    }

    fn fields(&self, count: &Count) -> impl Serialize {
        *count
    }

    fn cells(count: &Count, add: &mut dyn FnMut(&str)) {
        add(count.status.name());
        add(&count.solutions.to_string());
        add(&count.exact.to_string());
    }
}

/// The findings. Fields that do not apply to the status are left out.
#[derive(Serialize, ToSchema)]
#[schema(as = Check)]
pub struct CheckReply {
    status: Status,
    givens: usize,
    /// Counted up to the limit.
    solutions: u64,
    /// `false` when counting stopped at the limit.
    exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    solution: Option<GridJson>,
    /// If `multiple`: a different solution, as proof.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    other_solution: Option<GridJson>,
    /// If `unique`: whether no given is redundant.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    minimal: Option<bool>,
    /// If `unique`: the givens of which any one can go with the puzzle still unique.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    redundant: Option<Vec<CandidateJson>>,
    /// If `duplicate_givens`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    conflicts: Option<Vec<ConflictJson>>,
    /// If `no_solution`: givens that are impossible by themselves, and no longer so if any one goes.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    contradiction: Option<Vec<CandidateJson>>,
    /// If `no_solution`: every given whose removal alone makes the puzzle solvable.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    suspects: Option<Vec<CandidateJson>>,
    /// If impossible: every change of one given's digit that makes the puzzle unique.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    corrections: Option<Vec<CandidateJson>>,
}

impl CheckReply {
    #[must_use]
    pub fn without_solutions(self) -> Self {
        Self { solution: None, other_solution: None, ..self }
    }

    pub fn new(grid: &Grid, check: Check, format: Format) -> Self {
        let counts = Self {
            status: Status::of_count(grid, check.solutions),
            givens: grid.givens().count(),
            solutions: check.solutions,
            exact: check.exact,
            solution: None,
            other_solution: None,
            minimal: None,
            redundant: None,
            conflicts: None,
            contradiction: None,
            suspects: None,
            corrections: None,
        };
        match check.finding {
            Finding::Unique { solution, redundant, .. } => Self {
                solution: Some(format.of(solution)),
                minimal: Some(redundant.is_empty()),
                redundant: Some(list(redundant)),
                ..counts
            },
            Finding::Multiple { solution, other_solution, .. } => Self {
                solution: Some(format.of(solution)),
                other_solution: Some(format.of(other_solution)),
                ..counts
            },
            Finding::NoSolution { contradiction, suspects, corrections, .. } => Self {
                contradiction: Some(list(contradiction)),
                suspects: Some(list(suspects)),
                corrections: Some(list(corrections)),
                ..counts
            },
            Finding::DuplicateGivens { conflicts, corrections, .. } => Self {
                conflicts: Some(list(conflicts)),
                corrections: Some(list(corrections)),
                ..counts
            },
        }
    }
}
