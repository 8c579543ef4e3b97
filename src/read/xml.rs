//! Puzzles in XML: in an attribute or an element that has a puzzle's name or a puzzle's shape.

use std::io::Read;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::context::{CLASSIC_CELLS, CLASSIC_SIDE, Context, Wrapped};
use super::error::Cause;
use super::event::{Events, Reason, Span};
use super::field::{count_cell_symbols, is_all_cells, tokens};
use super::names::{is_progress, is_puzzle_key, is_rule_name, mentions_solution};
use super::record::{Record, extends};
use super::rules::holds_rules;
use super::source::{AnySource, CLASSIC_RECORD_LIMIT as RECORD_LIMIT};
use super::text::line::is_long_run;
use super::text::{clues, one_line, saved_games};
use crate::variant::Board;

const DEEPEST: usize = 64;

#[derive(Default)]
pub struct Xml {
    open: Vec<Element>,
    /// The last record and its line, held back in case the rules of a variant follow it.
    held: Option<(u64, Record)>,
    last_puzzle: Option<Board>,
    /// What has been read since the last event.
    unreported: Option<Span>,
    buffer: Vec<u8>,
}

struct Element {
    name: String,
    line: u64,
    /// Its own text, and that of its rows.
    text: String,
    /// An attribute with a puzzle's name that is too short for one. It may only be an id.
    short_attribute: Option<String>,
    has_record: bool,
    /// It is, or is inside, a solution or a game in progress.
    is_beside: bool,
    /// The name of a rule of a variant that it holds.
    rule: Option<String>,
}

impl Xml {
    pub fn unfinished(&self) -> Option<Cause> {
        (!self.open.is_empty()).then(|| Cause::BrokenXml("it ends inside an element".to_owned()))
    }

    /// Reads one tag, or one piece of text.
    pub fn step(
        &mut self,
        source: &mut AnySource<'_>,
        events: &mut Events,
        context: Context<'_>,
    ) -> Result<(), Cause> {
        let start = source.position();
        self.unreported.get_or_insert(start);
        let mut buffer = std::mem::take(&mut self.buffer);
        buffer.clear();
        // The parser is made anew for each event, so the names of end tags are checked here.
        let mut reader =
            quick_xml::Reader::from_reader(Read::take(&mut *source, RECORD_LIMIT as u64));
        reader.config_mut().allow_unmatched_ends = true;
        reader.config_mut().allow_dangling_amp = true;
        let event = reader.read_event_into(&mut buffer);
        if reader.get_ref().limit() == 0 {
            return Err(too_long());
        }
        let mut reporter = Reporter { events, at: start, context };
        match event.map_err(broken)? {
            Event::Start(tag) => self.open(&tag, &mut reporter)?,
            Event::Empty(tag) => {
                self.open(&tag, &mut reporter)?;
                self.close(tag.local_name().as_ref(), &mut reporter)?;
            }
            Event::End(tag) => self.close(tag.local_name().as_ref(), &mut reporter)?,
            Event::Text(text) => self.add_text(&text)?,
            Event::CData(text) => self.add_text(&text)?,
            Event::GeneralRef(name) => {
                self.add_text(&unescape(&format!("&{};", &*name)).unwrap_or(" ".into()))?
            }
            _ => {}
        }
        self.buffer = buffer;
        Ok(())
    }

    /// Reports all that has been read, up to `at`.
    pub fn finish(&mut self, at: Span, events: &mut Events) {
        let span = self.unreported.replace(at).unwrap_or(at).to(at);
        match self.held.take() {
            Some((line, record)) => {
                events.record(span, record.map_err(|error| error.or_on_line(line)))
            }
            None => events.skip(span, Reason::Syntax),
        }
    }

    fn add_text(&mut self, text: &str) -> Result<(), Cause> {
        let Some(element) = self.open.last_mut() else { return Ok(()) };
        // The spaces between a million children need not be kept.
        if !element.text.is_empty() || !text.trim().is_empty() {
            element.text.push_str(text);
        }
        if element.text.len() > RECORD_LIMIT {
            if is_named(&element.name) && !element.has_record {
                return Err(too_long());
            }
            element.text.clear();
        }
        Ok(())
    }

