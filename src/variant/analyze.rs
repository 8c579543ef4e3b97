//! What a setter asks after each change: what can each cell be, which clues can go, and which clash?

use std::cell::Cell;

use super::board::{Board, Candidate, Place};
use super::engine::{self, Digits, Model};
use super::layout::Layout;
use super::model::{model_of, start_of};
use super::puzzle::Puzzle;
use super::solve::{Check, Impossible};
use crate::prose::{capitalised, listed};
use crate::stop::{self, Stop, Stopped, poll};

/// While many clues are left, a search that polls this often is given up, and its clues are kept.
const QUICK_POLLS: u32 = 200;

/// Some of a puzzle's givens and rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clues {
    /// In reading order.
    pub givens: Vec<Candidate>,
    /// Their numbers, from 1.
    pub rules: Vec<usize>,
}

/// What [`Puzzle::analyze`] has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The count of solutions.
    pub check: Check,
    /// If there is a solution: for each cell in reading order, the digits that it has in some.
    pub candidates: Option<Vec<Vec<u8>>>,
    /// If there is just one: the clues of which any one can go, and leave it so.
    pub redundant: Option<Clues>,
    /// If there is none: clues that are impossible by themselves, and no longer so if any one goes.
    pub contradiction: Option<Clues>,
    /// `false` if the time ran out. There may then be too many candidates, too few redundant clues,
    /// or a contradiction that is not least.
    pub complete: bool,
}

impl Clues {
    /// A sentence that says that these clues of `puzzle` contradict each other.
    pub fn contradiction_in_words(&self, puzzle: &Puzzle) -> String {
        let ending = match self.givens.len() + self.rules.len() {
            0 => {
                return "The rows, the columns and the regions have no solution by themselves."
                    .into();
            }
            1 => "cannot hold",
            2 => "cannot both hold",
            _ => "cannot all hold",
        };
        capitalised(format!("{} {ending}.", self.names(puzzle)))
    }

    /// A sentence that says that any one of these clues of `puzzle` can go.
    pub fn redundancy_in_words(&self, puzzle: &Puzzle) -> String {
        match self.givens.len() + self.rules.len() {
            0 => "No clue was found that can go.".into(),
            1 => capitalised(format!("{} can go.", self.names(puzzle))),
            _ => format!("Any one of these can go: {}.", self.names(puzzle)),
        }
    }

    fn names(&self, puzzle: &Puzzle) -> String {
        const MOST_NAMED: usize = 12;

        let rule = |&number: &usize| {
            let rule = puzzle.rules().get(number.checked_sub(1)?)?;
            Some(format!("{} (rule {number})", rule.in_words(puzzle.size())))
        };
        let given = |given: &Candidate| format!("the given {} at {}", given.digit, given.place);
        let mut names: Vec<String> =
            self.rules.iter().filter_map(rule).chain(self.givens.iter().map(given)).collect();
        if names.len() > MOST_NAMED + 1 {
            let others = names.drain(MOST_NAMED..).len();
            names.push(format!("{others} other clues"));
        }
        listed(names, "and")
    }
}

impl Puzzle {
    /// The true candidates and the clues that can go, or else the clues that contradict each other.
    pub fn analyze(&self) -> Analysis {
        stop::never(|stop| self.analyze_until(2, &|| false, stop))
    }

    /// [`Puzzle::analyze`], counting up to `limit`. Once `is_over`, it gives what it has.
    pub fn analyze_until(
        &self,
        limit: u64,
        is_over: Stop<'_>,
        stop: Stop<'_>,
    ) -> Result<Analysis, Stopped> {
        let check = self.check_until(limit, stop)?;
        let layout = self.layout();
        let analyst = Analyst { puzzle: self, layout: &layout, stop: &|| stop() || is_over() };
        let mut analysis = Analysis {
            check,
            candidates: None,
            redundant: None,
            contradiction: None,
            complete: true,
        };
        let outcome = match &analysis.check.solution {
            Ok(solution) if analysis.check.solutions == 1 => {
                analysis.candidates =
                    Some(solution.digits().iter().map(|&digit| vec![digit]).collect());
                let mut redundant = Vec::new();
                let outcome = analyst.find_redundant(solution, &mut redundant);
                analysis.redundant = Some(analyst.public(&redundant));
                outcome
            }
            Ok(solution) => {
                let model = model_of(&layout, self.rules(), stop)?;
                let start = start_of(&model, self.givens().digits());
                let mut possible = engine::narrow(&model, &start, stop)?.unwrap_or(start);
                let outcome = analyst.narrow_to_true(&model, solution, &mut possible);
                let digits = |digits: Digits| digits.map(|digit| digit as u8).collect();
                analysis.candidates = Some(possible.into_iter().map(digits).collect());
                outcome
            }
            Err(why) => {
                let mut clues = match why {
                    Impossible::DuplicateGivens(conflicts) => conflicts[0].cells[..2]
                        .iter()
                        .map(|it| Clue::Given(it.cell(self.size())))
                        .collect(),
                    Impossible::NoSolution => analyst.clues(),
                };
                let outcome = analyst.shrink(&mut clues);
                analysis.contradiction = Some(analyst.public(&clues));
                outcome
            }
        };
        poll(stop)?;
        analysis.complete = outcome.is_ok();
        Ok(analysis)
    }
}

