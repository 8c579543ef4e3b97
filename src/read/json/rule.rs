//! A list of rules in Kudo's own form. serde reads each, and its faults are put in our own words.

use std::fmt;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, Deserialize, Deserializer, IntoDeserializer, Visitor};

use super::value::{get, integer, items, of_object, string};
use crate::prose::listed;
use crate::read::error::Excerpt;
use crate::variant::{Error, MOST_RULES, Rule, too_many_rules};

/// No rule within the limits has more values. serde holds them all while it reads the rule.
const MOST_VALUES: usize = 110_000;
/// A rule, a list, and a row or a cell in that.
const DEEPEST: usize = 3;

pub fn list(text: &str) -> Result<Vec<Rule>, Error> {
    if !text.starts_with('[') {
        return Err(Error::malformed("rules must be a list of objects"));
    }
    let items = items(text);
    if items.len() > MOST_RULES {
        return Err(too_many_rules());
    }
    items.iter().zip(1..).map(|(item, number)| read(item, number)).collect()
}

/// Whether this is a list that starts with one of Kudo's rules.
pub fn is_list(text: &str) -> bool {
    let Some(first) = text.strip_prefix('[').map(str::trim_start) else { return false };
    first.starts_with('{')
        && first.contains("\"type\"")
        && items(text).first().is_some_and(|first| read(first, 1).is_ok())
}

fn read(text: &str, number: usize) -> Result<Rule, Error> {
    let members = of_object(text);
    let place = format!("rule {number}");
    let Some(kind) = get(&members, "type").and_then(string) else {
        return Err(Error::malformed("expected an object with a type").at(place));
    };
    let named = format!("{place} ({kind:.40})");
    if text.matches([',', '[']).count() > MOST_VALUES {
        return Err(Error::malformed(format!("it has over {MOST_VALUES} values")).at(named));
    }
    let of_fields = |fields: &[(&str, &str)]| {
        let fields = fields.iter().map(|&(key, text)| (key, Lenient { text, depth: 1 }));
        Rule::deserialize(MapDeserializer::new(fields))
    };
    let fields: Vec<(&str, &str)> = members.iter().map(|(key, value)| (&**key, *value)).collect();
    let fault = match of_fields(&fields) {
        Ok(rule) => return Ok(rule),
        Err(fault) => fault,
    };
    let kind_field = ("type", get(&members, "type").unwrap_or_default());
    if let Err(Fault::UnknownName(_)) = of_fields(&[kind_field]) {
        return Err(
            Error::unsupported(format!("Kudo has no rule of the type {kind:.40}")).at(place)
        );
    }
    let error = match fault {
        Fault::UnknownField(field) => Error::unsupported(format!("it has no field {field:.40}")),
        Fault::MissingField(field) => Error::malformed(format!("it needs the field {field}")),
        Fault::RepeatedField(field) => Error::malformed(format!("{field} is given twice")),
        Fault::UnknownName(_) | Fault::BadValue => {
            // The field at fault is the one that is bad by itself too.
            let is_bad = |field: &&(&str, &str)| {
                let fault = of_fields(&[kind_field, **field]).err();
                matches!(fault, Some(Fault::BadValue | Fault::UnknownName(_)))
            };
            let (field, value) = fields.iter().find(is_bad).unwrap_or(&kind_field);
            let expected = match fault {
                Fault::UnknownName(names) => listed(names, "or"),
                _ => expected_in(field).to_owned(),
            };
            let value = Excerpt::from(value.trim_matches('"'));
            Error::malformed(format!("{field} is {value}, expected {expected}"))
        }
    };
    Err(error.at(named))
}

fn expected_in(field: &str) -> &'static str {
    match field {
        "cells" | "pill" => r#"a list of cells such as "r1c5""#,
        "regions" | "allowed" => "a list of lists of small whole numbers",
        "digits" => "a list of digits",
        "weights" => "a list of whole numbers",
        "marks" => "a list of names",
        "which" | "from" => "a name",
        _ => "a whole number within the rule's range",
    }
}

/// What serde found wrong, without its wording.
#[derive(Debug, thiserror::Error)]
#[error("{self:?}")]
enum Fault {
    UnknownName(&'static [&'static str]),
    UnknownField(String),
    MissingField(&'static str),
    RepeatedField(&'static str),
    BadValue,
}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self::BadValue
    }

    fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
        Self::UnknownName(expected)
    }

    fn unknown_field(field: &str, _: &'static [&'static str]) -> Self {
        Self::UnknownField(field.to_owned())
    }

    fn missing_field(field: &'static str) -> Self {
        Self::MissingField(field)
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::RepeatedField(field)
    }
}

/// A JSON value in which `7.0` and `"7"` are 7, and names are in any letter case.
struct Lenient<'a> {
    text: &'a str,
    depth: usize,
}

impl<'de> Deserializer<'de> for Lenient<'de> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let inner = |text| Lenient { text, depth: self.depth + 1 };
        match self.text.as_bytes()[0] {
            b'[' | b'{' if self.depth >= DEEPEST => visitor.visit_bool(false),
            b'[' => {
                visitor.visit_seq(SeqDeserializer::new(items(self.text).into_iter().map(inner)))
            }
            b'{' => {
                let members =
                    of_object(self.text).into_iter().map(|(key, text)| (key, inner(text)));
                visitor.visit_map(MapDeserializer::new(members))
            }
            b'n' => visitor.visit_unit(),
            _ => match (integer(self.text), string(self.text)) {
                (Some(number), _) => visitor.visit_i64(number),
                (None, Some(name)) => visitor.visit_string(name.to_ascii_lowercase()),
                // No field takes a fraction or a truth value.
                (None, None) => visitor.visit_bool(false),
            },
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, Fault> for Lenient<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