    fn open(&mut self, tag: &BytesStart<'_>, reporter: &mut Reporter<'_>) -> Result<(), Cause> {
        if self.open.len() == DEEPEST {
            return Err(Cause::BrokenXml("it is nested too deeply".to_owned()));
        }
        let name = tag.local_name().as_ref().to_owned();
        let context = reporter.context;
        if name == "svg" && self.open.is_empty() {
            return Err(Cause::Picture("SVG"));
        }
        let mut element = Element {
            line: reporter.at.line,
            text: String::new(),
            short_attribute: None,
            has_record: false,
            is_beside: is_beside(&name) || self.open.last().is_some_and(|outer| outer.is_beside),
            rule: None,
            name,
        };
        let mut named = None;
        let mut shaped = None;
        let mut has_attributes = false;
        // The check for repeated attributes takes quadratic time.
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(broken)?;
            let key = attribute.key.local_name();
            let key = key.as_ref();
            let value = unescape(&attribute.value).unwrap_or((*attribute.value).into());
            has_attributes = true;
            if holds_rules(key, &value) {
                element.rule = Some(key.to_owned());
            } else if key == "data" || is_puzzle_key(key) && value.len() > 2 * CLASSIC_SIDE {
                named.get_or_insert(value.into_owned());
            } else if is_puzzle_key(key) && is_all_cells(&value, context) {
                element.short_attribute = Some(value.into_owned());
            } else if !is_beside(key) && has_the_shape(&value, context) {
                shaped.get_or_insert(value.into_owned());
            }
        }
        if has_attributes && is_rule_name(&element.name) && element.name != "region" {
            element.rule = Some(element.name.clone());
        }
        self.open.push(element);
        match (named, shaped) {
            (Some(text), _) => self.found(&text, true, reporter),
            (None, Some(text)) => self.found(&text, false, reporter),
            (None, None) => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str, reporter: &mut Reporter<'_>) -> Result<(), Cause> {
        let Some(element) = self.open.last_mut().filter(|element| element.name == name) else {
            return Err(broken(format_args!("</{name}> closes no element")));
        };
        let text = std::mem::take(&mut element.text);
        let is_row = name.eq_ignore_ascii_case("row") || name.eq_ignore_ascii_case("line");
        let is_long = |token: &str| token.len() > CLASSIC_CELLS / 2;
        let is_row =
            is_row && !tokens(&text).any(is_long) && tokens(&text).nth(CLASSIC_CELLS / 2).is_none();
        if holds_rules(name, &text) {
            element.rule = Some(name.to_owned());
        } else if element.has_record || is_row {
            // Its text is a title, or is read with that of its sisters.
        } else if is_named(name) && !text.trim().is_empty() {
            self.found(&text, true, reporter);
        } else if has_the_shape(&text, reporter.context) {
            self.found(&text, false, reporter);
        } else if let Some(attribute) = element.short_attribute.take() {
            self.found(&attribute, true, reporter);
        } else if is_named(name) && name != "data" {
            self.found("", true, reporter);
        }

        let Some(element) = self.open.pop() else { return Ok(()) };
        match (element.rule, &mut self.held, self.open.last_mut()) {
            (Some(rule), Some((_, record)), _) if element.has_record => {
                *record = Err(clues::named(&rule, reporter.context).into());
            }
            (Some(rule), _, Some(outer)) => outer.rule = Some(rule),
            _ => {}
        }
        if is_row && !element.has_record {
            self.add_text(&format!("{}\n", text.trim_matches([' ', '\r', '\n'])))?;
        }
        Ok(())
    }

    /// Takes the text of the innermost element, or of one of its attributes, as a record.
    fn found(&mut self, text: &str, is_named: bool, reporter: &mut Reporter<'_>) {
        let Some(element) = self.open.last() else { return };
        let mut record = match saved_games::read(text, reporter.context) {
            Some(saved) => saved.map(Into::into).map_err(Into::into),
            None => reporter.context.read_wrapped(text, Wrapped::AnyForm),
        };
        let is_same_game = match (&record, &self.last_puzzle) {
            (Ok(later), Some(puzzle)) => {
                extends(later.givens(), puzzle) && later.givens() != puzzle
            }
            _ => false,
        };
        let line = element.line;
        if element.is_beside && (self.last_puzzle.is_some() || !is_named)
            || is_same_game && !is_named
        {
            if let Some(element) = self.open.last_mut() {
                element.has_record = true;
            }
            return;
        }
        if let Ok(puzzle) = &record {
            self.last_puzzle = Some(puzzle.givens().clone());
        }
        if let Some(rule) = self.open.iter().find_map(|element| element.rule.as_deref()) {
            record = Err(clues::named(rule, reporter.context).into());
        }
        for element in self.open.iter_mut().rev().take_while(|element| !element.has_record) {
            element.has_record = true;
        }
        self.finish(reporter.at, reporter.events);
        self.held = Some((line, record));
    }
}

struct Reporter<'a> {
    events: &'a mut Events,
    /// Where the current tag or text starts.
    at: Span,
    context: Context<'a>,
}

fn is_named(name: &str) -> bool {
    is_puzzle_key(name) || matches!(name, "game" | "data")
}

fn is_beside(name: &str) -> bool {
    mentions_solution(name) || is_progress(name) || name.eq_ignore_ascii_case("state")
}

fn has_the_shape(text: &str, context: Context<'_>) -> bool {
    const NEARLY_ALL: usize = CLASSIC_CELLS - CLASSIC_SIDE;

    let is_cells = |context| tokens(text).all(|token| is_all_cells(token, context));
    let is_classic = text.len() >= NEARLY_ALL
        && (is_long_run(text.trim(), context)
            || is_cells(context) && count_cell_symbols(text, context) >= NEARLY_ALL);
    is_classic
        || context.takes_variants
            && is_cells(context.widest())
            && one_line::fitting_size(text, context).is_some()
}

fn too_long() -> Cause {
    Cause::BrokenXml(format!("a tag or text is longer than {} KiB", RECORD_LIMIT / 1024))
}

/// The parser's message, which may quote the input, made short and printable.
fn broken(error: impl ToString) -> Cause {
    const SHOWN: usize = 120;
    Cause::BrokenXml(
        error.to_string().chars().filter(|symbol| !symbol.is_control()).take(SHOWN).collect(),
    )
}
