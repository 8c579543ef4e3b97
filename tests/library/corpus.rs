//! Public puzzle sets with known answers, and sample files. Run these in release mode, with
//! `KUDO_CORPUS` set and `--include-ignored`.

use kudo::{Grid, Impossible, Puzzles};

use crate::check::assert_check_is_true;
use crate::logic::{assert_sound, assert_sound_with};
use crate::support::cells::{corpus, corpus_lines, from_line, to_cells, to_grid};
use crate::support::oracle::{self, Cells};
use crate::support::random::Random;
use crate::traps::MOST_EFFORT;

fn status(grid: &Grid) -> &'static str {
    match grid.solve() {
        Ok(solution) => {
            assert!(oracle::solves(&to_cells(solution.grid()), &to_cells(grid)), "{grid:?}");
            if solution.is_unique() { "unique" } else { "multiple" }
        }
        Err(Impossible::NoSolution) => "no_solution",
        Err(Impossible::DuplicateGivens(_)) => "duplicate_givens",
    }
}

/// For grids so sparse that the oracle would never finish.
fn own_count(cells: &Cells, limit: u64) -> u64 {
    to_grid(cells).count_solutions(limit)
}

#[test]
#[ignore = "needs KUDO_CORPUS"]
fn the_benchmark_and_rated_sets_have_their_known_status() {
    let unique = ["17-clue", "top1465", "hardest-11plus", "hardest-1106", "rated", "rated-easy"];
    for (name, expected, count) in
        unique.map(|name| (name, "unique", 1)).into_iter().chain([("serg-multiple", "multiple", 2)])
    {
        let grids: Vec<Grid> =
            corpus_lines(name).iter().map(|line| to_grid(&from_line(line))).collect();
        assert!(grids.len() >= 375 && grids.iter().all(|grid| status(grid) == expected), "{name}");
        assert_eq!(kudo::count_many(&grids, 2), vec![count; grids.len()], "{name}");
        assert!(
            kudo::solve_many(&grids).iter().zip(&grids).all(|(many, grid)| *many == grid.solve()),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs KUDO_CORPUS"]
fn puzzles_with_several_solutions_get_the_defining_one() {
    for cells in corpus_lines("serg-multiple").iter().map(|line| from_line(line)) {
        assert_eq!(
            Some(to_cells(to_grid(&cells).solve().unwrap().grid())),
            oracle::defining_solution(&cells)
        );
    }
}

#[test]
#[ignore = "needs KUDO_CORPUS"]
fn the_tdoku_cases_have_their_counts_and_solutions() {
    for line in corpus_lines("tdoku-cases") {
        let (fields, cells) = (line.split(':').collect::<Vec<_>>(), from_line(&line));
        let grid = to_grid(&cells);
        assert_eq!(grid.count_solutions(100_000).to_string(), fields[1], "{line}");
        assert!(
            fields
                .get(2)
                .is_none_or(|&solution| grid.solve().unwrap().grid().to_line() == solution)
        );
        assert_check_is_true(&cells, 1000, oracle::count);
    }
}

#[test]
#[ignore = "needs KUDO_CORPUS"]
fn reported_grids_have_their_status_and_count() {
    for line in corpus_lines("reports") {
        let grid = to_grid(&from_line(&line));
        assert_eq!(format!("{} {}", status(&grid), grid.count_solutions(1000)), line[82..]);
        assert_check_is_true(&from_line(&line), 1000, own_count);
    }
}

#[test]
#[ignore = "needs KUDO_CORPUS"]
fn traps_and_their_disguises_take_bounded_work() {
    let mut random = Random::new(5);
    for line in corpus_lines("traps") {
        let trap = from_line(&line);
        assert_check_is_true(&trap, 1000, own_count);
        for grid in std::iter::once(trap)
            .chain((0..100).map(|_| random.disguise(&trap)))
            .map(|cells| to_grid(&cells))
        {
            assert_eq!(status(&grid), &line[82..], "{grid:?}");
            assert!(
                grid.solving_effort() <= MOST_EFFORT,
                "{grid:?} took {}",
                grid.solving_effort()
            );
        }
    }
}

#[test]
#[ignore = "needs KUDO_CORPUS"]
fn the_sample_files_are_read_or_refused() {
    let three = [
        "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9",
        ".291...6..7......5...3.4.....3.....9...64.8.....53...2.9....2.....2.....8......57",
        "9..8...........5............2..1...3.1.....6....4...7.7.86.........3.1..4.....2..",
    ];
    for (folder, expected) in
        [("one", Some(&three[..1])), ("many", Some(&three[..])), ("bad", None)]
    {
        let files: Vec<_> =
            corpus().unwrap().join("forms").join(folder).read_dir().unwrap().collect();
        assert!(files.len() >= 5);
        for path in files.into_iter().map(|file| file.unwrap().path()) {
            let records = Puzzles::new(std::fs::File::open(&path).unwrap());
            let read: Result<Vec<String>, _> =
                records.map(|grid| grid.map(|grid| grid.to_line())).collect();
            let expected =
                expected.map(|lines| lines.iter().map(|&line| line.to_owned()).collect());
            assert_eq!(read.as_ref().ok(), expected.as_ref(), "{path:?}: {read:?}");
        }
    }
}

#[test]
#[ignore = "needs KUDO_CORPUS"]
fn the_real_files_do_what_their_table_says() {
    let folder = corpus().unwrap().join("forms/real");
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    // The commands and the routes inflate gzip, and the system tests give them every file.
    for row in table.lines().skip(1).filter(|row| !row.contains(".gz\t")) {
        let [name, expectation, expected, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let records = Puzzles::new(std::fs::File::open(folder.join(name)).unwrap());
        let read: Vec<_> =
            records.map(|grid| grid.map_or("!".into(), |grid| grid.to_line())).collect();
        let read_or_refused = |(read, expected): (&String, &str)| read == expected || read == "!";
        match expectation {
            "read" => assert_eq!(read.join(","), expected, "{name}"),
            "refuse" => assert_eq!(read, ["!"], "{name}"),
            _ => assert!(
                read.len() == expected.split(',').count()
                    && read.iter().zip(expected.split(',')).all(read_or_refused),
                "{name}"
            ),
        }
    }
}

#[test]
#[ignore = "needs KUDO_CORPUS"]
fn ratings_agree_with_the_rated_sets_and_every_step_is_sound() {
    for line in ["rated-easy", "rated"].into_iter().flat_map(corpus_lines) {
        let rating = assert_sound(&to_grid(&from_line(&line))).rating;
        assert_eq!(rating.score.to_string(), line[82..], "{line}");
    }
}

#[test]
#[ignore = "needs KUDO_CORPUS"]
fn the_scales_vectors_give_their_ratings_and_numbers_of_steps() {
    let scale = std::fs::read_to_string(corpus().unwrap().join("se-scale.md")).unwrap();
    let vectors: Vec<Vec<&str>> = scale
        .lines()
        .map(|line| line.split_whitespace().collect())
        .filter(|words: &Vec<&str>| words.len() > 3 && words[0].len() == 81)
        .collect();
    assert!(vectors.len() >= 41);
    for vector in vectors {
        let explanation =
            assert_sound_with(&to_grid(&from_line(vector[0])), kudo::Allowance::UNLIMITED);
        assert_eq!(
            [explanation.rating.score.to_string(), explanation.steps.len().to_string()],
            vector[1..3],
            "{vector:?}"
        );
    }
}

#[test]
#[ignore = "needs KUDO_CORPUS"]
fn puzzles_beyond_the_techniques_get_a_lower_bound() {
    for line in corpus_lines("hardest-11plus").iter().step_by(500) {
        let rating = assert_sound(&to_grid(&from_line(line))).rating;
        assert!(rating.score.tenths() >= 95, "{line}");
        assert!(!rating.exact || rating.score.tenths() > 100, "{line}");
    }
}
