//! Variants that the hunt found against this engine, with a bound on the work that they may take.

use serde_json::Value;

use crate::setting::parsed;
use crate::support::effort::count_with_effort;
use crate::support::variants::orientations;

/// About a fifth of a second in a release build.
const MOST_EFFORT: u64 = 2000;

#[test]
fn slow_variants_take_bounded_work_whichever_way_up() {
    for line in include_str!("../support/slow-variants.ndjson").lines() {
        let mut record: Value = serde_json::from_str(line).unwrap();
        let size = record["size"].as_u64().unwrap() as usize;
        record["puzzle"] = vec![vec![0; size]; size].into();
        for form in orientations(&record) {
            let (solutions, effort) = count_with_effort(&parsed(&form), MOST_EFFORT);
            assert_eq!(solutions, record["solutions"].as_u64(), "after {effort}: {form}");
        }
    }
}
