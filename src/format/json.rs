//! One JSON value as a puzzle.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::error::{ParseError, ParseErrorKind, quoted};
use super::field::{Field, normalise};
use super::{PUZZLE_KEYS, fast, is_puzzle_key, read_one, row};
use crate::grid::Grid;
use crate::prose::listed;

/// The outer error means that `text` is not JSON at all. `None` is the summary line of a batch
/// reply, which is no record.
pub fn read(text: &[u8], depth: u8) -> serde_json::Result<Option<Result<Grid, ParseError>>> {
    if let Some(grid) = fast::read(text) {
        return Ok(Some(Ok(grid)));
    }
    if text.trim_ascii_start().starts_with(b"{") {
        let Members(members) = serde_json::from_slice(text)?;
        let is_summary = matches!(&members[..], [(key, _)] if key == "summary");
        return Ok((!is_summary).then(|| from_members(&members, depth)));
    }
    Ok(Some(match serde_json::from_slice(text)? {
        Value::String(text) => read_one(text.as_bytes(), depth + 1).map_err(ParseError::unwrapped),
        Value::Array(items) => from_items(&items),
        other => Err(ParseError::new(format!(
            "found {} where a puzzle belongs",
            quoted(&other.to_string())
        ))),
    }))
}

/// Names a syntax error in a value that starts on `first_line`.
pub fn syntax_error(error: &serde_json::Error, first_line: u64) -> ParseError {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or(&message);
    let line = first_line + error.line().saturating_sub(1) as u64;
    ParseError::new(format!("the JSON is broken at character {}: {cause}", error.column()))
        .on_line(line)
}

/// An object's members in order. A map would silently drop a repeated key.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

fn from_members(members: &[(String, &RawValue)], depth: u8) -> Result<Grid, ParseError> {
    let mut found: Vec<_> = members.iter().filter(|(key, _)| is_puzzle_key(key)).collect();
    if found.is_empty() && members.iter().any(|(key, _)| key == "status") {
        // One of Kudo's own replies.
        found.extend(members.iter().filter(|(key, _)| key == "solution" || key == "position"));
    }
    if found.iter().any(|(_, value)| value.get().len() >= 40) {
        // Beside a real grid, a short value is a name or a number: `{"puzzle": 7, "board": …}`.
        found.retain(|(_, value)| value.get().len() >= 40);
    }
    let read_member = |(_, value): &&(String, &RawValue)| {
        let text = value.get().as_bytes();
        let record = read(text, depth + 1).map_err(|error| syntax_error(&error, 1).unwrapped())?;
        record.unwrap_or_else(|| Err(ParseError::no_puzzle().unwrapped()))
    };
    if depth > 3 {
        return Err(ParseError::new("the puzzle is nested in too many objects"));
    }
    let grids = found.iter().map(read_member).collect::<Result<Vec<Grid>, _>>()?;
    match &grids[..] {
        [first, rest @ ..] if rest.iter().all(|grid| grid == first) => Ok(*first),
        [] => Err(ParseError::new(format!(
            "the object has no key named {}",
            listed(PUZZLE_KEYS, "or")
        ))),
        _ => {
            let keys = listed(found.iter().take(4).map(|(key, _)| quoted(key)), "and");
            Err(ParseError::new(format!("the keys {keys} hold different puzzles: keep one")))
        }
    }
}

fn from_items(items: &[Value]) -> Result<Grid, ParseError> {
    if items.iter().any(|item| item.as_str().is_some_and(|text| text.len() >= 81)) {
        return Err(ParseError::new("this is a list of puzzles, expected one")
            .of_kind(ParseErrorKind::SeveralPuzzles));
    }
    let is_row = |item: &Value| item.is_array() || item.as_str().is_some_and(|text| text.len() > 3);
    let cells: Vec<Field> = if items.len() < 40 && items.iter().any(is_row) {
        let rows: Vec<Vec<Field>> = items.iter().map(row_fields).collect();
        if rows.len() != 9 {
            let width =
                Some(rows[0].len()).filter(|&width| rows.iter().all(|row| row.len() == width));
            return Err(ParseError::bad_size(rows.len(), width));
        }
        if let Some(at) = rows.iter().position(|row| row.len() != 9) {
            return Err(ParseError::bad_row(at, rows[at].len()));
        }
        rows.concat()
    } else if items.len() == 81 {
        items.iter().map(cell_field).collect()
    } else {
        return Err(ParseError::bad_length("the array", items.len()));
    };

    let mut values = [0; 81];
    for (index, cell) in cells.iter().enumerate() {
        values[index] = cell.value().map_err(|found| {
            let error = ParseError::bad_cell(index / 9, index % 9, found);
            let is_marks = |cell: &&Field| {
                cell.is_long_number() || cell.value().is_err_and(|text| text.starts_with('['))
            };
            if cells.iter().filter(is_marks).count() > 3 {
                error.among_pencil_marks()
            } else {
                error
            }
        })?;
    }
    Ok(Grid::from_values(values))
}

fn row_fields(row: &Value) -> Vec<Field> {
    match row {
        Value::Array(cells) => cells.iter().map(cell_field).collect(),
        // Quotes frame the row, so in nine characters a space can only be a blank.
        Value::String(text)
            if text.len() == 9 && text.chars().all(|c| matches!(c, ' ' | '1'..='9')) =>
        {
            text.replace(' ', ".").chars().map(Field::from_char).collect()
        }
        Value::String(text) => row::fields(&normalise(text.as_bytes())),
        other => vec![cell_field(other)],
    }
}

fn cell_field(cell: &Value) -> Field {
    match cell {
        Value::Null => Field::Empty,
        Value::String(text) => Field::from_token(normalise(text.as_bytes()).trim()),
        other => Field::from_token(&other.to_string()),
    }
}
