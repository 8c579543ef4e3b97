//! Nested chains.

use std::collections::HashSet;

use kudo::{Allowance, Candidate, Goal, Grid, Hint, Progress, Step, Technique};

use crate::logic::assert_sound_with;
use crate::support::cells::{corpus_lines, from_line, to_grid};

/// Arto Inkala's of 2012.
const INKALA: &str =
    "800000000003600000070090200050007000000045700000100030001000068008500010090000400";
/// Its very first step is nested.
const EASTER_MONSTER: &str =
    "100000002090400050006000700050903000000070000000850040700000600030009080002000001";

/// Every link starts from the assumption or from something that an earlier link has reached, and
/// every inner step is cited.
fn assert_is_whole(step: &Step) {
    let branches = step
        .branches
        .iter()
        .map(|branch| &branch.links)
        .chain(step.branches.is_empty().then_some(&step.links));
    for links in branches.filter(|links| !links.is_empty()) {
        let key = |it: kudo::Statement| -> (Candidate, bool) { (it.candidate, it.on) };
        let mut reached = HashSet::from([key(links[0].from)]);
        for link in links {
            assert!(reached.contains(&key(link.from)), "{step:?}");
            reached.insert(key(link.to));
        }
    }
    assert!(
        (1..=step.inner.len()).all(|number| step.text.contains(&format!("inner step {number} ")))
    );
    step.inner.iter().for_each(assert_is_whole);
}

#[test]
fn a_famous_puzzle_is_rated_exactly_on_any_number_of_threads() {
    let grid: Grid = INKALA.parse().unwrap();
    let explanation = assert_sound_with(&grid, Allowance::UNLIMITED);
    assert_eq!(
        (explanation.rating.score.tenths(), explanation.rating.exact, explanation.steps.len()),
        (107, true, 133)
    );
    let nested =
        explanation.steps.iter().filter(|step| step.technique == Technique::NestedForcingChains);
    assert_eq!(
        nested.inspect(|step| assert_is_whole(step)).filter(|step| !step.inner.is_empty()).count(),
        9
    );
    assert_eq!(
        grid.explain_nested(Allowance::UNLIMITED.threads(3.try_into().unwrap())),
        Ok(explanation)
    );
}

#[test]
fn running_out_gives_a_true_lower_bound() {
    let grid: Grid = INKALA.parse().unwrap();
    for most in [0, 10, 3000] {
        let asked = std::cell::Cell::new(0);
        let rating =
            grid.rate_nested(Allowance::until(&|| asked.replace(asked.get() + 1) >= most)).unwrap();
        assert!(!rating.exact && (95..=107).contains(&rating.score.tenths()));
        assert!(most > 0 || Ok(rating) == grid.rate());
    }
    let monster: Grid = EASTER_MONSTER.parse().unwrap();
    let hint =
        |allowance| monster.advise(&Progress::default(), Goal::Step, allowance).unwrap().hint;
    assert!(matches!(
        (hint(Allowance::NONE), hint(Allowance::UNLIMITED)),
        (Hint::Beyond(..), Hint::Step(..))
    ));
}

#[test]
#[ignore = "needs KUDO_CORPUS"]
fn the_nested_set_is_exact_and_every_step_is_sound() {
    let stride = if std::env::var_os("KUDO_THOROUGH").is_some() { 1 } else { 6 };
    for line in corpus_lines("rated-nested").iter().step_by(stride) {
        let explanation = assert_sound_with(&to_grid(&from_line(line)), Allowance::UNLIMITED);
        assert!(
            explanation.rating.exact && explanation.rating.score.to_string() == line[82..],
            "{line}"
        );
        explanation.steps.iter().for_each(assert_is_whole);
    }
}
