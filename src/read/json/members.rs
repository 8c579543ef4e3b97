//! The keys of an object, in order. A map would silently drop one that is repeated.

#![cfg_attr(not(feature = "api"), allow(dead_code))]

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{grid as json_grid, stream as json};
use crate::read::encoding::to_utf8;
use crate::read::event::Event;
use crate::read::field::decode;
use crate::read::text::form;
use crate::read::{Puzzles, work};
use crate::stop;

/// A key of the object or the form that holds a puzzle.
pub struct Member {
    pub key: String,
    /// JSON, or the text of a form's field.
    pub value: String,
}

/// The members of the JSON object or HTML form that is the input's first record. Empty for any
/// other form.
pub fn members(bytes: &[u8]) -> Vec<Member> {
    let utf8 = to_utf8(bytes);
    let mut puzzles = Puzzles::new(&utf8[..]);
    let mut events = std::iter::from_fn(|| stop::never(|stop| puzzles.next_event(stop)));
    let Some(span) =
        events.find(|event| !matches!(event, Event::Skipped(..))).map(|event| event.span())
    else {
        return Vec::new();
    };
    let text = decode(utf8.get(span.start as usize..span.end as usize).unwrap_or_default());
    let text = text.trim().trim_end_matches([',', ';']);
    let member = |key: &str, value: &str| Member { key: key.to_owned(), value: value.to_owned() };
    if !text.starts_with('{') {
        let fields = form_urlencoded::parse(text.as_bytes()).filter(|_| form::is_form(text));
        return fields.map(|(key, value)| member(&key, &value)).collect();
    }
    let python = if json::is_string(text) { None } else { json::from_python(text) };
    of_object(python.as_deref().unwrap_or(text))
        .iter()
        .map(|(key, value)| member(key, value))
        .collect()
}

/// The keys and the values' text of an object that is known to be JSON.
pub fn of_object(object: &str) -> Vec<(Cow<'_, str>, &str)> {
    struct InOrder;

    impl<'de> Visitor<'de> for InOrder {
        type Value = Vec<(Cow<'de, str>, &'de str)>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut members = Vec::new();
            while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
                members.push((json_grid::string(key.get()).unwrap_or_default(), value.get()));
            }
            Ok(members)
        }
    }

    work::visit(object.len());
    serde_json::Deserializer::from_str(object).deserialize_map(InOrder).unwrap_or_default()
}
