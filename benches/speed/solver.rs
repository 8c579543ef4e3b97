//! The solver beside the `sudoku` crate and the plain bitmask backtracker.

use std::hint::black_box;

use kudo::Grid;
use sudoku::Sudoku;

use crate::measure::{kudo, race, seconds};
use crate::sets::{self, Set};
use crate::support::cells::to_grid;
use crate::support::oracle;
use crate::support::random::Random;

/// A set's speeds, as multiples of the crate's.
pub struct Ratios {
    pub name: &'static str,
    pub one: f64,
    pub many: f64,
}

fn for_peer(set: &Set) -> Vec<Sudoku> {
    set.puzzles.iter().map(|&cells| Sudoku::from_bytes(cells).expect("cells are 0 to 9")).collect()
}

fn peer_count(puzzles: &[Sudoku]) -> u64 {
    black_box(puzzles.iter().map(|puzzle| puzzle.solutions_count_up_to(2) as u64).sum())
}

pub fn compare(sets: &[Set]) -> Vec<Ratios> {
    println!(
        "\nMicroseconds a puzzle on one thread, counting up to 2, and the speed as a multiple of the crate's.\n"
    );
    println!(
        "| Set | `sudoku` crate | `count_solutions(2)` | `kudo check --threads 1` | `solve` | Plain backtracker |"
    );
    println!("|---|---|---|---|---|---|");
    sets.iter().map(compare_on).collect()
}

fn compare_on(set: &Set) -> Ratios {
    let (theirs, file) = (for_peer(set), set.to_file(1));
    let ours: Vec<Grid> = set.puzzles.iter().map(to_grid).collect();
    let expected = peer_count(&theirs);
    let times = race(
        9,
        [
            &|| assert_eq!(peer_count(&theirs), expected),
            &|| assert_eq!(ours.iter().map(|grid| grid.count_solutions(2)).sum::<u64>(), expected),
            &|| kudo(&["check", "--threads", "1", &file]),
            &|| assert!(ours.iter().all(|grid| black_box(grid.solve()).is_ok())),
        ],
    );
    let [peer, one, many, solve] = times.map(|time| time * 1e6 / ours.len() as f64);
    // The backtracker is far too slow for a whole set.
    let sample = &set.puzzles[..200];
    let plain = seconds(|| sample.iter().map(|cells| oracle::count(cells, 2)).sum::<u64>()) * 1e6
        / sample.len() as f64;
    println!(
        "| {} | {peer:.2} | {one:.2} (**{:.2}×**) | {many:.2} (**{:.2}×**) | {solve:.2} | {plain:.0} (Kudo is {:.0}× it) |",
        set.name,
        peer / one,
        peer / many,
        plain / one,
    );
    Ratios { name: set.name, one: peer / one, many: peer / many }
}

pub fn threads(sets: &[Set]) {
    println!("\n`kudo check`, two threads as a multiple of one:\n");
    for set in sets {
        let file = set.to_file(8);
        let check = |threads| kudo(&["check", "--threads", threads, &file]);
        // Two processes that share nothing show what the machine itself has to give.
        let side_by_side = || {
            std::thread::scope(|scope| {
                scope.spawn(|| check("1"));
                check("1");
            });
        };
        let [one, two, apart] = race(15, [&|| check("1"), &|| check("2"), &side_by_side]);
        println!("- {}: {:.2}× (two processes: {:.2}×)", set.name, one / two, 2.0 * one / apart);
    }
}

pub fn traps(sets: &[Set]) {
    const DISGUISES: usize = 100;
    let random = &mut Random::new(2);
    let mut grids = Vec::new();
    for trap in sets::traps() {
        grids.extend(
            std::iter::once(trap)
                .chain((0..DISGUISES).map(|_| random.disguise(&trap)))
                .map(|cells| to_grid(&cells)),
        );
    }
    let time = |grid: &Grid, rounds| race(rounds, [&|| drop(black_box(grid.solve()))])[0];
    grids.sort_by_cached_key(|grid| std::cmp::Reverse(time(grid, 2).to_bits()));
    let (worst, grid) = grids[..20]
        .iter()
        .map(|grid| (time(grid, 20), grid))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .expect("there are traps");

    let hardest = &sets[sets.len() - 2];
    let theirs = for_peer(hardest);
    let mean = race(5, [&|| assert!(peer_count(&theirs) > 0)])[0] / theirs.len() as f64;
    println!("\nThe slowest `solve` among {} traps and disguises of them:\n", grids.len());
    println!(
        "- {:.2} ms, {:.1}× the crate's mean on {}: {}",
        worst * 1e3,
        worst / mean,
        hardest.name,
        grid.to_line()
    );
}
