//! JSON of any length. A value that fits the buffer is read whole, and a list or a larger object
//! is entered, and read an item at a time.

use serde_json::value::RawValue;

use super::shape::{self, DEEPEST, Place};
use super::split::{count_cells, is_closer, is_padding, is_puzzle_sized, value_end, value_end_in};
use crate::read::error::{Cause, ParseError};
use crate::read::event::{Entry, Events, Reason};
use crate::read::field::{decode, normalise};
use crate::read::names::{holds_rules, is_list_key, is_rule_name};
use crate::read::source::{AnySource, RECORD_LIMIT, line_breaks};
use crate::read::{CELLS, HALF, MOST_WRAPPINGS, Puzzles, Record, SIDE, fast, work};

#[derive(Default)]
pub struct Json {
    /// The lists and objects that have been entered, the innermost last.
    open: Vec<Container>,
}

struct Container {
    is_object: bool,
    /// What its items are, or its members if their keys are numbers.
    items: Place,
    /// It was entered because it does not close before this offset. If it does after all, its
    /// quotes or brackets are broken, and to go on would mean scanning the same text again.
    open_until: u64,
    /// The key of the member whose value comes next.
    key: Option<String>,
    /// One of its keys, or one further out, holds the rules of a variant.
    rule: Option<String>,
}

impl Json {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Whether JSON comes next, and not a title or a pasted row between two documents.
    pub fn is_next(&self, source: &mut AnySource<'_>) -> bool {
        if self.is_open() {
            return true;
        }
        let start = source.skip_while(0, |byte| byte == b' ' || byte == b'\t');
        match source.peek(start) {
            Some(b'[' | b'{') => !is_row(source, start),
            Some(byte) if is_punctuation(byte) => {
                let rest = source.skip_while(start, is_punctuation);
                rest < SIDE - 1 && source.peek(rest).is_none_or(|next| b"\r\n[{".contains(&next))
            }
            _ => starts_after_a_name(source),
        }
    }

    pub fn step(
        &mut self,
        source: &mut AnySource<'_>,
        events: &mut Events,
        wrappings: u8,
    ) -> Result<(), Cause> {
        let is_open = self.is_open();
        let is_skipped = |byte| if is_open { is_padding(byte) } else { is_punctuation(byte) };
        // Only what has arrived is looked at, so that a pipe is not waited on for more.
        let arrived = source.buffered().iter().take(RECORD_LIMIT);
        let skipped = match arrived.take_while(|&&byte| is_skipped(byte)).count() {
            0 if !is_open => name_length(source),
            0 if source.peek(0).is_some_and(is_closer) => {
                let closed = self.open.pop().filter(|it| it.open_until <= source.position().start);
                closed.map(|_| 1).ok_or(Cause::Unclosed)?
            }
            0 if is_comment(source) => source.line_end(0).ok_or(Cause::LineTooLong)?.next,
            padding => padding,
        };
        if skipped > 0 {
            events.skip(source.take_bytes(skipped), Reason::Syntax);
            return Ok(());
        }

        let place = self.place();
        let opener = source.peek(0);
        let is_list = opener == Some(b'[') && self.open.is_empty() && holds_puzzles(source);
        if is_list {
            self.enter(source, place, 0, events);
            return Ok(());
        }
        match value_end(source, 0) {
            Some(end) => self.read_value(source, end, place, events, wrappings),
            None if !self.is_worth_entering(source, place) => return Err(Cause::Unclosed),
            None if self.open.len() == DEEPEST => return Err(Cause::NestedTooDeeply),
            None => self.enter(source, place, RECORD_LIMIT, events),
        }
        Ok(())
    }

    fn place(&self) -> Place {
        match self.open.last() {
            None => Place::Top,
            Some(Container { key: Some(key), items, .. }) => items.of_member(key),
            Some(container) if container.is_object => container.items.of_member(""),
            Some(container) => container.items,
        }
    }

    /// Whether a value that does not close within the buffer may hold whole puzzles.
    fn is_worth_entering(&self, source: &mut AnySource<'_>, place: Place) -> bool {
        let is_large = source.peek(RECORD_LIMIT - 1).is_some();
        match source.peek(0) {
            Some(b'{') if is_large => true,
            Some(b'{') => is_list_in(source.buffered()),
            Some(b'[') => {
                place == Place::List || holds_puzzles(source) || is_large && !place.needs_a_puzzle()
            }
            _ => false,
        }
    }

