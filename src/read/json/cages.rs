//! Cages and regions as other programs list them: cells by name, by row and column, or by number.

use super::value::{Members, integer, items, of_object, string};
use crate::read::context::side_of;
use crate::read::names::letters_of;
use crate::variant::{MOST_RULES, Place};

/// A cell as it was written. Only the whole list shows whether numbers count from 0 or 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Written {
    Named(Place),
    Pair(i64, i64),
    Number(i64),
}

/// The cells of a cage or region, and its sum.
type Group<Cell> = (Vec<Cell>, Option<u32>);

pub struct Groups(Vec<Group<Written>>);

impl Groups {
    /// `None` unless every item can be taken only one way.
    pub fn read(text: &str) -> Option<Self> {
        let mut list = items(text);
        list.extend(of_object(text).iter().map(|(_, item)| item));
        if list.is_empty() || list.len() > MOST_RULES {
            return None;
        }
        list.into_iter().map(group).collect::<Option<_>>().map(Self)
    }

    /// The side of the grid, if the groups cover one.
    pub fn side(&self) -> Option<usize> {
        let mut cells: Vec<Written> = self.cells().collect();
        cells.sort_unstable();
        cells.dedup();
        side_of(cells.len()).filter(|&side| {
            let is_on = |(cells, _): &Group<Place>| cells.iter().all(|cell| cell.is_on(side));
            self.on_grid(side).is_ok_and(|groups| groups.iter().all(is_on))
        })
    }

    fn cells(&self) -> impl Iterator<Item = Written> {
        self.0.iter().flat_map(|(cells, _)| cells).copied()
    }

    pub fn on_grid(&self, side: usize) -> Result<Vec<Group<Place>>, &'static str> {
        let side = side as i64;
        let has = |line: i64, number: i64| {
            self.cells().any(|cell| match cell {
                Written::Pair(row, column) => row == line || column == line,
                Written::Number(own) => own == number,
                Written::Named(_) => false,
            })
        };
        let has_numbers = self.cells().any(|cell| !matches!(cell, Written::Named(_)));
        let first = match (has(0, 0), has(side, side * side)) {
            (true, true) => return Err("some of its cells count from 0, and others from 1"),
            (false, false) if has_numbers => {
                return Err(
                    "it is not clear whether its cells count from 0 or 1: name them as r1c1",
                );
            }
            (from_zero, _) => i64::from(!from_zero),
        };
        let line = |number: i64| number.saturating_add(1).clamp(0, u8::MAX.into()) as u8;
        let place = |cell: &Written| match *cell {
            Written::Named(place) => place,
            Written::Pair(row, column) => Place::new(line(row - first), line(column - first)),
            Written::Number(it) => Place::new(line((it - first) / side), line((it - first) % side)),
        };
        Ok(self.0.iter().map(|(cells, sum)| (cells.iter().map(place).collect(), *sum)).collect())
    }
}

/// An object with cells and a sum, or a list of cells with the sum before or after them.
fn group(text: &str) -> Option<Group<Written>> {
    if text.starts_with('{') {
        return group_of_object(&of_object(text));
    }
    let parts = items(text);
    let (sum, list) = match parts[..] {
        [sum, ref rest @ ..] if integer(sum).is_some() => (Some(sum), rest),
        [ref rest @ .., sum] if integer(sum).is_some() => (Some(sum), rest),
        _ => (None, &parts[..]),
    };
    let cells: Option<Vec<Written>> = match list {
        // `[7, [0, 1]]` is one cell or two. Lists of plain numbers are as unclear.
        [only] if cell(only).is_none() => return Some((cells(only)?, Some(sum_of(sum?)?))),
        _ => {
            list.iter().map(|it| cell(it).filter(|it| !matches!(it, Written::Number(_)))).collect()
        }
    };
    Some((
        cells.filter(|cells| !cells.is_empty())?,
        sum.map_or(Some(None), |it| sum_of(it).map(Some))?,
    ))
}

fn group_of_object(members: &Members<'_>) -> Option<Group<Written>> {
    const SUMS: [&str; 7] = ["sum", "total", "target", "value", "result", "clue", "goal"];
    const LABELS: [&str; 9] =
        ["id", "cageid", "index", "name", "label", "size", "count", "color", "colour"];

    let mut found = None;
    let mut sum = None;
    for (key, value) in members {
        let key = letters_of(key);
        let is_ordinary =
            matches!(*value, "\"cage\"" | "\"killer\"" | "\"sum\"" | "\"+\"" | "null");
        if LABELS.contains(&&*key) || is_ordinary {
            continue;
        }
        // Anything else, such as an operator, may change what the cage means.
        let is_new = if value.starts_with('[') {
            found.replace(cells(value)?).is_none()
        } else {
            SUMS.iter().any(|word| key.contains(word)) && sum.replace(sum_of(value)?).is_none()
        };
        if !is_new {
            return None;
        }
    }
    Some((found?, sum.filter(|&sum| sum > 0)))
}

fn sum_of(value: &str) -> Option<u32> {
    integer(value)?.try_into().ok()
}

fn cells(list: &str) -> Option<Vec<Written>> {
    items(list).into_iter().map(cell).collect()
}

fn cell(text: &str) -> Option<Written> {
    let small = |value: &str| integer(value).filter(|number| (0..=1000).contains(number));
    if let Some(number) = small(text) {
        return Some(Written::Number(number));
    }
    if let Some(name) = string(text) {
        let pair = || name.split_once(',').and_then(|(row, column)| small(row).zip(small(column)));
        let named = name.parse().ok().map(Written::Named);
        return named.or_else(|| pair().map(|(row, column)| Written::Pair(row, column)));
    }
    if let [row, column] = items(text)[..] {
        return Some(Written::Pair(small(row)?, small(column)?));
    }
    let members = of_object(text);
    let line = |names: &[&str]| {
        let (_, value) = members.iter().find(|(key, _)| names.contains(&&*letters_of(key)))?;
        small(value)
    };
    let pair = Written::Pair(line(&["row", "r", "y"])?, line(&["column", "col", "c", "x"])?);
    (members.len() == 2).then_some(pair)
}
