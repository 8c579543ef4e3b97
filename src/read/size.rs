//! How large the next grid of text is. Each size that its first lines allow is tried on the lines
//! ahead, and the first that reads is taken.

use super::context::{CLASSIC_SIDE, Context, LARGEST_SIDE, SMALLEST_SIDE};
use super::error::Cause;
use super::event::{Entry, Event, Events, Span};
use super::field::{Field, decode, normalise, tokens};
use super::json::split::are_small_puzzles;
use super::record::Record;
use super::source::AnySource;
use super::text::grids::Grids;
use super::text::line::{self, Line};
use super::text::one_line;

/// Up to two of a block's first lines may be titles that look like rows.
const LINES_SAMPLED: usize = 3;
/// A grid has no more lines for each of its rows, however it is framed. More are a stack of grids.
const LINES_A_ROW: usize = 6;

#[derive(Clone, Copy)]
pub struct Size {
    pub side: usize,
    pub has_letters: bool,
    /// The offset in the input up to which it holds.
    pub until: u64,
}

/// How the next block reads at one size.
struct Attempt<'a> {
    context: Context<'a>,
    record: Record,
    /// Where the record ends, from the start of the block.
    length: u64,
}

pub fn of_next(source: &mut AnySource<'_>, context: Context<'_>) -> Size {
    let start = source.position().start;
    let size = |context: Context<'_>, length: u64| Size {
        side: context.side,
        has_letters: context.has_letters,
        until: start + length.max(1),
    };
    let Some((first, _)) = line_at(source, 0) else { return size(context, 1) };
    if first.len() < SMALLEST_SIDE - 1 || line::is_comment(&first) {
        return size(context, 1);
    }
    if let Some(whole) = one_line::fitting_size(&first, context)
        && (whole.cells() > LARGEST_SIDE || is_list_of_small_puzzles(source, whole))
    {
        return size(whole, 1);
    }
    let mut damaged: Vec<Attempt<'_>> = Vec::new();
    for context in candidates(source, context) {
        match attempt(source, context) {
            Some(attempt) if attempt.record.is_ok() => return size(context, attempt.length),
            Some(attempt) => damaged.push(attempt),
            None => {}
        }
    }
    let ranked = damaged.iter().filter_map(|attempt| Some((damage(attempt)?, attempt)));
    match ranked.min_by_key(|(damage, _)| *damage) {
        Some((_, least)) => size(least.context, least.length),
        None => size(one_line::likeliest_size(&first, context), 1),
    }
}

/// The line at `offset`, and the offset of the next.
fn line_at(source: &mut AnySource<'_>, offset: usize) -> Option<(String, usize)> {
    source.peek(offset)?;
    let end = source.line_end(offset)?;
    Some((normalise(&decode(&source.buffered()[offset..end.text])).into_owned(), end.next))
}

/// Sixteen cells may be a 4×4 or a row of a 16×16, and likewise twenty-five.
fn is_list_of_small_puzzles(source: &mut AnySource<'_>, small: Context<'_>) -> bool {
    let mut lines = Vec::new();
    let mut offset = 0;
    while lines.len() <= small.cells()
        && let Some((line, next)) = line_at(source, offset)
    {
        offset = next;
        if one_line::fitting_size(&line, small).is_some_and(|it| it.cells() > LARGEST_SIDE) {
            break;
        }
        if let Some(cells) = tokens(&line).find(|token| token.len() == small.cells()) {
            lines.push(cells.to_owned());
        } else if line.contains(|symbol: char| symbol.is_alphanumeric() || symbol == '.') {
            lines.push(line);
        }
        // A program may be waiting for its first answer before it writes another line.
        if source.buffered().len() == offset && lines.len() == 1 && line_is_settled(&lines[0]) {
            return true;
        }
    }
    are_small_puzzles(&lines, small)
}

/// No row repeats a digit.
fn line_is_settled(line: &str) -> bool {
    ('1'..='5').any(|digit| line.matches(digit).count() > 1)
}

