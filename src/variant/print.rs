//! Variants in a [`Booklet`].

use super::generate::{Eye, Singles};
use super::layout::is_connected;
use super::{Puzzle, Rule};
use crate::logic::Difficulty;
use crate::print::{Booklet, Figure, PrintError, classic_figure};
use crate::stop::{self, Stop, Stopped};

impl Booklet {
    /// [`Booklet::pdf`] for other sizes, and for the rules that the [generator](super::Generator) makes.
    pub fn variant_pdf(&self, puzzles: &[Puzzle]) -> Result<Vec<u8>, PrintError> {
        stop::never(|stop| self.variant_pdf_until(puzzles, stop))
    }

    /// [`Booklet::variant_pdf`], which `stop` can end early.
    pub fn variant_pdf_until(
        &self,
        puzzles: &[Puzzle],
        stop: Stop<'_>,
    ) -> Result<Result<Vec<u8>, PrintError>, Stopped> {
        self.pdf_of(
            puzzles.iter().zip(1..).map(|(puzzle, number)| figure(puzzle, number, stop)),
            stop,
        )
    }

    /// [`Booklet::svg`] for the same.
    pub fn variant_svg(&self, puzzle: &Puzzle) -> Result<String, PrintError> {
        stop::never(|stop| self.variant_svg_until(puzzle, stop))
    }

    /// [`Booklet::variant_svg`], which `stop` can end early.
    pub fn variant_svg_until(
        &self,
        puzzle: &Puzzle,
        stop: Stop<'_>,
    ) -> Result<Result<String, PrintError>, Stopped> {
        Ok(self.svg_of(figure(puzzle, 1, stop)?))
    }
}

fn figure(
    puzzle: &Puzzle,
    number: usize,
    stop: Stop<'_>,
) -> Result<Result<Figure, PrintError>, Stopped> {
    if let Some(grid) = puzzle.to_classic() {
        return classic_figure(&grid, number, stop);
    }
    let mut figure = match outline(puzzle) {
        Ok(figure) => figure,
        Err(rule) => return Ok(Err(PrintError::Rule(number, rule))),
    };
    match puzzle.solve_until(stop)? {
        Err(why) => return Ok(Err(PrintError::ImpossibleVariant(number, why))),
        Ok(solution) if solution.is_unique => {
            let is_easy = Singles::new(puzzle, Eye::Keen).solve(&figure.givens);
            figure.difficulty =
                Some(if is_easy { Difficulty::Easy } else { Difficulty::Hard }.name());
            figure.solution = Some(solution.board.digits);
        }
        Ok(_) => {}
    }
    Ok(Ok(figure))
}

/// All but the solution, or else the rule that cannot be drawn.
fn outline(puzzle: &Puzzle) -> Result<Figure, String> {
    let (size, partitions) = (puzzle.size(), puzzle.partitions());
    let mut figure = Figure { givens: puzzle.givens().digits.clone(), ..Figure::blank(size) };
    if partitions.len() > 1 {
        return Err("two sets of boxes or regions".to_owned());
    }
    for (cells, region) in partitions.iter().flatten().zip(0..) {
        if !is_connected(size, cells) {
            return Err("a jigsaw region that is in pieces".to_owned());
        }
        cells.iter().for_each(|&cell| figure.regions[cell] = region);
    }
    let mut is_caged = vec![false; size * size];
    for rule in puzzle.rules() {
        match rule {
            Rule::Boxes { .. } | Rule::Jigsaw { .. } | Rule::NoBoxes {} => {}
            Rule::Diagonal { .. } | Rule::Windoku {} => {
                figure.shaded.extend(rule.shaded_groups(size).concat())
            }
            Rule::Cage { cells, sum } => {
                let cells: Vec<usize> = cells.iter().map(|place| place.cell(size)).collect();
                if cells.iter().any(|&cell| std::mem::replace(&mut is_caged[cell], true))
                    || !is_connected(size, &cells)
                {
                    return Err("a cage that overlaps another, or is in pieces".to_owned());
                }
                figure.cages.push((cells, *sum));
            }
            _ => return Err(format!("the rule {}", rule.name())),
        }
        figure.shaded.sort_unstable();
        figure.shaded.dedup();
    }
    Ok(figure)
}
