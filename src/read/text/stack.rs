//! Long runs of rows with nothing between the grids.
//!
//! Their number is not known in time to decide anything, so the givens do: rows that are cut into
//! grids at the wrong place nearly always repeat a digit.

use super::rows::{Reading, Row, report, titles};
use super::{columns, layout};
use crate::read::context::Context;
use crate::read::error::{Cause, ParseError};
use crate::read::event::Events;
use crate::read::record::Record;
use crate::variant::Puzzle;

/// How many grids vouch for a way of cutting. One may be free of repeats by chance.
const WITNESSES: usize = 5;
/// How many grids are looked at to tell where the first starts.
const FIRST_GRIDS: usize = 9;

/// Reports the first grids of a stack that goes on, and removes their rows.
pub fn report_some(rows: &mut Vec<Row>, is_start: bool, events: &mut Events, context: Context<'_>) {
    let start = if is_start { first_row(rows, context) } else { 0 };
    // The last grid to be reported needs its witnesses.
    let limit = rows.len() - (WITNESSES + 2) * (context.side + 1);
    let readings = cut(rows, start, limit, context);
    let done = readings.last().map_or(limit, |last| last.rows.end);
    report(&rows[..done], readings, events);
    rows.drain(..done);
}

/// Reports the end of a stack.
pub fn report_all(rows: &[Row], events: &mut Events, context: Context<'_>) {
    report(rows, cut(rows, 0, rows.len(), context), events);
}

/// Reports only the first grid.
pub fn report_first(rows: &[Row], events: &mut Events, context: Context<'_>) {
    if titles(rows) < rows.len() {
        let start = first_row(rows, context);
        report(rows, cut(rows, start, rows.len().min(start + 2), context), events);
    }
}

/// Where the first grid starts: after any title, and after labels if the grids say so.
fn first_row(rows: &[Row], context: Context<'_>) -> usize {
    let titles = titles(rows);
    let labels = usize::from(layout::may_be_labels(&rows[titles], context.side));
    let starts = [titles, titles + labels, titles.saturating_sub(1)];
    let unsound_grids = |&start: &usize| {
        let mut cuts = Cuts { rows, next: start, context };
        (0..FIRST_GRIDS).filter(|_| !cuts.next_is_sound()).count()
    };
    starts.into_iter().min_by_key(unsound_grids).unwrap_or(titles)
}

/// The grids that start before `limit`.
fn cut(rows: &[Row], start: usize, limit: usize, context: Context<'_>) -> Vec<Reading> {
    let side = context.side;
    let mut cuts = Cuts { rows, next: start, context };
    let mut readings = Vec::new();
    loop {
        cuts.skip_spacer();
        let first = cuts.next;
        let is_padding = || rows[first..].iter().all(|row| row.filler().is_some());
        if first >= limit || rows.len() - first < side && is_padding() {
            return readings;
        }
        let mut add = |height: usize, record: Record| {
            readings.push(Reading { rows: cuts.next..cuts.next + height, record });
            cuts.next += height;
        };
        let wrong_height = |rows: usize| {
            Err(ParseError::from(Cause::GridSize { rows, width: None }).of_side(side))
        };
        let Some(grid) = rows.get(first..first + side) else {
            add(rows.len() - first, wrong_height(rows.len() - first));
            continue;
        };
        let Some(height) = odd_height(rows, first, context) else {
            add(side, read(grid, context));
            continue;
        };
        // The damage lies somewhere from here to the first grid that repeats a digit.
        let mut usual = Cuts { rows, next: first, context };
        for _ in (0..WITNESSES).take_while(|_| usual.next_is_sound()) {
            let cause = Cause::Ambiguous("a whole grid", "part of the damaged grid after it");
            add(side, Err(cause.into()));
        }
        add(height, wrong_height(height));
    }
}

/// One too few or too many, if the grids that follow show that a row has been lost or gained here.
fn odd_height(rows: &[Row], first: usize, context: Context<'_>) -> Option<usize> {
    let side = context.side;
    let is_vouched_for = |height: &usize| {
        let mut cuts = Cuts { rows, next: first + height, context };
        (0..WITNESSES).all(|_| cuts.next_is_sound())
    };
    [side, side - 1, side + 1].into_iter().find(is_vouched_for).filter(|&height| height != side)
}

fn read(grid: &[Row], context: Context<'_>) -> Record {
    columns::read(&grid.iter().collect::<Vec<_>>(), context)
}

/// A walk down the stack, a grid at a time.
struct Cuts<'a> {
    rows: &'a [Row],
    next: usize,
    context: Context<'a>,
}

impl Cuts<'_> {
    /// Passes an empty row or labels, if the grids here are parted by such rows.
    fn skip_spacer(&mut self) {
        let side = self.context.side;
        let is_spacer = |row: &Row| row.filler().is_some() || layout::may_be_labels(row, side);
        let mut between = self.rows.iter().skip(self.next).step_by(side + 1).take(WITNESSES + 1);
        let fits = self.rows.len().saturating_sub(self.next) != side;
        if fits && between.all(is_spacer) {
            self.next += 1;
        }
    }

    fn next_is_sound(&mut self) -> bool {
        self.skip_spacer();
        let grid = self.rows.get(self.next..self.next + self.context.side);
        self.next += self.context.side;
        let is_sound = |puzzle: Puzzle| !puzzle.has_conflicts();
        grid.is_some_and(|grid| read(grid, self.context).is_ok_and(is_sound))
    }
}