/// The sizes of which the first lines could be rows, the likeliest first.
fn candidates<'a>(source: &mut AnySource<'_>, context: Context<'a>) -> Vec<Context<'a>> {
    let mut found: Vec<((u8, usize), Context<'a>)> = Vec::new();
    let mut offset = 0;
    for _ in 0..LINES_SAMPLED {
        let Some((text, next)) = line_at(source, offset) else { break };
        offset = next;
        let sides = SMALLEST_SIDE..=LARGEST_SIDE.min(text.len() + 1);
        let mut is_like_a_row = false;
        for context in sides.flat_map(|side| context.notations(side)) {
            let Some(rank) = rank(&text, context) else { continue };
            is_like_a_row = true;
            let is_same = |other: &Context<'_>| {
                (other.side, other.has_letters) == (context.side, context.has_letters)
            };
            if !found.iter().any(|(_, other)| is_same(other)) {
                found.push(((rank, LARGEST_SIDE - context.side), context));
            }
        }
        if !is_like_a_row {
            break;
        }
    }
    found.sort_by_key(|(rank, _)| *rank);
    found.into_iter().map(|(_, context)| context).collect()
}

/// How early a size is tried for a line that is one of its rows. Two or more spare fields are
/// spacers if the grid reads so, since they would otherwise be whole blank columns. A single spare
/// field may well be a blank column.
fn rank(text: &str, context: Context<'_>) -> Option<u8> {
    let width = match line::classify(text, context) {
        Line::Rows(rows) => rows.first()?.len(),
        // A title may have as many letters as some grid has columns.
        Line::Doubtful(fields) if 2 * cells_among(&fields) > fields.len() => fields.len(),
        _ => return None,
    };
    match width.checked_signed_diff(context.side)? {
        spare if spare < -1 || width > 2 * context.side + 1 => None,
        _ if context.side == CLASSIC_SIDE => Some(0),
        2.. => Some(1),
        0 => Some(2),
        _ => Some(3),
    }
}

fn cells_among(fields: &[Field]) -> usize {
    fields.iter().filter(|field| field.value().is_ok()).count()
}

/// Reads the next block without consuming it. `None` if it is only a title at this size.
fn attempt<'a>(source: &mut AnySource<'_>, context: Context<'a>) -> Option<Attempt<'a>> {
    let mut grids = Grids::default();
    let mut events = Events::default();
    let mut offset = 0;
    for number in 0.. {
        if number == LINES_A_ROW * context.side {
            grids.cut_first_of_stack(&mut events, context);
            break;
        }
        let Some((text, next)) = line_at(source, offset) else {
            grids.finish(&mut events, context);
            break;
        };
        let span = Span { line: number as u64, start: offset as u64, end: next as u64 };
        grids.read(span, &text, &mut events, context);
        offset = next;
        if events.has_waiting_record() || !grids.has_rows() {
            break;
        }
    }
    std::iter::from_fn(|| events.pop()).find_map(|event| match event {
        Event::Record(span, Entry(record, _)) => {
            Some(Attempt { context, record, length: span.end })
        }
        Event::Skipped(..) => None,
    })
}

/// How far the block is from a grid of the attempt's size, unless it is nothing like one.
fn damage(Attempt { context, record, .. }: &Attempt<'_>) -> Option<usize> {
    let side = context.side;
    match *record.as_ref().err()?.cause() {
        Cause::Layout(_) | Cause::Rules(_) | Cause::Ambiguous(..) => Some(0),
        Cause::BadCell { .. } | Cause::PencilMarks { .. } => Some(1),
        Cause::RowLength { row: 0, cells } => Some(3 + cells.abs_diff(side)),
        Cause::RowLength { .. } | Cause::UnclearPadding(_) => Some(2),
        Cause::GridSize { rows, width } if rows > side / 2 => {
            Some(2 + rows.abs_diff(side) + LINES_A_ROW * width.map_or(1, |it| it.abs_diff(side)))
        }
        _ => None,
    }
}
