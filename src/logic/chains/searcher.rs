//! The way in: the best step of a search, or all of them.

use std::num::NonZero;

use super::forcing::Runs;
use super::inner::InnerSteps;
use super::mode::{Mode, Search};
use super::nest::{Memo, Nest};
use super::reach::Reach;
use super::shortlist::Keep;
use super::simple::Paths;
use crate::logic::deduction::Deduction;
use crate::logic::position::Position;
use crate::stop::{Stop, Stopped, poll};

/// Buffers that last from one search to the next.
#[derive(Default)]
pub struct Searcher {
    reach: Reach,
    paths: Paths,
    runs: Runs,
    /// For each thread, the searcher that its runs use.
    inner: Vec<Option<Box<Searcher>>>,
}

impl Searcher {
    /// The step that the rating's path takes. It does not depend on the number of threads.
    pub fn best(
        &mut self,
        search: Search,
        position: &Position,
        memo: &Memo,
        threads: NonZero<usize>,
        stop: Stop<'_>,
    ) -> Result<Option<Deduction>, Stopped> {
        poll(stop)?;
        let Search::Forcing(mode) = search else {
            self.reach.survey(position);
            let best = self.paths.search(position, &self.reach, Keep::Best).into_ranked().next();
            return Ok(best.map(|(_, path)| path.deduction(position)));
        };
        self.run(mode, position, memo, threads, stop)?;
        let best = self.runs.compare(position, mode, Keep::Best, stop)?.into_ranked().next();
        let mut nest = Nest { searcher: &mut self.inner[0], memo, stop, keeps_proofs: true };
        best.map(|(rank, find)| find.deduction(position, mode, rank.complexity, &mut nest))
            .transpose()
    }

    /// The steps of an inner search.
    pub(super) fn all(
        &mut self,
        search: Search,
        position: &Position,
        memo: &Memo,
        mut proofs: Option<&mut Vec<Deduction>>,
        stop: Stop<'_>,
    ) -> Result<InnerSteps, Stopped> {
        let mut steps = InnerSteps::default();
        let Search::Forcing(mode) = search else {
            self.reach.survey(position);
            for (_, path) in self.paths.search(position, &self.reach, Keep::All).into_ranked() {
                path.add_to(position, &mut steps);
                for proofs in proofs.iter_mut() {
                    proofs.push(path.deduction(position));
                }
            }
            return Ok(steps);
        };
        self.run(mode, position, memo, NonZero::<usize>::MIN, stop)?;
        for (rank, find) in self.runs.compare(position, mode, Keep::All, stop)?.into_ranked() {
            self.runs.add_to(position, find, rank.complexity, &mut steps);
            if let Some(proofs) = &mut proofs {
                let mut nest =
                    Nest { searcher: &mut self.inner[0], memo, stop, keeps_proofs: true };
                proofs.push(find.deduction(position, mode, rank.complexity, &mut nest)?);
            }
        }
        Ok(steps)
    }

    fn run(
        &mut self,
        mode: Mode,
        position: &Position,
        memo: &Memo,
        threads: NonZero<usize>,
        stop: Stop<'_>,
    ) -> Result<(), Stopped> {
        if mode == Mode::Static {
            self.reach.survey(position);
        }
        self.inner.resize_with(threads.get().max(self.inner.len()), || None);
        self.runs.choose(position, mode, &self.reach);
        self.runs.run(position, mode, &mut self.inner[..threads.get()], memo, stop)
    }
}
