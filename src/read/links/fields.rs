//! The values in a link's JSON, read from its text as they are needed. No tree is ever built.

use crate::read::json::value::{Members, get, integer, is_set, items, string};
use crate::variant::Error;

/// No list of a puzzle within the limits has more items.
const MOST_ITEMS: usize = 20_000;

/// The value of a key, unless it is absent, `null`, `false` or empty.
pub fn field<'a>(members: &Members<'a>, key: &str) -> Option<&'a str> {
    get(members, key).filter(|value| is_set(value))
}

pub fn is_on(members: &Members<'_>, key: &str) -> bool {
    field(members, key).is_some_and(|value| value != "0")
}

pub fn text(members: &Members<'_>, key: &str) -> Option<String> {
    string(field(members, key)?).map(Into::into)
}

/// An absent list is an empty one.
pub fn list<'a>(members: &Members<'a>, key: &str) -> Result<Vec<&'a str>, Error> {
    get(members, key).filter(|&value| value != "null").map_or(Ok(Vec::new()), as_list)
}

pub fn as_list(value: &str) -> Result<Vec<&str>, Error> {
    if !value.starts_with('[') {
        return Err(Error::malformed(format!("expected a list, not {value:.40}")));
    }
    let items = items(value);
    if items.len() > MOST_ITEMS {
        return Err(Error::malformed(format!(
            "a list has more than the limit of {MOST_ITEMS} items"
        )));
    }
    Ok(items)
}

/// A whole number, which may be written as a string.
pub fn as_number<T: TryFrom<i64>>(value: &str) -> Result<T, Error> {
    let number = integer(value).and_then(|number| number.try_into().ok());
    number.ok_or_else(|| Error::unsupported(format!("Kudo cannot apply the value {value:.40}")))
}

pub fn number<T: TryFrom<i64>>(members: &Members<'_>, key: &str) -> Result<Option<T>, Error> {
    field(members, key).map(as_number).transpose()
}

/// Refuses a field that is set and not `known`, since it may change the rule.
pub fn only_known(members: &Members<'_>, known: &[&[&str]]) -> Result<(), Error> {
    let is_known = |key: &str| known.iter().any(|keys| keys.contains(&key));
    match members.iter().find(|(key, value)| is_set(value) && !is_known(key)) {
        Some((key, _)) => Err(Error::unsupported(format!("Kudo cannot apply the field {key:.40}"))),
        None => Ok(()),
    }
}
