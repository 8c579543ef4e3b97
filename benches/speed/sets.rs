//! The puzzles to measure on.

use crate::support::cells::{corpus, corpus_lines, from_line, to_grid, to_line};
use crate::support::oracle::Cells;
use crate::support::random::Random;

pub struct Set {
    pub name: &'static str,
    /// Drawn at random from the set and disguised, because some files' order flatters a solver.
    pub puzzles: Vec<Cells>,
}

impl Set {
    fn new(name: &'static str, pool: &[Cells], size: usize, random: &mut Random) -> Self {
        let order = random.order(pool.len());
        Self {
            name,
            puzzles: order
                .iter()
                .cycle()
                .take(size)
                .map(|&at| random.disguise(&pool[at]))
                .collect(),
        }
    }

    /// Writes the puzzles, `copies` times over, to a file, and returns its path.
    pub fn to_file(&self, copies: usize) -> String {
        let path = format!("{}/{}.txt", env!("CARGO_TARGET_TMPDIR"), self.name);
        let lines: String = self.puzzles.iter().map(|cells| to_line(cells) + "\n").collect();
        std::fs::write(&path, lines.repeat(copies)).expect("the scratch folder is writable");
        path
    }
}

/// The hardest set comes last but one. Sizes give the peer about a third of a second on each.
pub fn solver_sets() -> Vec<Set> {
    let random = &mut Random::new(1);
    if corpus().is_some() {
        let sizes = [
            ("17-clue", 49_158),
            ("top1465", 14_650),
            ("hardest-11plus", 2500),
            ("hardest-1106", 1500),
            ("serg-multiple", 50_000),
        ];
        let load = |(name, size)| {
            let pool: Vec<Cells> = corpus_lines(name).iter().map(|line| from_line(line)).collect();
            Set::new(name, &pool, size, random)
        };
        return sizes.into_iter().map(load).collect();
    }
    println!("KUDO_CORPUS is not set, so the puzzles are made here.");
    let mut minimal: Vec<Cells> = (0..1000).map(|_| random.minimal()).collect();
    minimal.sort_by_cached_key(|cells| std::cmp::Reverse(to_grid(cells).solving_effort()));
    let open: Vec<Cells> = (0..1000).map(|_| random.solvable(28)).collect();
    vec![
        Set::new("made-minimal", &minimal, 50_000, random),
        Set::new("made-hardest", &minimal[..20], 15_000, random),
        Set::new("made-multiple", &open, 50_000, random),
    ]
}

/// The traps that were found against this solver, and the corpus's if there is one.
pub fn traps() -> Vec<Cells> {
    let own =
        include_str!("../../tests/support/traps.txt").lines().filter(|line| !line.starts_with('#'));
    let public = corpus().map(|_| corpus_lines("traps")).unwrap_or_default();
    own.chain(public.iter().map(String::as_str)).map(from_line).collect()
}
