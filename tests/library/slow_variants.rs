//! Variants that the hunt found against this engine, with a bound on the work that they may take.

use serde_json::Value;

use crate::setting::parsed;
use crate::support::effort::check_with_effort;
use crate::support::variants::orientations;

/// How many times its recorded effort a puzzle may take, in any orientation.
const MOST_TIMES: u64 = 2;

#[test]
fn slow_variants_take_bounded_work_whichever_way_up() {
    for line in include_str!("../support/slow-variants.ndjson").lines() {
        let mut record: Value = serde_json::from_str(line).unwrap();
        let size = record["size"].as_u64().unwrap() as usize;
        record["puzzle"] = vec![vec![0; size]; size].into();
        let most_effort = MOST_TIMES * record["effort"].as_u64().unwrap();
        for form in orientations(&record) {
            let (check, effort) = check_with_effort(&parsed(&form), 2, most_effort);
            let solutions = check.map(|check| check.solutions);
            assert_eq!(solutions, record["solutions"].as_u64(), "after {effort}: {form}");
        }
    }
}
