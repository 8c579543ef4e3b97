//! One whole value: its records, or why it is not JSON.

use serde_json::value::RawValue;

use super::shape::{self, Place};
use super::split::{is_padding, is_puzzle_sized, value_end_in};
use super::value::from_python;
use crate::read::context::{CLASSIC_SIDE, Context, Wrapped};
use crate::read::error::{Cause, ParseError};
use crate::read::event::Entry;
use crate::read::record::{self, Record};
use crate::read::source::line_breaks;
use crate::read::{fast, work};

/// The records of one whole value, which starts on `line`.
pub fn read(text: &str, line: u64, context: Context<'_>) -> Vec<Entry> {
    read_in(text, Place::Top, line, context)
}

pub fn read_in(text: &str, place: Place, line: u64, context: Context<'_>) -> Vec<Entry> {
    if place != Place::Beside
        && context.alphabet.is_none()
        && let Some(grid) = fast::read(text.trim_matches('"').as_bytes())
    {
        return vec![record::of_grid(grid).into()];
    }
    if text.len() < CLASSIC_SIDE && place != Place::List {
        let is_a_record = place.needs_a_puzzle() && (place != Place::Top || text != "[]");
        let error = || Entry(Err(Cause::NotAPuzzle(text.into()).into()), None);
        return Vec::from_iter(is_a_record.then(error));
    }
    work::visit(text.len());
    let syntax = match serde_json::from_str::<&RawValue>(text) {
        Ok(value) => return shape::read(value.get(), place, line, context),
        Err(syntax) => syntax,
    };
    if let Some(json) = from_python(text) {
        return shape::read(&json, place, line, context);
    }
    if !place.needs_a_puzzle() && text.len() <= context.too_short() {
        return Vec::new();
    }
    vec![read_literal(text, &syntax, line, context).into()]
}

/// Reads a value that is not JSON as a literal from source code, unless it is only broken JSON.
fn read_literal(text: &str, syntax: &serde_json::Error, line: u64, context: Context<'_>) -> Record {
    let broken = || syntax_error(text, syntax, line);
    if text.len() <= context.too_short() {
        return Err(broken());
    }
    let count = |brackets: [char; 2]| text.matches(brackets).count();
    let has_a_tail = value_end_in(text.as_bytes(), 0).is_some_and(|end| end < text.len());
    if has_a_tail && (text.contains("}{") || text.contains("][")) {
        return Err(Cause::JoinedLines.into());
    }
    let is_json_object = text.starts_with('{') && text.contains("\":");
    if is_json_object || count(['[', '{']) != count([']', '}']) {
        return Err(broken());
    }
    context.read_wrapped(text, Wrapped::SourceCode).map_err(|error| {
        let is_unlike_a_grid = has_a_tail || !is_puzzle_sized(text.as_bytes(), context);
        if error.row().is_none() && !error.is_about_rules() && is_unlike_a_grid {
            return broken();
        }
        let lines_in = error.line().map_or(0, |inner| inner - 1).min(line_breaks(text.as_bytes()));
        error.unwrapped(text).or_on_line(line + lines_in)
    })
}

/// Names a syntax error in a value that starts on `line`.
fn syntax_error(text: &str, error: &serde_json::Error, line: u64) -> ParseError {
    let mut why = error.to_string();
    why.truncate(why.rfind(" at line ").unwrap_or(why.len()));
    if error.is_eof() {
        why = "it ends before its brackets and quotes are closed".to_owned();
    }
    let cut = error.is_eof().then(|| cut_rule(text)).flatten();
    let cause = cut.unwrap_or(Cause::BrokenJson { column: error.column(), why });
    cause.on_line(line + error.line().saturating_sub(1) as u64)
}

/// The rule in which some JSON ends, if it ends in one.
pub fn cut_rule(text: &str) -> Option<Cause> {
    let mut rest = text.rsplit_once("\"rules\"")?.1.split_once('[')?.1;
    let mut number = 1;
    loop {
        rest =
            rest.trim_start_matches(|symbol: char| symbol.is_ascii() && is_padding(symbol as u8));
        if !rest.starts_with('{') {
            return None;
        }
        let Some(end) = value_end_in(rest.as_bytes(), 0) else { break };
        rest = rest.get(end..)?;
        number += 1;
    }
    let before_value = rest.rsplit_once("\":").map(|(before, _)| before);
    let field = before_value.and_then(|before| before.rsplit('"').next());
    Some(Cause::CutRule(number, field.map(Into::into)))
}
