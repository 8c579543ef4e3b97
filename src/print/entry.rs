//! One puzzle of a book, and what is printed beside it.

use super::error::{PrintError, check_words};
use crate::draw::font;
use crate::generate::Level;
use crate::grid::Grid;
use crate::logic::{Difficulty, walk_below};
use crate::prose::capitalised;
use crate::stop::{Stop, Stopped};
use crate::variant::{Board, Puzzle};

const LEVEL_NAMES: [&str; 6] = ["Beginner", "Easy", "Medium", "Hard", "Expert", "Diabolical"];

/// A puzzle of any size and rules in a [`Booklet`](super::Booklet). It is made `from` one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// It is printed in place of the difficulty.
    pub label: Option<String>,
    /// Without a label, this is printed by name, from Beginner to Diabolical.
    pub level: Option<Level>,
    /// Where it differs from the last entry's, a new page starts under this heading.
    pub section: Option<String>,
}

impl From<Puzzle> for Entry {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, label: None, level: None, section: None }
    }
}

impl From<Grid> for Entry {
    fn from(grid: Grid) -> Self {
        Puzzle::from(Board::from(grid)).into()
    }
}

/// An entry that is fit to print.
pub struct Proofed<'a> {
    pub entry: &'a Entry,
    /// If it has just one.
    pub solution: Option<Board>,
    pub label: Option<String>,
}

impl Entry {
    /// `number` is its place in the input, from 1.
    pub(super) fn only_solution(
        &self,
        number: usize,
        stop: Stop<'_>,
    ) -> Result<Result<Option<Board>, PrintError>, Stopped> {
        if let Some(Err(why)) = self.puzzle.to_classic().map(|grid| grid.solve()) {
            return Ok(Err(PrintError::Puzzle(number, why.into())));
        }
        Ok(match self.puzzle.solve_until(stop)? {
            Ok(solution) => Ok(solution.is_unique.then_some(solution.board)),
            Err(why) => Err(PrintError::ImpossibleVariant(number, why)),
        })
    }

    pub(super) fn proof(
        &self,
        number: usize,
        stop: Stop<'_>,
    ) -> Result<Result<Proofed<'_>, PrintError>, Stopped> {
        for (field, words) in [("label", &self.label), ("section", &self.section)] {
            if let Some(Err(error)) = words.as_ref().map(|words| check_words(words, font::can_show))
            {
                return Ok(Err(PrintError::Words(
                    number,
                    error.to_string().replacen("title", field, 1),
                )));
            }
        }
        let solution = match self.only_solution(number, stop)? {
            Ok(solution) => solution,
            Err(error) => return Ok(Err(error)),
        };
        let label = match (&self.label, self.level, &solution) {
            (Some(label), ..) => Some(label.clone()),
            (None, Some(level), _) => Some(LEVEL_NAMES[usize::from(level.get() - 1)].to_owned()),
            (None, None, Some(solution)) => {
                Some(capitalised(self.difficulty(solution, stop)?.name()))
            }
            (None, None, None) => None,
        };
        Ok(Ok(Proofed { entry: self, solution, label }))
    }

    fn difficulty(&self, solution: &Board, stop: Stop<'_>) -> Result<Difficulty, Stopped> {
        let Some(grid) = self.puzzle.to_classic() else {
            return Ok(if self.puzzle.is_easy(solution, stop)? {
                Difficulty::Easy
            } else {
                Difficulty::Hard
            });
        };
        // Whatever is beyond `hard` is `diabolical`, so no chain need be looked for.
        let (rating, _) = walk_below(&grid, *Difficulty::Hard.scores().end(), stop)?;
        Ok(if rating.exact { rating.score.difficulty() } else { Difficulty::Diabolical })
    }

    /// A classic puzzle needs no words.
    pub(super) fn caption(&self) -> String {
        if self.puzzle.to_classic().is_some() {
            String::new()
        } else {
            self.puzzle.captions().join(" ")
        }
    }
}
