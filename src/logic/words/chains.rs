//! A chain's proof, told one forced digit at a time.

use super::patterns::Described;
use super::{Branch, Link, all, any};
use crate::grid::Candidate;
use crate::logic::chains::{Inference, Proof, Rule, Shape, Statement};
use crate::logic::position::Position;
use crate::logic::sets::Cells;

pub fn links(proof: &Proof) -> Vec<Link> {
    proof.branches.iter().flat_map(|branch| links_of(branch)).collect()
}

pub fn branches(proof: &Proof) -> Vec<Branch> {
    let cases = proof.branches.iter().filter(|_| proof.branches.len() > 1);
    cases.map(|case| Branch { text: tell(case), links: links_of(case).collect() }).collect()
}

fn links_of(branch: &[Inference]) -> impl Iterator<Item = Link> {
    branch.iter().flat_map(|inference| {
        inference.reasons.iter().map(|&from| Link { from, to: inference.statement })
    })
}

pub fn describe(position: &Position, proof: &Proof) -> Described {
    let statements = || proof.branches.iter().flatten().map(|inference| inference.statement);
    let cells: Cells = statements().map(|statement| statement.candidate.cell).collect();
    let told = proof.branches.iter().map(|branch| tell(branch)).collect::<Vec<_>>().join(" ");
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
fn tell(branch: &[Inference]) -> String {
    let why_off = |off: Statement| match branch
        .iter()
        .find(|inference| inference.statement == off)
        .map(|inference| inference.rule)
    {
        Some(Rule::Exclusion(on)) => excluded_by(off.candidate, on),
        Some(Rule::Pattern(_)) => "shown above".to_owned(),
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
            Rule::LastDigit => {
                let lost =
                    reasons.map(|&off| format!("{} ({})", off.candidate.digit, why_off(off)));
                format!("{cell} cannot be {}, so it is {digit}.", any(lost))
            }
            Rule::LastPlace(unit) => {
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
            Rule::Pattern(_) => {
                let (technique, cells) = inference.pattern?;
                let lost = reasons.map(|&off| {
                    format!("{} in {} ({})", off.candidate.digit, off.candidate.cell, why_off(off))
                });
                format!(
                    "Without {}, the {} at {} takes {digit} from {cell}.",
                    all(lost),
                    technique.name(),
                    all(cells)
                )
            }
        })
    };
    branch.iter().enumerate().filter_map(sentence).collect::<Vec<_>>().join(" ")
}

fn excluded_by(off: Candidate, on: Candidate) -> String {
    if on.cell == off.cell {
        format!("it is {}", on.digit)
    } else {
        format!("it sees the {} in {}", on.digit, on.cell)
    }
}
