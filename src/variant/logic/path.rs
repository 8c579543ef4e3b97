//! Always taking the easiest step.

use std::cell::OnceCell;

use super::clues::Clues;
use super::facts::Facts;
use super::finding::Finding;
use super::innies::{self, Sum};
use super::position::Position;
use super::step::{HIGHEST_LEVEL, Technique};
use super::what_if::{ROUNDS, what_if};
use super::{cages, patterns, singles};
use crate::stop::{Stop, Stopped, poll};
use crate::variant::layout::{Layout, Leftover};
use crate::variant::rules::Rule;

/// The techniques, ready for one set of rules and any givens.
pub struct Reasoner<'a> {
    pub(super) facts: Facts<'a>,
    clues: Clues,
    sums: Vec<Sum>,
    leftovers: OnceCell<Vec<Leftover>>,
    rounds: &'static [(u8, usize)],
    most_what_ifs: usize,
}

/// How far the techniques get.
pub struct Walk {
    /// That of the hardest step.
    pub level: u8,
    pub hardest: Option<Technique>,
    /// The cells that are still open.
    pub unsolved: Vec<usize>,
    /// How many candidates those have.
    pub candidates_left: usize,
    /// How many steps were not naked singles, each counted by its level.
    pub effort: usize,
}

impl<'a> Reasoner<'a> {
    pub fn new(layout: Layout, rules: &'a [Rule], stop: Stop<'_>) -> Result<Self, Stopped> {
        let facts = Facts::new(layout, rules);
        let clues = Clues::new(&facts, stop)?;
        let sums = innies::sums(&facts, stop)?;
        Ok(Self {
            facts,
            clues,
            sums,
            leftovers: OnceCell::new(),
            rounds: &ROUNDS,
            most_what_ifs: usize::MAX,
        })
    }

    /// The same path, but only as far as a few short what-ifs take it: a fair new puzzle needs no more.
    pub fn for_a_new_puzzle(self) -> Self {
        Self { rounds: &ROUNDS[..2], most_what_ifs: 4, ..self }
    }

    /// The easiest step up to `level`, short of a what-if.
    fn easiest(&self, position: &mut Position, level: u8) -> Option<Finding> {
        let facts = &self.facts;
        let first = singles::naked(position)
            .or_else(|| singles::hidden(facts, position))
            .or_else(|| cages::combinations(facts, position))
            .or_else(|| self.clues.one_rule(facts, position));
        if first.is_some() || level < 2 {
            return first;
        }
        let second = innies::innies_and_outies(facts, &self.sums, position, 2)
            .or_else(|| patterns::intersection(facts, position))
            .or_else(|| cages::required_digit(facts, position));
        if second.is_some() || level < 3 {
            return second;
        }
        let third = patterns::subset(facts, position, 2)
            .or_else(|| innies::innies_and_outies(facts, &self.sums, position, 3))
            .or_else(|| {
                innies::leftovers(
                    self.leftovers.get_or_init(|| innies::leftovers_of(facts)),
                    position,
                )
            })
            .or_else(|| patterns::subset(facts, position, 3));
        if third.is_some() || level < 4 {
            return third;
        }
        innies::innies_and_outies(facts, &self.sums, position, 4)
            .or_else(|| patterns::xy_wing(facts, position))
            .or_else(|| (2..=4).find_map(|count| patterns::fish(facts, position, count)))
            .or_else(|| patterns::subset(facts, position, 4))
            .or_else(|| self.clues.two_rules(facts, position))
    }

    /// The easiest step up to `level`, in a position that `solution` completes.
    pub(super) fn next(
        &self,
        position: &mut Position,
        solution: &[u8],
        level: u8,
        stop: Stop<'_>,
    ) -> Result<Option<Finding>, Stopped> {
        poll(stop)?;
        if position.is_solved() {
            return Ok(None);
        }
        match self.easiest(position, level) {
            None if level == HIGHEST_LEVEL => what_if(
                &self.facts,
                position,
                solution,
                self.rounds,
                &|position, level| self.easiest(position, level),
                stop,
            ),
            finding => Ok(finding),
        }
    }

    /// Takes steps up to `level` for as long as there is one, and shows each to `visit` first.
    pub(super) fn walk_with(
        &self,
        givens: &[u8],
        solution: &[u8],
        level: u8,
        stop: Stop<'_>,
        mut visit: impl FnMut(&Position, &Finding),
    ) -> Result<Walk, Stopped> {
        let mut position = Position::new(&self.facts, givens);
        let mut hardest = None;
        let mut effort = 0;
        let mut what_ifs = 0;
        while let Some(finding) = self.next(&mut position, solution, level, stop)? {
            debug_assert!(!finding.is_contradiction());
            what_ifs += usize::from(finding.technique == Technique::WhatIf);
            if what_ifs > self.most_what_ifs {
                break;
            }
            visit(&position, &finding);
            position.apply(&self.facts, &finding);
            hardest = hardest.max(Some((finding.level, finding.technique)));
            if finding.technique != Technique::NakedSingle {
                effort += usize::from(finding.level).pow(2);
            }
        }
        Ok(Walk {
            level: hardest.map_or(1, |(level, _)| level),
            hardest: hardest.map(|(_, technique)| technique),
            unsolved: (0..givens.len()).filter(|&cell| !position.is_filled[cell]).collect(),
            candidates_left: (0..givens.len()).map(|cell| position.open(cell).len() as usize).sum(),
            effort,
        })
    }

    pub fn walk(
        &self,
        givens: &[u8],
        solution: &[u8],
        level: u8,
        stop: Stop<'_>,
    ) -> Result<Walk, Stopped> {
        self.walk_with(givens, solution, level, stop, |_, _| {})
    }
}
