//! Every solution of a puzzle, one at a time.

use super::board::Board;
use super::dive::Pending;
use super::path::VectorPath;
use super::search::Search;
use super::{Impossible, Solution};
use crate::grid::Grid;
use crate::stop::{self, Stop, Stopped};

/// The solutions of a puzzle, each once, in constant memory. See [`Grid::solutions`].
#[derive(Clone)]
pub struct Solutions {
    first: Grid,
    is_started: bool,
    /// The branches that have not been searched.
    pending: Box<Pending>,
}

impl Grid {
    /// Every solution. The first is the one that [`Grid::solve`] gives, and the order of the rest
    /// may change between releases.
    ///
    /// ```
    /// let text = "029100060070000005000304000003000009000640800000530002090000200000200000800000057";
    /// assert_eq!(text.parse::<kudo::Grid>()?.solutions()?.count(), 562);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solutions(&self) -> Result<Solutions, Impossible> {
        let Solution { grid: first, unique } = self.solve()?;
        let pending = Box::new((!unique).then(|| Board::new(self)).into_iter().collect());
        Ok(Solutions { first, is_started: false, pending })
    }
}

impl Solutions {
    /// [`Iterator::next`], which `stop` can end early. A later call goes on from there.
    pub fn next_until(&mut self, stop: Stop<'_>) -> Result<Option<Grid>, Stopped> {
        if !std::mem::replace(&mut self.is_started, true) {
            return Ok(Some(self.first));
        }
        let mut search = Search::new(VectorPath::active(), stop);
        while let Some(branch) = self.pending.pop() {
            let mut board = branch;
            let others = self.pending.len();
            let is_solved =
                search.solve_branch(&mut board, &mut self.pending).inspect_err(|_| {
                    self.pending.truncate(others);
                    self.pending.push(branch);
                })?;
            if let Some(grid) = is_solved.then(|| board.to_grid()).filter(|it| *it != self.first) {
                return Ok(Some(grid));
            }
        }
        Ok(None)
    }
}

impl Iterator for Solutions {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        stop::never(|stop| self.next_until(stop))
    }
}

impl std::fmt::Debug for Solutions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
