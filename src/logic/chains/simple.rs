//! Cycles and simple forcing chains: single paths of implications on the unchanged position.

use super::{Inference, Proof, Rule, Shape, Statement, length_bonus};
use crate::grid::{Candidate, Digit};
use crate::logic::deduction::{Best, Deduction, Pattern};
use crate::logic::position::Position;
use crate::logic::sets::{Candidates, Cells, units_of};
use crate::logic::technique::Technique;
use crate::stop::{Stop, Stopped, poll};

/// Which implications a search may use, and what its finds are worth.
struct Pass {
    by_cell: bool,
    last_place: bool,
    cycle: (Technique, u8),
    chain: Option<(Technique, u8)>,
}

const PASSES: [Pass; 3] = [
    Pass {
        by_cell: false,
        last_place: true,
        cycle: (Technique::XCycle, 65),
        chain: Some((Technique::ForcingXChain, 66)),
    },
    Pass { by_cell: true, last_place: false, cycle: (Technique::YCycle, 65), chain: None },
    Pass {
        by_cell: true,
        last_place: true,
        cycle: (Technique::MixedCycle, 70),
        chain: Some((Technique::ForcingChain, 70)),
    },
];

/// By value, then by complexity.
type Rank = (u8, usize);

pub fn best(position: &Position, stop: Stop<'_>) -> Result<Option<Deduction>, Stopped> {
    let mut best = Best::<Rank, Deduction>::new();
    for pass in &PASSES {
        poll(stop)?;
        let mut search = Search::new(position, pass);
        let starts = position
            .candidates()
            .filter(|start| pass.last_place || position.digits(start.cell).len() == 2);
        for start in starts {
            search.explore(Statement::on(start), &mut best);
            if pass.chain.is_some() {
                search.explore(Statement::off(start), &mut best);
            }
        }
    }
    Ok(best.take())
}

/// A breadth-first search over one pass's implications.
struct Search<'a> {
    position: &'a Position,
    pass: &'a Pass,
    /// Each statement's consequences, as a range of `consequences`.
    spans: Vec<(u16, u16)>,
    /// Statements by their indices, here and below.
    consequences: Vec<u16>,
    /// The candidates whose being off implies something.
    strong: Candidates,
    /// Room for the statements reached, each with its parent's place in this list and its path's length.
    reached: Vec<(u16, u16, u16)>,
    /// For each statement, the last search that reached it.
    stamps: Vec<u16>,
    /// For each statement, the last search in which it would have ended a chain or a cycle.
    endings: Vec<u16>,
    stamp: u16,
}

impl<'a> Search<'a> {
    fn new(position: &'a Position, pass: &'a Pass) -> Self {
        let (mut spans, mut consequences) =
            (vec![(0, 0); Statement::COUNT], Vec::with_capacity(2048));
        let mut strong = Candidates::default();
        for candidate @ Candidate { cell, digit } in position.candidates() {
            let start = consequences.len();
            let other =
                position.digits(cell).without(digit.index()).single().filter(|_| pass.by_cell);
            consequences
                .extend(other.map(|other| Statement::on(cell.with(Digit::from_index(other)))));
            for unit in units_of(cell)
                .into_iter()
                .filter(|&unit| pass.last_place && position.places(unit)[digit.index()].len() == 2)
            {
                let other = (position.cells(digit) & Cells::of(unit)).without(cell).first();
                consequences.extend(other.map(|other| Statement::on(other.with(digit))));
            }
            spans[Statement::off(candidate).index()] = (start as u16, consequences.len() as u16);
            if consequences.len() > start {
                strong.add(candidate);
            }
        }
        // An off statement that implies nothing leads nowhere, so it is left out here.
        for candidate @ Candidate { cell, digit } in position.candidates() {
            let start = consequences.len();
            if pass.by_cell {
                let others = position
                    .digits(cell)
                    .without(digit.index())
                    .digits()
                    .map(|other| cell.with(other));
                consequences.extend(others.filter(|&other| strong.has(other)).map(Statement::off));
            }
            let mut peers = strong[digit].without(cell);
            for unit in units_of(cell).map(Cells::of) {
                consequences.extend((peers & unit).map(|peer| Statement::off(peer.with(digit))));
                peers = peers - unit;
            }
            spans[Statement::on(candidate).index()] = (start as u16, consequences.len() as u16);
        }
        Self {
            position,
            pass,
            spans,
            consequences: consequences.iter().map(|statement| statement.index() as u16).collect(),
            strong,
            reached: vec![(0, 0, 0); Statement::COUNT + 1],
            stamps: vec![0; Statement::COUNT],
            endings: vec![0; Statement::COUNT],
            stamp: 0,
        }
    }

    fn span(&self, statement: u16) -> std::ops::Range<usize> {
        let (start, end) = self.spans[usize::from(statement)];
        start.into()..end.into()
    }

