//! Nishio and the forcing chains: steps made by comparing runs.

use super::run::{Mode, Run};
use super::{Proof, Shape, Statement, length_bonus};
use crate::grid::Candidate;
use crate::logic::deduction::{Best, Deduction};
use crate::logic::position::Position;
use crate::logic::sets::{Cells, units_of};
use crate::logic::technique::Technique;
use crate::stop::{Stop, Stopped, poll};

/// Buffers that last from one step to the next.
#[derive(Default)]
pub struct Workspace {
    runs: Vec<Run>,
    traced: Vec<Statement>,
}

impl Workspace {
    pub fn best(
        &mut self,
        position: &Position,
        mode: Mode,
        stop: Stop<'_>,
    ) -> Result<Option<Deduction>, Stopped> {
        // The first run is for off assumptions. Each on assumption gets one of its own, which the
        // cell and region steps compare; Nishio has none of those.
        let mut slots = [1; Candidate::COUNT];
        if mode != Mode::Nishio {
            position
                .candidates()
                .zip(1..)
                .for_each(|(candidate, slot)| slots[candidate.index()] = slot);
        }
        let needed = slots.iter().max().map_or(0, |last| last + 1);
        self.runs.resize_with(needed.max(self.runs.len()), Run::new);
        let mut judge = Judge { position, mode, best: Best::new(), traced: &mut self.traced };

        for cell in position.empty {
            poll(stop)?;
            for candidate in position.digits(cell).digits().map(|digit| cell.with(digit)) {
                let (off, ons) = self.runs.split_at_mut(1);
                let (off, on) = (&mut off[0], &mut ons[slots[candidate.index()] - 1]);
                on.assume(position, mode, Statement::on(candidate));
                if mode == Mode::Static {
                    continue;
                }
                off.assume(position, mode, Statement::off(candidate));
                judge.contradiction(on, Statement::on(candidate));
                judge.contradiction(off, Statement::off(candidate));
                if mode != Mode::Nishio && position.digits(cell).len() > 2 {
                    judge.agreement(Shape::Double, [&*on, &*off].into_iter());
                }
            }
        }

        let run = |candidate: Candidate| &self.runs[slots[candidate.index()]];
        let fewest = if mode == Mode::Static { 3 } else { 2 };
        for cell in position.cells_with(fewest..=9).filter(|_| mode != Mode::Nishio) {
            poll(stop)?;
            for (digit, unit) in position
                .digits(cell)
                .digits()
                .flat_map(|digit| units_of(cell).map(|unit| (digit, unit)))
            {
                let places = position.cells(digit) & Cells::of(unit);
                if places.first() == Some(cell) {
                    judge.agreement(
                        Shape::Region(unit, digit),
                        places.map(|place| run(place.with(digit))),
                    );
                }
            }
            judge.agreement(
                Shape::Cell(cell),
                position.digits(cell).digits().map(|digit| run(cell.with(digit))),
            );
        }
        Ok(judge.best.take())
    }
}

/// Ranks the steps that runs give: by complexity, then by shape, then as they come.
struct Judge<'a> {
    position: &'a Position,
    mode: Mode,
    best: Best<(usize, u8), Deduction>,
    traced: &'a mut Vec<Statement>,
}

impl Judge<'_> {
    fn contradiction(&mut self, run: &Run, assumption: Statement) {
        let Some((statement, rule)) = run.clash else { return };
        let ends = [(statement.opposite(), run.rule(statement.opposite())), (statement, rule)];
        if let Some(complexity) = self.weigh(ends.map(|end| (run, end)).into_iter()) {
            let position = self.position;
            self.offer(Shape::Contradiction, complexity, assumption.opposite(), || {
                vec![run.branch(position, &ends)]
            });
        }
    }

    /// One of the runs' assumptions is true, so whatever they all agree on is true.
    fn agreement<'r>(&mut self, shape: Shape, runs: impl Iterator<Item = &'r Run> + Clone) {
        let Some(first) = runs.clone().next() else { return };
        for on in [true, false] {
            let side = usize::from(on);
            let mut common = first.known[side];
            runs.clone().skip(1).for_each(|run| common.keep_only(&run.known[side]));
            if common.is_empty() {
                continue;
            }
            for &candidate in first.order[side].iter().filter(|&&candidate| common.has(candidate)) {
                let statement = Statement { candidate, on };
                let ends = runs.clone().map(|run| (run, (statement, run.rule(statement))));
                if let Some(complexity) = self.weigh(ends.clone()) {
                    let position = self.position;
                    self.offer(shape, complexity, statement, || {
                        ends.map(|(run, end)| run.branch(position, &[end])).collect()
                    });
                }
            }
        }
    }

    /// The sum of the statements' weights, unless it is above the best complexity so far.
    fn weigh<'r>(
        &mut self,
        mut ends: impl Iterator<Item = (&'r Run, (Statement, super::Rule))>,
    ) -> Option<usize> {
        let most = self.best.rank().map_or(usize::MAX, |&(complexity, _)| complexity);
        ends.try_fold(0, |sum, (run, end)| {
            run.trace(self.position, end, most - sum, self.traced);
            Some(sum + self.traced.len()).filter(|&sum| sum <= most)
        })
    }

    fn offer(
        &mut self,
        shape: Shape,
        complexity: usize,
        conclusion: Statement,
        branches: impl FnOnce() -> Vec<Vec<super::Inference>>,
    ) {
        let (technique, base) = match (self.mode, shape) {
            (Mode::Nishio, _) => (Technique::Nishio, 75),
            (Mode::Static, Shape::Cell(_)) => (Technique::CellForcingChains, 80),
            (Mode::Static, _) => (Technique::RegionForcingChains, 80),
            (Mode::Dynamic, _) => (Technique::DynamicForcingChains, 85),
            (Mode::Plus, _) => (Technique::DynamicForcingChainsPlus, 90),
        };
        let shape_rank = match shape {
            Shape::Cycle | Shape::Double => 0,
            Shape::Cell(_) => 1,
            Shape::Region(..) => 2,
            Shape::Contradiction => 3,
        };
        let tenths = base + length_bonus(complexity);
        self.best.offer((complexity, shape_rank), || {
            Some(conclusion.conclude(technique, tenths, Proof { shape, branches: branches() }))
        });
    }
}
