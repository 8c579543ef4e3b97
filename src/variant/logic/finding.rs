//! A deduction before it is put in words.

use super::facts::Reason;
use super::step::Technique;
use crate::variant::engine::Digits;

/// What a technique has seen. Numbers are places in the lists of the facts.
#[derive(Clone)]
pub enum Pattern {
    NakedSingle,
    HiddenSingle {
        unit: usize,
    },
    Cage {
        cage: usize,
    },
    Rule {
        rule: usize,
    },
    /// All the places for a digit in a unit or a cage see the same cells.
    Locked {
        within: Reason,
    },
    NakedSubset {
        within: Reason,
    },
    HiddenSubset {
        unit: usize,
    },
    /// The `plus` cells, less the `minus` ones, come to `total`: what the units leave of the rules' sums.
    Innies {
        units: Vec<usize>,
        rules: Vec<usize>,
        plus: Vec<usize>,
        minus: Vec<usize>,
        total: i32,
    },
    Leftovers {
        lines: Vec<usize>,
        regions: Vec<usize>,
        inside: Vec<usize>,
        outside: Vec<usize>,
    },
    Fish {
        base: Vec<usize>,
        cover: Vec<usize>,
    },
    /// The pivot is the first of the cells.
    XyWing,
    TwoRules {
        rules: [usize; 2],
    },
    /// The last of `inner` is the contradiction.
    WhatIf {
        inner: Vec<Finding>,
    },
    /// The contradictions: a cell with no candidate, a unit with no place for a digit, a broken rule.
    NoCandidate,
    NoPlace {
        unit: usize,
    },
    Broken {
        rule: usize,
    },
}

#[derive(Clone)]
pub struct Finding {
    pub pattern: Pattern,
    pub technique: Technique,
    pub level: u8,
    pub place: Option<(usize, u32)>,
    pub remove: Vec<(usize, Digits)>,
    pub cells: Vec<usize>,
    pub digits: Digits,
    pub reasons: Vec<Reason>,
}

impl Finding {
    pub fn new(technique: Technique, level: u8, pattern: Pattern) -> Self {
        let (remove, cells, reasons) = Default::default();
        Self {
            pattern,
            technique,
            level,
            place: None,
            remove,
            cells,
            digits: Digits::NONE,
            reasons,
        }
    }

    pub fn contradiction(pattern: Pattern, cells: &[usize], reasons: Vec<Reason>) -> Self {
        Self { cells: cells.to_vec(), reasons, ..Self::new(Technique::Rule, 1, pattern) }
    }

    pub fn is_contradiction(&self) -> bool {
        matches!(
            self.pattern,
            Pattern::NoCandidate | Pattern::NoPlace { .. } | Pattern::Broken { .. }
        )
    }
}

pub fn unit_reasons(units: impl IntoIterator<Item = usize>) -> Vec<Reason> {
    units.into_iter().map(|unit| Reason::Unit(unit as u16)).collect()
}
