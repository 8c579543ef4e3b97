//! Which rows of a block are cells: a fixed table of named layouts.

use super::columns::{self, counts_up, grid_among};
use super::rows::{Reading, Row};
use crate::read::context::{CLASSIC_SIDE, Context};
use crate::read::error::{Cause, ParseError};
use crate::read::field::Field;

/// The rows of one grid, as positions in its block.
type GridRows = Vec<usize>;

struct Layout {
    name: &'static str,
    labels: Labels,
    spacing: Spacing,
}

/// Where the columns are numbered.
#[derive(Clone, Copy)]
enum Labels {
    Nowhere,
    Above,
    AboveAndBelow,
    AboveEachGrid,
}

/// Where empty rows are not cells.
#[derive(Clone, Copy)]
enum Spacing {
    Nowhere,
    /// Round one grid, between its bands, or between its rows.
    InOneGrid,
    BetweenGrids,
}

const LAYOUTS: [Layout; 8] = [
    Layout::new("rows under column labels", Labels::Above, Spacing::Nowhere),
    Layout::new("plain rows", Labels::Nowhere, Spacing::Nowhere),
    Layout::new("rows between column labels", Labels::AboveAndBelow, Spacing::Nowhere),
    Layout::new("grids that each have column labels", Labels::AboveEachGrid, Spacing::Nowhere),
    Layout::new("rows with spacers under column labels", Labels::Above, Spacing::InOneGrid),
    Layout::new("rows with spacers", Labels::Nowhere, Spacing::InOneGrid),
    Layout::new("spaced grids under column labels", Labels::Above, Spacing::BetweenGrids),
    Layout::new("spaced grids", Labels::Nowhere, Spacing::BetweenGrids),
];

impl Layout {
    const fn new(name: &'static str, labels: Labels, spacing: Spacing) -> Self {
        Self { name, labels, spacing }
    }

    /// The grids that this layout finds among the `kept` rows, if it accounts for them all.
    fn grids(&self, rows: &[Row], kept: &[usize], side: usize) -> Option<Vec<GridRows>> {
        let is_labels = |at: &usize| may_be_labels(&rows[*at], side);
        let top = kept.iter().position(|&at| rows[at].filler().is_none()).unwrap_or(0);
        let has_labels = kept.get(top).is_some_and(is_labels);
        let cells = match self.labels {
            Labels::Nowhere if has_labels && must_be_labels(rows, &kept[top..], side) => {
                return None;
            }
            Labels::Nowhere => kept,
            _ if !has_labels => return None,
            Labels::Above => &kept[top + 1..],
            Labels::AboveAndBelow => match &kept[top + 1..] {
                [cells @ .., last] if is_labels(last) => cells,
                _ => return None,
            },
            Labels::AboveEachGrid => {
                let without_labels = |grid: &[usize]| {
                    (grid.len() > side && is_labels(&grid[0])).then(|| grid[1..].to_vec())
                };
                return kept.chunks(side + 1).map(without_labels).collect();
            }
        };
        self.spacing.grids(rows, cells, side).filter(|grids| !grids.is_empty())
    }
}

impl Spacing {
    fn grids(self, rows: &[Row], cells: &[usize], side: usize) -> Option<Vec<GridRows>> {
        let is_hollow = |at: &usize| rows[*at].filler().is_some();
        let solid = cells.iter().filter(|at| !is_hollow(at)).count();
        let is_spaced = cells.len() > 2 * side
            && cells
                .chunks(side + 1)
                .all(|grid| grid.len() >= side && grid[side..].iter().all(is_hollow));
        match self {
            // Several grids have more solid rows than one could.
            Self::Nowhere if is_spaced || cells.len() > side && (1..=side).contains(&solid) => None,
            Self::Nowhere if !cells.len().is_multiple_of(side) => None,
            Self::Nowhere => Some(cells.chunks(side).map(<[usize]>::to_vec).collect()),
            Self::InOneGrid if is_spaced || cells.len() <= side => None,
            Self::InOneGrid => {
                let grid = grid_among(&cells.iter().map(is_hollow).collect::<Vec<_>>(), side)?;
                Some(vec![grid.into_iter().map(|at| cells[at]).collect()])
            }
            Self::BetweenGrids if is_spaced => {
                Some(cells.chunks(side + 1).map(|grid| grid[..side].to_vec()).collect())
            }
            Self::BetweenGrids => None,
        }
    }
}

/// `1 2 … 9` or `0 1 … 8`: column labels, unless it is the puzzle's own row.
pub fn may_be_labels(row: &Row, side: usize) -> bool {
    let written = row.fields.iter().filter(|field| field.is_written_cell());
    // Beside an empty corner, the labels show even if one of them is missing.
    let is_cornered = row.fields.len() == side + 1 && row.fields[0] == Field::Empty;
    counts_up(written, side, 0) || is_cornered && counts_up(row.fields[1..].iter(), side, 1)
}

