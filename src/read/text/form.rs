//! The body of an HTML form.

use crate::read::error::Cause;
use crate::read::names::{holds_rules, is_puzzle_key};
use crate::read::{Record, read_wrapped};

pub fn is_form(line: &str) -> bool {
    line.contains('=')
        && form_urlencoded::parse(line.as_bytes()).any(|(key, _)| is_puzzle_key(&key))
}

/// A record for each field that has a puzzle's name.
pub fn read(line: &str, wrappings: u8) -> Vec<Record> {
    let fields = form_urlencoded::parse(line.as_bytes());
    if let Some((key, _)) = fields.clone().find(|(key, value)| holds_rules(key, value)) {
        return vec![Err(Cause::VariantRule((*key).into()).into())];
    }
    let puzzles = fields.filter(|(key, _)| is_puzzle_key(key));
    puzzles.map(|(_, value)| read_wrapped(&value, wrappings)).collect()
}
