//! Supposing a candidate, and keeping of a run of steps only those that its end needs.

use super::facts::{Facts, Reason};
use super::finding::{Finding, Pattern};
use super::position::Position;
use super::step::Technique;
use crate::stop::{Stop, Stopped, poll};
use crate::variant::engine::Digits;

/// How hard and how many the inner steps may be, in the order in which they are tried.
pub const ROUNDS: [(u8, usize); 5] = [(1, 6), (1, 20), (2, 60), (3, 300), (4, 300)];
/// Each supposition is dear, so only this many contradictions are compared. They are looked for in
/// the cells with the fewest candidates first, where a removal helps most.
const MOST_COMPARED: usize = 3;
/// Stands among a cell's digits for the fact that it has been filled.
const FILLED: Digits = Digits(1);

/// The supposition with the shortest way found to a contradiction. `solution` only saves trying the
/// candidates that are true.
pub fn what_if(
    facts: &Facts<'_>,
    position: &Position,
    solution: &[u8],
    rounds: &[(u8, usize)],
    easiest: &dyn Fn(&mut Position, u8) -> Option<Finding>,
    stop: Stop<'_>,
) -> Result<Option<Finding>, Stopped> {
    let mut cells = Vec::from_iter(0..solution.len());
    cells.sort_by_key(|&cell| position.open(cell).len());
    for &(level, mut most_steps) in rounds {
        let mut found = Vec::new();
        // What follows from a supposition that leads nowhere leads nowhere itself.
        let mut is_harmless: Vec<Digits> =
            solution.iter().map(|&right| Digits::only(right.into())).collect();
        'cells: for &cell in &cells {
            for digit in position.open(cell) - is_harmless[cell] {
                let steps = follow(
                    facts,
                    position,
                    (cell, digit),
                    most_steps,
                    &|position| easiest(position, level),
                    stop,
                )?;
                if steps[steps.len() - 1].is_contradiction() {
                    most_steps = most_steps.min(steps.len() + 2);
                    found.push(refutation(facts, position, (cell, digit), steps));
                    if found.len() == MOST_COMPARED {
                        break 'cells;
                    }
                } else if steps.len() <= most_steps {
                    for (cell, digit) in steps.iter().filter_map(|step| step.place) {
                        is_harmless[cell] |= Digits::only(digit);
                    }
                }
            }
        }
        if let Some((_, finding)) = found.into_iter().min_by_key(|(length, _)| *length) {
            return Ok(Some(finding));
        }
    }
    Ok(None)
}

/// The supposition and the steps after it, until they end, break a rule or are too many.
fn follow(
    facts: &Facts<'_>,
    position: &Position,
    candidate: (usize, u32),
    most_steps: usize,
    easiest: &dyn Fn(&mut Position) -> Option<Finding>,
    stop: Stop<'_>,
) -> Result<Vec<Finding>, Stopped> {
    let supposition = Finding {
        place: Some(candidate),
        ..Finding::new(Technique::WhatIf, 5, Pattern::NakedSingle)
    };
    let mut supposed = position.clone();
    supposed.apply(facts, &supposition);
    let mut steps = vec![supposition];
    while steps.len() <= most_steps && !steps[steps.len() - 1].is_contradiction() {
        poll(stop)?;
        let Some(step) = easiest(&mut supposed) else { break };
        supposed.apply(facts, &step);
        steps.push(step);
    }
    Ok(steps)
}

/// How many inner steps the what-if needs, and the what-if.
fn refutation(
    facts: &Facts<'_>,
    position: &Position,
    (cell, digit): (usize, u32),
    steps: Vec<Finding>,
) -> (usize, Finding) {
    let (mut inner, mut reasons) = needed(facts, position, steps);
    inner.retain(|step| step.technique != Technique::WhatIf);
    reasons.extend(inner.iter().flat_map(|step| &step.reasons));
    let digits = Digits::only(digit);
    let length = inner.len();
    let finding = Finding::new(Technique::WhatIf, 5, Pattern::WhatIf { inner });
    (
        length,
        Finding { remove: vec![(cell, digits)], cells: vec![cell], digits, reasons, ..finding },
    )
}

/// The last of some steps from `start` and those that it builds on, and why the digits that they
/// fill in leave other cells.
pub fn needed(
    facts: &Facts<'_>,
    start: &Position,
    steps: Vec<Finding>,
) -> (Vec<Finding>, Vec<Reason>) {
    let mut position = start.clone();
    let mut changes: Vec<Vec<(usize, Digits)>> = Vec::new();
    for step in &steps {
        let mut own = step.remove.clone();
        if let Some((cell, digit)) = step.place {
            own.push((cell, (position.candidates[cell] - Digits::only(digit)) | FILLED));
            own.extend(
                facts.peers[cell]
                    .iter()
                    .map(|&peer| (peer, position.candidates[peer] & Digits::only(digit))),
            );
        }
        changes.push(own);
        position.apply(facts, step);
    }

    let mut wanted = vec![Digits::NONE; start.candidates.len()];
    let mut kept = Vec::new();
    let mut reasons = Vec::new();
    for (step, changes) in steps.into_iter().zip(changes).rev() {
        let used: Vec<usize> =
            changes.iter().filter(|(cell, it)| it.meets(wanted[*cell])).map(|it| it.0).collect();
        if used.is_empty() && !kept.is_empty() {
            continue;
        }
        if let Some((cell, _)) = step.place {
            reasons.extend(facts.reasons(&[cell], &used));
        }
        add_premises(facts, &step, &mut wanted);
        kept.push(step);
    }
    kept.reverse();
    (kept, reasons)
}

/// Adds the candidates whose absence the step may rest on.
fn add_premises(facts: &Facts<'_>, step: &Finding, wanted: &mut [Digits]) {
    let mut want =
        |cells: &[usize], digits: Digits| cells.iter().for_each(|&cell| wanted[cell] |= digits);
    match &step.pattern {
        Pattern::HiddenSingle { unit }
        | Pattern::NoPlace { unit }
        | Pattern::HiddenSubset { unit } => {
            want(facts.unit(*unit), step.digits);
        }
        Pattern::Locked { within: Reason::Unit(unit) } => {
            want(facts.unit((*unit).into()), step.digits)
        }
        Pattern::Locked { within: Reason::Rule(rule) } => {
            facts
                .cages
                .iter()
                .filter(|it| it.rule == usize::from(*rule))
                .for_each(|it| want(&it.cells, Digits::ANY));
        }
        Pattern::Fish { base, .. } => {
            base.iter().for_each(|&unit| want(facts.unit(unit), step.digits))
        }
        Pattern::WhatIf { inner } => {
            inner.iter().for_each(|step| add_premises(facts, step, wanted))
        }
        _ => want(&step.cells, Digits::ANY),
    }
}
