//! The next thing to tell a player.

use super::path::Reasoner;
use super::position::Position;
use super::rate::LogicError;
use super::step::{HIGHEST_LEVEL, Step};
use super::what_if::needed;
use super::words::Teacher;
use crate::logic::{Goal, Mistake};
use crate::stop::{self, Stop, Stopped};
use crate::variant::board::{Board, Candidate, Place};
use crate::variant::engine::Digits;
use crate::variant::puzzle::Puzzle;

/// How far a player has got.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Their board. It may leave out the givens.
    pub position: Board,
    /// The digits pencilled into each cell, in reading order. An empty list is "not marked".
    pub candidates: Vec<Vec<u8>>,
}

impl From<Board> for Progress {
    fn from(position: Board) -> Self {
        Self { candidates: vec![Vec::new(); position.digits().len()], position }
    }
}

/// What [`Puzzle::hint`] has to say.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// These cells are wrong.
    Mistakes(Vec<(Place, Mistake)>),
    /// One step, or those that lead to a digit, and the progress after them.
    Steps(Vec<Step>, Progress),
    /// No technique applies, so one digit is revealed.
    Beyond(Candidate, Progress),
    /// The board is full and right.
    Solved,
}

impl Puzzle {
    /// A hint on this puzzle for a player who has got as far as `progress`.
    pub fn hint(&self, progress: &Progress, goal: Goal) -> Result<Hint, LogicError> {
        stop::never(|stop| self.hint_until(progress, goal, stop))
    }

    /// [`Puzzle::hint`], which `stop` can end early.
    pub fn hint_until(
        &self,
        progress: &Progress,
        goal: Goal,
        stop: Stop<'_>,
    ) -> Result<Result<Hint, LogicError>, Stopped> {
        let digits = match self.with_givens(&progress.position) {
            Ok(board) => board.digits,
            Err(error) => return Ok(Err(error)),
        };
        let solution = match self.only_solution(stop)? {
            Ok(solution) => solution.digits,
            Err(error) => return Ok(Err(error)),
        };
        let marks = |cell: usize| {
            progress.candidates.get(cell).filter(|it| digits[cell] == 0 && !it.is_empty())
        };
        let mistake = |cell: usize| {
            let kind = match marks(cell) {
                Some(marks) if !marks.contains(&solution[cell]) => Mistake::MissingCandidate,
                None if digits[cell] != 0 && digits[cell] != solution[cell] => Mistake::WrongDigit,
                _ => return None,
            };
            Some((Place::of(cell, self.size()), kind))
        };
        let mistakes: Vec<_> = (0..digits.len()).filter_map(mistake).collect();
        if !mistakes.is_empty() {
            return Ok(Ok(Hint::Mistakes(mistakes)));
        }
        if digits == solution {
            return Ok(Ok(Hint::Solved));
        }
        let reasoner = Reasoner::new(self.layout(), self.rules(), stop)?;
        let mut position = Position::new(&reasoner.facts, &digits);
        for cell in 0..digits.len() {
            if let Some(marks) = marks(cell) {
                position.remove(
                    cell,
                    reasoner.facts.all.filter(|&it| !marks.contains(&(it as u8))).collect(),
                );
            }
        }
        advise(&reasoner, position, &solution, goal, stop).map(Ok)
    }

    /// The player's board, with any givens that it leaves out.
    pub(crate) fn with_givens(&self, position: &Board) -> Result<Board, LogicError> {
        if position.size() != self.size() {
            return Err(LogicError::WrongSize);
        }
        let mut board = position.clone();
        for (cell, &digit) in self.givens().digits().iter().enumerate().filter(|(_, it)| **it != 0)
        {
            if ![0, digit].contains(&std::mem::replace(&mut board.digits[cell], digit)) {
                return Err(LogicError::ChangedGiven(Candidate {
                    place: Place::of(cell, self.size()),
                    digit,
                }));
            }
        }
        Ok(board)
    }
}

fn advise(
    reasoner: &Reasoner<'_>,
    mut position: Position,
    solution: &[u8],
    goal: Goal,
    stop: Stop<'_>,
) -> Result<Hint, Stopped> {
    let facts = &reasoner.facts;
    let mut ahead = position.clone();
    let mut findings = Vec::new();
    loop {
        let Some(finding) = reasoner.next(&mut ahead, solution, HIGHEST_LEVEL, stop)? else {
            let open = (0..solution.len()).filter(|&cell| !ahead.is_filled[cell]);
            let cell = open.min_by_key(|&cell| ahead.open(cell).len()).unwrap_or(0);
            position.fill(facts, cell, solution[cell].into());
            let revealed = Candidate { place: Place::of(cell, facts.size), digit: solution[cell] };
            return Ok(Hint::Beyond(revealed, progress_of(&position)));
        };
        ahead.apply(facts, &finding);
        let is_enough = goal == Goal::Step || finding.place.is_some();
        findings.push(finding);
        if is_enough {
            break;
        }
    }
    let mut steps = Vec::new();
    for finding in needed(facts, &position, findings).0 {
        steps.push(Teacher { facts, position: &position }.step(&finding));
        position.apply(facts, &finding);
    }
    Ok(Hint::Steps(steps, progress_of(&position)))
}

fn progress_of(position: &Position) -> Progress {
    let marks = |digits: Digits| digits.map(|digit| digit as u8).collect();
    let candidates =
        (0..position.candidates.len()).map(|cell| marks(position.open(cell))).collect();
    Progress { position: Board::trusted(position.digits()), candidates }
}