    fn enter(
        &mut self,
        source: &mut AnySource<'_>,
        place: Place,
        scanned: usize,
        events: &mut Events,
    ) {
        let open_until = source.position().start + scanned as u64;
        let is_object = source.peek(0) == Some(b'{');
        let items = match place {
            Place::Beside => Place::Beside,
            Place::List => Place::Item,
            _ if holds_puzzles(source) => Place::Item,
            _ => Place::Anywhere,
        };
        let key = self.open.last_mut().and_then(|outer| outer.key.take());
        let rule = self.open.last().and_then(|outer| outer.rule.clone());
        let rule = rule.or(key.filter(|key| is_rule_name(key)));
        self.open.push(Container { is_object, items, open_until, key: None, rule });
        events.skip(source.take_bytes(1), Reason::Syntax);
    }

    fn read_value(
        &mut self,
        source: &mut AnySource<'_>,
        end: usize,
        place: Place,
        events: &mut Events,
        wrappings: u8,
    ) {
        let line = source.position().line;
        let text = decode(&source.buffered()[..end]);
        let mut records = Vec::new();
        match self.open.last_mut() {
            None => records = read(&text, line, wrappings),
            Some(object)
                if object.is_object && object.key.is_none() && !text.starts_with(['[', '{']) =>
            {
                object.key = Some(text.trim_matches(['"', '\'']).to_owned());
            }
            Some(container) => match container.key.take() {
                Some(key) if holds_rules(&key, &text) => {
                    records.push(Entry(Err(Cause::VariantRule((*key).into()).into()), None));
                    container.rule = Some(key);
                }
                _ => {
                    records = read_in(&text, place, line, wrappings);
                    if let Some(rule) = &container.rule {
                        for Entry(record, _) in &mut records {
                            *record = Err(Cause::VariantRule((**rule).into()).into());
                        }
                    }
                }
            },
        }
        events.records(source.take_bytes(end), records);
    }
}

/// What stands between documents, and closes the source code round one.
fn is_punctuation(byte: u8) -> bool {
    b" \t,;)]}".contains(&byte)
}

/// Whether the brackets at `start` close round about nine cells.
fn is_row(source: &mut AnySource<'_>, start: usize) -> bool {
    let Some(end) = value_end(source, start).filter(|end| end - start > SIDE) else { return false };
    let value = &source.buffered()[start..end];
    !is_puzzle_sized(value) && count_cells(&decode(value)).abs_diff(SIDE) <= 1
}

fn is_comment(source: &mut AnySource<'_>) -> bool {
    source.peek(0) == Some(b'#') || source.peek(0) == Some(b'/') && source.peek(1) == Some(b'/')
}

/// Whether the next step has all that it needs. `false` when in doubt.
pub fn has_value(source: &AnySource<'_>) -> bool {
    let text = source.buffered();
    match text.first() {
        Some(&byte) if is_padding(byte) || is_closer(byte) => true,
        Some(b'[' | b'{' | b'"') => value_end_in(text, 0).is_some(),
        _ => false,
    }
}

/// Whether an object follows a name, as in `ipuz({"…` and `var game = {"…`.
pub fn starts_after_a_name(source: &mut AnySource<'_>) -> bool {
    name_length(source) > 0
}

fn name_length(source: &mut AnySource<'_>) -> usize {
    let is_name = |byte: u8| byte.is_ascii_alphanumeric() || b"_$. ".contains(&byte);
    let name = source.skip_while(0, is_name);
    if name == 0 || !matches!(source.peek(name), Some(b'(' | b'=')) {
        return 0;
    }
    let value = source.skip_while(name + 1, |byte| byte == b' ');
    if source.peek(value) != Some(b'{') {
        return 0;
    }
    let key = source.skip_while(value + 1, |byte| byte.is_ascii_whitespace());
    if matches!(source.peek(key), Some(b'"' | b'\'')) { value } else { 0 }
}

/// Whether the list or object at the start has an item that is a whole puzzle, and not a row.
fn holds_puzzles(source: &mut AnySource<'_>) -> bool {
    let mut offset = 1;
    // No grid has more items, even with a key for each.
    for _ in 0..2 * CELLS {
        offset = source.skip_while(offset, is_padding);
        if source.peek(offset).is_none_or(is_closer) {
            break;
        }
        let Some(end) = value_end(source, offset) else {
            let is_object = source.peek(offset) == Some(b'{');
            return is_object
                || source.peek(RECORD_LIMIT - 1).is_some()
                    && is_list_in(&source.buffered()[offset..]);
        };
        if is_puzzle_sized(&source.buffered()[offset..end]) {
            return true;
        }
        offset = end;
    }
    false
}

