//! Hunts for the grids on which `solve` works hardest.
//!
//!     cargo bench --bench hunt -- [SECONDS] [SEED] [FILE OF STARTING GRIDS]
//!
//! It changes one or two givens, keeps the change unless the work falls by over a tenth, and
//! repeats. It prints the worst grids found, each with its effort in guesses and its time.

#[allow(dead_code)]
#[path = "../tests/support/lib.rs"]
mod support;

use std::time::{Duration, Instant};

use support::cells::{from_line, to_grid, to_line};
use support::oracle::{Cells, has_duplicates};
use support::random::Random;

/// A climb ends after this many changes without a new record.
const MOST_FRUITLESS_CHANGES: u32 = 3000;

fn main() {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|a| !a.starts_with("--")).collect();
    let number = |at: usize, default: u64| {
        arguments.get(at).map_or(default, |a| a.parse().expect("a number"))
    };
    let end = Instant::now() + Duration::from_secs(number(0, 60));
    let mut random = Random::new(number(1, 1));
    let file = arguments.get(2).map(|path| std::fs::read_to_string(path).expect("a readable file"));
    let starts: Vec<Cells> = file.iter().flat_map(|text| text.lines()).map(from_line).collect();

    let mut peaks: Vec<(u64, Cells)> = Vec::new();
    while Instant::now() < end {
        let start = match random.below(3) {
            0 if !peaks.is_empty() => peaks[random.below(peaks.len().min(3))].1,
            1 if !starts.is_empty() => random.pick(&starts),
            _ => {
                let givens = 8 + random.below(14);
                random.solvable(givens)
            }
        };
        peaks.push(climb(start, &mut random, end));
        peaks.sort_by(|a, b| b.cmp(a));
        peaks.dedup();
    }
    for (effort, cells) in peaks.iter().take(8) {
        let grid = to_grid(cells);
        let time = |_| {
            let started = Instant::now();
            drop(std::hint::black_box(grid.solve()));
            started.elapsed()
        };
        let fastest = (0..5).map(time).min().unwrap_or_default();
        let solutions = grid.count_solutions(2);
        println!("{} solutions {solutions} effort {effort} time {fastest:.2?}", to_line(cells));
    }
}

fn climb(start: Cells, random: &mut Random, end: Instant) -> (u64, Cells) {
    let mut current = (to_grid(&start).solving_effort(), start);
    let (mut best, mut since_record) = (current, 0);
    while since_record < MOST_FRUITLESS_CHANGES && Instant::now() < end {
        let cells = mutate(current.1, random);
        if cells == current.1 || has_duplicates(&cells) {
            continue;
        }
        let effort = to_grid(&cells).solving_effort();
        if effort * 10 >= current.0 * 9 {
            current = (effort, cells);
        }
        (best, since_record) =
            if effort > best.0 { (current, 0) } else { (best, since_record + 1) };
    }
    best
}

fn mutate(mut cells: Cells, random: &mut Random) -> Cells {
    for _ in 0..=random.below(2) {
        let givens: Vec<usize> = (0..81).filter(|&cell| cells[cell] != 0).collect();
        let digit = random.below(9) as u8 + 1;
        match random.below(3) {
            0 if !givens.is_empty() => cells[random.pick(&givens)] = 0,
            1 if !givens.is_empty() => cells[random.pick(&givens)] = digit,
            _ => cells[random.below(81)] = digit,
        }
    }
    cells
}
