//! Givens and rules that make sense together.

use std::collections::HashSet;

use serde::{Serialize, Serializer};

use super::board::{Board, Place};
use super::error::Error;
use super::layout::Layout;
use super::notes::Notes;
use super::rules::{Rule, layout_of};
use crate::grid::Grid;

pub(crate) const MOST_RULES: usize = 2000;
/// In all the rules' lists together.
const MOST_LISTED_CELLS: usize = 20_000;
/// In all the tables together.
const MOST_TABLE_DIGITS: usize = 50_000;

/// A puzzle of any size and rules. It has at most 2,000 rules, which list at most 20,000 cells,
/// and whose tables hold at most 50,000 digits.
///
/// It serializes as the object that it is read from, with `size`, `puzzle` and `rules`.
#[derive(Clone, Debug, Eq)]
pub struct Puzzle {
    givens: Board,
    rules: Vec<Rule>,
    pub(super) notes: Option<Box<Notes>>,
}

/// What a link says beside the givens and the rules is no part of the puzzle.
impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.givens == other.givens && self.rules == other.rules
    }
}

impl Puzzle {
    /// Checks that every rule makes sense on this board. The puzzle may still be impossible.
    pub fn new(givens: Board, rules: Vec<Rule>) -> Result<Self, Error> {
        if rules.len() > MOST_RULES {
            return Err(too_many_rules());
        }
        let puzzle = Self::trusted(givens, rules);
        if puzzle.listed_cells() > MOST_LISTED_CELLS {
            return Err(Error::malformed(format!(
                "the rules list more than the limit of {MOST_LISTED_CELLS} cells"
            )));
        }
        Self::check_table_digits(puzzle.table_digits())?;
        for (rule, number) in puzzle.rules.iter().zip(1..) {
            rule.meaning()
                .validate(puzzle.size())
                .map_err(|error| error.at(format!("rule {number} ({})", rule.name())))?;
        }
        Ok(puzzle)
    }

    /// How many cells its rules name between them.
    pub(crate) fn listed_cells(&self) -> usize {
        let listed = |rule: &Rule| match rule {
            Rule::Jigsaw { .. } => self.size().pow(2),
            rule => rule.meaning().cells(self.size()).len(),
        };
        self.rules.iter().map(listed).sum()
    }

    fn table_digits(&self) -> usize {
        let digits = |rule: &Rule| match rule {
            Rule::Table { allowed, .. } => allowed.iter().map(|row| row.len().max(1)).sum(),
            _ => 0,
        };
        self.rules.iter().map(digits).sum()
    }

    pub(crate) fn check_table_digits(digits: usize) -> Result<(), Error> {
        if digits > MOST_TABLE_DIGITS {
            return Err(Error::malformed(format!(
                "the tables hold more than the limit of {MOST_TABLE_DIGITS} digits"
            )));
        }
        Ok(())
    }

    /// About how many bytes it takes.
    pub(crate) fn memory(&self) -> usize {
        const RULE_BYTES: usize = 128;
        const TABLE_DIGIT_BYTES: usize = 24;

        self.size().pow(2)
            + self.rules.len() * RULE_BYTES
            + self.listed_cells() * size_of::<Place>()
            + self.table_digits() * TABLE_DIGIT_BYTES
            + self.notes.as_ref().map_or(0, |notes| notes.memory())
    }

    /// The same givens and notes, with the rules as `change` leaves them.
    pub(crate) fn change_rules<E: From<Error>>(
        mut self,
        change: impl FnOnce(&mut Vec<Rule>) -> Result<(), E>,
    ) -> Result<Self, E> {
        change(&mut self.rules)?;
        Ok(Self { notes: self.notes, ..Self::new(self.givens, self.rules)? })
    }

    pub(crate) fn with_notes(self, notes: Notes) -> Self {
        Self { notes: Some(Box::new(notes)), ..self }
    }

    /// The title that its link gave it.
    pub fn title(&self) -> Option<&str> {
        self.notes.as_ref()?.title.as_deref()
    }

    /// The author that its link named.
    pub fn author(&self) -> Option<&str> {
        self.notes.as_ref()?.author.as_deref()
    }

    /// The rules in its setter's own words, if its link had them.
    pub fn ruleset(&self) -> Option<&str> {
        self.notes.as_ref()?.ruleset.as_deref()
    }

    /// For givens and rules that are known to make sense.
    pub(super) fn trusted(givens: Board, rules: Vec<Rule>) -> Self {
        Self { givens, rules, notes: None }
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

    /// Its rules as sentences that tell a player what its drawing means.
    pub fn captions(&self) -> Vec<String> {
        let layout = self.layout();
        let boxes = Rule::default_boxes(self.size());
        let mut said = HashSet::new();
        let sentences =
            [&boxes].into_iter().chain(&self.rules).map(|rule| rule.meaning().describe(&layout));
        sentences.filter(|sentence| said.insert(sentence.clone())).collect()
    }

    pub(crate) fn layout(&self) -> Layout {
        layout_of(self.size(), &self.rules)
    }

    pub(crate) fn has_default_boxes(&self) -> bool {
        !self.rules.iter().any(Rule::replaces_boxes)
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
        Self::trusted(givens, Vec::new())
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
