//! The variant engine beside the recorded times of Interactive Sudoku Solver and CaDiCaL.

use std::process::Command;

use kudo::variant::Puzzle;
use serde_json::Value;

use crate::measure::{race, seconds};
use crate::support::cells::corpus;

/// The recorded times come from a machine on which this printed 50.
const YARDSTICK: &str = "const q=(c,l,r)=>{if(c==8191)return 1;let n=0;for(let m=8191&~(c|l|r);m;m&=m-1){const b=m&-m;\
    n+=q(c|b,(l|b)<<1,(r|b)>>1)}return n};console.log(Math.min(...[1,2,3,4,5].map(()=>{const t=process.cpuUsage();\
    q(0,0,0);const u=process.cpuUsage(t);return(u.user+u.system)/1e3})))";

fn yardstick() -> Option<f64> {
    let output = Command::new("node").args(["--single-threaded", "-e", YARDSTICK]).output().ok()?;
    String::from_utf8(output.stdout).ok()?.trim().parse().ok()
}

pub fn compare() {
    let (Some(folder), Some(before)) = (corpus(), yardstick()) else {
        return println!(
            "\nVariants are compared with recorded times, which needs the corpus and Node.js."
        );
    };
    let (mut iss, mut cadical) = (Vec::new(), Vec::new());
    for name in ["sizes", "killer", "variants"] {
        let text = std::fs::read_to_string(folder.join(format!("variants/{name}.ndjson")))
            .expect("the corpus is whole");
        for line in text.lines() {
            let (record, puzzle): (Value, Puzzle) =
                (serde_json::from_str(line).expect("JSON"), line.parse().expect("a puzzle"));
            let count = || assert!(puzzle.check(2).solutions <= 2);
            // As with the peers, short runs are repeated and the best counts.
            let once = seconds(count);
            let ours = 1e3 * if once < 0.2 { race(3, [&count])[0].min(once) } else { once };
            match (record["iss_ms"].as_f64(), record["sat_ms"].as_f64()) {
                (Some(theirs), _) if theirs >= 10.0 => iss.push((ours, theirs)),
                (None, Some(theirs)) => cadical.push((ours, theirs)),
                _ => {}
            }
        }
    }
    let scale = before.min(yardstick().unwrap_or(before)) / 50.0;
    println!(
        "\nThe yardstick printed {:.0}.\n\n| Peer | Puzzles | Kudo, total | Peer, total | Ratio | Geometric mean |\n|---|---|---|---|---|---|",
        scale * 50.0
    );
    for (name, times) in [("Interactive Sudoku Solver", iss), ("CaDiCaL", cadical)] {
        let (ours, theirs) =
            times.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1 * scale));
        let mean = (times.iter().map(|(ours, theirs)| (theirs * scale / ours).ln()).sum::<f64>()
            / times.len() as f64)
            .exp();
        println!(
            "| {name} | {} | {:.1} s | {:.1} s | {:.2}× | {mean:.2}× |",
            times.len(),
            ours / 1e3,
            theirs / 1e3,
            theirs / ours
        );
    }
}
