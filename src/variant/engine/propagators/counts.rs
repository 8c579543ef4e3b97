//! How often digits appear among some cells.

use arrayvec::ArrayVec;

use super::propagator::{LARGEST_SIZE, Propagator};
use crate::variant::engine::digits::Digits;
use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::grouping::{Grouper, Grouping};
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
            let mut sure = 0;
            let mut able = 0;
            for &cell in &self.cells {
                sure += usize::from(domains.get(cell).is_within(digits));
                able += usize::from(domains.get(cell).meets(digits));
            }
            if (sure < least) & (able <= least) {
                // That is a change, which calls for another run.
                return fill(&self.cells, least, digits, domains, |own| own.meets(digits));
            }
            missing += least.saturating_sub(sure);
            lacking |= if sure < least { digits } else { Digits::NONE };
            domains.required |= if sure == 0 { digits.if_fixed() } else { Digits::NONE };
        }
        // With only one digit missing, the counts above have found all there is.
        if missing < 2 {
            return Ok(());
        }
        let is_settled = |own: Digits| {
            self.wanted.iter().fold(false, |is_settled, &(set, _)| is_settled | own.is_within(set))
        };
        fill(&self.cells, missing, lacking, domains, |own| own.meets(lacking) & !is_settled(own))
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
    if helpers > count {
        return Ok(());
    }
    for &cell in cells {
        if can_help(domains.get(cell)) {
            domains.keep(cell, digits)?;
        }
    }
    Ok(())
}

/// A digit that is among the cells is there as many times as it says.
pub struct SelfCounting {
    cells: Vec<Cell>,
    /// Ways to cut the cells into groups, each of which can hold a digit once.
    groupings: Vec<Grouping>,
    all: Digits,
}

impl SelfCounting {
    pub fn new(cells: Vec<Cell>, grouper: Grouper<'_>) -> Self {
        let groupings = grouper.all(&cells);
        Self { cells, groupings, all: Digits::between(1, grouper.size as i32) }
    }

    /// The digits that have room in as many groups as they need, and those that have room in more.
    fn with_room(&self, groups: &Grouping, domains: &Domains) -> [Digits; 2] {
        // Entry `n` has the digits with room in at least `n` groups.
        let mut at_least = [Digits::NONE; LARGEST_SIZE + 2];
        at_least[0] = self.all;
        for group in groups {
            let own = group.iter().fold(Digits::NONE, |all, &cell| all | domains.get(cell));
            for count in (1..=self.all.highest() as usize + 1).rev() {
                at_least[count] |= at_least[count - 1] & own;
            }
        }
        [0, 1].map(|spare| self.all.filter(|&it| at_least[it as usize + spare].has(it)).collect())
    }
}

/// Each group that has room for the digit holds it.
fn put_in_each(
    groups: &Grouping,
    digit: u32,
    domains: &mut Domains,
    peers: &Peers,
) -> Result<(), Clash> {
    for group in groups {
        let places: ArrayVec<Cell, LARGEST_SIZE> =
            group.iter().copied().filter(|&cell| domains.get(cell).has(digit)).collect();
        match places[..] {
            [] => {}
            [only] => domains.keep(only, Digits::only(digit))?,
            _ => {
                for cell in peers.seeing_all(&places) {
                    domains.remove(cell, Digits::only(digit))?;
                }
            }
        }
    }
    Ok(())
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

    fn narrow(&self, domains: &mut Domains, peers: &Peers) -> Result<(), Clash> {
        let mut present = Digits::NONE;
        let mut possible = Digits::NONE;
        let mut complete = Digits::NONE;
        for digit in self.all {
            let only = Digits::only(digit);
            let sure = self.cells.iter().filter(|&&cell| domains.get(cell) == only).count() as u32;
            if sure <= digit {
                possible |= only;
            }
            present |= if sure > 0 { only } else { Digits::NONE };
            complete |= if sure == digit { only } else { Digits::NONE };
        }
        let rooms: Vec<_> = self.groupings.iter().map(|it| self.with_room(it, domains)).collect();
        for &[enough, _] in &rooms {
            possible &= enough;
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
        for (groups, [_, spare]) in self.groupings.iter().zip(rooms) {
            for digit in (present | needed) - complete - spare {
                put_in_each(groups, digit, domains, peers)?;
            }
        }
        Ok(())
    }
}