/// Whether the first of the `kept` rows, which counts up, cannot be the puzzle's own.
fn must_be_labels(rows: &[Row], kept: &[usize], side: usize) -> bool {
    let zero = Field::ZERO;
    let first = &rows[kept[0]];
    let below = kept[1..].iter().map(|&at| &rows[at]);
    let is_narrower = below.clone().take(2).all(|row| row.fields.len() > first.fields.len());
    // Above 9×9, a zero may be a hexadecimal digit.
    let has_the_only_zero = (side <= CLASSIC_SIDE || kept.len() > side)
        && first.fields.contains(&zero)
        && below.clone().all(|row| !row.fields.contains(&zero))
        && below.clone().any(|row| row.fields.iter().any(|field| field.value() == Ok(0)));
    is_narrower || has_the_only_zero || kept.len() == side + 1
}

/// The records of a block, of which the first `titles` rows may be no part.
pub fn read(rows: &[Row], titles: usize, context: Context<'_>) -> Vec<Reading> {
    let side = context.side;
    let kept = without_frame(rows, titles, side);
    if kept.len() < side && kept.iter().all(|&at| rows[at].filler().is_some()) {
        return Vec::new();
    }
    let fitting = |kept: &[usize]| -> Vec<(&str, Vec<GridRows>)> {
        let fit = |layout: &Layout| Some((layout.name, layout.grids(rows, kept, side)?));
        LAYOUTS.iter().filter_map(fit).collect()
    };
    let mut fits = if kept.len() < side { Vec::new() } else { fitting(&kept) };
    if fits.is_empty() && titles > 0 && rows.len() >= side {
        // The last of the doubtful lines is a damaged first row.
        fits = fitting(&without_frame(rows, titles - 1, side));
    }
    fits.dedup_by(|(_, one), (_, other)| one == other);

    let read_grid = |grid: &GridRows| Reading {
        rows: grid[0]..grid[side - 1] + 1,
        record: columns::read(&grid.iter().map(|&at| &rows[at]).collect::<Vec<_>>(), context),
    };
    let faults = |readings: &[Reading]| readings.iter().filter(|one| one.record.is_err()).count();
    let mut readings: Vec<(&str, Vec<Reading>)> =
        fits.iter().map(|(name, grids)| (*name, grids.iter().map(read_grid).collect())).collect();
    readings.sort_by_key(|(_, readings)| faults(readings));

    let mut readings = readings.into_iter();
    let cause = match readings.next() {
        None => nearest_fault(rows, &kept, side),
        Some((name, best)) => {
            let records = |readings: &[Reading]| {
                readings.iter().map(|one| one.record.clone()).collect::<Vec<_>>()
            };
            let is_rival =
                |other: &[Reading]| faults(other) == 0 && records(other) != records(&best);
            match readings.find(|(_, other)| is_rival(other)) {
                None => return best,
                Some((rival, _)) => Cause::Ambiguous(name, rival),
            }
        }
    };
    vec![Reading { rows: titles..rows.len(), record: Err(ParseError::from(cause).of_side(side)) }]
}

/// The rows from `first` on, less filler that is not written the way this grid writes its blanks.
fn without_frame(rows: &[Row], first: usize, side: usize) -> Vec<usize> {
    let solid = || rows[first..].iter().filter(|row| row.filler().is_none());
    if solid().count() == rows.len() - first {
        return (first..rows.len()).collect();
    }
    let mut blanks: Vec<&Field> = Vec::new();
    for field in solid().flat_map(|row| &row.fields).filter(|field| field.value() == Ok(0)) {
        if !blanks.contains(&field) {
            blanks.push(field);
        }
    }
    let any_filler_is_blank = blanks.is_empty() && solid().count() < side;
    let is_cells = |row: &Row| {
        row.filler().is_none_or(|filler| any_filler_is_blank || blanks.contains(&filler))
    };
    (first..rows.len()).filter(|&at| is_cells(&rows[at])).collect()
}

/// Why no layout fits.
fn nearest_fault(rows: &[Row], kept: &[usize], side: usize) -> Cause {
    let has_labels =
        kept.len() > 2 && may_be_labels(&rows[kept[0]], side) && must_be_labels(rows, kept, side);
    let cells: Vec<&Row> = kept[usize::from(has_labels)..].iter().map(|&at| &rows[at]).collect();
    let solid = cells.iter().filter(|row| row.filler().is_none()).count();
    let width = cells[0].fields.len();
    match cells.len() {
        1 if width > side + 1 => Cause::LineLength(width),
        count if count > side && solid < side => Cause::UnclearPadding("rows"),
        count => {
            let is_uniform = cells.iter().all(|row| row.fields.len() == width);
            Cause::GridSize { rows: count, width: (is_uniform && !has_labels).then_some(width) }
        }
    }
}
