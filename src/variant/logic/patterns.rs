//! The techniques of classic Sudoku, on any units: intersections, subsets, fish and wings.

use arrayvec::ArrayVec;

use super::facts::{Facts, Reason};
use super::finding::{Finding, Pattern, unit_reasons};
use super::position::{Position, Search};
use super::step::Technique;
use crate::variant::engine::Digits;
use crate::variant::engine::propagators::LARGEST_SIZE;

/// `digit` is somewhere among `cells`, so it leaves the cells that see all its places there.
pub fn locked(
    facts: &Facts<'_>,
    position: &Position,
    cells: &[usize],
    digit: u32,
    within: Reason,
    technique: Technique,
) -> Option<Finding> {
    let digits = Digits::only(digit);
    let places = cells.iter().filter(|&&cell| position.open(cell).has(digit));
    let places: ArrayVec<_, LARGEST_SIZE> = places.map(|&cell| cell as _).collect();
    if places.is_empty() {
        return None;
    }
    let remove = position.removals(facts.all_peers.seeing_all(&places).map(usize::from), digits)?;
    let cells = position.places(cells, digits);
    let targets: Vec<usize> = remove.iter().map(|&(cell, _)| cell).collect();
    // One unit that holds them all is the plainest reason.
    let holds_all =
        |unit: &usize| cells.iter().chain(&targets).all(|cell| facts.unit(*unit).contains(cell));
    let mut reasons = match (0..facts.units.len()).find(holds_all) {
        Some(unit) => unit_reasons([unit]),
        None => facts.reasons(&cells, &targets),
    };
    reasons.push(within);
    Some(Finding {
        remove,
        cells,
        digits,
        reasons,
        ..Finding::new(technique, 2, Pattern::Locked { within })
    })
}

/// A digit whose places in one unit all lie in another unit, or in a cage.
pub fn intersection(facts: &Facts<'_>, position: &mut Position) -> Option<Finding> {
    (0..facts.units.len()).rev().find_map(|unit| {
        let cells = facts.unit(unit);
        position.search((Search::Subsets, 4 * unit), cells, |position| {
            let mut open = cells.iter().fold(Digits::NONE, |all, &cell| all | position.open(cell));
            open.find_map(|digit| {
                let finding = locked(
                    facts,
                    position,
                    cells,
                    digit,
                    Reason::Unit(unit as u16),
                    Technique::Intersection,
                )?;
                in_one_group(facts, finding, unit)
            })
        })
    })
}

/// Keeps the removals that one other unit, or one rule, accounts for.
fn in_one_group(facts: &Facts<'_>, mut finding: Finding, unit: usize) -> Option<Finding> {
    let units =
        facts.units.iter().enumerate().map(|(at, unit)| (Reason::Unit(at as u16), &unit.cells));
    let cages = facts.cages.iter().map(|cage| (Reason::Rule(cage.rule as u16), &cage.cells));
    let (reason, cells) = units
        .chain(cages)
        .find(|(_, cells)| {
            finding.cells.iter().all(|it| cells.contains(it))
                && finding.remove.iter().any(|it| cells.contains(&it.0))
        })
        .unzip();
    if let (Some(reason), Some(cells)) = (reason, cells) {
        finding.remove.retain(|(cell, _)| cells.contains(cell));
        finding.reasons = vec![reason, Reason::Unit(unit as u16)];
        return Some(finding);
    }
    // Under a rule such as anti-knight, cells see each other with no group to hold them.
    finding.reasons.iter().any(|it| matches!(it, Reason::Rule(rule) if facts.cages.iter().all(|cage| cage.rule != usize::from(*rule)))).then_some(finding)
}

/// Calls `visit` with each `count` of the sets that have just `count` members between them: which
/// they are, as bits, and those members.
fn find_subset<T>(
    sets: &[Digits],
    count: u32,
    visit: &mut impl FnMut(Digits, Digits) -> Option<T>,
) -> Option<T> {
    fn extend<T>(
        sets: &[Digits],
        from: usize,
        chosen: Digits,
        members: Digits,
        count: u32,
        visit: &mut impl FnMut(Digits, Digits) -> Option<T>,
    ) -> Option<T> {
        if chosen.len() == count {
            return (members.len() == count).then(|| visit(chosen, members)).flatten();
        }
        let mut fitting = (from..sets.len())
            .filter(|&at| sets[at].is_open() && (members | sets[at]).len() <= count);
        fitting.find_map(|at| {
            extend(sets, at + 1, chosen | Digits::only(at as u32), members | sets[at], count, visit)
        })
    }
    extend(sets, 0, Digits::NONE, Digits::NONE, count, visit)
}

/// Which of `cells` have the digit, as bits.
fn places(position: &Position, cells: &[usize], digit: u32) -> Digits {
    (0..)
        .zip(cells)
        .filter(|&(_, &cell)| position.open(cell).has(digit))
        .map(|(at, _)| at)
        .collect()
}

