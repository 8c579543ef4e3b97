//! Picks the form of an input. It looks no further than the first record, so pipes stay live.

use super::context::{CLASSIC_CELLS, CLASSIC_SIDE, Context};
use super::csv::table::Table;
use super::error::Cause;
use super::field::{decode, normalise, tokens};
use super::json::stream::{self, Json};
use super::json::{split, value};
use super::names::is_puzzle_column;
use super::pictures::{LONGEST_SIGNATURE, picture_kind};
use super::source::AnySource;
use super::text::line::{self, Line, has_rounded_run};
use super::text::lines::Lines;
use super::text::{clues, form};
use super::xml::Xml;

pub enum Form {
    /// Values of several lines, or lists of any length.
    Json(Json),
    Xml(Xml),
    /// The body of an HTML form.
    UrlEncoded,
    /// One puzzle a line, as text or as JSON.
    Lines(Lines),
    /// One puzzle a row, under a header.
    Table(Table),
    /// A row of cells to a line.
    Grids,
}

/// A header that names no column of puzzles needs one within this many lines.
const UNNAMED_LOOKAHEAD: usize = 2;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// XML or JSON, if one starts on the current line.
pub fn structured(
    source: &mut AnySource<'_>,
    inside_a_grid: bool,
    context: Context<'_>,
) -> Result<Option<Form>, Cause> {
    let start = source.skip_while(0, |byte| byte == b' ' || byte == b'\t');
    let first = source.peek(start);
    if first == Some(GZIP_MAGIC[0]) && source.peek(start + 1) == Some(GZIP_MAGIC[1]) {
        return Err(Cause::Gzip);
    }
    if source.position().start == 0 {
        source.peek(LONGEST_SIGNATURE);
        if let Some(kind) = picture_kind(source.buffered()) {
            return Err(Cause::Picture(kind));
        }
    }
    Ok(match first {
        _ if inside_a_grid => None,
        Some(b'<') if opens_a_tag(source, start) => Some(Form::Xml(Xml::default())),
        _ if stream::starts_after_a_name(source) => Some(Form::Json(Json::default())),
        Some(b'[' | b'{') => bracketed(source, start, context),
        _ => None,
    })
}

/// Any other form that starts on the current line. `None` leaves the line to the reader of grids,
/// as a title, a comment or a row.
pub fn of_text(
    source: &mut AnySource<'_>,
    inside_a_grid: bool,
    context: Context<'_>,
) -> Result<Option<Form>, Cause> {
    let Some(end) = source.line_end(0) else {
        return Ok(Some(Form::Lines(Lines::default())));
    };
    let text = normalise(&decode(&source.buffered()[..end.text])).into_owned();
    if text.contains('\0') {
        return Err(Cause::NotText);
    }
    if !inside_a_grid && form::is_form(&text) && is_last(source, end.next) {
        return Ok(Some(Form::UrlEncoded));
    }
    if !inside_a_grid && clues::are_cage_lines(source) {
        return Err(clues::refusal("a list of cages, each a sum and its cells", context));
    }
    if text.starts_with('"') && text.contains('\\') && value::is_json(&text) {
        return Ok(Some(Form::Lines(Lines::default())));
    }
    let is_long = text.len() > context.half() || has_rounded_run(&text, context);
    if is_long && matches!(line::classify(&text, context), Line::Whole) {
        return Ok(Some(Form::Lines(Lines::default())));
    }
    let is_words = || matches!(line::classify(&text, context), Line::Words(_) | Line::Doubtful(_));
    if inside_a_grid
        || !is_puzzle_column_in(&text) && !has_long_line(source, end.next, context)
        || !is_words()
    {
        return Ok(None);
    }
    let table = Table::from_header(&text);
    Ok(table.filter(|table| has_rows(table, source, end.next, context)).map(Form::Table))
}

fn is_puzzle_column_in(line: &str) -> bool {
    tokens(line).any(is_puzzle_column)
}

