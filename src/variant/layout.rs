//! The groups of N cells that a puzzle's rules draw on its board. Cells go by their numbers here.

use super::{Diagonals, Puzzle, Rule};

/// N cells, in reading order.
pub type Group = Vec<usize>;

/// The height and the width. A prime size has a height of 1, which is to say no boxes.
pub fn default_box(size: usize) -> (usize, usize) {
    let height = (1..=size.isqrt()).rfind(|&height| size.is_multiple_of(height)).unwrap_or(1);
    (height, size / height)
}

/// The groups of cells to which `key`, given a row and a column, gives the same number.
pub fn groups_by(size: usize, key: impl Fn(usize, usize) -> usize) -> Vec<Group> {
    let mut groups = Vec::new();
    for cell in 0..size * size {
        let key = key(cell / size, cell % size);
        groups.resize_with(groups.len().max(key + 1), Vec::new);
        groups[key].push(cell);
    }
    groups.retain(|group| !group.is_empty());
    groups
}

pub fn rows(size: usize) -> Vec<Group> {
    groups_by(size, |row, _| row)
}

pub fn columns(size: usize) -> Vec<Group> {
    groups_by(size, |_, column| column)
}

pub fn boxes(size: usize, (height, width): (usize, usize)) -> Vec<Group> {
    groups_by(size, |row, column| row / height * height + column / width)
}

/// The cells that share a side with this one.
pub fn neighbours(size: usize, cell: usize) -> impl Iterator<Item = usize> + Clone {
    let (row, column) = (cell / size, cell % size);
    let sides = [
        (row > 0, cell.wrapping_sub(size)),
        (column > 0, cell.wrapping_sub(1)),
        (column + 1 < size, cell + 1),
        (row + 1 < size, cell + size),
    ];
    sides.into_iter().filter_map(|(is_there, cell)| is_there.then_some(cell))
}

/// Whether each of `cells` can be reached from any other by steps among them.
pub fn is_connected(size: usize, cells: &[usize]) -> bool {
    let (mut reached, mut at) = (Vec::from_iter(cells.first().copied()), 0);
    while let Some(&cell) = reached.get(at) {
        for next in neighbours(size, cell).filter(|next| cells.contains(next)) {
            if !reached.contains(&next) {
                reached.push(next);
            }
        }
        at += 1;
    }
    reached.len() == cells.len()
}

impl Puzzle {
    pub(crate) fn has_default_boxes(&self) -> bool {
        !self.rules().iter().any(Rule::replaces_boxes)
    }

    /// The shapes of its boxes, of which there is seldom more than one.
    pub(super) fn box_shapes(&self) -> Vec<(usize, usize)> {
        let has_default = self.has_default_boxes();
        let mut shapes: Vec<_> = self
            .rules()
            .iter()
            .filter_map(Rule::box_shape)
            .chain(has_default.then(|| default_box(self.size())))
            .collect();
        shapes.retain(|&(height, width)| height > 1 && width > 1);
        shapes.sort_unstable();
        shapes.dedup();
        shapes
    }

    /// Each way in which it is cut into boxes or regions.
    pub(super) fn partitions(&self) -> Vec<Vec<Group>> {
        let size = self.size();
        let regions = |rule: &Rule| match rule {
            Rule::Jigsaw { regions } => {
                Some(groups_by(size, |row, column| regions[row][column].into()))
            }
            _ => None,
        };
        let boxes = self.box_shapes().into_iter().map(|shape| boxes(size, shape));
        boxes.chain(self.rules().iter().filter_map(regions)).collect()
    }

    /// The rows, the columns, and the boxes or regions.
    pub(super) fn main_groups(&self) -> Vec<Group> {
        [rows(self.size()), columns(self.size()), self.partitions().concat()].concat()
    }
}

impl Rule {
    pub(super) fn box_shape(&self) -> Option<(usize, usize)> {
        match *self {
            Self::Boxes { height, width } => Some((height.into(), width.into())),
            _ => None,
        }
    }

    /// The diagonals or the windows, which are drawn shaded.
    pub(super) fn shaded_groups(&self, size: usize) -> Vec<Group> {
        match self {
            Self::Diagonal { which } => {
                let main = (*which != Diagonals::Anti)
                    .then(|| (0..size).map(|row| row * size + row).collect());
                let anti = (*which != Diagonals::Main)
                    .then(|| (1..=size).map(|row| row * (size - 1)).collect());
                main.into_iter().chain(anti).collect()
            }
            Self::Windoku {} => {
                let is_window =
                    |group: &Group| group[size - 1] - group[0] == (size.isqrt() - 1) * (size + 1);
                windoku_groups(size).into_iter().filter(is_window).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// The windows, and the groups of the cells between them, which must then hold each digit too.
pub fn windoku_groups(size: usize) -> Vec<Group> {
    let side = size.isqrt();
    let strip = |line: usize| if line.is_multiple_of(side + 1) { 0 } else { line / (side + 1) + 1 };
    groups_by(size, |row, column| strip(row) * side + strip(column))
}
