//! What sticks into or out of some whole units: the cells of cages, or of a jigsaw's regions.

use std::collections::HashSet;

use super::facts::{Facts, Reason};
use super::finding::{Finding, Pattern, unit_reasons};
use super::position::{Position, Search};
use super::step::Technique;
use crate::stop::{Stop, Stopped, poll};
use crate::variant::engine::Digits;
use crate::variant::layout::{self, Leftover};
use crate::variant::rules::Rule;

/// A sum is kept if it has this many cells, since some may be filled by the time it is needed.
const MOST_CELLS: usize = 8;

/// The `plus` cells, less the others, come to `total`.
pub struct Sum {
    units: Vec<usize>,
    rules: Vec<usize>,
    cells: Vec<usize>,
    plus: usize,
    total: i32,
}

/// Those of the fewest units come first.
pub fn sums(facts: &Facts<'_>, stop: Stop<'_>) -> Result<Vec<Sum>, Stopped> {
    let size = facts.size;
    let mut is_taken = vec![false; size * size];
    let mut cages = Vec::new();
    for (at, rule) in facts.rules.iter().enumerate() {
        if let Rule::Cage { cells, sum: Some(sum) } | Rule::Sum { cells, sum } = rule {
            let cells: Vec<usize> = cells.iter().map(|place| place.cell(size)).collect();
            if cells.iter().all(|&cell| !is_taken[cell]) {
                for &cell in cells.iter() {
                    is_taken[cell] = true;
                }
                cages.push((at, cells, *sum as i32));
            }
        }
    }
    let mut areas = if cages.is_empty() { Vec::new() } else { layout::areas(&facts.layout) };
    areas.sort_by_key(Vec::len);
    let mut sums = Vec::new();
    let mut seen = HashSet::new();
    for units in areas {
        poll(stop)?;
        let mut inside = vec![0_i8; size * size];
        units.iter().flat_map(|&unit| facts.unit(unit)).for_each(|&cell| inside[cell] = 1);
        let shares: Vec<usize> = cages
            .iter()
            .map(|(_, cells, _)| cells.iter().filter(|&&it| inside[it] == 1).count())
            .collect();
        // The cages that lie wholly inside leave innies, and all that touch leave outies. Those
        // that lie mostly inside leave some of each.
        let choices: [fn(usize, usize) -> bool; 3] =
            [|share, all| share == all, |share, _| share > 0, |share, all| 2 * share > all];
        for is_chosen in choices {
            let mut times = inside.clone();
            let mut total = (units.len() * size * (size + 1) / 2) as i32;
            let mut rules = Vec::new();
            for ((rule, cells, sum), _) in
                cages.iter().zip(&shares).filter(|(it, share)| is_chosen(**share, it.1.len()))
            {
                for &cell in cells.iter() {
                    times[cell] -= 1;
                }
                total -= sum;
                rules.push(*rule);
            }
            let count = times.iter().filter(|&&times| times != 0).count();
            if rules.is_empty() || !(1..=MOST_CELLS).contains(&count) {
                continue;
            }
            let with =
                |sign: i8| (0..times.len()).filter(|&cell| times[cell] == sign).collect::<Vec<_>>();
            let cells = [with(1), with(-1)];
            if seen.insert(if cells[0] > cells[1] { cells.clone() } else { [with(-1), with(1)] }) {
                sums.push(Sum {
                    units: units.clone(),
                    rules,
                    plus: cells[0].len(),
                    cells: cells.concat(),
                    total,
                });
            }
        }
    }
    Ok(sums)
}

/// Looks at the sums that have as many open cells as `level` allows.
pub fn innies_and_outies(
    facts: &Facts<'_>,
    sums: &[Sum],
    position: &mut Position,
    level: u8,
) -> Option<Finding> {
    let counts = [1..=1, 2..=2, 3..=4][usize::from(level) - 2].clone();
    sums.iter().enumerate().find_map(|(number, sum)| {
        let is_open = |cell: &&usize| !position.is_filled[**cell];
        if !counts.contains(&sum.cells.iter().filter(is_open).count()) {
            return None;
        }
        position.search((Search::Innies, number), &sum.cells, |position| {
            let mut terms = Vec::new();
            let mut total = sum.total;
            for (at, &cell) in sum.cells.iter().enumerate() {
                let sign = if at < sum.plus { 1 } else { -1 };
                match position.is_filled[cell] {
                    true => total -= sign * position.candidates[cell].lowest() as i32,
                    false => terms.push((cell, sign)),
                }
            }
            let mut usable = vec![Digits::NONE; terms.len()];
            try_all(facts, position, &terms, total, &mut Vec::new(), &mut usable);
            let open = position.open_among(&sum.cells);
            let remove = position.losses(&open, &usable)?;
            let mut reasons = unit_reasons(sum.units.iter().copied());
            reasons.extend(sum.rules.iter().map(|&rule| Reason::Rule(rule as u16)));
            reasons.extend(facts.reasons(&open, &open));
            let (plus, minus) = sum.cells.split_at(sum.plus);
            let pattern = Pattern::Innies {
                units: sum.units.clone(),
                rules: sum.rules.clone(),
                plus: plus.to_vec(),
                minus: minus.to_vec(),
                total: sum.total,
            };
            let finding = Finding {
                cells: sum.cells.clone(),
                reasons,
                ..Finding::new(Technique::InniesOuties, level, pattern)
            };
            Some(match usable[..] {
                [only] if !only.is_empty() => {
                    Finding { place: Some((open[0], only.lowest())), ..finding }
                }
                _ => Finding { remove, ..finding },
            })
        })
    })
}

/// Adds to `usable` the digits of every way to make `total` that starts with `chosen`.
fn try_all(
    facts: &Facts<'_>,
    position: &Position,
    terms: &[(usize, i32)],
    total: i32,
    chosen: &mut Vec<u32>,
    usable: &mut [Digits],
) {
    let Some(&(cell, sign)) = terms.get(chosen.len()) else {
        return usable
            .iter_mut()
            .zip(chosen)
            .for_each(|(usable, digit)| *usable |= Digits::only(*digit));
    };
    let taken = terms.iter().zip(&*chosen).filter(|((other, _), _)| facts.sees(cell, *other));
    let mut options = position.open(cell) - taken.map(|(_, &digit)| digit).collect();
    if chosen.len() + 1 == terms.len() {
        options &= Digits::between(total * sign, total * sign);
    }
    for digit in options {
        chosen.push(digit);
        try_all(facts, position, terms, total - sign * digit as i32, chosen, usable);
        chosen.pop();
    }
}

/// Those that a player can take in.
pub fn leftovers_of(facts: &Facts<'_>) -> Vec<Leftover> {
    layout::leftovers(&facts.layout, facts.size / 2 + 1)
}

pub fn leftovers(all: &[Leftover], position: &Position) -> Option<Finding> {
    all.iter().find_map(|Leftover { lines, regions, inside, outside }| {
        let digits = |cells: &[usize]| {
            cells.iter().fold(Digits::NONE, |all, &it| all | position.candidates[it])
        };
        let cells = || inside.iter().chain(outside).copied();
        let remove =
            position.removals(cells(), Digits::ANY - (digits(inside) & digits(outside)))?;
        let pattern = Pattern::Leftovers {
            lines: lines.clone(),
            regions: regions.clone(),
            inside: inside.clone(),
            outside: outside.clone(),
        };
        Some(Finding {
            remove,
            cells: cells().collect(),
            reasons: unit_reasons(lines.iter().chain(regions).copied()),
            ..Finding::new(Technique::Leftovers, 3, pattern)
        })
    })
}
