//! Kudo's own JSON: an object with rules, or a bare board.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{fpuzzles, text};
use crate::grid::Grid;
use crate::read::{holds_rules, is_puzzle_key, mentions_solution, of_object};
use crate::variant::puzzle::{MOST_RULES, too_many_rules};
use crate::variant::{Alphabet, Board, Error, Puzzle, Rule};

/// Nothing larger is parsed into a tree, which takes many times its size.
pub const LARGEST: usize = 1 << 20;

pub fn is_valid(text: &str) -> Result<(), Error> {
    serde_json::from_str::<&RawValue>(text).map(drop).map_err(broken)
}

pub fn tree(text: &str) -> Result<Value, Error> {
    if text.len() > LARGEST {
        return Err(too_large());
    }
    serde_json::from_str(text).map_err(broken)
}

pub fn too_large() -> Error {
    Error::malformed("the puzzle is over the limit of 1 MiB")
}

fn broken(error: serde_json::Error) -> Error {
    Error::malformed(format!("the JSON is broken: {error}"))
}

/// The items of a list of puzzles, which may be under the key `puzzles`.
#[cfg(feature = "api")]
pub fn items(text: &str) -> Option<Box<dyn Iterator<Item = &str> + '_>> {
    #[derive(Deserialize)]
    struct Reply<'a> {
        #[serde(borrow)]
        puzzles: &'a RawValue,
    }

    let under_key = || serde_json::from_str::<Reply<'_>>(text).ok().map(|it| it.puzzles.get());
    let list = if text.starts_with('{') { under_key()? } else { text };
    let mut rest = list.strip_prefix('[').filter(|_| is_valid(list).is_ok())?;
    let mut items = std::iter::from_fn(move || {
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
        let item = values.next()?.ok()?.get();
        rest = rest[values.byte_offset()..].trim_start().strip_prefix(',').unwrap_or_default();
        Some(item)
    })
    .peekable();
    // A row has no brackets of its own, and no more than 25 cells.
    let is_puzzle = |item: &&str| {
        item.starts_with('{') || item[1..].contains('[') || item.starts_with('"') && item.len() > 80
    };
    items.peek().is_some_and(is_puzzle).then(|| Box::new(items) as _)
}

/// `text` is a JSON object.
pub fn object(text: &str, alphabet: Option<&Alphabet>) -> Result<Puzzle, Error> {
    if text.len() > LARGEST {
        return Err(too_large());
    }
    let members = of_object(text);
    let only = |is_wanted: fn(&str) -> bool| {
        let mut found = members.iter().filter(|(key, value)| is_wanted(key) && *value != "null");
        match (found.next(), found.next()) {
            (Some((one, _)), Some((other, _))) => {
                Err(Error::malformed(format!("{one} and {other} say the same thing twice")))
            }
            (member, _) => Ok(member.map(|(_, value)| *value)),
        }
    };
    let (size, listed, givens) =
        (only(|key| key == "size")?, only(|key| key == "rules")?, only(is_puzzle_key)?);
    if members.iter().any(|(key, value)| key == "grid" && fpuzzles::is_its_grid(value)) {
        return fpuzzles::from_json(text);
    }
    let rules = listed.map_or(Ok(Vec::new()), rules)?;
    // A label such as `"kind": "killer"` is explained by the list of rules.
    let is_label = |value: &str| !rules.is_empty() && value.starts_with('"') && value.len() < 32;
    if let Some((key, _)) = members
        .iter()
        .find(|(key, value)| key != "rules" && !is_label(value) && holds_rules(key, value))
    {
        return Err(Error::unsupported(format!(
            "{key} holds rules in a form that Kudo does not know: list them under rules"
        )));
    }

    let size = size
        .map(|size| {
            size.trim_matches('"')
                .trim_end_matches(".0")
                .parse::<usize>()
                .map_err(|_| Error::malformed(format!("the size is {size:.40}, expected 4 to 25")))
        })
        .transpose()?;
    let others =
        members.iter().filter(|(key, value)| !mentions_solution(key) && value.starts_with('['));
    let by_shape =
        || others.filter_map(|(_, value)| board(value, alphabet).ok()).min_by_key(Board::givens);
    let givens =
        match (givens.map(|givens| board(givens, alphabet)).transpose()?.or_else(by_shape), size) {
            (Some(board), Some(size)) if board.size() != size => {
                return Err(Error::malformed(format!(
                    "the size is {size}, but the puzzle is {0}×{0}",
                    board.size()
                )));
            }
            (Some(board), _) => board,
            (None, Some(size)) => Board::blank(size)?,
            (None, None) => text
                .parse::<Grid>()
                .map_err(|_| Error::malformed("the object has neither size nor puzzle"))?
                .into(),
        };
    Puzzle::new(givens, rules)
}