/// Whether `text` starts a list of puzzles, or an object with such a list under its usual name.
pub fn is_list_in(text: &[u8]) -> bool {
    let mut offset = 1;
    for _ in 0..2 * CELLS {
        offset += text.iter().skip(offset).take_while(|&&byte| is_padding(byte)).count();
        let Some(end) = value_end_in(text, offset).filter(|_| !is_closer(text[offset])) else {
            break;
        };
        let value = &text[offset..end];
        let is_found = match text[0] {
            b'{' => is_list_key(decode(value).trim_matches('"')),
            _ => is_puzzle_sized(value),
        };
        if is_found {
            return true;
        }
        offset = end;
    }
    false
}

pub fn is_string(text: &str) -> bool {
    serde_json::from_str::<&RawValue>(text).is_ok()
}

/// The records of one whole value, which starts on `line`.
pub fn read(text: &str, line: u64, wrappings: u8) -> Vec<Entry> {
    read_in(text, Place::Top, line, wrappings)
}

fn read_in(text: &str, place: Place, line: u64, wrappings: u8) -> Vec<Entry> {
    if place != Place::Beside
        && let Some(grid) = fast::read(text.trim_matches('"').as_bytes())
    {
        return vec![Ok(grid).into()];
    }
    if text.len() < SIDE && place != Place::List {
        let is_a_record = place.needs_a_puzzle() && (place != Place::Top || text != "[]");
        return Vec::from_iter(
            is_a_record.then(|| Entry(Err(Cause::NotAPuzzle(text.into()).into()), None)),
        );
    }
    work::visit(text.len());
    let syntax = match serde_json::from_str::<&RawValue>(text) {
        Ok(value) => return shape::read(value.get(), place, line, wrappings),
        Err(syntax) => syntax,
    };
    if let Some(json) = from_python(text) {
        return shape::read(&json, place, line, wrappings);
    }
    if !place.needs_a_puzzle() && text.len() <= HALF {
        return Vec::new();
    }
    vec![read_literal(text, &syntax, line, wrappings).into()]
}

/// A Python dictionary, or JSON with a word processor's quotes and spaces, as JSON.
pub fn from_python(text: &str) -> Option<String> {
    if text.len() <= HALF || !text.contains(':') && text.is_ascii() {
        return None;
    }
    let words = [("'", "\""), ("None", "null"), ("True", "true"), ("False", "false")];
    let json = words
        .iter()
        .fold(normalise(text).into_owned(), |text, (python, json)| text.replace(python, json));
    is_string(&json).then_some(json)
}

/// Reads a value that is not JSON as a literal from source code, unless it is only broken JSON.
fn read_literal(text: &str, syntax: &serde_json::Error, line: u64, wrappings: u8) -> Record {
    if text.len() <= HALF {
        return Err(syntax_error(syntax, line));
    }
    let count = |brackets: [char; 2]| text.matches(brackets).count();
    let has_a_tail = value_end_in(text.as_bytes(), 0).is_some_and(|end| end < text.len());
    if has_a_tail && (text.contains("}{") || text.contains("][")) {
        return Err(Cause::JoinedLines.into());
    }
    let is_json_object = text.starts_with('{') && text.contains("\":");
    if is_json_object || count(['[', '{']) != count([']', '}']) || wrappings >= MOST_WRAPPINGS {
        return Err(syntax_error(syntax, line));
    }
    // The name in front keeps the literal from being taken for JSON again.
    let literal = format!("literal[] = {text}");
    Puzzles::wrapped(&literal, wrappings + 1).only_record().map_err(|error| {
        if error.row().is_none() && (has_a_tail || !is_puzzle_sized(text.as_bytes())) {
            return syntax_error(syntax, line);
        }
        let lines_in = error.line().map_or(0, |inner| inner - 1).min(line_breaks(text.as_bytes()));
        error.unwrapped(text).or_on_line(line + lines_in)
    })
}

/// Names a syntax error in a value that starts on `line`.
fn syntax_error(error: &serde_json::Error, line: u64) -> ParseError {
    let mut why = error.to_string();
    why.truncate(why.rfind(" at line ").unwrap_or(why.len()));
    Cause::BrokenJson { column: error.column(), why }
        .on_line(line + error.line().saturating_sub(1) as u64)
}
