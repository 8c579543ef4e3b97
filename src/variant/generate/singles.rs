//! Whether naked and hidden singles solve a puzzle.

use crate::variant::engine::Digits;
use crate::variant::layout::Group;
use crate::variant::puzzle::Puzzle;
use crate::variant::rules::Rule;

/// A larger cage rules out no digit to speak of.
const MOST_COMBINATIONS: usize = 10_000;

/// Players differ on what a single is. An easy puzzle yields to the least, and a hard one does not
/// to the most.
#[derive(Clone, Copy, PartialEq)]
pub enum Strength {
    /// Hidden singles in rows, columns and boxes, and a cage's combinations as they are at first.
    Least,
    /// Also those in diagonals and windows, and the combinations that still fit.
    Most,
}

pub struct Singles {
    strength: Strength,
    all: Digits,
    units: Vec<Group>,
    peers: Vec<Vec<usize>>,
    cages: Vec<(Vec<usize>, Vec<Digits>)>,
}

impl Singles {
    pub fn new(puzzle: &Puzzle, strength: Strength) -> Self {
        let size = puzzle.size();
        let layout = puzzle.layout();
        let all = Digits::between(1, size as i32);
        let mut units = layout.main_groups();
        let mut groups = units.clone();
        let mut cages = Vec::new();
        for rule in puzzle.rules() {
            if matches!(rule, Rule::Diagonal { .. } | Rule::Windoku {}) {
                let extra = rule.meaning().no_repeats(&layout);
                groups.extend(extra.clone());
                units.extend(extra.into_iter().filter(|_| strength == Strength::Most));
            }
            if let Rule::Cage { cells, sum } = rule {
                let cells: Vec<usize> = cells.iter().map(|place| place.cell(size)).collect();
                let sets = sum
                    .and_then(|sum| all.combinations(cells.len() as u32, sum, MOST_COMBINATIONS));
                cages.extend(sets.map(|sets| (cells.clone(), sets)));
                groups.push(cells);
            }
        }
        Self { strength, all, units, peers: peer_lists(size, &groups), cages }
    }

    /// The givens are those of some solution.
    pub fn solve(&self, givens: &[u8]) -> bool {
        let mut options: Vec<Digits> = givens
            .iter()
            .map(|&it| if it == 0 { self.all } else { Digits::only(it.into()) })
            .collect();
        let mut unplaced: Vec<usize> = (0..givens.len()).collect();
        loop {
            let before = options.clone();
            self.limit_cages(&mut options);
            unplaced.retain(|&cell| {
                let digit = options[cell].if_fixed();
                if !digit.is_empty() {
                    for &peer in self.peers[cell].iter() {
                        options[peer] = options[peer] - digit;
                    }
                }
                digit.is_empty()
            });
            for unit in &self.units {
                let [mut once, mut twice] = [Digits::NONE; 2];
                for &cell in unit.iter() {
                    (twice, once) = (twice | (once & options[cell]), once | options[cell]);
                }
                for &cell in unit {
                    if options[cell].meets(once - twice) {
                        options[cell] &= once - twice;
                    }
                }
            }
            if options == before {
                return unplaced.is_empty();
            }
        }
    }

    fn limit_cages(&self, options: &mut [Digits]) {
        for (cells, sets) in &self.cages {
            let available = cells.iter().fold(Digits::NONE, |all, &cell| all | options[cell]);
            let fits = |set: &&Digits| {
                self.strength == Strength::Least
                    || set.is_within(available)
                        && cells.iter().all(|&cell| options[cell].meets(**set))
            };
            let usable = sets.iter().filter(fits).fold(Digits::NONE, |all, &set| all | set);
            for &cell in cells.iter() {
                options[cell] &= usable;
            }
        }
    }
}

/// For each cell, ascending, the others that share a group with it.
pub fn peer_lists(size: usize, groups: &[Group]) -> Vec<Vec<usize>> {
    let mut peers = vec![Vec::new(); size * size];
    for group in groups {
        group
            .iter()
            .for_each(|&cell| peers[cell].extend(group.iter().filter(|&&other| other != cell)));
    }
    for peers in &mut peers {
        peers.sort_unstable();
        peers.dedup();
    }
    peers
}
