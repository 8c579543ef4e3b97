//! The body of an HTML form.

use crate::read::context::{Context, Wrapped};
use crate::read::names::is_puzzle_key;
use crate::read::record::Record;
use crate::read::rules::Clues;

pub fn is_form(line: &str) -> bool {
    line.contains('=')
        && form_urlencoded::parse(line.as_bytes()).any(|(key, _)| is_puzzle_key(&key))
}

/// A record for each field that has a puzzle's name.
pub fn read(line: &str, context: Context<'_>) -> Vec<Record> {
    let fields: Vec<_> = form_urlencoded::parse(line.as_bytes()).collect();
    let clues = Clues::among(fields.iter().map(|(key, value)| (&**key, &**value)), context);
    let puzzles = fields.iter().filter(|(key, _)| is_puzzle_key(key));
    let read = |text: &str| clues.apply(context.read_wrapped(text, Wrapped::AnyForm), context);
    puzzles.map(|(_, value)| read(value)).collect()
}
