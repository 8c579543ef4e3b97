//! Long runs of rows with nothing between the grids.
//!
//! Their number is not known in time to decide anything, so the givens do: rows that are cut into
//! grids at the wrong place nearly always repeat a digit.

use super::block::{self, Reading, Row};
use super::{columns, layout};
use crate::read::error::Cause;
use crate::read::event::Events;
use crate::read::{Record, SIDE};

/// How many grids vouch for a way of cutting. One may be free of repeats by chance.
const WITNESSES: usize = SIDE / 2 + 1;
/// The rows that are held back, so that the last grid to be reported has its witnesses.
const LOOKAHEAD: usize = (WITNESSES + 2) * (SIDE + 1);

/// Reports the first grids of a stack that goes on, and removes their rows.
pub fn report_some(rows: &mut Vec<Row>, is_start: bool, events: &mut Events) {
    let start = if is_start { first_row(rows) } else { 0 };
    let readings = cut(rows, start, rows.len() - LOOKAHEAD);
    let done = readings.last().map_or(rows.len() - LOOKAHEAD, |last| last.rows.end);
    block::report(&rows[..done], readings, events);
    rows.drain(..done);
}

/// Reports the end of a stack.
pub fn report_all(rows: &[Row], events: &mut Events) {
    block::report(rows, cut(rows, 0, rows.len()), events);
}

/// Where the first grid starts: after any title, and after labels if the grids say so.
fn first_row(rows: &[Row]) -> usize {
    let titles = block::titles(rows);
    let labels = usize::from(layout::may_be_labels(&rows[titles]));
    let starts = [titles, titles + labels, titles.saturating_sub(1)];
    let sound_grids = |start: usize| {
        let mut cuts = Cuts { rows, next: start };
        (0..SIDE).filter(|_| cuts.next_is_sound()).count()
    };
    starts.into_iter().min_by_key(|&start| SIDE - sound_grids(start)).unwrap_or(titles)
}

/// The grids that start before `limit`.
fn cut(rows: &[Row], start: usize, limit: usize) -> Vec<Reading> {
    let mut cuts = Cuts { rows, next: start };
    let mut readings = Vec::new();
    loop {
        cuts.skip_spacer();
        let first = cuts.next;
        if first >= limit
            || rows[first..].iter().all(|row| row.filler().is_some()) && rows.len() - first < SIDE
        {
            return readings;
        }
        let mut add = |height: usize, record: Option<Record>| {
            let rows = cuts.next..cuts.next + height;
            cuts.next = rows.end;
            let record =
                record.unwrap_or_else(|| Err(Cause::GridSize { rows: height, width: None }.into()));
            readings.push(Reading { rows, record });
        };
        let Some(nine) = rows[first..].first_chunk() else {
            add(rows.len() - first, None);
            continue;
        };
        let Some(height) = odd_height(rows, first) else {
            add(SIDE, Some(read(nine)));
            continue;
        };
        // The damage lies somewhere from here to the first grid that repeats a digit.
        let mut usual = Cuts { rows, next: first };
        for _ in (0..WITNESSES).take_while(|_| usual.next_is_sound()) {
            let cause = Cause::Ambiguous("nine rows", "part of the damaged grid after it");
            add(SIDE, Some(Err(cause.into())));
        }
        add(height, None);
    }
}

/// Eight or ten, if the grids that follow show that a row has been lost or gained here.
fn odd_height(rows: &[Row], first: usize) -> Option<usize> {
    let is_vouched_for = |height: &usize| {
        let mut cuts = Cuts { rows, next: first + height };
        (0..WITNESSES).all(|_| cuts.next_is_sound())
    };
    [SIDE, SIDE - 1, SIDE + 1].into_iter().find(is_vouched_for).filter(|&height| height != SIDE)
}

fn read(nine: &[Row; SIDE]) -> Record {
    columns::read(nine.each_ref())
}

/// A walk down the stack, a grid at a time.
struct Cuts<'a> {
    rows: &'a [Row],
    next: usize,
}

impl Cuts<'_> {
    /// Passes an empty row or labels, if the grids here are parted by such rows.
    fn skip_spacer(&mut self) {
        let is_spacer = |row: &Row| row.filler().is_some() || layout::may_be_labels(row);
        let mut between = self.rows.iter().skip(self.next).step_by(SIDE + 1).take(WITNESSES + 1);
        let fits = self.rows.len().saturating_sub(self.next) != SIDE;
        if fits && between.all(is_spacer) {
            self.next += 1;
        }
    }

    fn next_is_sound(&mut self) -> bool {
        self.skip_spacer();
        let nine = self.rows.get(self.next..).and_then(<[Row]>::first_chunk);
        self.next += SIDE;
        nine.is_some_and(|nine| read(nine).is_ok_and(|grid| !grid.has_conflicts()))
    }
}
