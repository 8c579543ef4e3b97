//! JSON of any length. A value that fits the buffer is read whole, and a list or a larger object
//! is entered, and read an item at a time.

use super::brackets::row_without_bracket;
use super::document::{self, cut_rule};
use super::shape::{DEEPEST, Place};
use super::split::{
    ITEMS_SAMPLED, are_puzzles, count_cells, is_closer, is_list_in, is_padding, is_puzzle_sized,
    value_end, value_end_in,
};
use crate::read::context::{CLASSIC_SIDE, Context, SMALLEST_SIDE};
use crate::read::error::Cause;
use crate::read::event::{Entry, Events, Reason};
use crate::read::field::decode;
use crate::read::names::is_rule_name;
use crate::read::rules::Clues;
use crate::read::source::{AnySource, CLASSIC_RECORD_LIMIT};
use crate::read::text::clues;

/// Rules that many puzzles share are read again for each, so they must be short.
const LONGEST_SHARED_RULES: usize = 4 << 10;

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
    /// Its keys so far, and those further out, that hold the rules of a variant.
    clues: Clues,
    /// Why its puzzles cannot be given their rules.
    refusal: Option<Cause>,
    has_records: bool,
}

impl Json {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Whether JSON comes next, and not a title or a pasted row between two documents.
    pub fn is_next(&self, source: &mut AnySource<'_>, context: Context<'_>) -> bool {
        if self.is_open() {
            return true;
        }
        let start = source.skip_while(0, |byte| byte == b' ' || byte == b'\t');
        match source.peek(start) {
            Some(b'[' | b'{') => !is_row(source, start, context),
            Some(byte) if is_punctuation(byte) => {
                let rest = source.skip_while(start, is_punctuation);
                rest < CLASSIC_SIDE - 1
                    && source.peek(rest).is_none_or(|next| b"\r\n[{".contains(&next))
            }
            _ => starts_after_a_name(source),
        }
    }

