//! serde for the public types, in the shapes that the routes use. Whatever is deserialized goes
//! through the checked constructors.

use serde::de::{self, Deserialize, Deserializer};
use serde::{Serialize, Serializer};

use crate::prose::by_name;
use crate::{
    Cell, Difficulty, Digit, Goal, Grid, Level, Mistake, Paper, Score, Symmetry, Technique, Unit,
    UnitKind,
};

/// Nine rows of nine numbers, with 0 for a blank.
impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rows().serialize(serializer)
    }
}

/// From nine rows, or in a format such as JSON also from a string in any form that parses.
impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(untagged, expecting = "expected nine rows of nine digits, or a string")]
        enum Written {
            Rows([[u8; 9]; 9]),
            Text(String),
        }

        let written = match deserializer.is_human_readable() {
            true => Written::deserialize(deserializer)?,
            false => Written::Rows(Deserialize::deserialize(deserializer)?),
        };
        match written {
            Written::Rows(rows) => rows.try_into().map_err(de::Error::custom),
            Written::Text(text) => text.parse().map_err(de::Error::custom),
        }
    }
}

/// Serializes a type as the plainer `$as`, and refuses those of its values that `$from` does.
macro_rules! through {
    ($type:ty as $as:ty, $to:expr, $from:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $to(*self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $from(<$as>::deserialize(deserializer)?).map_err(de::Error::custom)
            }
        }
    };
}

#[derive(Serialize, serde::Deserialize)]
struct Place {
    row: u8,
    column: u8,
}

#[derive(Serialize, serde::Deserialize)]
struct NumberedUnit {
    unit: UnitKind,
    index: u8,
}

fn unit(NumberedUnit { unit, index }: NumberedUnit) -> Result<Unit, &'static str> {
    unit.units().find(|unit| unit.number() == index).ok_or("expected an index from 1 to 9")
}

fn score(rating: f64) -> Result<Score, &'static str> {
    let tenths = (rating * 10.0).round();
    let is_in_range = (0.0..=f64::from(u8::MAX)).contains(&tenths);
    is_in_range.then(|| Score::from_tenths(tenths as u8)).ok_or("expected a rating from 0 to 25.5")
}

through!(Digit as u8, Digit::get, |value| Digit::new(value).ok_or("expected 1 to 9"));
through!(
    Cell as Place,
    |cell: Cell| Place { row: cell.row(), column: cell.column() },
    |Place { row, column }| Cell::new(row, column).ok_or("expected a row and a column from 1 to 9")
);
through!(
    Unit as NumberedUnit,
    |it: Unit| NumberedUnit { unit: it.kind(), index: it.number() },
    unit
);
through!(Level as u8, Level::get, |number| Level::new(number).ok_or("expected 1 to 6"));
through!(Score as f64, f64::from, score);

/// An enum as its name, which is read in any letter case.
macro_rules! named {
    ($type:ty, $all:expr, $name:expr) => {
        through!($type as String, $name, |text: String| by_name(&text, $all, $name));
    };
}

named!(Difficulty, &Difficulty::ALL, Difficulty::name);
named!(crate::variant::Kind, crate::variant::Kind::ALL, crate::variant::Kind::name);
named!(Goal, Goal::ALL, Goal::name);
named!(Paper, Paper::ALL, Paper::name);
named!(Symmetry, Symmetry::ALL, Symmetry::name);
named!(Technique, Technique::ALL, Technique::id);
named!(UnitKind, &[UnitKind::Row, UnitKind::Column, UnitKind::Box], UnitKind::name);
named!(Mistake, &[Mistake::WrongDigit, Mistake::MissingCandidate], |mistake| match mistake {
    Mistake::WrongDigit => "wrong_digit",
    Mistake::MissingCandidate => "missing_candidate",
});
