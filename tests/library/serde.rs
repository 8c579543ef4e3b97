//! The public types through serde.

use kudo::{Candidate, Cell, Difficulty, Digit, Explanation, Grid, Score, Technique, Unit};
use serde_json::{from_value, json, to_value};

use crate::reading::LINE;

#[test]
fn values_have_the_shapes_of_the_routes_and_come_back_equal() {
    let grid: Grid = LINE.parse().unwrap();
    assert_eq!(to_value(grid).unwrap(), json!(grid.rows()));
    assert_eq!(
        [json!(grid.rows()), json!(LINE)].map(|it| from_value::<Grid>(it).unwrap()),
        [grid; 2]
    );
    assert_eq!(to_value(grid.givens().next()).unwrap(), json!({"row": 2, "column": 6, "digit": 3}));
    assert_eq!(
        json!([Difficulty::Hard, Technique::XyWing, Score::from_tenths(42)]),
        json!(["hard", "xy_wing", 4.2])
    );
    let explanation = grid.explain().unwrap();
    assert_eq!(from_value::<Explanation>(to_value(&explanation).unwrap()).unwrap(), explanation);
}

#[test]
fn invalid_values_are_refused() {
    assert!(
        from_value::<Grid>(json!(vec![[10; 9]; 9])).is_err()
            && from_value::<Grid>(json!("123")).is_err()
    );
    assert!(from_value::<Digit>(json!(0)).is_err() && from_value::<Score>(json!(-1)).is_err());
    assert!(from_value::<Cell>(json!({"row": 10, "column": 1})).is_err());
    assert!(from_value::<Candidate>(json!({"row": 1, "column": 1, "digit": 10})).is_err());
    assert!(from_value::<Unit>(json!({"unit": "box", "index": 0})).is_err());
}
