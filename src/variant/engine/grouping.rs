//! Cutting some cells into groups that all differ. The larger the groups, the tighter the bounds on
//! a sum of the cells, and on how often a digit can be among them.

use super::domains::Cell;
use super::peers::Peers;

/// So few cells are grouped as they come.
const FEW: usize = 6;
/// The rows, the columns, the boxes, and one more set of N units.
const KINDS_OF_UNIT: usize = 4;

pub type Grouping = Vec<Vec<Cell>>;

#[derive(Clone, Copy)]
pub struct Grouper<'a> {
    pub size: usize,
    pub peers: &'a Peers,
    pub units: &'a [Vec<Cell>],
}

impl Grouper<'_> {
    /// One grouping for each kind of unit, and one that mixes them.
    pub fn all(self, cells: &[Cell]) -> Vec<Grouping> {
        let units = &self.units[..self.units.len().min(KINDS_OF_UNIT * self.size)];
        let choices = units.chunks(self.size).chain([units]);
        choices.map(|units| self.in_order(&self.fullest_first(cells, units))).collect()
    }

    /// The grouping in which the most pairs of cells share a group.
    pub fn best(self, cells: &[Cell]) -> Grouping {
        let plain = self.in_order(cells);
        if cells.len() <= FEW || plain.len() == 1 {
            return plain;
        }
        let pairs = |groups: &Grouping| groups.iter().map(|it| it.len().pow(2)).sum::<usize>();
        self.all(cells).into_iter().chain([plain]).max_by_key(pairs).unwrap_or_default()
    }

    /// Each cell joins the latest group that can take it.
    fn in_order(self, cells: &[Cell]) -> Grouping {
        let mut groups = Grouping::new();
        for &cell in cells {
            let can_take = |group: &&mut Vec<Cell>| {
                group.len() < self.size && group.iter().all(|&it| self.peers.differ(cell, it))
            };
            match groups.iter_mut().rfind(can_take) {
                Some(group) => group.push(cell),
                None => groups.push(vec![cell]),
            }
        }
        groups
    }

    /// The cells of the unit that has most of them, then those of the next, and so on.
    fn fullest_first(self, cells: &[Cell], units: &[Vec<Cell>]) -> Vec<Cell> {
        let mut is_left = vec![false; self.size * self.size];
        for &cell in cells {
            is_left[usize::from(cell)] = true;
        }
        let mut order = Vec::new();
        loop {
            let left =
                |unit: &Vec<Cell>| unit.iter().filter(|&&it| is_left[usize::from(it)]).count();
            let fullest = units.iter().max_by_key(|unit| left(unit));
            let Some(unit) = fullest.filter(|unit| left(unit) > 1) else { break };
            order.extend(unit.iter().filter(|&&it| std::mem::take(&mut is_left[usize::from(it)])));
        }
        order.extend(cells.iter().filter(|&&it| is_left[usize::from(it)]));
        order
    }
}
