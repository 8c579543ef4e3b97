//! All that each candidate rules out through plain links, for every candidate at once.
//!
//! This knows no paths and no lengths. It only shows where a search can find something, which is
//! in few places, and often nowhere.

use arrayvec::ArrayVec;

use crate::grid::{Candidate, Digit};
use crate::logic::position::Position;
use crate::logic::sets::{Candidates, Cells, Nine, homes_of};

/// A node that has been given to its component.
const FINISHED: u16 = u16::MAX;

/// A graph of the *strong* candidates: those whose being off turns another on.
pub struct Reach {
    pub strong: Candidates,
    nodes: Vec<Node>,
    /// By candidate. Valid for strong ones.
    node_of: Box<[u16; Candidate::COUNT]>,
    unfinished: Vec<u16>,
}

struct Node {
    candidate: Candidate,
    /// What is on if this is off: by last digit, and then by last place in box, row and column.
    partners: ArrayVec<Candidate, 4>,
    /// All that is off if this is on.
    rules_out: Candidates,
    /// Tarjan's low link: 0 before the visit, and `FINISHED` after.
    low: u16,
    /// The node that stands for all those that imply this one and are implied by it.
    component: u16,
    has_company: bool,
}

impl Default for Reach {
    fn default() -> Self {
        let (strong, nodes, unfinished) = Default::default();
        Self { strong, nodes, node_of: Box::new([0; _]), unfinished }
    }
}

impl Reach {
    pub fn survey(&mut self, position: &Position) {
        self.nodes.clear();
        self.strong = strong_candidates(position);
        for candidate in self.strong.iter() {
            self.node_of[candidate.index()] = self.nodes.len() as u16;
            self.nodes.push(Node {
                candidate,
                partners: partners(position, candidate),
                rules_out: rivals(position, candidate),
                low: 0,
                component: 0,
                has_company: false,
            });
        }
        for node in 0..self.nodes.len() {
            if self.nodes[node].low == 0 {
                self.visit(position, node);
            }
        }
    }

    fn visit(&mut self, position: &Position, at: usize) {
        self.unfinished.push(at as u16);
        let depth = self.unfinished.len() as u16;
        self.nodes[at].low = depth;
        for rival in self.strong_rivals(position, self.nodes[at].candidate) {
            for partner in self.node(rival).partners.clone() {
                let next = usize::from(self.node_of[partner.index()]);
                if self.nodes[next].low == 0 {
                    self.visit(position, next);
                }
                if let Ok([node, next]) = self.nodes.get_disjoint_mut([at, next]) {
                    node.low = node.low.min(next.low);
                    node.rules_out.add_all(&next.rules_out);
                }
            }
        }
        if self.nodes[at].low == depth {
            let members = self.unfinished.drain(usize::from(depth) - 1..);
            let rules_out = self.nodes[at].rules_out;
            let has_company = members.len() > 1;
            for member in members {
                let member = &mut self.nodes[usize::from(member)];
                (member.low, member.component) = (FINISHED, at as u16);
                (member.rules_out, member.has_company) = (rules_out, has_company);
            }
        }
    }

    fn node(&self, strong: Candidate) -> &Node {
        &self.nodes[usize::from(self.node_of[strong.index()])]
    }

    pub fn partners(&self, strong: Candidate) -> &[Candidate] {
        &self.node(strong).partners
    }

    #[inline]
    fn strong_rivals(
        &self,
        position: &Position,
        Candidate { cell, digit }: Candidate,
    ) -> ArrayVec<Candidate, 28> {
        let mut rivals = ArrayVec::new();
        let others = position.digits(cell).without(digit.index()).digits();
        rivals.extend(others.map(|other| cell.with(other)).filter(|&other| self.strong.has(other)));
        rivals.extend((self.strong[digit] & Cells::seeing(cell)).map(|peer| peer.with(digit)));
        rivals
    }

    /// The candidates that rule themselves out. Every simple chain or cycle removes only these.
    pub fn removable(&self, position: &Position) -> Candidates {
        let mut removable = Candidates::default();
        for Node { candidate: Candidate { cell, digit }, partners, .. } in &self.nodes {
            for rules_out in partners.iter().map(|&partner| &self.node(partner).rules_out) {
                removable[*digit] |= rules_out[*digit] & Cells::seeing(*cell);
                for other in position.digits(*cell).without(digit.index()).digits() {
                    removable[other] |= rules_out[other] & Cells::only(*cell);
                }
            }
        }
        removable
    }

    /// The candidates that may lie on a cycle that removes one of `removable`.
    pub fn on_useful_cycles(&self, removable: &Candidates) -> Candidates {
        let mut is_useful = [false; Candidate::COUNT];
        let in_company = || self.nodes.iter().filter(|node| node.has_company);
        for Node { candidate, component, .. } in in_company() {
            is_useful[usize::from(*component)] |=
                removable[candidate.digit].meets(Cells::seeing(candidate.cell));
        }
        let mut useful = Candidates::default();
        in_company()
            .filter(|node| is_useful[usize::from(node.component)])
            .for_each(|node| useful.add(node.candidate));
        useful
    }

    /// All that is off if `candidate` is on.
    pub fn ruled_out_by(&self, position: &Position, candidate: Candidate) -> Candidates {
        if self.strong.has(candidate) {
            return self.node(candidate).rules_out;
        }
        let mut ruled_out = rivals(position, candidate);
        for rival in self.strong_rivals(position, candidate) {
            for &it in self.partners(rival).iter() {
                ruled_out.add_all(&self.node(it).rules_out);
            }
        }
        ruled_out
    }
}

fn strong_candidates(position: &Position) -> Candidates {
    let mut strong = Candidates::default();
    let bivalue = position.cells_with(2..=2);
    for digit in Digit::all() {
        strong[digit] = position.cells(digit) & bivalue;
    }
    for unit in crate::logic::sets::scanned_units() {
        for digit in Nine::which_have_two(position.places(unit)).digits() {
            strong[digit] |= position.cells(digit) & Cells::of(unit);
        }
    }
    strong
}

fn partners(position: &Position, Candidate { cell, digit }: Candidate) -> ArrayVec<Candidate, 4> {
    let other_digit = position.digits(cell).without(digit.index()).single();
    let mut partners =
        ArrayVec::from_iter(other_digit.map(|other| cell.with(Digit::from_index(other))));
    for (unit, at) in homes_of(cell) {
        if let Some(other) = position.places(unit)[digit.index()].without(at.into()).single()
            && let partner = unit.cell(other).with(digit)
            && !partners.contains(&partner)
        {
            partners.push(partner);
        }
    }
    partners
}

/// What is off at once if `candidate` is on.
#[inline]
fn rivals(position: &Position, Candidate { cell, digit }: Candidate) -> Candidates {
    let mut rivals = position.by_digit;
    rivals.keep_only_cells(Cells::only(cell));
    rivals[digit] = position.cells(digit) & Cells::seeing(cell);
    rivals
}
