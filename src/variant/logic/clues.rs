//! What one rule excludes by itself, and what two do together. The engine's propagators say.

use std::cell::RefCell;

use super::cages;
use super::facts::{Facts, Reason};
use super::finding::{Finding, Pattern};
use super::position::{Position, Search};
use super::step::Technique;
use crate::stop::{Stop, Stopped, poll};
use crate::variant::engine::propagators::Propagator;
use crate::variant::engine::{Builder, Digits, Domains};
use crate::variant::rules::Rule;

/// Two rules with more open cells than this between them are too much to hold in mind.
const MOST_OPEN_CELLS: usize = 7;
/// Pairs of rules are looked for among this many, since there may be thousands.
const MOST_PAIRED: usize = 200;

/// A rule, or for one that covers much of the grid, the part of it round one cell.
struct Clue {
    rule: usize,
    cells: Vec<usize>,
    restrictions: Vec<(usize, Digits)>,
    propagators: Vec<usize>,
    /// For a cage, which has a technique of its own, its place in the facts.
    cage: Option<usize>,
}

pub struct Clues {
    clues: Vec<Clue>,
    propagators: Vec<Box<dyn Propagator>>,
    /// Two clues that share cells or see each other's, and the cells of both.
    pairs: std::cell::OnceCell<Vec<([usize; 2], Vec<usize>)>>,
    domains: RefCell<Domains>,
}

impl Clues {
    pub fn new(facts: &Facts<'_>, stop: Stop<'_>) -> Result<Self, Stopped> {
        let domains = RefCell::new(Domains::new(&vec![facts.all; facts.size.pow(2)]));
        let mut all =
            Self { clues: Vec::new(), propagators: Vec::new(), pairs: Default::default(), domains };
        for (number, cage) in facts.cages.iter().enumerate().filter(|(_, cage)| cage.sets.is_some())
        {
            let (restrictions, propagators) = Default::default();
            all.clues.push(Clue {
                rule: cage.rule,
                cells: cage.cells.clone(),
                restrictions,
                propagators,
                cage: Some(number),
            });
        }
        let listed_cages: Vec<usize> = all.clues.iter().map(|clue| clue.rule).collect();
        for (at, rule) in facts.rules.iter().enumerate() {
            let is_known = rule.replaces_boxes()
                || matches!(
                    rule,
                    Rule::Cage { sum: None, .. } | Rule::Diagonal { .. } | Rule::Windoku {}
                );
            if !is_known && !listed_cages.contains(&at) && !facts.rules[..at].contains(rule) {
                poll(stop)?;
                all.add(facts, at);
            }
        }
        Ok(all)
    }

    fn add(&mut self, facts: &Facts<'_>, rule: usize) {
        let mut builder = Builder::new(facts.size);
        builder.peers = facts.main_peers.clone();
        facts.rules[rule].meaning().constrain(&facts.layout, &mut builder);
        let first = self.propagators.len();
        self.propagators.extend(builder.equations.iter().map(|it| builder.propagator_for(it)));
        self.propagators.extend(builder.pairs.into_iter().map(|it| Box::new(it) as _));
        self.propagators.append(&mut builder.propagators);
        let own = first..self.propagators.len();

        let cells_of =
            |number: &usize| self.propagators[*number].cells().iter().map(|&it| usize::from(it));
        let clue = |propagators: Vec<usize>, restrictions: Vec<(usize, Digits)>| {
            let mut cells: Vec<usize> = propagators.iter().flat_map(cells_of).collect();
            cells.extend(restrictions.iter().map(|&(cell, _)| cell));
            cells.sort_unstable();
            cells.dedup();
            Clue { rule, cells, restrictions, propagators, cage: None }
        };
        let restrictions =
            builder.start.iter().copied().enumerate().filter(|&(_, it)| it != facts.all);
        let whole = clue(own.clone().collect(), restrictions.collect());
        if whole.cells.len() <= 2 * facts.size || own.len() == 1 {
            return self.clues.push(whole);
        }
        let mut parts = vec![Vec::new(); builder.start.len()];
        for number in own {
            for cell in cells_of(&number) {
                parts[cell].push(number);
            }
        }
        parts.dedup();
        let mut clues = vec![clue(Vec::new(), whole.restrictions)];
        clues.extend(parts.into_iter().map(|part| clue(part, Vec::new())));
        self.clues.extend(clues.into_iter().filter(|clue| !clue.cells.is_empty()));
    }

    /// Narrows the clue's cells as far as it goes. `false` if it cannot be met.
    fn narrow(&self, facts: &Facts<'_>, clue: &Clue, candidates: &mut [Digits]) -> bool {
        if let Some(cage) = clue.cage {
            let Some(usable) = cages::usable(&facts.cages[cage], candidates) else { return false };
            for (&cell, usable) in clue.cells.iter().zip(usable) {
                candidates[cell] = usable;
            }
            return true;
        }
        // No other cell is narrowed, so that nothing else can be a cause.
        let domains = &mut *self.domains.borrow_mut();
        domains.digits.fill(facts.all);
        for &cell in &clue.cells {
            domains.digits[cell] = candidates[cell];
        }
        let mut holds =
            clue.restrictions.iter().all(|&(cell, it)| domains.keep(cell as _, it).is_ok());
        loop {
            domains.changes.clear();
            let mut propagators = clue.propagators.iter().map(|&number| &self.propagators[number]);
            holds = holds && propagators.all(|it| it.narrow(domains, &facts.main_peers).is_ok());
            if !holds || domains.changes.is_empty() {
                break;
            }
        }
        for &cell in &clue.cells {
            candidates[cell] = domains.digits[cell];
        }
        holds
    }

