//! A chain's proof, told one forced digit at a time.

use super::patterns::Described;
use super::{Branch, Link, Step, all, any};
use crate::grid::Candidate;
use crate::logic::chains::{Cause, Inference, Proof, Rule, Shape, Statement};
use crate::logic::position::Position;
use crate::logic::sets::Cells;

/// A proof in words.
#[derive(Default)]
pub struct Told {
    pub branches: Vec<Branch>,
    /// The steps that it cites, each once.
    pub inner: Vec<Step>,
}

impl Told {
    pub fn new(proof: &Proof) -> Self {
        let mut inner = Vec::new();
        let tell = |branch: &Vec<Inference>| {
            let links = branch.iter().flat_map(|inference| {
                inference.reasons.iter().map(|&from| Link { from, to: inference.statement })
            });
            Branch { text: tell(branch, &mut inner), links: links.collect() }
        };
        Self { branches: proof.branches.iter().map(tell).collect(), inner }
    }
}

pub fn describe(position: &Position, proof: &Proof, told: &Told) -> Described {
    let statements = || proof.branches.iter().flatten().map(|inference| inference.statement);
    let cells: Cells = statements().map(|statement| statement.candidate.cell).collect();
    let told = told.branches.iter().map(|branch| &*branch.text).collect::<Vec<_>>().join(" ");
    let text = match proof.shape {
        Shape::Contradiction => {
            let clash = statements().next_back().map(|last| {
                format!("{} would both be and not be {}", last.candidate.cell, last.candidate.digit)
            });
            format!("{told} Then {}, so the supposition is wrong.", clash.unwrap_or_default())
        }
        Shape::Cycle => {
            let side = |on: bool| {
                all(statements()
                    .skip(1)
                    .filter(|statement| statement.on == on)
                    .map(|statement| statement.candidate))
            };
            format!(
                "{told} That closes a loop which works just as well backwards: either {} are all true, or {} are. \
                 A cell that sees a digit in both lists cannot have that digit.",
                side(true),
                side(false),
            )
        }
        Shape::Double => format!("{told} Both cases agree."),
        Shape::Cell(cell) => {
            format!("{cell} is {}. {told} Every case agrees.", any(position.digits(cell).digits()))
        }
        Shape::Region(unit, digit) => {
            format!(
                "In {unit}, {digit} is in {}. {told} Every case agrees.",
                any(position.cells(digit) & Cells::of(unit))
            )
        }
    };
    (cells, text)
}

/// An off statement that only serves an on one is told as that one's reason.
fn tell(branch: &[Inference], inner: &mut Vec<Step>) -> String {
    let why_off = |off: Statement| match branch
        .iter()
        .find(|inference| inference.statement == off)
        .map(|inference| inference.rule)
    {
        Some(Rule::Exclusion(on)) => excluded_by(off.candidate, on),
        Some(Rule::Supported(_)) => "shown above".to_owned(),
        _ => "as supposed".to_owned(),
    };
    let is_used = |statement| branch.iter().any(|inference| inference.reasons.contains(&statement));
    let sentence = |(at, inference): (usize, &Inference)| {
        let (Candidate { cell, digit }, reasons) =
            (inference.statement.candidate, inference.reasons.iter());
        Some(match inference.rule {
            Rule::Assumed => format!(
                "Suppose {cell} is {}{digit}.",
                if inference.statement.on { "" } else { "not " }
            ),
            Rule::LastDigit(_) => {
                let lost =
                    reasons.map(|&off| format!("{} ({})", off.candidate.digit, why_off(off)));
                format!("{cell} cannot be {}, so it is {digit}.", any(lost))
            }
            Rule::LastPlace(unit, _) => {
                let lost = reasons.map(|&off| format!("{} ({})", off.candidate.cell, why_off(off)));
                format!("In {unit}, {digit} cannot be in {}, so it is in {cell}.", any(lost))
            }
            Rule::Exclusion(_) if at + 1 < branch.len() && is_used(inference.statement) => {
                return None;
            }
            Rule::Exclusion(on) => format!(
                "{cell} cannot be {digit} ({}).",
                excluded_by(inference.statement.candidate, on)
            ),
            Rule::Supported(_) => {
                let cause = match inference.cause.as_ref()? {
                    Cause::Pattern(technique, cells) => {
                        format!("the {} at {}", technique.name(), all(*cells))
                    }
                    Cause::Step(position, deduction) => {
                        let number = cite(Step::new(position, deduction), inner);
                        format!("inner step {number} ({})", deduction.technique.name())
                    }
                };
                let lost = reasons.map(|&off| {
                    format!("{} in {} ({})", off.candidate.digit, off.candidate.cell, why_off(off))
                });
                format!("Without {}, {cause} takes {digit} from {cell}.", all(lost))
            }
        })
    };
    branch.iter().enumerate().filter_map(sentence).collect::<Vec<_>>().join(" ")
}

/// The step's number among the inner ones, from 1.
fn cite(step: Step, inner: &mut Vec<Step>) -> usize {
    1 + inner.iter().position(|cited| *cited == step).unwrap_or_else(|| {
        inner.push(step);
        inner.len() - 1
    })
}

fn excluded_by(off: Candidate, on: Candidate) -> String {
    if on.cell == off.cell {
        format!("it is {}", on.digit)
    } else {
        format!("it sees the {} in {}", on.digit, on.cell)
    }
}
