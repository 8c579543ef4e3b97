//! Generation.

use kudo::{Difficulty, Generator, Grid, Level, Score, Symmetry, Technique};

use crate::support::cells::to_cells;
use crate::support::oracle;

/// Users store seeds. If this fails, do not edit the file: add a new generator version.
#[test]
fn seeds_give_the_puzzles_that_they_always_have() {
    let pinned = include_str!("../support/seeds.txt").lines().filter(|line| !line.starts_with('#'));
    let pinned: Vec<Vec<&str>> = pinned.map(|line| line.split(' ').collect()).collect();
    assert!(pinned.len() >= 10);
    for words in pinned {
        let symmetry = *Symmetry::ALL.iter().find(|symmetry| symmetry.name() == words[2]).unwrap();
        let mut generator = Generator::new(words[0].parse().unwrap()).symmetry(symmetry);
        if let Some(difficulty) =
            Difficulty::ALL.iter().find(|difficulty| difficulty.name() == words[3])
        {
            generator = generator.scores(difficulty.scores());
        }
        assert_eq!(
            generator.puzzle(words[1].parse().unwrap()).unwrap().to_line(),
            words[4],
            "{words:?}"
        );
    }
}

#[test]
fn puzzles_are_unique_symmetric_and_minimal() {
    type Image = fn(usize, usize) -> (usize, usize);
    let images: [Image; 6] = [
        |r, c| (r, c),
        |r, c| (8 - r, 8 - c),
        |r, c| (c, 8 - r),
        |r, c| (r, 8 - c),
        |r, c| (8 - r, c),
        |r, c| (c, r),
    ];
    for (&symmetry, image) in Symmetry::ALL.iter().zip(images) {
        for index in 0..4 {
            let cells = to_cells(&Generator::new(9).symmetry(symmetry).puzzle(index).unwrap());
            assert_eq!(oracle::count(&cells, 2), 1);
            for given in (0..81).filter(|&cell| cells[cell] != 0) {
                let mut fewer = cells;
                for (row, column) in
                    std::iter::successors(Some((given / 9, given % 9)), |&(r, c)| Some(image(r, c)))
                        .take(4)
                {
                    assert_ne!(cells[row * 9 + column], 0, "{symmetry:?}");
                    fewer[row * 9 + column] = 0;
                }
                assert_eq!(oracle::count(&fewer, 2), 2, "{symmetry:?}");
            }
        }
    }
}

#[test]
fn ratings_fall_in_the_range() {
    let ranges = [(26, 26), (42, 44), (43, 255), (66, 73), (75, 255)]
        .map(|(least, most)| Score::from_tenths(least)..=Score::from_tenths(most));
    for scores in Difficulty::ALL.map(Difficulty::scores).into_iter().chain(ranges) {
        for index in 0..8 {
            let puzzle = Generator::new(5).scores(scores.clone()).puzzle(index).unwrap();
            assert!(scores.contains(&puzzle.rate().unwrap().score), "{scores:?} {puzzle:?}");
        }
    }
}

fn is_minimal(puzzle: &Grid) -> bool {
    matches!(puzzle.check(2).finding, kudo::Finding::Unique { redundant, .. } if redundant.is_empty())
}

#[test]
fn each_level_has_its_givens_and_its_ratings() {
    let mut solutions = std::collections::HashSet::new();
    for level in (1..=6).filter_map(Level::new) {
        for (index, &symmetry) in (0..).zip(Symmetry::ALL) {
            let puzzle = Generator::new(9).level(level).symmetry(symmetry).puzzle(index).unwrap();
            assert!(level.scores().contains(&puzzle.rate().unwrap().score), "{puzzle:?}");
            match level.givens() {
                Some(givens) => assert!(givens.contains(&(puzzle.givens().count() as u8))),
                None => assert!(symmetry != Symmetry::None || is_minimal(&puzzle)),
            }
            assert!(solutions.insert(*puzzle.solve().unwrap().grid()));
        }
    }
}

/// Users store seeds. If this fails, do not accept the change: add a new generator version.
#[test]
fn rare_puzzles_are_found_and_stay_as_they_are() {
    let new = || Generator::new(42);
    let mut found = Vec::new();
    for technique in [Technique::XWing, Technique::Swordfish, Technique::YCycle, Technique::Nishio]
    {
        let puzzle = new().technique(technique).puzzle(0).unwrap();
        assert!(puzzle.rate().unwrap().hardest == Some(technique) && is_minimal(&puzzle));
        found.push(puzzle);
    }
    for givens in [17..=21, 30..=35, 80..=80] {
        let puzzle = new().givens(givens.clone()).puzzle(0).unwrap();
        assert!(
            givens.contains(&(puzzle.givens().count() as u8)) && puzzle.count_solutions(2) == 1
        );
        found.push(puzzle);
    }
    found.extend((1..=6).filter_map(Level::new).map(|level| new().level(level).puzzle(0).unwrap()));
    insta::assert_snapshot!(found.iter().map(Grid::to_line).collect::<Vec<_>>().join("\n"));
}