fn rules(text: &str) -> Result<Vec<Rule>, Error> {
    let items: Vec<&RawValue> = serde_json::from_str(text)
        .map_err(|_| Error::malformed("rules must be a list of objects"))?;
    if items.len() > MOST_RULES {
        return Err(too_many_rules());
    }
    items
        .iter()
        .zip(1..)
        .map(|(item, number)| rule(item.get()).map_err(|error| error.at(format!("rule {number}"))))
        .collect()
}

fn rule(text: &str) -> Result<Rule, Error> {
    let mut fields = tree(text)?;
    let Some(object) = fields.as_object_mut() else {
        return Err(Error::malformed("expected an object with a type"));
    };
    if of_object(text).len() != object.len() {
        return Err(Error::malformed("a field is given twice"));
    }
    for name in ["type", "which"] {
        if let Some(Value::String(name)) = object.get_mut(name) {
            name.make_ascii_lowercase();
        }
    }
    object.values_mut().for_each(mend_numbers);
    let kind = fields["type"].as_str().unwrap_or_default().to_owned();
    Rule::deserialize(fields).map_err(|error| {
        // serde tells these apart only in its words.
        let message = error.to_string();
        if message.starts_with(&format!("unknown variant `{kind}`")) {
            Error::unsupported(format!("Kudo has no rule of the type {kind:.40}"))
        } else if message.starts_with("unknown field") {
            Error::unsupported(format!("{kind} has an {message}"))
        } else {
            Error::malformed(message)
        }
    })
}

/// Whole numbers, however a spreadsheet or a form has written them.
fn mend_numbers(value: &mut Value) {
    let text = match value {
        Value::Array(items) => return items.iter_mut().for_each(mend_numbers),
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        _ => return,
    };
    if let Ok(number) = text.trim_end_matches(".0").parse::<u32>() {
        *value = number.into();
    }
}

/// Rows of cells, rows as strings, a flat list of cells, or one string.
pub fn board(text: &str, alphabet: Option<&Alphabet>) -> Result<Board, Error> {
    let token = |cell: &Value| match cell {
        Value::Null => ".".to_owned(),
        Value::String(text) if text.trim().is_empty() => ".".to_owned(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let is_row = |item: &Value| item.as_str().is_some_and(|text| text.len() > 2);
    let rows: Vec<Vec<String>> = match tree(text)? {
        Value::String(text) => return text::board(&text, alphabet),
        Value::Array(items) if items.iter().any(is_row) => {
            return text::board(&items.iter().map(token).collect::<Vec<_>>().join("\n"), alphabet);
        }
        Value::Array(items) if items.iter().all(Value::is_array) => items
            .iter()
            .filter_map(Value::as_array)
            .map(|row| row.iter().map(token).collect())
            .collect(),
        Value::Array(cells) => vec![cells.iter().map(token).collect()],
        _ => return Err(Error::malformed("the puzzle must be a list of rows, or text")),
    };
    text::from_fields(
        rows.iter().map(|row| row.iter().map(String::as_str).collect()).collect(),
        alphabet,
    )
}
