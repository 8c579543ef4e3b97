//! The parameters and the reply of `/generate`.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use kudo::{Difficulty, Generator, Grid, Score, Stop, Symmetry};
use serde::Serialize;
use utoipa::ToSchema;

use super::problem::{Code, Problem};
use super::shapes::{Format, GridJson};

/// The whole numbers that JavaScript can hold.
pub const SEEDS: RangeInclusive<u64> = 0..=(1 << 53) - 1;
/// The versions of what a seed gives. The first is the default, for ever.
pub const GENERATORS: RangeInclusive<u64> = 1..=1;

pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(std::time::SystemTime::now()) & SEEDS.end()
}

/// What is asked for, on the route and on the command line alike.
#[derive(Clone, Copy, clap::Args)]
pub struct Wishes {
    /// easy, medium, hard or diabolical
    #[arg(long, value_parser = difficulty)]
    pub difficulty: Option<Difficulty>,
    /// The lowest rating to accept
    #[arg(long, value_name = "RATING", value_parser = rating)]
    pub min_rating: Option<f64>,
    /// The highest rating to accept
    #[arg(long, value_name = "RATING", value_parser = rating)]
    pub max_rating: Option<f64>,
    /// none, rotate180, rotate90, mirror (left to right), flip (top to bottom) or diagonal
    #[arg(long, value_parser = symmetry)]
    pub symmetry: Option<Symmetry>,
}

impl Wishes {
    pub fn generator(self, seed: u64) -> Result<Generator, Problem> {
        let invalid = |detail| Err(Problem::new(Code::InvalidParameter, detail));
        let scores = match (self.difficulty, self.min_rating, self.max_rating) {
            (Some(difficulty), None, None) => difficulty.scores(),
            (Some(_), ..) => {
                return invalid("ask for a difficulty or for a range of ratings, not both");
            }
            (None, Some(least), Some(most)) if least > most => {
                return invalid("the lowest rating is above the highest");
            }
            (None, least, most) => {
                // The slack keeps 4.1, which is not exact in binary, from being rounded away.
                let least = least.map_or(0, |least| (least * 10.0 - 1e-6).ceil() as u8);
                let most = most.map_or(u8::MAX, |most| (most * 10.0 + 1e-6).floor() as u8);
                Score::from_tenths(least)..=Score::from_tenths(most)
            }
        };
        Ok(Generator::new(seed).symmetry(self.symmetry.unwrap_or_default()).scores(scores))
    }
}

pub fn difficulty(text: &str) -> Result<Difficulty, String> {
    by_name(text, &Difficulty::ALL, Difficulty::name)
}

pub fn symmetry(text: &str) -> Result<Symmetry, String> {
    by_name(text, Symmetry::ALL, Symmetry::name)
}

fn by_name<T: Copy>(text: &str, all: &[T], name: fn(T) -> &'static str) -> Result<T, String> {
    let names = || all.iter().copied().map(name).collect::<Vec<_>>().join(", ");
    all.iter()
        .copied()
        .find(|&one| name(one) == text)
        .ok_or_else(|| format!("expected one of {}", names()))
}

pub fn rating(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|rating| (0.0..=20.0).contains(rating))
        .ok_or("expected a rating from 0 to 20")
}

#[derive(Serialize, ToSchema)]
pub struct Generated {
    pub seed: u64,
    pub generator: u64,
    pub puzzles: Vec<NewPuzzle>,
}

#[derive(Serialize, ToSchema)]
pub struct NewPuzzle {
    puzzle: GridJson,
    solution: GridJson,
    givens: usize,
    rating: f64,
    #[schema(pattern = "^(easy|medium|hard|diabolical)$")]
    difficulty: &'static str,
    /// Present, and `false`, only in the very rare case that the rating is a lower bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    exact: Option<bool>,
}

impl NewPuzzle {
    pub fn new(puzzle: Grid, format: Format, stop: Stop<'_>) -> Result<Self, Problem> {
        let rating = puzzle.rate_until(stop)??;
        Ok(Self {
            puzzle: format.of(puzzle),
            solution: format.of(*puzzle.solve()?.grid()),
            givens: puzzle.givens().count(),
            rating: rating.score.into(),
            difficulty: rating.score.difficulty().name(),
            exact: (!rating.exact).then_some(false),
        })
    }
}
