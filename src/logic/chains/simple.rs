//! Cycles and simple forcing chains: single paths of implications on the unchanged position.

use super::path::Path;
use super::reach::Reach;
use super::shortlist::{Keep, Rank, Shortlist};
use super::{Statement, length_bonus};
use crate::grid::{Candidate, Digit};
use crate::logic::position::Position;
use crate::logic::sets::{Candidates, Cells, units_of};
use crate::logic::technique::Technique;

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

/// The rank of a path of `length` implications. Passes come in the order of their kinds.
fn rank((technique, base): (Technique, u8), length: u16) -> Rank {
    let complexity = usize::from(length) + 1;
    let tenths = base + length_bonus(complexity);
    // The scale's own rater adds binary fractions, and these sums come out low.
    let is_a_hair_low =
        technique == Technique::ForcingXChain && matches!(tenths, 72 | 74 | 77 | 79);
    Rank { value: 2 * u16::from(tenths) - u16::from(is_a_hair_low), complexity, kind: 0 }
}

/// Breadth-first searches over one pass's implications. Statements go by their indices here.
pub struct Paths {
    /// Each statement's consequences, as a range of `consequences`.
    spans: Box<[(u16, u16); Statement::COUNT]>,
    consequences: Vec<u16>,
    /// The candidates whose being off implies something in this pass.
    strong: Candidates,
    /// The statements reached, each with its parent's place in this list and its path's length.
    reached: Box<[(u16, u16, u16); Statement::COUNT + 1]>,
    /// For each statement, the last search that reached it.
    stamps: Box<[u16; Statement::COUNT]>,
    /// For each statement, the last search in which it would have ended a chain or a cycle.
    endings: Box<[u16; Statement::COUNT]>,
    stamp: u16,
}

impl Default for Paths {
    fn default() -> Self {
        Self {
            spans: Box::new([(0, 0); _]),
            consequences: Vec::new(),
            strong: Candidates::default(),
            reached: Box::new([(0, 0, 0); _]),
            stamps: Box::new([0; _]),
            endings: Box::new([0; _]),
            stamp: 0,
        }
    }
}

/// What one search looks for.
struct Quest<'a> {
    position: &'a Position,
    start: Statement,
    cycle: Option<(Technique, u8)>,
    chain: Option<(Technique, u8)>,
    /// No path that is found is worth less than one of this kind.
    cheapest: (Technique, u8),
}

impl Paths {
    /// `reach` has surveyed `position`.
    pub fn search(&mut self, position: &Position, reach: &Reach, keep: Keep) -> Shortlist<Path> {
        let mut list = Shortlist::new(keep);
        let removable = reach.removable(position);
        if removable.is_empty() {
            return list;
        }
        let on_cycles = reach.on_useful_cycles(&removable);
        // A candidate that proves itself removes all the others of its cell.
        let mut provable = reach.strong;
        for digit in Digit::all() {
            let others = Digit::all().filter(|&other| other != digit);
            provable[digit] = others.fold(provable[digit], |cells, other| {
                cells - (position.cells(other) - removable[other])
            });
        }
        let mut starts: Vec<Candidate> =
            removable.union(on_cycles).union(provable).iter().collect();
        starts.sort_unstable();
        for pass in &PASSES {
            self.link(position, reach, pass, &removable);
            for &candidate in &starts {
                let is_strong = self.strong.has(candidate);
                let cycle = (is_strong && on_cycles.has(candidate)).then_some(pass.cycle);
                let quest = |start, cycle, chain| Quest {
                    position,
                    start,
                    cycle,
                    chain,
                    cheapest: pass.cycle,
                };
                let chain = pass.chain.filter(|_| removable.has(candidate));
                if cycle.is_some() || chain.is_some() {
                    self.explore(&quest(Statement::on(candidate), cycle, chain), &mut list);
                }
                if pass.chain.is_some() && is_strong && provable.has(candidate) {
                    self.explore(&quest(Statement::off(candidate), None, pass.chain), &mut list);
                }
            }
        }
        list
    }

    /// Lists the implications of the strong candidates, and of the starts.
    fn link(&mut self, position: &Position, reach: &Reach, pass: &Pass, starts: &Candidates) {
        self.consequences.clear();
        self.strong = Candidates::default();
        (self.stamp, *self.stamps, *self.endings) = (0, [0; _], [0; _]);
        for candidate in reach.strong.iter() {
            let start = self.consequences.len();
            let is_usable = |partner: &&Candidate| {
                if partner.cell == candidate.cell { pass.by_cell } else { pass.last_place }
            };
            let partners = reach.partners(candidate).iter().filter(is_usable);
            self.consequences
                .extend(partners.map(|&partner| Statement::on(partner).index() as u16));
            self.spans[Statement::off(candidate).index()] =
                (start as u16, self.consequences.len() as u16);
            if self.consequences.len() > start {
                self.strong.add(candidate);
            }
        }
        // An off statement that implies nothing leads nowhere, so it is left out here.
        for candidate @ Candidate { cell, digit } in self.strong.union(*starts).iter() {
            let start = self.consequences.len();
            let mut add =
                |rival: Candidate| self.consequences.push(Statement::off(rival).index() as u16);
            if pass.by_cell {
                let others = position.digits(cell).without(digit.index()).digits();
                others
                    .map(|other| cell.with(other))
                    .filter(|&it| self.strong.has(it))
                    .for_each(&mut add);
            }
            let mut peers = self.strong[digit] & Cells::seeing(cell);
            for unit in units_of(cell).map(Cells::of) {
                for peer in peers & unit {
                    add(peer.with(digit));
                }
                peers = peers - unit;
            }
            self.spans[Statement::on(candidate).index()] =
                (start as u16, self.consequences.len() as u16);
        }
    }

