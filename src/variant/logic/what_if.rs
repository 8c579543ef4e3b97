//! Supposing a candidate, and keeping of a run of steps only those that its end needs.

use super::facts::{Facts, Reason};
use super::finding::{Finding, Pattern};
use super::position::Position;
use super::step::Technique;
use crate::stop::{Stop, Stopped, poll};
use crate::variant::engine::Digits;

/// How hard and how many the inner steps may be, in the order in which they are tried.
const ROUNDS: [(u8, usize); 5] = [(1, 6), (1, 20), (2, 60), (3, 300), (4, 300)];
/// Stands among a cell's digits for the fact that it has been filled.
const FILLED: Digits = Digits(1);

/// The supposition with the shortest way to a contradiction. `solution` only saves trying the
/// candidates that are true.
pub fn what_if(
    facts: &Facts<'_>,
    position: &Position,
    solution: &[u8],
    easiest: &dyn Fn(&mut Position, u8) -> Option<Finding>,
    stop: Stop<'_>,
) -> Result<Option<Finding>, Stopped> {
    for (level, mut most_steps) in ROUNDS {
        let mut best: Option<(usize, Finding)> = None;
        for (cell, &right) in solution.iter().enumerate() {
            for digit in position.open(cell) - Digits::only(right.into()) {
                let supposition = Finding {
                    place: Some((cell, digit)),
                    ..Finding::new(Technique::WhatIf, 5, Pattern::NakedSingle)
                };
                let mut supposed = position.clone();
                supposed.apply(facts, &supposition);
                let mut steps = vec![supposition];
                while steps.len() <= most_steps && !steps[steps.len() - 1].is_contradiction() {
                    poll(stop)?;
                    let Some(step) = easiest(&mut supposed, level) else { break };
                    supposed.apply(facts, &step);
                    steps.push(step);
                }
                if !steps[steps.len() - 1].is_contradiction() {
                    continue;
                }
                most_steps = most_steps.min(steps.len() + 2);
                let (mut inner, mut reasons) = needed(facts, position, steps);
                inner.retain(|step| step.technique != Technique::WhatIf);
                if best.as_ref().is_none_or(|(length, _)| inner.len() < *length) {
                    reasons.extend(inner.iter().flat_map(|step| &step.reasons));
                    let digits = Digits::only(digit);
                    let length = inner.len();
                    let finding = Finding::new(Technique::WhatIf, 5, Pattern::WhatIf { inner });
                    best = Some((
                        length,
                        Finding {
                            remove: vec![(cell, digits)],
                            cells: vec![cell],
                            digits,
                            reasons,
                            ..finding
                        },
                    ));
                }
            }
        }
        if let Some((_, finding)) = best {
            return Ok(Some(finding));
        }
    }
    Ok(None)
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
