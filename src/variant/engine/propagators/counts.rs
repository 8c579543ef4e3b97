//! How often digits appear among some cells.

use super::propagator::Propagator;
use crate::variant::engine::digits::Digits;
use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::peers::Peers;

/// Each of some sets of digits, which share none, fills at least so many of the cells.
pub struct AtLeast {
    pub cells: Vec<Cell>,
    pub wanted: Vec<(Digits, usize)>,
}

impl Propagator for AtLeast {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains, _: &Peers) -> Result<(), Clash> {
        let mut lacking = Digits::NONE;
        let mut missing = 0;
        for &(digits, least) in &self.wanted {
            let sure = self.cells.iter().filter(|&&it| domains.get(it).is_within(digits)).count();
            if sure < least {
                lacking |= digits;
                missing += least - sure;
                fill(&self.cells, least, digits, domains, |own| own.meets(digits))?;
            }
        }
        // What was filled above calls for another round, which will count again.
        let is_settled = |own: Digits| self.wanted.iter().any(|&(set, _)| own.is_within(set));
        let still_missing = |&(digits, least): &(Digits, usize)| {
            let sure = self.cells.iter().filter(|&&it| domains.get(it).is_within(digits)).count();
            least.saturating_sub(sure)
        };
        if missing == 0 || self.wanted.iter().map(still_missing).sum::<usize>() < missing {
            return Ok(());
        }
        fill(&self.cells, missing, lacking, domains, |own| own.meets(lacking) && !is_settled(own))
    }
}

/// If only `count` of the cells can help, each of them takes one of `digits`.
fn fill(
    cells: &[Cell],
    count: usize,
    digits: Digits,
    domains: &mut Domains,
    can_help: impl Fn(Digits) -> bool,
) -> Result<(), Clash> {
    let helpers = cells.iter().filter(|&&cell| can_help(domains.get(cell))).count();
    if helpers < count {
        return Err(Clash);
    }
    for &cell in cells {
        if helpers == count && can_help(domains.get(cell)) {
            domains.keep(cell, digits)?;
        }
    }
    Ok(())
}

/// A digit that is among the cells is there as many times as it says.
pub struct SelfCounting {
    cells: Vec<Cell>,
    /// The cells in sets that all differ, so that each can hold a digit once.
    groups: Vec<Vec<Cell>>,
    all: Digits,
}

impl SelfCounting {
    pub fn new(cells: Vec<Cell>, all: Digits, peers: &Peers) -> Self {
        let mut groups: Vec<Vec<Cell>> = Vec::new();
        for &cell in &cells {
            match groups.iter_mut().find(|it| it.iter().all(|&other| peers.differ(cell, other))) {
                Some(group) => group.push(cell),
                None => groups.push(vec![cell]),
            }
        }
        Self { cells, groups, all }
    }
}

/// Whether some of `digits` add up to `total`.
fn can_make(digits: Digits, total: i32) -> bool {
    let Ok(total) = usize::try_from(total) else { return false };
    let mut is_made = vec![false; total + 1];
    is_made[0] = true;
    for digit in digits.map(|digit| digit as usize) {
        for sum in (digit..=total).rev() {
            is_made[sum] |= is_made[sum - digit];
        }
    }
    is_made[total]
}

impl Propagator for SelfCounting {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains, _: &Peers) -> Result<(), Clash> {
        let mut present = Digits::NONE;
        let mut possible = Digits::NONE;
        let mut complete = Digits::NONE;
        for digit in self.all {
            let only = Digits::only(digit);
            let sure = self.cells.iter().filter(|&&cell| domains.get(cell) == only).count() as u32;
            let has_room = |group: &&Vec<Cell>| group.iter().any(|&it| domains.get(it).has(digit));
            if sure <= digit && self.groups.iter().filter(has_room).count() as u32 >= digit {
                possible |= only;
            }
            present |= if sure > 0 { only } else { Digits::NONE };
            complete |= if sure == digit { only } else { Digits::NONE };
        }
        // The digits that are used add up to the number of cells.
        let rest = self.cells.len() as i32 - present.sum::<u32>() as i32;
        let optional = possible - present;
        if !present.is_within(possible) || !can_make(optional, rest) {
            return Err(Clash);
        }
        let without = |digit: u32| optional - Digits::only(digit);
        let usable: Digits =
            optional.filter(|&it| can_make(without(it), rest - it as i32)).collect();
        let needed: Digits = optional.filter(|&it| !can_make(without(it), rest)).collect();
        for &cell in &self.cells {
            if domains.get(cell).is_open() {
                domains.keep(cell, usable | (present - complete))?;
            }
        }
        for digit in present | needed {
            fill(&self.cells, digit as usize, Digits::only(digit), domains, |own| own.has(digit))?;
        }
        Ok(())
    }
}
