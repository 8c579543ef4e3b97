//! What a booklet needs of a puzzle: its drawing, and whether it is easy.

use super::board::Board;
use super::figure::Figure;
use super::generate::{Singles, Strength};
use super::logic::Reasoner;
use super::puzzle::Puzzle;
use super::rules::Rule;
use crate::stop::{Stop, Stopped};

impl Puzzle {
    /// The grid with its boxes or regions, and perhaps its other rules. `least_type` is in cells.
    pub(crate) fn figure(&self, with_clues: bool, least_type: f32) -> Figure {
        let layout = self.layout();
        let mut figure = Figure::new(&layout, least_type);
        if self.has_default_boxes() {
            Rule::default_boxes(self.size()).meaning().draw(&layout, &mut figure);
        }
        for (rule, number) in self.rules().iter().zip(1..) {
            if with_clues || rule.replaces_boxes() {
                figure.rule = Some(number);
                rule.meaning().draw(&layout, &mut figure);
            }
        }
        figure.rule = None;
        figure
    }

    /// Whether singles solve it. For the kinds that are generated, those are the generator's singles.
    pub(crate) fn is_easy(&self, solution: &Board, stop: Stop<'_>) -> Result<bool, Stopped> {
        let is_generated = |rule: &Rule| {
            rule.replaces_boxes()
                || matches!(rule, Rule::Diagonal { .. } | Rule::Windoku {} | Rule::Cage { .. })
        };
        let givens = self.givens().digits();
        if self.rules().iter().all(is_generated) {
            return Ok(Singles::new(self, Strength::Most).solve(givens));
        }
        let reasoner = Reasoner::new(self.layout(), self.rules(), stop)?;
        Ok(reasoner.walk(givens, solution.digits(), 1, stop)?.unsolved.is_empty())
    }
}