/// Naked and hidden pairs, triples or quads.
pub fn subset(facts: &Facts<'_>, position: &mut Position, count: u32) -> Option<Finding> {
    let (naked, hidden, level) = match count {
        2 => (Technique::NakedPair, Technique::HiddenPair, 3),
        3 => (Technique::NakedTriple, Technique::HiddenTriple, 3),
        _ => (Technique::NakedQuad, Technique::HiddenQuad, 4),
    };
    let units =
        facts.units.iter().enumerate().map(|(at, unit)| (Reason::Unit(at as u16), &unit.cells));
    let cages = facts
        .cages
        .iter()
        .filter(|it| it.sets.is_none())
        .map(|it| (Reason::Rule(it.rule as u16), &it.cells));
    units.chain(cages).enumerate().find_map(|(number, (within, cells))| {
        position.search((Search::Subsets, 4 * number + count as usize - 1), cells, |position| {
            let at = |chosen: Digits| chosen.map(|at| cells[at as usize]).collect::<Vec<_>>();
            let finding = |technique, pattern, chosen, digits, remove| {
                Some(Finding {
                    remove,
                    cells: at(chosen),
                    digits,
                    reasons: vec![within],
                    ..Finding::new(technique, level, pattern)
                })
            };
            let by_cell: Vec<Digits> = cells.iter().map(|&cell| position.open(cell)).collect();
            let found = find_subset(&by_cell, count, &mut |chosen, digits| {
                let others = at(Digits::between(0, cells.len() as i32 - 1) - chosen);
                finding(
                    naked,
                    Pattern::NakedSubset { within },
                    chosen,
                    digits,
                    position.removals(others, digits)?,
                )
            });
            let (None, Reason::Unit(unit)) = (&found, within) else { return found };
            let by_digit: Vec<Digits> =
                (0..=facts.size as u32).map(|digit| places(position, cells, digit)).collect();
            find_subset(&by_digit, count, &mut |digits, chosen| {
                let remove = position.removals(at(chosen), facts.all - digits)?;
                finding(hidden, Pattern::HiddenSubset { unit: unit.into() }, chosen, digits, remove)
            })
        })
    })
}

pub fn fish(facts: &Facts<'_>, position: &Position, count: u32) -> Option<Finding> {
    let size = facts.size;
    let technique =
        [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][count as usize - 2];
    let mut searches = facts.all.flat_map(|digit| [(digit, 0, size), (digit, size, 0)]);
    searches.find_map(|(digit, first_base, first_cover)| {
        let lines: Vec<Digits> =
            (0..size).map(|line| places(position, facts.unit(first_base + line), digit)).collect();
        find_subset(&lines, count, &mut |base, cover| {
            let units = |lines: Digits, first: usize| {
                lines.map(|line| first + line as usize).collect::<Vec<_>>()
            };
            let cells = |units: &[usize]| {
                units.iter().flat_map(|&unit| facts.unit(unit)).copied().collect::<Vec<_>>()
            };
            let base = units(base, first_base);
            let cover = units(cover, first_cover);
            let digits = Digits::only(digit);
            let own = position.places(&cells(&base), digits);
            Some(Finding {
                remove: position.removals(
                    cells(&cover).into_iter().filter(|cell| !own.contains(cell)),
                    digits,
                )?,
                cells: own,
                digits,
                reasons: unit_reasons(base.iter().chain(&cover).copied()),
                ..Finding::new(technique, 4, Pattern::Fish { base, cover })
            })
        })
    })
}

pub fn xy_wing(facts: &Facts<'_>, position: &Position) -> Option<Finding> {
    let has_two = |cell: &usize| position.open(*cell).len() == 2;
    for pivot in (0..facts.peers.len()).filter(has_two) {
        let own = position.open(pivot);
        let is_wing = |cell: &usize| has_two(cell) && (position.open(*cell) & own).len() == 1;
        let wings: Vec<usize> = facts.peers[pivot].iter().copied().filter(is_wing).collect();
        for (at, &one) in wings.iter().enumerate() {
            for &other in &wings[at + 1..] {
                let digits = position.open(one) - own;
                if position.open(other) != (own - position.open(one)) | digits {
                    continue;
                }
                let targets =
                    facts.peers[one].iter().copied().filter(|&cell| facts.sees(cell, other));
                let Some(remove) = position.removals(targets, digits) else { continue };
                let mut others: Vec<usize> = remove.iter().map(|&(cell, _)| cell).collect();
                others.push(pivot);
                return Some(Finding {
                    remove,
                    cells: vec![pivot, one, other],
                    digits: digits | own,
                    reasons: facts.reasons(&[one, other], &others),
                    ..Finding::new(Technique::XyWing, 4, Pattern::XyWing)
                });
            }
        }
    }
    None
}
