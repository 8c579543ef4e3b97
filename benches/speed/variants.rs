//! The variant engine beside the recorded times of Interactive Sudoku Solver and CaDiCaL.

use std::process::Command;
use std::time::{Duration, Instant};

use kudo::variant::Puzzle;
use serde_json::Value;

use crate::measure::seconds;
use crate::support::cells::corpus;
use crate::support::variants::{orientations, records};

/// The recorded times come from a machine on which this printed [`RECORDED_YARDSTICK`].
const YARDSTICK: &str = "const q=(c,l,r)=>{if(c==8191)return 1;let n=0;for(let m=8191&~(c|l|r);m;m&=m-1){const b=m&-m;\
    n+=q(c|b,(l|b)<<1,(r|b)>>1)}return n};console.log(Math.min(...[1,2,3,4,5].map(()=>{const t=process.cpuUsage();\
    q(0,0,0);const u=process.cpuUsage(t);return(u.user+u.system)/1e3})))";
const RECORDED_YARDSTICK: f64 = 50.0;
/// Where ISS is quicker than this many milliseconds, its time is mostly set-up.
const LEAST_PEER_MS: f64 = 10.0;
/// A search that takes this long is stopped, and reported as such.
const LONGEST: Duration = Duration::from_secs(20);

/// Three of the eight orientations are timed, or all of them if `KUDO_THOROUGH` is set.
fn orientation_step() -> usize {
    if std::env::var_os("KUDO_THOROUGH").is_some() { 1 } else { 3 }
}

fn yardstick() -> Option<f64> {
    let output = Command::new("node").args(["--single-threaded", "-e", YARDSTICK]).output().ok()?;
    String::from_utf8(output.stdout).ok()?.trim().parse().ok()
}

/// Milliseconds to count to 2. As with the peers, a short run is repeated and the best counts.
fn time(form: &Value) -> f64 {
    let puzzle: Puzzle = form.to_string().parse().expect("a puzzle");
    let once = || {
        let started = Instant::now();
        1e3 * seconds(|| puzzle.check_until(2, &|| started.elapsed() > LONGEST))
    };
    let first = once();
    if first < 20.0 { first.min(once()) } else { first }
}

/// One record's times, over its orientations.
struct Times {
    record: Value,
    mean: f64,
    fastest: f64,
    slowest: f64,
}

impl Times {
    fn was_stopped(&self) -> bool {
        self.slowest >= 1e3 * LONGEST.as_secs_f64()
    }

    fn of(record: Value) -> Self {
        let times: Vec<f64> =
            orientations(&record).iter().step_by(orientation_step()).map(time).collect();
        Self {
            record,
            mean: times.iter().sum::<f64>() / times.len() as f64,
            fastest: times.iter().copied().fold(f64::MAX, f64::min),
            slowest: times.iter().copied().fold(0.0, f64::max),
        }
    }
}

/// Prints a row for the times that `peer` has a time for, if there are any.
fn print_ratios(name: &str, set: &[Times], peer: impl Fn(&Value) -> Option<f64>) {
    let pairs: Vec<(f64, f64)> =
        set.iter().filter_map(|times| Some((times.mean, peer(&times.record)?))).collect();
    if pairs.is_empty() {
        return;
    }
    let ours: f64 = pairs.iter().map(|pair| pair.0).sum();
    let theirs: f64 = pairs.iter().map(|pair| pair.1).sum();
    let logarithms: f64 = pairs.iter().map(|(ours, theirs)| (theirs / ours).ln()).sum();
    let mean = (logarithms / pairs.len() as f64).exp();
    println!(
        "| {name} | {} | {:.2} s | {:.2}× | {mean:.2}× |",
        pairs.len(),
        ours / 1e3,
        theirs / ours
    );
}

pub fn compare() {
    let (Some(_), Some(yardstick)) = (corpus(), yardstick()) else {
        return println!(
            "\nVariants are compared with recorded times, which needs the corpus and Node.js."
        );
    };
    let scale = yardstick / RECORDED_YARDSTICK;
    let iss = |record: &Value| record["iss_ms"].as_f64().filter(|&ms| ms >= LEAST_PEER_MS);
    let cadical = |record: &Value| record["sat_ms"].as_f64().filter(|_| record["iss_ms"].is_null());
    println!("\nThe yardstick printed {yardstick:.0}.\n");
    println!(
        "| Set and peer | Puzzles | Kudo, total | Ratio | Geometric mean |\n|---|---|---|---|---|"
    );
    let mut uneven = Vec::new();
    for name in ["sizes", "killer", "variants", "more-rules", "layouts"] {
        let set: Vec<Times> = records(name).into_iter().map(Times::of).collect();
        print_ratios(&format!("{name}, ISS"), &set, |record| Some(iss(record)? * scale));
        print_ratios(&format!("{name}, CaDiCaL"), &set, |record| Some(cadical(record)? * scale));
        let is_uneven = |it: &Times| it.slowest > (10.0 * it.fastest).max(100.0);
        uneven.extend(set.into_iter().filter(|it| is_uneven(it) || it.was_stopped()));
    }
    println!(
        "\nThe slow set, whatever was stopped, and whatever takes 100 ms and ten times as long one way up as another:\n"
    );
    println!("| Record | Fastest orientation | Slowest |\n|---|---|---|");
    for times in records("slow").into_iter().map(Times::of).chain(uneven) {
        let stopped = if times.was_stopped() { ", and stopped" } else { "" };
        println!(
            "| {} | {:.1} ms | {:.1} ms{stopped} |",
            times.record["id"], times.fastest, times.slowest
        );
    }
}
