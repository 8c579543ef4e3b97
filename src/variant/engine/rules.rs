//! What each rule means, as constraints.

use std::collections::HashSet;

use super::digits::Digits;
use super::model::{Builder, Model};
use super::propagators::{Combinations, Sandwich};
use super::{Cell, derived};
use crate::stop::{Stop, Stopped, poll};
use crate::variant::layout::{self, Group};
use crate::variant::{Puzzle, Rule};

const KNIGHT: [(usize, isize); 4] = [(1, 2), (1, -2), (2, 1), (2, -1)];
const KING: [(usize, isize); 4] = [(0, 1), (1, -1), (1, 0), (1, 1)];
const SIDE: [(usize, isize); 2] = [(0, 1), (1, 0)];

pub fn model_of(puzzle: &Puzzle, stop: Stop<'_>) -> Result<Model, Stopped> {
    let mut builder = Builder::new(puzzle.size());
    for (cell, &given) in (0..).zip(&puzzle.givens().digits).filter(|(_, given)| **given != 0) {
        builder.restrict(cell, Digits::only(given.into()));
    }
    add_groups(&mut builder, puzzle.main_groups());
    // A rule about the whole board is short to write and long to apply, so it is applied once.
    let mut applied = HashSet::new();
    for rule in puzzle.rules().iter().filter(|rule| rule.cells().is_some() || applied.insert(*rule))
    {
        poll(stop)?;
        add_rule(&mut builder, rule, puzzle);
    }
    derived::add_sums(&mut builder, puzzle, stop)?;
    builder.finish(stop)
}

fn add_rule(builder: &mut Builder, rule: &Rule, puzzle: &Puzzle) {
    let size = puzzle.size();
    let cells: Vec<Cell> =
        rule.cells().unwrap_or_default().iter().map(|it| it.cell(size) as Cell).collect();
    let along = |builder: &mut Builder, holds: &dyn Fn(u32, u32) -> bool| {
        cells.windows(2).for_each(|pair| builder.relate(pair[0], pair[1], holds));
    };
    match rule {
        Rule::Boxes { .. } | Rule::Jigsaw { .. } | Rule::NoBoxes {} => {}
        Rule::Diagonal { .. } => add_groups(builder, rule.shaded_groups(size)),
        Rule::Windoku {} => add_groups(builder, layout::windoku_groups(size)),
        Rule::DisjointGroups {} => {
            let (height, width) = puzzle
                .rules()
                .iter()
                .find_map(Rule::box_shape)
                .unwrap_or(layout::default_box(size));
            add_groups(
                builder,
                layout::groups_by(size, |row, column| row % height * width + column % width),
            );
        }
        Rule::AntiKnight {} => pairs(size, &KNIGHT).for_each(|pair| builder.must_differ(&pair)),
        Rule::AntiKing {} => pairs(size, &KING).for_each(|pair| builder.must_differ(&pair)),
        Rule::NonConsecutive {} => pairs(size, &SIDE)
            .for_each(|[one, other]| builder.relate(one, other, |a, b| a.abs_diff(b) != 1)),
        Rule::Cage { sum, .. } => {
            builder.must_differ(&cells);
            sum.iter().for_each(|&sum| builder.add_up(&cells, &[], sum));
        }
        Rule::Sum { sum, .. } => builder.add_up(&cells, &[], *sum),
        Rule::Thermometer { .. } => {
            builder.must_differ(&cells);
            along(builder, &|a, b| a < b);
        }
        Rule::Arrow { .. } => builder.add_up(&cells[1..], &cells[..1], 0),
        Rule::WhiteDot { .. } => along(builder, &|a, b| a.abs_diff(b) == 1),
        Rule::BlackDot { .. } => along(builder, &|a, b| a == 2 * b || b == 2 * a),
        Rule::GreaterThan { .. } => along(builder, &|a, b| a > b),
        Rule::Whisper { difference, .. } => along(builder, &|a, b| a.abs_diff(b) >= *difference),
        Rule::Renban { .. } => {
            builder.must_differ(&cells);
            let length = cells.len() as i32;
            let runs = (length..=size as i32).map(|last| Digits::between(last - length + 1, last));
            if cells.len() <= size {
                builder.propagators.push(Box::new(Combinations::new(&cells, runs.collect())));
                builder.has_wide_rules = true;
            }
        }
        Rule::Palindrome { .. } => {
            let mirrored = cells.iter().zip(cells.iter().rev()).take(cells.len() / 2);
            mirrored.for_each(|(&one, &other)| builder.relate(one, other, |a, b| a == b));
        }
        Rule::Sandwich { row, column, sum } => {
            let (lines, number) = if row.is_some() {
                (layout::rows(size), row)
            } else {
                (layout::columns(size), column)
            };
            let line = cells_of(&lines[usize::from(number.unwrap_or(1)) - 1]);
            builder.propagators.push(Box::new(Sandwich::new(line, *sum)));
            builder.has_wide_rules = true;
        }
        Rule::Candidates { digits, .. } => {
            let digits = digits.iter().map(|&digit| u32::from(digit)).collect();
            cells.iter().for_each(|&cell| builder.restrict(cell, digits));
        }
    }
}

fn cells_of(group: &Group) -> Vec<Cell> {
    group.iter().map(|&cell| cell as Cell).collect()
}

fn add_groups(builder: &mut Builder, groups: Vec<Group>) {
    groups.iter().for_each(|group| builder.must_differ(&cells_of(group)));
}

/// Every two cells that are one of `moves` apart, in rows down and columns to the right.
fn pairs(size: usize, moves: &[(usize, isize)]) -> impl Iterator<Item = [Cell; 2]> {
    (0..size * size).flat_map(move |cell| {
        moves.iter().filter_map(move |&(down, right)| {
            let (row, column) = (cell / size + down, (cell % size).checked_add_signed(right)?);
            (row < size && column < size).then_some([cell as Cell, (row * size + column) as Cell])
        })
    })
}