    /// The rules, and the units that keep their cells apart.
    fn reasons(&self, facts: &Facts<'_>, clues: &[&Clue], cells: &[usize]) -> Vec<Reason> {
        let mut reasons = facts.reasons(cells, cells);
        reasons.retain(|reason| clues.len() > 1 || matches!(reason, Reason::Unit(it) if facts.units[usize::from(*it)].rule.is_none()));
        reasons.extend(clues.iter().map(|clue| Reason::Rule(clue.rule as u16)));
        reasons.sort_unstable();
        reasons.dedup();
        reasons
    }

    pub fn one_rule(&self, facts: &Facts<'_>, position: &mut Position) -> Option<Finding> {
        let mut clues = self.clues.iter().enumerate().filter(|(_, clue)| clue.cage.is_none());
        clues.find_map(|(number, clue)| {
            position.search((Search::Clue, number), &clue.cells, |position| {
                let Clue { rule, cells, .. } = clue;
                let reasons = || match clue.propagators.is_empty() {
                    true => vec![Reason::Rule(*rule as u16)],
                    false => self.reasons(facts, &[clue], cells),
                };
                let mut narrowed = position.candidates.clone();
                if !self.narrow(facts, clue, &mut narrowed) {
                    return Some(Finding::contradiction(
                        Pattern::Broken { rule: *rule },
                        cells,
                        reasons(),
                    ));
                }
                let usable: Vec<Digits> = cells.iter().map(|&cell| narrowed[cell]).collect();
                Some(Finding {
                    remove: position.losses(cells, &usable)?,
                    cells: cells.clone(),
                    reasons: reasons(),
                    ..Finding::new(Technique::Rule, 1, Pattern::Rule { rule: *rule })
                })
            })
        })
    }

    fn find_pairs(&self, facts: &Facts<'_>) -> Vec<([usize; 2], Vec<usize>)> {
        let is_small = |at: &usize| self.clues[*at].cells.len() <= facts.size;
        let small: Vec<usize> = (0..self.clues.len()).filter(is_small).take(MOST_PAIRED).collect();
        let mut pairs = Vec::new();
        for (at, &one) in small.iter().enumerate() {
            for &other in &small[at + 1..] {
                let [first, second] = [one, other].map(|it| &self.clues[it]);
                let ties = |&cell: &usize| {
                    second.cells.iter().filter(|&&it| it == cell || facts.sees(cell, it)).count()
                };
                let shares = first.cells.iter().any(|cell| second.cells.contains(cell));
                if first.rule != second.rule
                    && (shares || first.cells.iter().map(ties).sum::<usize>() > 1)
                {
                    let mut cells = [&first.cells[..], &second.cells].concat();
                    cells.sort_unstable();
                    cells.dedup();
                    pairs.push(([one, other], cells));
                }
            }
        }
        pairs
    }

    pub fn two_rules(&self, facts: &Facts<'_>, position: &mut Position) -> Option<Finding> {
        let pairs = self.pairs.get_or_init(|| self.find_pairs(facts));
        pairs.iter().enumerate().find_map(|(number, (pair, cells))| {
            position.search((Search::TwoRules, number), cells, |position| {
                let open = position.open_among(cells);
                let clues = pair.map(|it| &self.clues[it]);
                if open.len() > MOST_OPEN_CELLS
                    || clues.iter().any(|it| position.open_among(&it.cells).len() < 2)
                {
                    return None;
                }
                let mut candidates = position.candidates.clone();
                let mut usable = vec![Digits::NONE; candidates.len()];
                for &cell in &open {
                    for digit in position.open(cell).map(Digits::only) {
                        if usable[cell].meets(digit) {
                            continue;
                        }
                        for &it in cells {
                            candidates[it] = position.candidates[it];
                        }
                        candidates[cell] = digit;
                        if self.can_both_hold(facts, clues, &open, &mut candidates) {
                            usable[cell] |= digit;
                            if open.iter().all(|&it| !candidates[it].is_open()) {
                                for &it in open.iter() {
                                    usable[it] |= candidates[it];
                                }
                            }
                        }
                    }
                }
                let usable: Vec<Digits> = open.iter().map(|&cell| usable[cell]).collect();
                Some(Finding {
                    remove: position.losses(&open, &usable)?,
                    cells: cells.clone(),
                    reasons: self.reasons(facts, &clues, cells),
                    ..Finding::new(
                        Technique::TwoRules,
                        4,
                        Pattern::TwoRules { rules: clues.map(|it| it.rule) },
                    )
                })
            })
        })
    }

    fn can_both_hold(
        &self,
        facts: &Facts<'_>,
        clues: [&Clue; 2],
        open: &[usize],
        candidates: &mut [Digits],
    ) -> bool {
        let left =
            |candidates: &[Digits]| open.iter().map(|&cell| candidates[cell].len()).sum::<u32>();
        loop {
            let before = left(candidates);
            for clue in clues {
                if !self.narrow(facts, clue, candidates) {
                    return false;
                }
                for &cell in open {
                    let fixed = candidates[cell].if_fixed();
                    for &other in
                        open.iter().filter(|&&other| !fixed.is_empty() && facts.sees(cell, other))
                    {
                        candidates[other] = candidates[other] - fixed;
                    }
                }
                if open.iter().any(|&cell| candidates[cell].is_empty()) {
                    return false;
                }
            }
            if left(candidates) == before {
                return true;
            }
        }
    }
}
