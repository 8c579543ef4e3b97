//! Givens and rules that make sense together.

use serde::{Serialize, Serializer};

use super::{Board, Error, Place, Rule};
use crate::grid::Grid;

pub(crate) const MOST_RULES: usize = 2000;
/// In all the rules' lists together.
const MOST_LISTED_CELLS: usize = 20_000;

/// A puzzle of any size and rules. It has at most 2,000 rules, which list at most 20,000 cells.
///
/// It serializes as the object that it is read from, with `size`, `puzzle` and `rules`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    givens: Board,
    rules: Vec<Rule>,
}

impl Puzzle {
    /// Checks that every rule makes sense on this board. The puzzle may still be impossible.
    pub fn new(givens: Board, rules: Vec<Rule>) -> Result<Self, Error> {
        if rules.len() > MOST_RULES {
            return Err(too_many_rules());
        }
        let puzzle = Self { givens, rules };
        if puzzle.listed_cells() > MOST_LISTED_CELLS {
            return Err(Error::malformed(format!(
                "the rules list more than the limit of {MOST_LISTED_CELLS} cells"
            )));
        }
        for (rule, number) in puzzle.rules.iter().zip(1..) {
            rule.validate(puzzle.size())
                .map_err(|error| error.at(format!("rule {number} ({})", rule.name())))?;
        }
        Ok(puzzle)
    }

    /// How many cells its rules name between them.
    pub(crate) fn listed_cells(&self) -> usize {
        let listed = |rule: &Rule| match rule {
            Rule::Jigsaw { .. } => self.size().pow(2),
            Rule::Sandwich { .. } => self.size(),
            rule => rule.cells().map_or(0, <[_]>::len),
        };
        self.rules.iter().map(listed).sum()
    }

    /// About how many bytes it takes.
    pub(crate) fn memory(&self) -> usize {
        const RULE_BYTES: usize = 128;

        self.size().pow(2)
            + self.rules.len() * RULE_BYTES
            + self.listed_cells() * size_of::<Place>()
    }

    pub(crate) fn into_parts(self) -> (Board, Vec<Rule>) {
        (self.givens, self.rules)
    }

    /// For givens and rules that are known to make sense.
    pub(super) fn trusted(givens: Board, rules: Vec<Rule>) -> Self {
        Self { givens, rules }
    }

    /// The digits that it starts with.
    pub fn givens(&self) -> &Board {
        &self.givens
    }

    /// Its rules. Default boxes apply unless one of these replaces them.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The number of rows.
    pub fn size(&self) -> usize {
        self.givens.size()
    }

    /// The same puzzle for the 9×9 solver, if it is a plain one.
    pub(crate) fn to_classic(&self) -> Option<Grid> {
        let is_plain = self.rules.iter().all(|rule| *rule == Rule::Boxes { height: 3, width: 3 });
        self.givens.to_grid().filter(|_| is_plain)
    }
}

pub(crate) fn too_many_rules() -> Error {
    Error::malformed(format!("there are more than the limit of {MOST_RULES} rules"))
}

impl From<Board> for Puzzle {
    fn from(givens: Board) -> Self {
        Self { givens, rules: Vec::new() }
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Written<'a> {
            size: usize,
            puzzle: &'a Board,
            rules: &'a [Rule],
        }

        Written { size: self.size(), puzzle: &self.givens, rules: &self.rules }
            .serialize(serializer)
    }
}

impl<'de> serde::Deserialize<'de> for Puzzle {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct Written {
            puzzle: Board,
            rules: Vec<Rule>,
        }

        let Written { puzzle, rules } = Written::deserialize(deserializer)?;
        Self::new(puzzle, rules).map_err(serde::de::Error::custom)
    }
}