/// Whether one of the next few lines has room for a puzzle.
fn has_long_line(source: &mut AnySource<'_>, mut start: usize, context: Context<'_>) -> bool {
    let room = if context.takes_variants { context.too_short() } else { CLASSIC_CELLS - 1 };
    for _ in 0..UNNAMED_LOOKAHEAD {
        let Some(end) = source.line_end(start) else { break };
        if end.text - start >= room {
            return true;
        }
        start = end.next;
    }
    false
}

/// pandas writes a blank as `<NA>`, which is no tag.
fn opens_a_tag(source: &mut AnySource<'_>, start: usize) -> bool {
    !(start..).zip(b"<NA>").all(|(offset, byte)| source.peek(offset) == Some(*byte))
}

/// `None` if the brackets hold only a row or a label.
fn bracketed(source: &mut AnySource<'_>, start: usize, context: Context<'_>) -> Option<Form> {
    let line_end = source.line_end(start);
    let line = &source.buffered()[..line_end.map_or(source.limit, |end| end.text)];
    let end_on_this_line = split::value_end_in(line, start);
    let is_whole =
        end_on_this_line.is_some_and(|end| split::is_puzzle_sized(&line[start..end], context));
    let is_object = line[start] == b'{';

    let lines = Form::Lines(Lines::default());
    let json = Form::Json(Json::default());
    match (end_on_this_line, line_end) {
        (Some(end), Some(_)) if is_whole && !is_object => {
            let is_list = split::is_list_in(&source.buffered()[start..end], context);
            Some(if is_list { json } else { lines })
        }
        (Some(_), Some(_)) if is_whole => Some(lines),
        (Some(end), _) => is_last(source, end).then_some(json),
        // Only the first line of NDJSON is broken.
        (None, Some(end))
            if is_cut_short(source, end.text, context)
                && is_one_value(source, end.next, context) =>
        {
            Some(lines)
        }
        (None, _) => Some(json),
    }
}

/// Whether the line stops where no writer of JSON would break it.
fn is_cut_short(source: &AnySource<'_>, line_end: usize, context: Context<'_>) -> bool {
    let line = source.buffered()[..line_end].trim_ascii();
    !line.ends_with(b"[")
        && !line.ends_with(b":")
        && !line.ends_with(b"{")
        && !split::is_list_in(line, context)
}

/// Whether the line at `start` is one whole puzzle in brackets, and nothing else.
fn is_one_value(source: &mut AnySource<'_>, start: usize, context: Context<'_>) -> bool {
    let Some(end) = source.line_end(start) else { return false };
    let line = source.buffered()[start..end.text].trim_ascii_end();
    matches!(line.first(), Some(b'[' | b'{'))
        && split::value_end_in(line, 0) == Some(line.len())
        && split::is_puzzle_sized(line, context)
}

fn is_last(source: &mut AnySource<'_>, offset: usize) -> bool {
    let rest = source.skip_while(offset, |byte| byte.is_ascii_whitespace());
    source.peek(rest).is_none()
}

/// Whether the lines from `start` are the rows of `table`. If not, its header is only a title.
fn has_rows(
    table: &Table,
    source: &mut AnySource<'_>,
    mut start: usize,
    context: Context<'_>,
) -> bool {
    // Each title looks this far ahead at the most, which keeps the time linear.
    let lookahead = if table.is_named() { CLASSIC_SIDE } else { UNNAMED_LOOKAHEAD };
    for _ in 0..lookahead {
        let Some(end) = source.peek(start).and_then(|_| source.line_end(start)) else { break };
        let text = decode(&source.buffered()[start..end.text]);
        if table.has_puzzle_in(&text, context) || table.opens_a_quote(&text) {
            return true;
        }
        let is_blank = text.trim().is_empty();
        let may_be_its_row = match table.is_named() {
            false => is_blank || table.is_as_wide_as(&text),
            true => match line::classify(&normalise(&text), context) {
                Line::Whole => return true,
                Line::Rows(_) => table.is_as_wide_as(&text) && table.width() < CLASSIC_SIDE,
                _ => true,
            },
        };
        if !may_be_its_row || Table::from_header(&text).is_some_and(|next| next.is_named()) {
            return false;
        }
        start = end.next;
    }
    table.is_named() && table.width() > 1
}