    /// Offers the cycles through `start`, and the shortest chain from it to its opposite.
    fn explore(&mut self, start: Statement, best: &mut Best<Rank, Deduction>) {
        let rank = |base: u8, length: u16| {
            (base + length_bonus(usize::from(length) + 1), usize::from(length) + 1)
        };
        let (first, opposite) = (start.index() as u16, start.opposite().index() as u16);
        let may_cycle = start.on && self.strong.has(start.candidate);
        if self.span(first).is_empty() || !may_cycle && self.pass.chain.is_none() {
            return;
        }
        self.stamp += 1;
        // Implications hold in reverse, so what implies a statement is the opposite of what its
        // opposite implies. On statements that do so end a chain, and off ones a cycle.
        for edge in self.span(first).chain(if start.on { self.span(opposite) } else { 0..0 }) {
            self.endings[usize::from(self.consequences[edge] ^ 1)] = self.stamp;
        }
        self.stamps[usize::from(first)] = self.stamp;
        self.reached[0] = (first, 0, 1);

        let (mut at, mut end, mut level, mut chain_end) = (0, 1, 0, None);
        while at < end {
            let (statement, _, length) = self.reached[at];
            if length > level {
                level = length;
                if best.rank().is_some_and(|&best| rank(self.pass.cycle.1, length) >= best) {
                    break;
                }
            }
            let like_start = length % 2 == 1 && at > 0;
            if like_start && self.endings[usize::from(statement)] == self.stamp {
                chain_end = chain_end.or(Some(at));
                if !may_cycle {
                    break;
                }
            }
            let (mut closes, consequences) = (false, &self.consequences[self.span(statement)]);
            for &next in consequences {
                // Whether a statement is new cannot be predicted, so this is done without a branch.
                self.reached[end] = (next, at as u16, length + 1);
                end += usize::from(
                    std::mem::replace(&mut self.stamps[usize::from(next)], self.stamp)
                        != self.stamp,
                );
                closes |= self.endings[usize::from(next)] == self.stamp;
            }
            if closes & may_cycle & like_start {
                let (technique, base) = self.pass.cycle;
                let rank = rank(base, length);
                for &last in consequences
                    .iter()
                    .filter(|&&next| self.endings[usize::from(next)] == self.stamp)
                {
                    best.offer(rank, || {
                        self.cycle(at, Statement::from_index(last), technique, rank.0)
                    });
                }
            }
            at += 1;
        }
        if let (Some(at), Some((technique, base))) = (chain_end, self.pass.chain) {
            let rank = rank(base, self.reached[at].2);
            best.offer(rank, || {
                let proof = self.proof(Shape::Contradiction, &self.path(at, start.opposite()));
                Some(start.opposite().conclude(technique, rank.0, proof))
            });
        }
    }

    /// The statements from the start to `reached[at]`, and then `last`.
    fn path(&self, at: usize, last: Statement) -> Vec<Statement> {
        let ancestors =
            std::iter::successors(Some(at), |&at| (at > 0).then(|| self.reached[at].1.into()));
        let mut path: Vec<_> = std::iter::once(last)
            .chain(ancestors.map(|at| Statement::from_index(self.reached[at].0)))
            .collect();
        path.reverse();
        path
    }

    /// Either all the cycle's on candidates are true, or all its off ones.
    fn cycle(
        &self,
        at: usize,
        last: Statement,
        technique: Technique,
        tenths: u8,
    ) -> Option<Deduction> {
        let (mut seeing, mut cells) = ([Candidates::default(); 2], Cells::NONE);
        let (mut statement, mut next) = (last, Some(at));
        loop {
            seeing[usize::from(statement.on)][statement.candidate.digit] |=
                Cells::seeing(statement.candidate.cell);
            cells = cells.with(statement.candidate.cell);
            let Some(at) = next else { break };
            (statement, next) = (
                Statement::from_index(self.reached[at].0),
                (at > 0).then(|| self.reached[at].1.into()),
            );
            if statement == last {
                return None;
            }
        }
        let mut removals = Candidates::default();
        Digit::all().for_each(|digit| {
            removals[digit] =
                (self.position.cells(digit) & seeing[0][digit] & seeing[1][digit]) - cells
        });
        if removals.is_empty() {
            return None;
        }
        let mut path = self.path(at, last);
        path.push(path[0]);
        Deduction::removing(
            technique,
            tenths,
            removals,
            Pattern::Chain(self.proof(Shape::Cycle, &path)),
        )
    }

    fn proof(&self, shape: Shape, path: &[Statement]) -> Proof {
        let rule = |from: Candidate, to: Statement| {
            let pair = Cells::only(from.cell).with(to.candidate.cell);
            let conjugate = |&unit: &_| self.position.places(unit)[from.digit.index()].len() == 2;
            match to.on {
                false => Rule::Exclusion(from),
                true if from.cell == to.candidate.cell => Rule::LastDigit,
                true => {
                    pair.common_units().find(conjugate).map_or(Rule::LastDigit, Rule::LastPlace)
                }
            }
        };
        let inference = |at: usize| {
            let before = at.checked_sub(1).map(|before| path[before]);
            let rule = before.map_or(Rule::Assumed, |before| rule(before.candidate, path[at]));
            Inference {
                statement: path[at],
                rule,
                reasons: before.into_iter().collect(),
                pattern: None,
            }
        };
        Proof { shape, branches: vec![(0..path.len()).map(inference).collect()] }
    }
}