    pub fn step(
        &mut self,
        source: &mut AnySource<'_>,
        events: &mut Events,
        context: Context<'_>,
    ) -> Result<(), Cause> {
        let is_open = self.is_open();
        let is_skipped = |byte| if is_open { is_padding(byte) } else { is_punctuation(byte) };
        // Only what has arrived is looked at, so that a pipe is not waited on for more.
        let arrived = source.buffered().iter().take(CLASSIC_RECORD_LIMIT);
        let padding = arrived.take_while(|&&byte| is_skipped(byte)).count();
        let skipped = match padding {
            0 if !is_open => name_length(source),
            0 if source.peek(0).is_some_and(is_closer) => {
                let closed = self.open.pop().filter(|it| it.open_until <= source.position().start);
                closed.map(|_| 1).ok_or(source.unclosed())?
            }
            0 if is_comment(source) => match source.line_end(0) {
                Some(end) => end.next,
                None => return Err(Cause::LineTooLong(source.limit)),
            },
            padding => padding,
        };
        if skipped > 0 {
            events.skip(source.take_bytes(skipped), Reason::Syntax);
            return Ok(());
        }

        let place = self.place();
        let opener = source.peek(0);
        let is_outer_array = opener == Some(b'[') && self.open.is_empty();
        if is_outer_array && holds_puzzles(source, context) {
            // A row that is left open takes in the rows below, and so looks like a puzzle. But the
            // last line in view may only be where a long list goes on.
            match row_without_bracket(source.buffered(), context) {
                Some(row) if !row.is_last => row.refuse(source, events),
                _ => self.enter(source, place, 0, events, context),
            }
            return Ok(());
        }
        let end = value_end(source, 0);
        if is_outer_array && let Some(row) = row_without_bracket(source.buffered(), context) {
            row.refuse(source, events);
            return Ok(());
        }
        // Only one puzzle's rules may need more room than a classic record has.
        let is_long_list = |end: &usize| {
            *end > CLASSIC_RECORD_LIMIT
                && (opener == Some(b'[') || is_list_in(source.buffered(), context))
        };
        match end.filter(|end| !is_long_list(end) || self.open.len() == DEEPEST) {
            Some(end) => self.read_value(source, end, place, events, context),
            None if end.is_none() && !self.is_worth_entering(source, place, context) => {
                return Err(cut_rule(&decode(source.buffered())).unwrap_or(source.unclosed()));
            }
            None if self.open.len() == DEEPEST => return Err(Cause::NestedTooDeeply),
            None => {
                let scanned = end.unwrap_or(source.limit) - 1;
                self.enter(source, place, scanned, events, context);
            }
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
    fn is_worth_entering(
        &self,
        source: &mut AnySource<'_>,
        place: Place,
        context: Context<'_>,
    ) -> bool {
        let is_large = source.reaches_the_limit();
        match source.peek(0) {
            Some(b'{') if is_large => true,
            Some(b'{') => is_list_in(source.buffered(), context),
            Some(b'[') => {
                place == Place::List
                    || holds_puzzles(source, context)
                    || is_large && !place.needs_a_puzzle()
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
        context: Context<'_>,
    ) {
        let open_until = source.position().start + scanned as u64;
        let is_object = source.peek(0) == Some(b'{');
        let items = match place {
            Place::Beside => Place::Beside,
            Place::List => Place::Item,
            _ if holds_puzzles(source, context) => Place::Item,
            _ => Place::Anywhere,
        };
        let key = self.open.last_mut().and_then(|outer| outer.key.take());
        let outer = self.open.last();
        let clues = outer.map(|outer| outer.clues.clone()).unwrap_or_default();
        let own_refusal =
            key.filter(|key| is_rule_name(key)).map(|key| clues::named(&key, context));
        let refusal = outer.and_then(|outer| outer.refusal.clone()).or(own_refusal);
        let has_records = false;
        self.open.push(Container {
            is_object,
            items,
            open_until,
            key: None,
            clues,
            refusal,
            has_records,
        });
        events.skip(source.take_bytes(1), Reason::Syntax);
    }

    fn read_value(
        &mut self,
        source: &mut AnySource<'_>,
        end: usize,
        place: Place,
        events: &mut Events,
        context: Context<'_>,
    ) {
        let line = source.position().line;
        let text = decode(&source.buffered()[..end]);
        let mut records = Vec::new();
        match self.open.last_mut() {
            None => records = document::read(&text, line, context),
            Some(object)
                if object.is_object && object.key.is_none() && !text.starts_with(['[', '{']) =>
            {
                object.key = Some(text.trim_matches(['"', '\'']).to_owned());
            }
            Some(container) => match container.key.take() {
                Some(key) if key != "size" && Clues::is_clue(&key, &text, context) => {
                    records.extend(container.add_clue(&key, &text, context));
                }
                _ => {
                    records = document::read_in(&text, place, line, context);
                    container.apply_clues(&mut records, context);
                }
            },
        }
        for container in self.open.iter_mut().filter(|_| !records.is_empty()) {
            container.has_records = true;
        }
        events.records(source.take_bytes(end), records);
    }
}

impl Container {
    /// Returns an error if the rules come too late for puzzles that have been read.
    fn add_clue(&mut self, key: &str, value: &str, context: Context<'_>) -> Option<Entry> {
        let mut clue = Clues::default();
        clue.add(key, value);
        let is_late = self.has_records || !context.takes_variants;
        let late = clue.first_rule(context).filter(|_| is_late);
        if self.clues.text_length() + clue.text_length() > LONGEST_SHARED_RULES {
            self.refusal = Some(clues::named(key, context));
        } else {
            self.clues.append(clue);
        }
        late.map(|cause| Entry(Err(cause.into()), None))
    }

    fn apply_clues(&self, records: &mut Vec<Entry>, context: Context<'_>) {
        if let Some(cause) = &self.refusal {
            for Entry(record, _) in records {
                *record = Err(cause.clone().into());
            }
        } else if !self.clues.is_empty() {
            let apply = |Entry(record, origin)| Entry(self.clues.apply(record, context), origin);
            *records = std::mem::take(records).into_iter().map(apply).collect();
        }
    }
}

/// What stands between documents, and closes the source code round one.
fn is_punctuation(byte: u8) -> bool {
    b" \t,;)]}".contains(&byte)
}

/// Whether the brackets at `start` close round about a row's cells.
fn is_row(source: &mut AnySource<'_>, start: usize, context: Context<'_>) -> bool {
    let Some(end) = value_end(source, start).filter(|end| end - start >= CLASSIC_SIDE) else {
        return false;
    };
    let value = &source.buffered()[start..end];
    let cells = count_cells(&decode(value), context.widest());
    let is_as_wide = match context.takes_variants {
        true => cells >= SMALLEST_SIDE && !are_puzzles(&[value], context),
        false => cells.abs_diff(CLASSIC_SIDE) <= 1,
    };
    is_as_wide && !is_puzzle_sized(value, context)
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
fn holds_puzzles(source: &mut AnySource<'_>, context: Context<'_>) -> bool {
    let mut offset = 1;
    let mut values = Vec::new();
    while values.len() < ITEMS_SAMPLED {
        offset = source.skip_while(offset, is_padding);
        if source.peek(offset).is_none_or(is_closer) {
            break;
        }
        let Some(end) = value_end(source, offset) else {
            let is_object = source.peek(offset) == Some(b'{');
            return is_object
                || source.reaches_the_limit() && is_list_in(&source.buffered()[offset..], context);
        };
        if is_puzzle_sized(&source.buffered()[offset..end], context) {
            return true;
        }
        values.push(offset..end);
        offset = end;
    }
    let values: Vec<&[u8]> = values.into_iter().map(|value| &source.buffered()[value]).collect();
    context.takes_variants && are_puzzles(&values, context)
}
