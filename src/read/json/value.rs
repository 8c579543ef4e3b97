//! The parts of a value that is known to be JSON, as slices of its text.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::read::context::SMALLEST_SIDE;
use crate::read::field::normalise;
use crate::read::work;

/// The keys of an object, in order. A map would silently drop one that is repeated.
pub type Members<'a> = Vec<(Cow<'a, str>, &'a str)>;

pub fn is_json(text: &str) -> bool {
    serde_json::from_str::<&RawValue>(text).is_ok()
}

/// Empty unless it is a list.
pub fn items(array: &str) -> Vec<&str> {
    work::visit(array.len());
    let items: Vec<&RawValue> = serde_json::from_str(array).unwrap_or_default();
    items.into_iter().map(RawValue::get).collect()
}

/// Empty unless it is an object.
pub fn of_object(object: &str) -> Members<'_> {
    struct InOrder;

    impl<'de> Visitor<'de> for InOrder {
        type Value = Members<'de>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut members = Vec::new();
            while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
                members.push((string(key.get()).unwrap_or_default(), value.get()));
            }
            Ok(members)
        }
    }

    work::visit(object.len());
    serde_json::Deserializer::from_str(object).deserialize_map(InOrder).unwrap_or_default()
}

/// The value of the first member with this key.
pub fn get<'a>(members: &Members<'a>, name: &str) -> Option<&'a str> {
    members.iter().find(|(key, _)| key == name).map(|(_, value)| *value)
}

/// The text of a value that is a string.
pub fn string(value: &str) -> Option<Cow<'_, str>> {
    let inside = value.strip_prefix('"')?.strip_suffix('"')?;
    if inside.contains('\\') {
        serde_json::from_str(value).ok().map(Cow::Owned)
    } else {
        Some(inside.into())
    }
}

/// A whole number, however a spreadsheet or a form has written it: `7`, `7.0` or `"7"`.
pub fn integer(value: &str) -> Option<i64> {
    value.trim_matches(['"', ' ']).trim_end_matches(".0").parse().ok()
}

/// Whether a value says anything: it is not `null`, `false`, or empty.
pub fn is_set(value: &str) -> bool {
    let inside =
        value.trim_matches(|symbol: char| "[]{}\"".contains(symbol) || symbol.is_whitespace());
    !matches!(inside, "" | "null" | "false")
}

/// A Python dictionary, or JSON with a word processor's quotes and spaces, as JSON.
pub fn from_python(text: &str) -> Option<String> {
    if text.len() < 2 * SMALLEST_SIDE || !text.contains(':') && text.is_ascii() {
        return None;
    }
    let mut json = normalise(text).into_owned();
    for (python, word) in [("'", "\""), ("None", "null"), ("True", "true"), ("False", "false")] {
        json = json.replace(python, word);
    }
    // Python writes pairs in round brackets.
    [json.clone(), json.replace('(', "[").replace(')', "]")].into_iter().find(|json| is_json(json))
}
