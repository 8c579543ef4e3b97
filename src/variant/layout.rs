//! The shape of a board: its rows, columns and boxes. Cells go by their numbers here.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

pub const SIZES: RangeInclusive<usize> = 4..=25;

/// N cells, in reading order.
pub type Group = Vec<usize>;
/// Two cells, the lower number first.
pub type Pair = [usize; 2];

pub const SIDE_BY_SIDE: [(usize, isize); 2] = [(0, 1), (1, 0)];

/// What a rule may need to know of the others.
#[derive(Clone, Debug)]
pub struct Layout {
    pub size: usize,
    /// The heights and widths of its boxes, of which there is seldom more than one shape.
    pub box_shapes: Vec<(usize, usize)>,
    /// The shape that rules about a cell's place in its box go by, even if there are no boxes.
    pub box_shape: (usize, usize),
    /// The regions of each jigsaw.
    pub jigsaws: Vec<Vec<Group>>,
    /// The pairs that have a dot of any kind, and those that have an X or a V.
    pub dotted: BTreeSet<Pair>,
    pub lettered: BTreeSet<Pair>,
}

impl Layout {
    /// Each way in which it is cut into boxes or regions.
    pub fn partitions(&self) -> Vec<Vec<Group>> {
        let boxes = self.box_shapes.iter().map(|&shape| boxes(self.size, shape));
        boxes.chain(self.jigsaws.iter().cloned()).collect()
    }

    /// The rows, the columns, and the boxes or regions.
    pub fn main_groups(&self) -> Vec<Group> {
        [rows(self.size), columns(self.size), self.partitions().concat()].concat()
    }

    /// The number of each cell's region, or else of its box.
    pub fn regions(&self) -> Vec<usize> {
        let groups = self.jigsaws.first().cloned();
        numbered(self.size, &groups.unwrap_or_else(|| boxes(self.size, self.box_shape)))
    }
}

/// The number of each cell's group, from 0.
pub fn numbered(size: usize, groups: &[Group]) -> Vec<usize> {
    let mut numbers = vec![0; size * size];
    for (number, group) in groups.iter().enumerate() {
        for &cell in group {
            numbers[cell] = number;
        }
    }
    numbers
}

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
    (0..size).map(|index| row(size, index)).collect()
}

pub fn columns(size: usize) -> Vec<Group> {
    (0..size).map(|index| column(size, index)).collect()
}

pub fn row(size: usize, index: usize) -> Group {
    (index * size..(index + 1) * size).collect()
}

pub fn column(size: usize, index: usize) -> Group {
    (index..size * size).step_by(size).collect()
}

pub fn boxes(size: usize, (height, width): (usize, usize)) -> Vec<Group> {
    groups_by(size, |row, column| row / height * height + column / width)
}

/// The cells that share a side with this one.
pub fn neighbours(size: usize, cell: usize) -> impl Iterator<Item = usize> + Clone {
    let row = cell / size;
    let column = cell % size;
    let sides = [
        (row > 0, cell.wrapping_sub(size)),
        (column > 0, cell.wrapping_sub(1)),
        (column + 1 < size, cell + 1),
        (row + 1 < size, cell + size),
    ];
    sides.into_iter().filter_map(|(is_there, cell)| is_there.then_some(cell))
}

/// Every two cells that are one of `moves` apart, in rows down and columns to the right.
pub fn pairs(size: usize, moves: &[(usize, isize)]) -> impl Iterator<Item = Pair> {
    (0..size * size).flat_map(move |cell| {
        moves.iter().filter_map(move |&(down, right)| {
            let row = cell / size + down;
            let column = (cell % size).checked_add_signed(right)?;
            (row < size && column < size).then_some([cell, row * size + column])
        })
    })
}

/// The sets into which `cells` fall, when steps between neighbours join them.
pub fn pieces(size: usize, cells: &[usize]) -> Vec<Vec<usize>> {
    let mut left = cells.to_vec();
    let mut pieces = Vec::new();
    while let Some(first) = left.pop() {
        let mut piece = vec![first];
        let mut at = 0;
        while let Some(&cell) = piece.get(at) {
            for next in neighbours(size, cell) {
                piece.extend(left.extract_if(.., |other| *other == next));
            }
            at += 1;
        }
        pieces.push(piece);
    }
    pieces
}

pub fn is_connected(size: usize, cells: &[usize]) -> bool {
    pieces(size, cells).len() <= 1
}

/// Every run of neighbouring rows, of columns and of boxes, and every rectangle of boxes. Each is
/// the numbers of some of the [main groups](Layout::main_groups), which share no cell.
pub fn areas(layout: &Layout) -> Vec<Vec<usize>> {
    let size = layout.size;
    let spans = |count: usize| {
        (0..count).flat_map(move |first| (first + 1..=count).map(move |end| first..end))
    };
    let has_boxes = !layout.box_shapes.is_empty() || !layout.jigsaws.is_empty();
    let mut areas: Vec<Vec<usize>> = Vec::new();
    for sweep in 0..2 + usize::from(has_boxes) {
        areas.extend(spans(size).map(|span| span.map(|unit| sweep * size + unit).collect()));
    }
    if let Some(&(height, width)) = layout.box_shapes.first() {
        for bands in spans(width).filter(|bands| bands.len() > 1) {
            for stacks in spans(height).filter(|stacks| stacks.len() < height) {
                let row = |band| stacks.clone().map(move |stack| 2 * size + band * height + stack);
                areas.push(bands.clone().flat_map(row).collect());
            }
        }
    }
    areas
}

/// Some rows or columns, and as many regions. What each has beyond the other holds the same digits.
pub struct Leftover {
    /// The numbers of some of the [main groups](Layout::main_groups).
    pub lines: Vec<usize>,
    pub regions: Vec<usize>,
    pub inside: Vec<usize>,
    pub outside: Vec<usize>,
}

/// Those of a jigsaw that have up to `most_cells` on each side, the smallest first.
pub fn leftovers(layout: &Layout, most_cells: usize) -> Vec<Leftover> {
    if layout.jigsaws.is_empty() {
        return Vec::new();
    }
    let size = layout.size;
    let groups = layout.main_groups();
    let cells_of =
        |units: &[usize]| units.iter().flat_map(|&unit| &groups[unit]).copied().collect::<Vec<_>>();
    let mut all = Vec::new();
    for lines in areas(layout).into_iter().filter(|units| units[0] < 2 * size && units.len() < size)
    {
        let is_in_lines = |cell: &usize| {
            lines.contains(&if lines[0] < size { cell / size } else { size + cell % size })
        };
        let mut regions: Vec<usize> = (2 * size..3 * size).collect();
        regions.sort_by_cached_key(|&region| {
            groups[region].iter().filter(|it| !is_in_lines(it)).count()
        });
        regions.truncate(lines.len());
        regions.sort_unstable();
        let theirs = cells_of(&regions);
        let outside: Vec<usize> =
            theirs.iter().copied().filter(|cell| !is_in_lines(cell)).collect();
        if (1..=most_cells).contains(&outside.len()) {
            let inside =
                cells_of(&lines).into_iter().filter(|cell| !theirs.contains(cell)).collect();
            all.push(Leftover { lines, regions, inside, outside });
        }
    }
    all.sort_by_key(|leftover| (leftover.inside.len(), leftover.lines.len()));
    all
}
