//! What a puzzle's rules say, in the shapes that the techniques look for.

use crate::grid::UnitKind;
use crate::variant::engine::{Digits, Peers, to_cells};
use crate::variant::layout::Layout;
use crate::variant::rules::Rule;

/// A cage with more combinations than this tells a person nothing.
const MOST_COMBINATIONS: usize = 2000;

/// What a deduction rests on: a place in the list of units, or in that of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Unit(u16),
    Rule(u16),
}

pub struct Unit {
    pub numbered: Option<(UnitKind, u8)>,
    /// The rule that makes it a unit, if it is an extra one.
    pub rule: Option<usize>,
    pub cells: Vec<usize>,
}

pub struct Cage {
    pub rule: usize,
    pub cells: Vec<usize>,
    pub sum: Option<u32>,
    /// The sets of digits that make the sum. `None` without one, or if there are too many.
    pub sets: Option<Vec<Digits>>,
}

pub struct Facts<'a> {
    pub layout: Layout,
    pub rules: &'a [Rule],
    pub size: usize,
    pub all: Digits,
    /// The rows, the columns, the boxes, and then the extra units.
    pub units: Vec<Unit>,
    pub cages: Vec<Cage>,
    /// The cells that a rule says differ from each cell.
    pub peers: Vec<Vec<usize>>,
    /// The same as sets, and those of the rows, the columns and the boxes alone.
    pub all_peers: Peers,
    pub main_peers: Peers,
    /// For every two cells, why they differ.
    reasons: Vec<Option<Reason>>,
}

impl<'a> Facts<'a> {
    pub fn new(layout: Layout, rules: &'a [Rule]) -> Self {
        let size = layout.size;
        let mut facts = Self {
            rules,
            size,
            all: Digits::between(1, size as i32),
            units: Vec::new(),
            cages: Vec::new(),
            peers: vec![Vec::new(); size * size],
            all_peers: Peers::new(size * size),
            main_peers: Peers::new(size * size),
            reasons: vec![None; size.pow(4)],
            layout,
        };
        for (at, cells) in facts.layout.main_groups().into_iter().enumerate() {
            let kind = [UnitKind::Row, UnitKind::Column, UnitKind::Box][(at / size).min(2)];
            facts.main_peers.add_group(&to_cells(&cells));
            facts.add_differing(&cells, Reason::Unit(at as u16));
            let numbered = (at < 3 * size).then_some((kind, (at % size + 1) as u8));
            facts.units.push(Unit { numbered, rule: None, cells });
        }
        for (at, rule) in rules.iter().enumerate() {
            let is_a_cage = matches!(rule, Rule::Cage { .. });
            if !is_a_cage && rules[..at].contains(rule) {
                continue;
            }
            for mut cells in rule.meaning().no_repeats(&facts.layout) {
                cells.sort_unstable();
                if cells.len() == size {
                    facts.add_differing(&cells, Reason::Unit(facts.units.len() as u16));
                    facts.units.push(Unit { numbered: None, rule: Some(at), cells });
                    continue;
                }
                facts.add_differing(&cells, Reason::Rule(at as u16));
                if let Rule::Cage { sum, .. } = *rule {
                    let sets = sum.and_then(|sum| {
                        facts.all.combinations(cells.len() as u32, sum, MOST_COMBINATIONS)
                    });
                    facts.cages.push(Cage { rule: at, cells, sum, sets });
                }
            }
        }
        facts
    }

    fn add_differing(&mut self, cells: &[usize], reason: Reason) {
        self.all_peers.add_group(&to_cells(cells));
        for &one in cells {
            for &other in cells.iter().filter(|&&other| other != one) {
                let known = &mut self.reasons[one * self.size * self.size + other];
                if known.is_none() {
                    *known = Some(reason);
                    self.peers[one].push(other);
                }
            }
        }
    }

    /// Why two cells differ, if some rule says so.
    pub fn reason(&self, one: usize, other: usize) -> Option<Reason> {
        self.reasons[one * self.size * self.size + other]
    }

    pub fn sees(&self, one: usize, other: usize) -> bool {
        self.reason(one, other).is_some()
    }

    /// Why each of `some` differs from those of `others` that it does.
    pub fn reasons(&self, some: &[usize], others: &[usize]) -> Vec<Reason> {
        some.iter()
            .flat_map(|&one| others.iter().filter_map(move |&other| self.reason(one, other)))
            .collect()
    }

    pub fn unit(&self, number: usize) -> &[usize] {
        &self.units[number].cells
    }
}
