//! Nishio and the forcing chains: steps made by comparing runs.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::inner::{Gap, InnerSteps};
use super::mode::Mode;
use super::nest::{Memo, Nest};
use super::reach::Reach;
use super::run::Run;
use super::shortlist::{Keep, Rank, Shortlist};
use super::{Proof, Searcher, Shape, Statement, length_bonus};
use crate::grid::Cell;
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::position::Position;
use crate::logic::sets::{Candidates, Cells, units_of};
use crate::logic::technique::Score;
use crate::stop::{Stop, Stopped, poll};

/// Plain runs take about a microsecond each.
const RUNS_PER_POLL: usize = 64;

/// What one step supposes, case by case.
#[derive(Clone, Copy)]
struct Cases {
    shape: Shape,
    /// What the first case supposes.
    first: Statement,
}

impl Cases {
    #[inline]
    fn assumptions(self, position: &Position) -> ArrayVec<Statement, 9> {
        match self.shape {
            Shape::Cycle | Shape::Contradiction => ArrayVec::from_iter([self.first]),
            Shape::Double => ArrayVec::from_iter([self.first, self.first.opposite()]),
            Shape::Cell(cell) => position
                .digits(cell)
                .digits()
                .map(|digit| Statement::on(cell.with(digit)))
                .collect(),
            Shape::Region(unit, digit) => (position.cells(digit) & Cells::of(unit))
                .map(|cell| Statement::on(cell.with(digit)))
                .collect(),
        }
    }

    /// The regions that have `cell` as their first place, and then the cell itself.
    fn of_cell(position: &Position, cell: Cell) -> impl Iterator<Item = Self> {
        let firsts =
            position.digits(cell).digits().map(move |digit| Statement::on(cell.with(digit)));
        let regions = firsts.clone().flat_map(move |first| {
            let digit = first.candidate.digit;
            let is_first =
                move |&unit: &_| (position.cells(digit) & Cells::of(unit)).first() == Some(cell);
            units_of(cell)
                .into_iter()
                .filter(is_first)
                .map(move |unit| Self { shape: Shape::Region(unit, digit), first })
        });
        regions.chain(firsts.take(1).map(move |first| Self { shape: Shape::Cell(cell), first }))
    }
}

/// A step, from which its proof can be made again.
#[derive(Clone, Copy)]
pub struct Find {
    cases: Cases,
    conclusion: Statement,
}

impl Find {
    pub fn deduction(
        self,
        position: &Position,
        mode: Mode,
        complexity: usize,
        nest: &mut Nest<'_>,
    ) -> Result<Deduction, Stopped> {
        let shape = self.cases.shape;
        let mut run = Run::new();
        let mut branches = Vec::new();
        for assumption in self.cases.assumptions(position) {
            run.assume(position, mode, assumption, nest)?;
            branches.push(run.branch(position, &run.ends(shape, self.conclusion)));
        }
        let (technique, base) = mode.technique(shape);
        Ok(Deduction {
            technique,
            score: Score::from_tenths(base + length_bonus(complexity)),
            effect: self.conclusion.effect(),
            pattern: Pattern::Chain(Proof { shape, branches }),
        })
    }
}

/// One run for each assumption of a search.
pub struct Runs {
    assumptions: Vec<Statement>,
    /// In the order of `assumptions`. There may be spare ones.
    runs: Vec<Run>,
    /// For each statement that is assumed, the place of its run.
    places: Box<[u16; Statement::COUNT]>,
    /// The cells and regions whose cases may agree on something.
    splits: Vec<Cases>,
    listing: Vec<Statement>,
}

impl Default for Runs {
    fn default() -> Self {
        let (assumptions, runs, splits, listing) = Default::default();
        Self { assumptions, runs, places: Box::new([0; _]), splits, listing }
    }
}

