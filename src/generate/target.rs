//! All that is asked of a puzzle, and how far a given one is from that.

use std::ops::RangeInclusive;

use super::rng::SeededRng;
use super::{Generator, Level, Symmetry};
use crate::grid::Grid;
use crate::logic::{Score, Technique, rates_within, walk_below};
use crate::stop::{Stop, Stopped};

/// No unique puzzle has fewer, and a grid with more is no puzzle.
const POSSIBLE_GIVENS: RangeInclusive<u8> = 17..=80;
/// Each full house completes a unit, and no more than 21 cells can be filled in that way.
const FEWEST_FOR_FULL_HOUSES: u8 = 60;
/// How far above its least value a chain is looked for, in tenths.
const CHAIN_SPAN: u8 = 4;

pub struct Target {
    pub symmetry: Symmetry,
    givens: RangeInclusive<u8>,
    /// A level's puzzles are spread over its givens. Others have as few as they may.
    is_spread: bool,
    scores: RangeInclusive<Score>,
    technique: Option<Technique>,
}

/// Why no puzzle can be as it was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    #[error("no number of givens fits all that is asked for")]
    Givens,
    #[error(
        "a quarter turn moves givens in fours, so their number is a multiple of 4, or one more"
    )]
    QuarterTurn,
    #[error("no rating fits all that is asked for")]
    Rating,
    #[error("{} is never the hardest step of a generated puzzle", .0.id())]
    NeverHardest(Technique),
    #[error(
        "full_house is the hardest step only with {FEWEST_FOR_FULL_HOUSES} givens or more: ask for those"
    )]
    FullHouse,
}

/// Lower is nearer. The fields compare in this order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    extra_givens: usize,
    lacks_technique: bool,
    /// The cells that are left when a harder step is needed.
    unsolved: usize,
    is_misrated: bool,
}

impl Distance {
    /// How many moves without a gain are worth making from here. Where nothing shows the way,
    /// fresh puzzles are a better bet.
    pub fn extra_moves(self) -> u32 {
        match self {
            Self { extra_givens: 1.., .. } => 1500,
            Self { unsolved: 1.., .. } => 150,
            _ => 0,
        }
    }
}

impl Target {
    pub fn of(generator: &Generator) -> Result<Self, Mismatch> {
        let &Generator { symmetry, technique, level, .. } = generator;
        let level_givens = level.and_then(Level::givens);
        let is_spread = level_givens.is_some();
        let givens = overlap(POSSIBLE_GIVENS, [generator.givens.clone(), level_givens]);
        let bounds = [level.map(Level::scores), technique.map(Technique::scores)];
        let scores = overlap(generator.scores.clone(), bounds);
        match technique {
            _ if givens.is_empty() => Err(Mismatch::Givens),
            _ if symmetry == Symmetry::Rotate90 && givens.clone().all(|count| count % 4 > 1) => {
                Err(Mismatch::QuarterTurn)
            }
            Some(never @ (Technique::DirectClaiming | Technique::NestedForcingChains)) => {
                Err(Mismatch::NeverHardest(never))
            }
            _ if Score::any_step_in(&generator.scores) && !Score::any_step_in(&scores) => {
                Err(Mismatch::Rating)
            }
            Some(Technique::FullHouse) if *givens.start() < FEWEST_FOR_FULL_HOUSES => {
                Err(Mismatch::FullHouse)
            }
            _ => Ok(Self { symmetry, givens, is_spread, scores, technique }),
        }
    }

    /// Where to stop taking givens away.
    pub fn fewest_givens(&self, rng: &mut SeededRng) -> usize {
        let choices = if self.is_spread { self.givens.len() } else { 1 };
        usize::from(*self.givens.start()) + rng.below(choices as u32) as usize
    }

    /// No technique that scores more need be tried.
    pub fn ceiling(&self) -> Score {
        let least = *self.scores.start();
        let most = *self.scores.end();
        match most.tenths() {
            u8::MAX if self.technique.is_some() => {
                Score::from_tenths(least.tenths().saturating_add(CHAIN_SPAN))
            }
            u8::MAX => least,
            _ => most,
        }
    }

    pub fn has_room_for(&self, puzzle: &Grid) -> bool {
        puzzle.given_count() <= usize::from(*self.givens.end())
    }

    pub fn distance(&self, puzzle: &Grid, stop: Stop<'_>) -> Result<Distance, Stopped> {
        let there = Distance::default();
        if !self.has_room_for(puzzle) {
            let extra_givens = puzzle.given_count() - usize::from(*self.givens.end());
            return Ok(Distance { extra_givens, ..there });
        }
        let Some(technique) = self.technique else {
            return Ok(Distance {
                is_misrated: !rates_within(puzzle, &self.scores, stop)?,
                ..there
            });
        };
        let (rating, unsolved) = walk_below(puzzle, self.ceiling(), stop)?;
        if !rating.techniques.iter().any(|&(used, _)| used == technique) {
            return Ok(Distance { lacks_technique: true, ..there });
        }
        let is_misrated = rating.hardest != Some(technique) || !self.scores.contains(&rating.score);
        Ok(Distance { unsolved, is_misrated, ..there })
    }
}

fn overlap<T: Ord + Copy>(
    range: RangeInclusive<T>,
    others: [Option<RangeInclusive<T>>; 2],
) -> RangeInclusive<T> {
    others
        .into_iter()
        .flatten()
        .fold(range, |one, other| *one.start().max(other.start())..=*one.end().min(other.end()))
}