    fn span(&self, statement: u16) -> std::ops::Range<usize> {
        let (start, end) = self.spans[usize::from(statement)];
        start.into()..end.into()
    }

    /// Offers the cycles through the start, and the shortest chain from it to its opposite.
    fn explore(&mut self, quest: &Quest<'_>, list: &mut Shortlist<Path>) {
        let Quest { position, start, cycle, chain, cheapest } = *quest;
        let first = start.index() as u16;
        let opposite = start.opposite().index() as u16;
        let slot = list.slot_to_conclude(position, start.opposite());
        let bound = if cycle.is_some() { list.bound() } else { list.rank(slot) };
        self.stamp += 1;
        // Implications hold in reverse, so what implies a statement is the opposite of what its
        // opposite implies. On statements that do so end a chain, and off ones a cycle.
        for edge in self.span(first).chain(if cycle.is_some() { self.span(opposite) } else { 0..0 })
        {
            self.endings[usize::from(self.consequences[edge] ^ 1)] = self.stamp;
        }
        self.stamps[usize::from(first)] = self.stamp;
        self.reached[0] = (first, 0, 1);

        let mut at = 0;
        let mut end = 1;
        let mut level = 0;
        let mut chain_end = None;
        while at < end {
            let (statement, _, length) = self.reached[at];
            if length > level {
                level = length;
                if bound.is_some_and(|bound| rank(cheapest, length) >= bound) {
                    break;
                }
            }
            let like_start = length % 2 == 1 && at > 0;
            if like_start && self.endings[usize::from(statement)] == self.stamp {
                chain_end = chain_end.or(Some(at));
                if cycle.is_none() {
                    break;
                }
            }
            let mut closes = false;
            let consequences = &self.consequences[self.span(statement)];
            for &next in consequences {
                // Whether a statement is new cannot be predicted, so this is done without a branch.
                self.reached[end] = (next, at as u16, length + 1);
                end += usize::from(
                    std::mem::replace(&mut self.stamps[usize::from(next)], self.stamp)
                        != self.stamp,
                );
                closes |= self.endings[usize::from(next)] == self.stamp;
            }
            if closes & like_start
                && let Some(kind) = cycle
            {
                let lasts =
                    consequences.iter().filter(|&&it| self.endings[usize::from(it)] == self.stamp);
                for last in lasts.map(|&last| Statement::from_index(last)) {
                    if let Some(removals) = self.cycle_removals(position, at, last) {
                        let slot = list.slot_to_remove(&removals);
                        list.offer(slot, rank(kind, length), || {
                            Path::cycle(kind, self.path(at, last), removals)
                        });
                    }
                }
            }
            at += 1;
        }
        if let (Some(at), Some(kind)) = (chain_end, chain) {
            list.offer(slot, rank(kind, self.reached[at].2), || {
                Path::chain(kind, self.path(at, start.opposite()))
            });
        }
    }

    /// `reached[at]`, and so on back to the start.
    fn ancestors(&self, at: usize) -> impl Iterator<Item = Statement> {
        let places =
            std::iter::successors(Some(at), |&at| (at > 0).then(|| self.reached[at].1.into()));
        places.map(|at| Statement::from_index(self.reached[at].0))
    }

    /// The statements from the start to `reached[at]`, and then `last`.
    fn path(&self, at: usize, last: Statement) -> Vec<Statement> {
        let mut path = Vec::with_capacity(usize::from(self.reached[at].2) + 2);
        path.extend([last].into_iter().chain(self.ancestors(at)));
        path.reverse();
        path
    }

    /// Either all the cycle's on candidates are true, or all its off ones.
    fn cycle_removals(
        &self,
        position: &Position,
        at: usize,
        last: Statement,
    ) -> Option<Candidates> {
        let mut seeing = [Candidates::default(); 2];
        let mut cells = Cells::only(last.candidate.cell);
        seeing[0][last.candidate.digit] = Cells::seeing(last.candidate.cell);
        for statement @ Statement { candidate: Candidate { cell, digit }, on } in self.ancestors(at)
        {
            if statement == last {
                return None;
            }
            seeing[usize::from(on)][digit] |= Cells::seeing(cell);
            cells = cells.with(cell);
        }
        let [mut removals, seeing_on] = seeing;
        removals.keep_only(&seeing_on);
        removals.keep_only(&position.by_digit);
        removals.keep_only_cells(Cells::ALL - cells);
        (!removals.is_empty()).then_some(removals)
    }
}
