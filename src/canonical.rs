//! The minlex form, which is the same for a puzzle and all its disguises.
//!
//! It is built a row at a time, from all the arrangements that tie for the smallest rows so far.
//! Columns that have been blank until now are left unordered, which keeps those ties few.

use arrayvec::ArrayVec;

use crate::grid::Grid;
use crate::solver::Impossible;

type Rows = [[u8; 9]; 9];
/// A row as it would be written, in its three stacks.
type Labels = [[u8; 3]; 3];

const BLANK: u8 = 0;
/// A digit that has no label yet. It will get one above all the others.
const UNLABELLED: u8 = 10;
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

impl Grid {
    /// The smallest line, a blank counting as 0, that relabelling digits, transposing, and
    /// permuting bands, stacks and the lines within them can make of this grid. Two puzzles are the
    /// same in disguise just when these are equal.
    ///
    /// The puzzle need not be solvable. The only error is [`Impossible::DuplicateGivens`].
    pub fn canonical(&self) -> Result<Self, Impossible> {
        if self.has_conflicts() {
            return Err(Impossible::of(self));
        }
        let rows = self.rows();
        let transposed = std::array::from_fn(|column| rows.map(|row| row[column]));
        let mut ties = vec![Arrangement::new(&rows), Arrangement::new(&transposed)];
        let mut winners = Vec::new();
        let mut next_ties = Vec::new();
        let mut values = [0; 81];
        for written in values.as_chunks_mut::<9>().0 {
            let mut smallest = u64::MAX;
            for (at, tie) in ties.iter().enumerate() {
                for row in tie.next_rows() {
                    let rank = rank(tie.smallest(row));
                    if rank < smallest {
                        smallest = rank;
                        winners.clear();
                    }
                    if rank == smallest {
                        winners.push((at, row));
                    }
                }
            }
            for (at, row) in winners.drain(..) {
                ties[at].extend(row, &mut next_ties);
            }
            std::mem::swap(&mut ties, &mut next_ties);
            next_ties.clear();
            written.copy_from_slice(ties[0].labels_of(ties[0].last_row).as_flattened());
        }
        Ok(Self::from_values(values))
    }
}

/// The first rows of one arrangement of the grid, and what they have decided.
#[derive(Clone, Copy)]
struct Arrangement<'a> {
    rows: &'a Rows,
    used_rows: u16,
    last_row: u8,
    stacks: [Stack; 3],
    /// By digit.
    labels: [u8; 10],
    labels_used: u8,
}

#[derive(Clone, Copy)]
struct Stack {
    columns: [u8; 3],
    /// This many of its first columns have been blank so far, and may still change places.
    free: u8,
}

impl<'a> Arrangement<'a> {
    fn new(rows: &'a Rows) -> Self {
        let mut labels = [UNLABELLED; 10];
        labels[0] = BLANK;
        let stacks = [[0, 1, 2], [3, 4, 5], [6, 7, 8]].map(|columns| Stack { columns, free: 3 });
        Self { rows, used_rows: 0, last_row: 0, stacks, labels, labels_used: 0 }
    }

    /// The rest of the band, or the start of another. Of blank rows that are alike, one will do.
    fn next_rows(&self) -> impl Iterator<Item = u8> {
        let is_unused = |row: u8| self.used_rows >> row & 1 == 0;
        let is_blank = |row: u8| self.rows[usize::from(row)] == [BLANK; 9];
        let band = self.last_row / 3 * 3;
        let rows =
            if self.used_rows.count_ones().is_multiple_of(3) { 0..9 } else { band..band + 3 };
        let has_a_twin = move |row: u8| {
            is_blank(row) && (row / 3 * 3..row).any(|other| is_unused(other) && is_blank(other))
        };
        rows.filter(move |&row| is_unused(row) && !has_a_twin(row))
    }

    fn labels_of(&self, row: u8) -> Labels {
        let digits = &self.rows[usize::from(row)];
        let label = |column: u8| self.labels[usize::from(digits[usize::from(column)])];
        self.stacks.map(|stack| stack.columns.map(label))
    }

    fn free_stacks(&self) -> u8 {
        self.stacks.iter().take_while(|stack| stack.free == 3).count() as u8
    }

    fn sorted_stacks(&self, labels: Labels) -> Labels {
        std::array::from_fn(|at| sorted(labels[at], self.stacks[at].free))
    }

    /// The smallest that `row` can be made by moving what is free.
    fn smallest(&self, row: u8) -> Labels {
        sorted(self.sorted_stacks(self.labels_of(row)), self.free_stacks())
    }

    /// Adds every way to go on with `row` at its smallest.
    fn extend(&self, row: u8, arrangements: &mut Vec<Self>) {
        let labels = self.labels_of(row);
        let ways: [ArrayVec<Stack, 6>; 3] = std::array::from_fn(|at| {
            let Stack { columns, free } = self.stacks[at];
            let still_free = labels[at][..free.into()].iter().filter(|&&it| it == BLANK).count();
            let stack = |order: [usize; 3]| Stack {
                columns: order.map(|from| columns[from]),
                free: still_free as u8,
            };
            sorting_orders(labels[at], free, BLANK).map(stack).collect()
        });
        for order in sorting_orders(self.sorted_stacks(labels), self.free_stacks(), [BLANK; 3]) {
            for &left in &ways[order[0]] {
                for &middle in &ways[order[1]] {
                    let with = |&right: &Stack| self.with(row, [left, middle, right]);
                    arrangements.extend(ways[order[2]].iter().map(with));
                }
            }
        }
    }

    fn with(&self, row: u8, stacks: [Stack; 3]) -> Self {
        let mut next =
            Self { used_rows: self.used_rows | 1 << row, last_row: row, stacks, ..*self };
        for column in stacks.iter().flat_map(|stack| stack.columns) {
            let digit = self.rows[usize::from(row)][usize::from(column)];
            if next.labels[usize::from(digit)] == UNLABELLED {
                next.labels_used += 1;
                next.labels[usize::from(digit)] = next.labels_used;
            }
        }
        next
    }
}

fn rank(labels: Labels) -> u64 {
    labels.as_flattened().iter().fold(0, |rank, &label| rank << 4 | u64::from(label))
}

/// With the first `free` items in ascending order.
fn sorted<T: Ord + Copy>([a, b, c]: [T; 3], free: u8) -> [T; 3] {
    let low = a.min(b);
    let high = a.max(b);
    match free {
        0 | 1 => [a, b, c],
        2 => [low, high, c],
        _ => [low.min(c), high.min(c).max(low), high.max(c)],
    }
}

/// Every order that gives [`sorted`]. Blank items stay free, so those are not swapped.
fn sorting_orders<T: Ord + Copy>(
    items: [T; 3],
    free: u8,
    blank: T,
) -> impl Iterator<Item = [usize; 3]> {
    let free = usize::from(free);
    let is_in_order = move |one: usize, other: usize| {
        items[one] < items[other]
            || items[one] == items[other] && (items[one] != blank || one < other)
    };
    ORDERS.into_iter().filter(move |order| {
        (free..3).all(|at| order[at] == at)
            && (1..free).all(|at| is_in_order(order[at - 1], order[at]))
    })
}
