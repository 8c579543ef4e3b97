//! Rating beside SukakuExplainer's published times, and generation beside qqwing.

use std::process::{Command, Stdio};

use kudo::{Allowance, Generator, Grid, Level, Technique};

use crate::measure::{kudo, race, seconds};
use crate::support::cells::{corpus, corpus_lines, from_line, to_grid};

/// Bands of ratings in tenths, with SukakuExplainer 1.15.10's mean in milliseconds. Those means
/// were measured apart from this benchmark, on one thread of a similar machine.
const BANDS: [(u8, u8, f64); 6] = [
    (0, 24, 1.9),
    (25, 49, 15.0),
    (50, 69, 65.0),
    (70, 79, 290.0),
    (80, 89, 890.0),
    (90, 120, 3100.0),
];

pub fn rating() {
    let rated: Vec<(Grid, u8)> = if corpus().is_some() {
        let parse = |line: String| {
            (to_grid(&from_line(&line)), line[82..].replace('.', "").parse().expect("a rating"))
        };
        ["rated-easy", "rated"].into_iter().flat_map(corpus_lines).map(parse).collect()
    } else {
        let made = (0..3000).filter_map(|index| Generator::new(1).puzzle(index).ok());
        made.filter_map(|grid| Some((grid, grid.rate().ok()?.score.tenths()))).collect()
    };
    println!(
        "\n| Ratings | Puzzles | Kudo, mean | SukakuExplainer, mean (another run) | Ratio |\n|---|---|---|---|---|"
    );
    for (least, most, theirs) in BANDS {
        let band: Vec<&Grid> = rated
            .iter()
            .filter(|(_, tenths)| (least..=most).contains(tenths))
            .map(|(grid, _)| grid)
            .collect();
        if !band.is_empty() {
            let [time] = race(3, [&|| assert!(band.iter().all(|grid| grid.rate().is_ok()))]);
            let (ours, ends) =
                (time * 1e3 / band.len() as f64, [least, most].map(kudo::Score::from_tenths));
            println!(
                "| {}–{} | {} | {ours:.3} ms | {theirs} ms | {:.0}× |",
                ends[0],
                ends[1],
                band.len(),
                theirs / ours
            );
        }
    }
}

pub fn generation() {
    let qqwing =
        |arguments: &[&str]| Command::new("qqwing").args(arguments).stdout(Stdio::null()).status();
    if qqwing(&["--version"]).is_err() {
        return println!("\nGeneration is compared with qqwing, which is not installed.");
    }
    println!(
        "\n| Generating, one thread | Kudo, a puzzle | qqwing, a puzzle | Ratio |\n|---|---|---|---|"
    );
    for (name, ours, our_count, theirs, their_count) in [
        ("any difficulty", &[][..], 10_000, &[][..], 200),
        (
            "`diabolical`, beside `expert`",
            &["--difficulty", "diabolical"],
            1000,
            &["--difficulty", "expert"],
            100,
        ),
    ] {
        let [ours, theirs] = race(
            3,
            [
                &|| {
                    kudo(
                        &[&["generate", "--threads", "1", "--count", &our_count.to_string()], ours]
                            .concat(),
                    )
                },
                &|| {
                    assert!(
                        qqwing(&[&["--generate", &their_count.to_string()], theirs].concat())
                            .is_ok()
                    )
                },
            ],
        );
        let (ours, theirs) =
            (ours * 1e3 / f64::from(our_count), theirs * 1e3 / f64::from(their_count));
        println!("| {name} | {ours:.3} ms | {theirs:.1} ms | {:.0}× |", theirs / ours);
    }
}

/// Puzzles to order, one thread: the mean of as many as a second or two gives, and at least five.
pub fn orders() {
    let new = || Generator::new(1);
    let levels =
        (1..=6).filter_map(Level::new).map(|it| (format!("level={}", it.get()), new().level(it)));
    let givens = [21, 20, 19].map(|most| (format!("max_givens={most}"), new().givens(17..=most)));
    let refused = [Technique::FullHouse, Technique::DirectClaiming, Technique::NestedForcingChains];
    let techniques = Technique::ALL
        .iter()
        .filter(|it| !refused.contains(it))
        .map(|&it| (it.id().to_owned(), new().technique(it)));
    println!("\n| Order | Milliseconds a puzzle | Given up |\n|---|---|---|");
    for (name, generator) in levels.chain(givens).chain(techniques) {
        let (mut time, mut count, mut failures) = (0.0, 0, 0);
        while count < 5 && failures < 2 || count < 200 && time < 1.0 {
            time += seconds(|| failures += u32::from(generator.puzzle(count).is_err()));
            count += 1;
        }
        println!("| `{name}` | {:.1} | {failures} of {count} |", time * 1e3 / count as f64);
    }
}

pub fn nested() {
    if corpus().is_none() {
        return println!("\nNested chains are timed on the corpus.");
    }
    let rate = |line: &String| {
        let rating = to_grid(&from_line(line)).rate_nested(Allowance::UNLIMITED);
        assert_eq!(rating.expect("it is unique").score.to_string(), line[82..]);
    };
    let times: Vec<f64> =
        corpus_lines("rated-nested").iter().map(|line| seconds(|| rate(line))).collect();
    let (total, slowest) = (times.iter().sum::<f64>(), times.iter().copied().fold(0.0, f64::max));
    println!(
        "\n{} puzzles with nested chains take {total:.1} s, and the slowest {slowest:.1} s.",
        times.len()
    );
}
