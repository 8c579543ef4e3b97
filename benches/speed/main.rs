//! Kudo beside its peers, with every ratio taken from one run.
//!
//!     KUDO_CORPUS=… cargo bench -- [solver] [threads] [traps] [rating] [nested] [generation] [orders]
//!         [variants] [published] [levels] [chart]
//!
//! No argument runs all but `chart`, which redraws `docs/speed.svg` from the solver's figures.
//! Without the corpus it makes its own puzzles. `KUDO_VECTOR_PATH` forces a vector path.

#[allow(dead_code)]
#[path = "../../tests/support/lib.rs"]
mod support;

mod chart;
mod logic;
mod measure;
mod sets;
mod solver;
mod variant_logic;
mod variants;

use kudo::VectorPath;

fn main() {
    if let Ok(name) = std::env::var("KUDO_VECTOR_PATH") {
        let path = VectorPath::supported().find(|path| path.name() == name);
        assert!(path.is_some_and(VectorPath::force), "this CPU has no vector path named {name}");
    }
    let asked: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let named = |part: &str| asked.iter().any(|word| word == part);
    let wanted = |part: &str| asked.is_empty() || named(part);
    let sets = sets::solver_sets();
    println!("Vector path: {}", VectorPath::active().name());

    if wanted("solver") || named("chart") {
        let ratios = solver::compare(&sets);
        if named("chart") {
            std::fs::write("docs/speed.svg", chart::draw(&ratios)).expect("docs/ is writable");
        }
    }
    if wanted("threads") {
        solver::threads(&sets);
    }
    if wanted("traps") {
        solver::traps(&sets);
    }
    if wanted("rating") {
        logic::rating();
    }
    if wanted("generation") {
        logic::generation();
    }
    if wanted("nested") {
        logic::nested();
    }
    if wanted("orders") {
        logic::orders();
    }
    if wanted("variants") {
        variants::compare();
    }
    if wanted("published") {
        variant_logic::published();
    }
    if wanted("levels") {
        variant_logic::levels();
    }
}
