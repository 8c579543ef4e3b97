//! A cycle or a simple forcing chain that has been found.

use super::inner::{Gap, InnerSteps};
use super::{Inference, Proof, Rule, Shape, Statement, length_bonus};
use crate::grid::Candidate;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::position::Position;
use crate::logic::sets::{Candidates, Cells};
use crate::logic::technique::{Score, Technique};

pub struct Path {
    /// The technique, and its least value in tenths.
    kind: (Technique, u8),
    /// From the assumption to its opposite, or round to itself again.
    statements: Vec<Statement>,
    /// What it removes, if it is a cycle.
    cycle: Option<Box<Candidates>>,
}

impl Path {
    pub fn chain(kind: (Technique, u8), statements: Vec<Statement>) -> Self {
        Self { kind, statements, cycle: None }
    }

    pub fn cycle(
        kind: (Technique, u8),
        mut statements: Vec<Statement>,
        removals: Candidates,
    ) -> Self {
        statements.push(statements[0]);
        Self { kind, statements, cycle: Some(Box::new(removals)) }
    }

    fn complexity(&self) -> usize {
        self.statements.len() - usize::from(self.cycle.is_some())
    }

    /// Why each statement after the first follows from the one before it.
    fn links(&self, position: &Position) -> impl DoubleEndedIterator<Item = (Statement, Rule)> {
        self.statements.windows(2).map(move |pair| {
            let from = pair[0].candidate;
            let to = pair[1];
            let rule = match to.on {
                false => Rule::Exclusion(from),
                true if from.cell == to.candidate.cell => Rule::LastDigit(from.digit),
                true => {
                    let mut units = Cells::only(from.cell).with(to.candidate.cell).common_units();
                    let unit =
                        units.find(|&unit| position.places(unit)[from.digit.index()].len() == 2);
                    Rule::LastPlace(unit.expect("a strong link joins them"), from.cell)
                }
            };
            (to, rule)
        })
    }

    pub fn deduction(&self, position: &Position) -> Deduction {
        let (start, (technique, base)) = (self.statements[0], self.kind);
        let mut branch = vec![Inference::new(start, Rule::Assumed, Vec::new())];
        let links = self.links(position).zip(&self.statements);
        branch.extend(links.map(|((to, rule), &from)| Inference::new(to, rule, vec![from])));
        let (shape, effect) = match &self.cycle {
            Some(removals) => (Shape::Cycle, Effect::Remove(**removals)),
            None => (Shape::Contradiction, start.opposite().effect()),
        };
        let score = Score::from_tenths(base + length_bonus(self.complexity()));
        Deduction {
            technique,
            score,
            effect,
            pattern: Pattern::Chain(Proof { shape, branches: vec![branch] }),
        }
    }

    /// Adds it as the next step of an inner search.
    pub fn add_to(&self, position: &Position, steps: &mut InnerSteps) {
        let listing = self.statements.iter().rev().take(self.complexity());
        let mut step = steps.start();
        step.list(self.cycle.is_some(), listing.copied());
        for (to, rule) in self.links(position).rev() {
            step.rests_on(Gap::behind(to, rule));
        }
        let Some(removals) = &self.cycle else {
            return step.conclude(position, self.statements[0].opposite(), self.complexity());
        };
        // A cycle is read backwards too, so its weak links count.
        for (Statement { candidate: Candidate { cell, digit }, .. }, rule) in self.links(position) {
            step.rests_on(match rule {
                Rule::Exclusion(on) if on.cell == cell => Some(Gap::Cell(cell)),
                Rule::Exclusion(on) => Cells::only(on.cell)
                    .with(cell)
                    .common_units()
                    .next()
                    .map(|unit| Gap::Places(unit, digit)),
                _ => None,
            });
        }
        step.remove(self.in_the_scales_order(removals), self.complexity());
    }

    /// The scale's own rater keeps the cells in a hash table, which decides their order.
    fn in_the_scales_order(&self, removals: &Candidates) -> Vec<Candidate> {
        const MOST_IN_SMALL_TABLE: usize = 12;

        let mut cells = Vec::new();
        for Statement { candidate, .. } in self.statements.iter().rev().filter(|it| it.on) {
            let losing = removals[candidate.digit] & Cells::seeing(candidate.cell);
            cells.extend(losing - cells.iter().copied().collect());
        }
        let buckets = if cells.len() > MOST_IN_SMALL_TABLE { 32 } else { 16 };
        cells.sort_by_key(|cell| cell.index() % buckets);
        let in_cell = |cell: crate::Cell| crate::Digit::all().map(move |digit| cell.with(digit));
        cells.into_iter().flat_map(in_cell).filter(|&it| removals.has(it)).collect()
    }
}