impl Runs {
    /// Decides what to assume. For static runs, `reach` has surveyed `position`.
    pub fn choose(&mut self, position: &Position, mode: Mode, reach: &Reach) {
        self.assumptions.clear();
        self.splits.clear();
        if mode == Mode::Static {
            self.choose_static(position, reach);
        } else {
            for cell in position.cells_with(if mode == Mode::Nishio { 1..=9 } else { 2..=9 }) {
                let candidates = position.digits(cell).digits().map(|digit| cell.with(digit));
                self.assumptions
                    .extend(candidates.flat_map(|it| [Statement::on(it), Statement::off(it)]));
                self.splits.extend(Cases::of_cell(position, cell).filter(|_| mode != Mode::Nishio));
            }
        }
        for (it, place) in self.assumptions.iter().zip(0..) {
            self.places[it.index()] = place;
        }
        self.runs.resize_with(self.assumptions.len().max(self.runs.len()), Run::new);
    }

    /// A static run records no more than its assumption reaches, so most need not be made.
    fn choose_static(&mut self, position: &Position, reach: &Reach) {
        let mut ruled_out = Vec::with_capacity(position.by_digit.len());
        for candidate in position.candidates() {
            self.places[Statement::on(candidate).index()] = ruled_out.len() as u16;
            ruled_out.push(reach.ruled_out_by(position, candidate));
        }
        let mut assumed = Candidates::default();
        for cases in position.cells_with(3..=9).flat_map(|cell| Cases::of_cell(position, cell)) {
            let assumptions = cases.assumptions(position);
            let mut common = position.by_digit;
            assumptions
                .iter()
                .for_each(|it| common.keep_only(&ruled_out[usize::from(self.places[it.index()])]));
            if !common.is_empty() {
                for it in assumptions.iter() {
                    assumed.add(it.candidate);
                }
                self.splits.push(cases);
            }
        }
        self.assumptions.extend(assumed.iter().map(Statement::on));
    }

    /// Makes the runs, on a thread for each of `searchers`.
    pub fn run(
        &mut self,
        position: &Position,
        mode: Mode,
        searchers: &mut [Option<Box<Searcher>>],
        memo: &Memo,
        stop: Stop<'_>,
    ) -> Result<(), Stopped> {
        let share = if searchers.len() == 1 { RUNS_PER_POLL } else { 1 };
        let shares = Mutex::new(self.runs.chunks_mut(share).zip(self.assumptions.chunks(share)));
        let work = |searcher: &mut _, stop: Stop<'_>| {
            let mut nest = Nest { searcher, memo, stop, keeps_proofs: false };
            while let Some((runs, assumptions)) = shares.lock().ok().and_then(|mut it| it.next()) {
                poll(stop)?;
                for (run, &assumption) in runs.iter_mut().zip(assumptions) {
                    run.assume(position, mode, assumption, &mut nest)?;
                }
            }
            Ok(())
        };
        let [own, others @ ..] = searchers else { return Ok(()) };
        if others.is_empty() {
            return work(own, stop);
        }
        // Only this thread may ask `stop`.
        let is_stopped = AtomicBool::new(false);
        std::thread::scope(|scope| {
            for searcher in others {
                // With fewer threads than were asked for, the work is only slower.
                let _ = std::thread::Builder::new()
                    .spawn_scoped(scope, || work(searcher, &|| is_stopped.load(Relaxed)));
            }
            work(own, stop).inspect_err(|_| is_stopped.store(true, Relaxed))
        })
    }

    pub fn compare(
        &mut self,
        position: &Position,
        mode: Mode,
        keep: Keep,
        stop: Stop<'_>,
    ) -> Result<Shortlist<Find>, Stopped> {
        let Self { assumptions, runs, places, splits, listing } = self;
        let mut judge =
            Judge { position, runs, places, listing, paid: Vec::new(), list: Shortlist::new(keep) };
        // These are often the cheapest, and then spare the weighing of the rest.
        for &first in assumptions.iter().filter(|_| mode != Mode::Static) {
            if judge.run_of(first).has_clashed() {
                judge.weigh(
                    Cases { shape: Shape::Contradiction, first },
                    &[first],
                    first.opposite(),
                );
            }
        }
        let has_doubles = |first: &&Statement| {
            first.on
                && !matches!(mode, Mode::Static | Mode::Nishio)
                && position.digits(first.candidate.cell).len() > 2
        };
        let doubles = assumptions
            .iter()
            .filter(has_doubles)
            .map(|&first| Cases { shape: Shape::Double, first });
        for (cases, count) in doubles.chain(splits.iter().copied()).zip(1usize..) {
            if count.is_multiple_of(RUNS_PER_POLL) {
                poll(stop)?;
            }
            judge.agreement(cases);
        }
        Ok(judge.list)
    }

    /// Adds a step that has been found as the next step of an inner search.
    pub fn add_to(
        &mut self,
        position: &Position,
        find: Find,
        complexity: usize,
        steps: &mut InnerSteps,
    ) {
        let shape = find.cases.shape;
        let mut step = steps.start();
        let split = match shape {
            Shape::Cell(cell) => Some(Gap::Cell(cell)),
            Shape::Region(unit, digit) => Some(Gap::Places(unit, digit)),
            _ => None,
        };
        for assumption in find.cases.assumptions(position) {
            let run = &self.runs[usize::from(self.places[assumption.index()])];
            let mut ends = run.ends(shape, find.conclusion);
            ends.sort_by_key(|(statement, _)| !statement.on);
            for end in ends {
                run.trace(position, end, usize::MAX, &mut self.listing);
                step.list(false, self.listing.iter().copied());
                for (statement, rule) in run.with_rules(end, &self.listing) {
                    step.rests_on(
                        Gap::behind(statement, rule).or(split.filter(|_| statement == assumption)),
                    );
                }
            }
        }
        step.conclude(position, find.conclusion, complexity);
    }
}

