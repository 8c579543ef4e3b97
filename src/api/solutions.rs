//! `/solutions`.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::json::{summary_line, write_json_line};
use super::params::Between;
use super::shapes::{Format, GridJson};
use crate::stop::poll;
use crate::{Solutions, Stop, Stopped};

/// A piece of the reply is no larger by more than a line.
pub const PIECE_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct SolutionsParams {
    /// Where listing stops. 1000 by default.
    #[param(inline)]
    pub limit: Between<1, 1_000_000>,
    /// How the grids of the reply are written. `line` by default.
    #[param(inline)]
    pub format: Format,
}

impl Default for SolutionsParams {
    fn default() -> Self {
        Self { limit: Between::clamped(1000), format: Format::Line }
    }
}

#[derive(Serialize, ToSchema)]
pub struct SolutionLine {
    pub solution: GridJson,
}

#[derive(Serialize)]
pub struct SolutionsSummary {
    pub solutions: u64,
    /// `false` when listing stopped at the limit.
    pub exact: bool,
}

/// The lines of a reply, a piece at a time.
pub struct Listing {
    /// `None` once the summary has been written.
    solutions: Option<Solutions>,
    params: SolutionsParams,
    listed: u64,
}

impl Listing {
    pub fn new(solutions: Solutions, params: SolutionsParams) -> Self {
        Self { solutions: Some(solutions), params, listed: 0 }
    }

    pub fn is_finished(&self) -> bool {
        self.solutions.is_none()
    }

    pub fn next_piece(&mut self, stop: Stop<'_>) -> Result<Vec<u8>, Stopped> {
        let mut piece = Vec::new();
        while piece.len() < PIECE_BYTES
            && let Some(solutions) = &mut self.solutions
        {
            poll(stop)?;
            let has_room = self.listed < self.params.limit.get();
            if has_room && let Some(solution) = solutions.next_until(stop)? {
                self.listed += 1;
                let line = SolutionLine { solution: self.params.format.of(solution) };
                write_json_line(&mut piece, &line);
            } else {
                piece.extend(summary_line(SolutionsSummary {
                    solutions: self.listed,
                    exact: has_room,
                }));
                self.solutions = None;
            }
        }
        Ok(piece)
    }
}