/// A cell's number, or a rule's place in the list.
#[derive(Clone, Copy, PartialEq)]
enum Clue {
    Given(usize),
    Rule(usize),
}

/// Each method keeps its result true while it works, since it may be stopped at any time.
struct Analyst<'a> {
    puzzle: &'a Puzzle,
    /// That of the whole puzzle, so that a dot which is left out still exempts its pair.
    layout: &'a Layout,
    stop: Stop<'a>,
}

impl Analyst<'_> {
    fn clues(&self) -> Vec<Clue> {
        let givens =
            self.puzzle.givens().digits().iter().enumerate().filter(|(_, digit)| **digit != 0);
        let rules =
            self.puzzle.rules().iter().enumerate().filter(|(_, rule)| !rule.replaces_boxes());
        givens
            .map(|(cell, _)| Clue::Given(cell))
            .chain(rules.map(|(at, _)| Clue::Rule(at)))
            .collect()
    }

    fn public(&self, clues: &[Clue]) -> Clues {
        let mut public = Clues::default();
        for &clue in clues {
            match clue {
                Clue::Given(cell) => public.givens.push(Candidate {
                    place: Place::of(cell, self.layout.size),
                    digit: self.puzzle.givens().digits()[cell],
                }),
                Clue::Rule(at) => public.rules.push(at + 1),
            }
        }
        public
    }

    /// One search settles all of a cell's digits that no solution has shown yet, or shows one more.
    fn narrow_to_true(
        &self,
        model: &Model,
        solution: &Board,
        possible: &mut [Digits],
    ) -> Result<(), Stopped> {
        let mut seen = start_of(model, solution.digits());
        for cell in 0..possible.len() {
            while !possible[cell].is_within(seen[cell]) {
                poll(self.stop)?;
                let mut start = possible.to_vec();
                start[cell] = possible[cell] - seen[cell];
                match engine::find(model, &start, self.stop)? {
                    Some(other) => {
                        seen.iter_mut().zip(other).for_each(|(seen, digit)| *seen |= digit)
                    }
                    None => possible[cell] = seen[cell],
                }
            }
        }
        Ok(())
    }

    fn find_redundant(&self, solution: &Board, redundant: &mut Vec<Clue>) -> Result<(), Stopped> {
        let rules = self.puzzle.rules();
        let givens = self.puzzle.givens().digits();
        let model = model_of(self.layout, rules, self.stop)?;
        for clue in self.clues() {
            poll(self.stop)?;
            let is_needed = match clue {
                Clue::Given(cell) => {
                    let mut start = start_of(&model, givens);
                    start[cell] = model.start[cell] - Digits::only(solution.digits()[cell].into());
                    engine::find(&model, &start, self.stop)?.is_some()
                }
                Clue::Rule(at) => {
                    let model = model_of(
                        self.layout,
                        rules[..at].iter().chain(&rules[at + 1..]),
                        self.stop,
                    )?;
                    engine::count(&model, &start_of(&model, givens), 2, self.stop)?.0 > 1
                }
            };
            if !is_needed {
                redundant.push(clue);
            }
        }
        Ok(())
    }

    /// Drops clues in ever smaller runs, as long as the rest stay impossible. Quick searches go
    /// first, which keeps to a contradiction that is plain to see.
    fn shrink(&self, clues: &mut Vec<Clue>) -> Result<(), Stopped> {
        let runs =
            std::iter::successors(Some(clues.len()), |&run| (run > 1).then(|| run.div_ceil(2)));
        let mut needed = Vec::new();
        for (run, most_polls) in runs.map(|run| (run.max(1), QUICK_POLLS)).chain([(1, u32::MAX)]) {
            let mut at = 0;
            while at < clues.len() {
                poll(self.stop)?;
                let end = clues.len().min(at + run);
                let rest = [&clues[..at], &clues[end..]].concat();
                let polls = Cell::new(0_u32);
                let stop =
                    || polls.replace(polls.get().saturating_add(1)) > most_polls || (self.stop)();
                let is_known = clues[at..end].iter().any(|clue| needed.contains(clue));
                match if is_known { Ok(true) } else { self.is_possible(&rest, &stop) } {
                    Ok(false) => *clues = rest,
                    Ok(true) if run == 1 => {
                        needed.push(clues[at]);
                        at = end;
                    }
                    _ => at = end,
                }
            }
        }
        poll(self.stop)
    }

    fn is_possible(&self, clues: &[Clue], stop: Stop<'_>) -> Result<bool, Stopped> {
        let mut givens = vec![0; self.layout.size.pow(2)];
        let mut rules = Vec::new();
        for &clue in clues {
            match clue {
                Clue::Given(cell) => givens[cell] = self.puzzle.givens().digits()[cell],
                Clue::Rule(at) => rules.push(&self.puzzle.rules()[at]),
            }
        }
        let model = model_of(self.layout, rules, self.stop)?;
        Ok(engine::find(&model, &start_of(&model, &givens), stop)?.is_some())
    }
}
