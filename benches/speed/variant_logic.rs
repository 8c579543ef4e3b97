//! What setters and players ask of a variant: analysis, hints, ratings and new puzzles.

use std::time::Instant;

use kudo::Goal;
use kudo::variant::{Kind, LevelGenerator, Progress, Puzzle, Wish};

use crate::measure::seconds;
use crate::support::cells::corpus;
use crate::support::variants::records;

const SEEDS: u64 = 200;
/// The published puzzles that are timed are those that solve in this many seconds.
const QUICK: f64 = 0.01;
/// A rating is stopped after this many seconds.
const LONGEST_RATING: f64 = 2.0;

fn print_row(name: &str, mut times: Vec<f64>) {
    times.sort_by(f64::total_cmp);
    let count = times.len();
    println!(
        "| {name} | {count} | {:.2} ms | {:.0} ms |",
        1e3 * times[count / 2],
        1e3 * times[count - 1]
    );
}

pub fn published() {
    if corpus().is_none() {
        return println!(
            "\nAnalysis, hints and ratings are timed on published puzzles, which needs the corpus."
        );
    }
    let mut puzzles: Vec<Puzzle> = Vec::new();
    for record in ["killer", "variants", "more-rules"].into_iter().flat_map(records) {
        let is_made = record["id"]
            .as_str()
            .is_some_and(|id| id.starts_with("gen-") || id.starts_with("edge-"));
        if !is_made && record["size"] == 9 && record["status"] == "unique" {
            puzzles.push(record.to_string().parse().expect("a puzzle"));
        }
    }
    puzzles.retain(|puzzle| {
        let started = Instant::now();
        puzzle.check_until(2, &|| started.elapsed().as_secs_f64() > QUICK).is_ok()
    });
    let times =
        |work: &dyn Fn(&Puzzle)| puzzles.iter().map(|puzzle| seconds(|| work(puzzle))).collect();
    println!("\n| Of a published 9×9 | Puzzles | Median | Worst |\n|---|---|---|---|");
    print_row("Analysis", times(&|puzzle| drop(puzzle.analyze())));
    print_row(
        "First hint",
        times(&|puzzle| drop(puzzle.hint(&Progress::from(puzzle.givens().clone()), Goal::Step))),
    );
    let ratings: Vec<f64> = times(&|puzzle| {
        let started = Instant::now();
        drop(puzzle.rate_until(&|| started.elapsed().as_secs_f64() > LONGEST_RATING));
    });
    let stopped = ratings.iter().filter(|&&time| time > LONGEST_RATING).count();
    print_row(&format!("Rating, of which {stopped} were stopped"), ratings);
}

pub fn levels() {
    println!("\n| A new 9×9 | Seeds | Median | Worst |\n|---|---|---|---|");
    for &kind in Kind::ALL {
        for level in 1..=5 {
            let make = |seed| {
                let generator =
                    LevelGenerator::new(seed, Wish::new(9, kind, level)).expect("a fair wish");
                seconds(|| generator.puzzle(0).expect("a puzzle is found"))
            };
            print_row(&format!("{}, level {level}", kind.name()), (0..SEEDS).map(make).collect());
        }
    }
}
