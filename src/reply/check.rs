//! The reply of `/check`.

use std::ops::RangeInclusive;

use kudo::{Check, Finding, Grid};
use serde::Serialize;
use utoipa::ToSchema;

use super::shapes::{CandidateJson, ConflictJson, Format, GridJson, Status, list};

/// The limits that a count may be given.
pub const LIMITS: RangeInclusive<u64> = 2..=1_000_000;

/// A puzzle's status and its solutions, counted up to the limit.
#[derive(Clone, Copy, Serialize, ToSchema)]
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

#[derive(Serialize, ToSchema)]
#[schema(as = Check)]
pub struct CheckJson {
    pub status: Status,
    givens: usize,
    /// Counted up to the limit.
    solutions: u64,
    /// `false` when counting stopped at the limit.
    exact: bool,
    #[serde(flatten)]
    evidence: Evidence,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum Evidence {
    Unique {
        solution: GridJson,
        /// Whether no given is redundant.
        minimal: bool,
        /// The givens of which any one can go with the puzzle still unique.
        redundant: Vec<CandidateJson>,
    },
    Multiple {
        solution: GridJson,
        other_solution: GridJson,
    },
    NoSolution {
        /// Givens that are impossible by themselves, and no longer so if any one of them goes.
        contradiction: Vec<CandidateJson>,
        /// Every given whose removal alone makes the puzzle solvable.
        suspects: Vec<CandidateJson>,
        /// Every change of one given's digit that makes the puzzle unique: the likely typo.
        corrections: Vec<CandidateJson>,
    },
    DuplicateGivens {
        conflicts: Vec<ConflictJson>,
        /// Every change of one given's digit that makes the puzzle unique: the likely typo.
        corrections: Vec<CandidateJson>,
    },
}

impl CheckJson {
    pub fn new(grid: &Grid, check: Check, format: Format) -> Self {
        let evidence = match check.finding {
            Finding::Unique { solution, redundant, .. } => Evidence::Unique {
                solution: format.of(solution),
                minimal: redundant.is_empty(),
                redundant: list(redundant),
            },
            Finding::Multiple { solution, other_solution, .. } => Evidence::Multiple {
                solution: format.of(solution),
                other_solution: format.of(other_solution),
            },
            Finding::NoSolution { contradiction, suspects, corrections, .. } => {
                Evidence::NoSolution {
                    contradiction: list(contradiction),
                    suspects: list(suspects),
                    corrections: list(corrections),
                }
            }
            Finding::DuplicateGivens { conflicts, corrections, .. } => Evidence::DuplicateGivens {
                conflicts: list(conflicts),
                corrections: list(corrections),
            },
        };
        let (status, givens) = (Status::of_count(grid, check.solutions), grid.givens().count());
        Self { status, givens, solutions: check.solutions, exact: check.exact, evidence }
    }
}
