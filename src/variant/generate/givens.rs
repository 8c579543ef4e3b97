//! The givens that make a full board a puzzle of one level.
//!
//! Givens go for as long as singles can do without them, and then for as long as the level allows.
//! If the puzzle is still too easy, a few come back and others go, and the harder of the two stays.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::singles::{Singles, Strength};
use crate::generate::Symmetry;
use crate::generate::rng::SeededRng;
use crate::stop::{Stop, Stopped, poll};
use crate::variant::engine::{self, Model};
use crate::variant::logic::{Reasoner, Walk};
use crate::variant::model::{model_of, start_of};
use crate::variant::puzzle::Puzzle;

/// Divided by the number of cells, this is how many changes one full board gets.
const WORK: usize = 8000;
const ORBITS_PUT_BACK: usize = 3;
/// How much less effort a change may ask for, and yet be kept.
const SLACK: usize = 2;

pub struct Digger<'a> {
    solution: &'a [u8],
    orbits: Vec<Vec<usize>>,
    level: u8,
    counts: RangeInclusive<usize>,
    singles: Singles,
    model: Model,
    reasoner: Reasoner<'a>,
    stop: Stop<'a>,
}

impl<'a> Digger<'a> {
    pub fn new(
        solved: &'a Puzzle,
        symmetry: Symmetry,
        level: u8,
        counts: RangeInclusive<usize>,
        stop: Stop<'a>,
    ) -> Result<Self, Stopped> {
        Ok(Self {
            solution: solved.givens().digits(),
            orbits: symmetry.orbits(solved.size()),
            level,
            counts,
            singles: Singles::new(solved, Strength::Most),
            model: model_of(&solved.layout(), solved.rules(), stop)?,
            reasoner: Reasoner::new(solved.layout(), solved.rules(), stop)?.for_a_new_puzzle(),
            stop,
        })
    }

    pub fn search(&self, rng: &mut SeededRng) -> Result<Option<Vec<u8>>, Stopped> {
        let mut kept = self.solution.to_vec();
        let mut kept_merit = (Reverse(usize::MAX), 0);
        for _ in 0..WORK / self.solution.len() {
            let mut orbits = self.shuffled_orbits(rng);
            // The givens that come back are the last to go again.
            orbits.sort_by_key(|orbit| kept[orbit[0]] == 0);
            let old = orbits.iter().filter(|orbit| kept[orbit[0]] != 0).count();
            orbits.truncate(old + ORBITS_PUT_BACK);
            let full =
                orbits[old..].iter().fold(kept.clone(), |givens, orbit| self.with(&givens, orbit));
            let (givens, walk) = self.dig(full, &orbits)?;
            let excess = count(&givens).saturating_sub(*self.counts.end());
            if walk.level == self.level
                && excess == 0
                && let Some(givens) = self.top_up(givens.clone(), rng)?
            {
                return Ok(Some(givens));
            }
            if (Reverse(excess), walk.effort + SLACK) >= kept_merit {
                kept = givens;
                kept_merit = (Reverse(excess), walk.effort);
            }
        }
        Ok(None)
    }

    /// Takes away those of `orbits` that the level can do without, until the puzzle is as it should be.
    fn dig(&self, mut givens: Vec<u8>, orbits: &[&Vec<usize>]) -> Result<(Vec<u8>, Walk), Stopped> {
        for orbit in orbits {
            poll(self.stop)?;
            let fewer = without(&givens, orbit);
            if self.singles.solve(&fewer) {
                givens = fewer;
            }
        }
        let mut walk = self.walk(&givens)?;
        for orbit in orbits {
            if walk.level == self.level && count(&givens) <= *self.counts.end() {
                break;
            }
            let fewer = without(&givens, orbit);
            if fewer == givens
                || engine::count(&self.model, &start_of(&self.model, &fewer), 2, self.stop)?.0 > 1
            {
                continue;
            }
            let harder = self.walk(&fewer)?;
            if harder.unsolved.is_empty() {
                givens = fewer;
                walk = harder;
            }
        }
        Ok((givens, walk))
    }

    /// Adds givens that leave the level as it is, until there are enough.
    pub fn top_up(
        &self,
        mut givens: Vec<u8>,
        rng: &mut SeededRng,
    ) -> Result<Option<Vec<u8>>, Stopped> {
        for orbit in self.shuffled_orbits(rng) {
            if self.counts.contains(&count(&givens)) {
                break;
            }
            let more = self.with(&givens, orbit);
            if more != givens && count(&more) <= *self.counts.end() && more.contains(&0) {
                let walk = self.walk(&more)?;
                if walk.level == self.level && walk.unsolved.is_empty() {
                    givens = more;
                }
            }
        }
        Ok(self.counts.contains(&count(&givens)).then_some(givens))
    }

    fn walk(&self, givens: &[u8]) -> Result<Walk, Stopped> {
        self.reasoner.walk(givens, self.solution, self.level, self.stop)
    }

    fn shuffled_orbits(&self, rng: &mut SeededRng) -> Vec<&Vec<usize>> {
        let mut orbits = Vec::from_iter(&self.orbits);
        rng.shuffle(&mut orbits);
        orbits
    }

    fn with(&self, givens: &[u8], orbit: &[usize]) -> Vec<u8> {
        let mut more = givens.to_vec();
        for &cell in orbit {
            more[cell] = self.solution[cell];
        }
        more
    }
}

fn without(givens: &[u8], orbit: &[usize]) -> Vec<u8> {
    let mut fewer = givens.to_vec();
    for &cell in orbit {
        fewer[cell] = 0;
    }
    fewer
}

fn count(givens: &[u8]) -> usize {
    givens.iter().filter(|&&digit| digit != 0).count()
}