/// Ranks the steps that runs give: by complexity, then by shape, then as they come.
struct Judge<'a> {
    position: &'a Position,
    runs: &'a [Run],
    places: &'a [u16; Statement::COUNT],
    listing: &'a mut Vec<Statement>,
    /// The inner steps that the step being weighed has paid for.
    paid: Vec<u64>,
    list: Shortlist<Find>,
}

impl<'a> Judge<'a> {
    fn run_of(&self, assumption: Statement) -> &'a Run {
        &self.runs[usize::from(self.places[assumption.index()])]
    }

    /// One of the cases is true, so whatever they all agree on is true.
    fn agreement(&mut self, cases: Cases) {
        let assumptions = cases.assumptions(self.position);
        let first = self.run_of(cases.first);
        for on in [true, false] {
            let side = usize::from(on);
            let mut common = first.known[side];
            assumptions[1..]
                .iter()
                .for_each(|&other| common.keep_only(&self.run_of(other).known[side]));
            if common.is_empty() {
                continue;
            }
            for &candidate in first.order[side].iter().filter(|&&candidate| common.has(candidate)) {
                self.weigh(cases, &assumptions, Statement { candidate, on });
            }
        }
    }

    /// Offers the step, unless its complexity turns out to be above that of its best rival.
    fn weigh(&mut self, cases: Cases, assumptions: &[Statement], conclusion: Statement) {
        let slot = self.list.slot_to_conclude(self.position, conclusion);
        let most = self.list.rank(slot).map_or(usize::MAX, |rank| rank.complexity);
        let runs: ArrayVec<&Run, 9> = assumptions.iter().map(|&it| self.run_of(it)).collect();
        let ends = || {
            runs.iter().flat_map(|&run| {
                run.ends(cases.shape, conclusion).into_iter().map(move |end| (run, end))
            })
        };
        // Each branch's floor is put right as it is traced.
        let mut complexity: usize = ends().map(|(run, end)| run.least_weight(end)).sum();
        self.paid.clear();
        for (run, end) in ends() {
            if complexity > most {
                return;
            }
            complexity -= run.least_weight(end);
            run.trace(self.position, end, most - complexity, self.listing);
            complexity += self.listing.len();
            for cost in run.inner_costs(end, self.listing) {
                if !self.paid.contains(&cost.identity) {
                    self.paid.push(cost.identity);
                    complexity += cost.complexity;
                }
            }
        }
        let kind = match cases.shape {
            Shape::Cycle | Shape::Double => 0,
            Shape::Cell(_) => 1,
            Shape::Region(..) => 2,
            Shape::Contradiction => 3,
        };
        self.list.offer(slot, Rank { value: 0, complexity, kind }, || Find { cases, conclusion });
    }
}
