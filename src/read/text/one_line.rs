//! A whole puzzle on one line, perhaps among ids, ratings and a solution.

use super::line::{has_rounded_run, is_long_run, rounded_runs, without_comment, without_trimmings};
use super::{clues, killers, row, saved_games};
use crate::read::cells::board_of;
use crate::read::context::{CLASSIC_SIDE, Context, nearest_side, side_of};
use crate::read::csv::fields::{DELIMITERS, Fields};
use crate::read::error::{Cause, ParseError, other_side};
use crate::read::field::{Field, count_cell_symbols, is_all_cells, is_cell_symbol, tokens};
use crate::read::names::mentions_solution;
use crate::read::record::is_full;
use crate::read::{fast, links, regions};
use crate::variant::{Board, Puzzle};

pub struct OneLine {
    pub puzzle: Puzzle,
    /// A solution stands beside the puzzle.
    pub has_solution: bool,
}

fn alone(puzzle: impl Into<Puzzle>) -> OneLine {
    OneLine { puzzle: puzzle.into(), has_solution: false }
}

/// The context's side is only a first guess, if other sizes are taken.
pub fn read(text: &str, context: Context<'_>) -> Result<OneLine, ParseError> {
    if !context.takes_variants && killers::is_killer(text) {
        return Err(Cause::Variant("a killer").into());
    }
    if let Some(record) = links::read(text, context).or_else(|| killers::read(text)) {
        return record.map(alone);
    }
    let text = without_comment(text);
    if text.len() < CLASSIC_SIDE {
        return Err(Cause::NotAPuzzle(text.into()).into());
    }
    if let Some(saved) = saved_games::read(text, context) {
        return Ok(alone(saved?));
    }
    if let Some(name) = clues::name_of_rules(text) {
        return Err(clues::named(name, context).into());
    }
    if !context.takes_variants {
        return read_sized(text, context);
    }
    let mut first_error = None;
    for context in sizes(text, context) {
        match read_sized(text, context) {
            Ok(line) => return Ok(line),
            // The size was only a poor guess.
            Err(error) if matches!(error.cause(), Cause::JoinedLines) => {}
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    first_error.map_or_else(|| read_sized(text, likeliest_size(text, context)), Err)
}

/// The size at which the line is a good puzzle, if there is one.
pub fn fitting_size<'a>(text: &str, context: Context<'a>) -> Option<Context<'a>> {
    let text = without_comment(text);
    let is_a_stroke = text.trim().bytes().all(|byte| b"-_*".contains(&byte));
    sizes(text, context).find(|&context| !is_a_stroke && read_sized(text, context).is_ok())
}

/// The sizes that have just as many cells as the line seems to, with 9×9 first.
fn sizes<'a>(text: &str, context: Context<'a>) -> impl Iterator<Item = Context<'a>> + use<'a> {
    /// An id or a rating may stand on either side of the cells.
    const MOST_LABELS: usize = 2;

    let body = without_trimmings(text, context);
    let longest = tokens(text).map(|token| token.chars().count()).max().unwrap_or(0);
    let runs = tokens(text).map(|token| token.chars().count()).filter(|run| 2 * run > longest);
    let mut counts: Vec<usize> = runs.take(CLASSIC_SIDE).collect();
    counts.push(longest.saturating_sub(1));
    counts.push(tokens(body).map(|token| token.chars().count()).sum());
    let delimited = [',', ';', '\t', '|'].map(|delimiter| body.matches(delimiter).count() + 1);
    for fields in delimited.into_iter().chain([tokens(body).count()]) {
        counts.extend(fields.saturating_sub(MOST_LABELS)..=fields);
    }
    // A solution or a layout may follow the givens.
    let halves = counts.iter().filter(|count| count.is_multiple_of(2)).map(|count| count / 2);
    let mut sides: Vec<usize> = Vec::new();
    for side in counts.iter().copied().chain(halves).filter_map(side_of) {
        if !sides.contains(&side) {
            sides.push(side);
        }
    }
    sides.sort_by_key(|&side| side != CLASSIC_SIDE);
    sides.into_iter().flat_map(move |side| context.notations(side))
}

/// The size by which to word what is wrong with a line: the context's, unless it is far from that.
pub fn likeliest_size<'a>(text: &str, context: Context<'a>) -> Context<'a> {
    let cells = || tokens(text).filter(|token| is_all_cells(token, context.widest()));
    let has_blanks = |token: &&str| token.contains(['0', '.', '-', '_']);
    let longest = cells().filter(has_blanks).map(str::len).max().unwrap_or(0);
    let count = longest.max(cells().filter(|token| token.len() <= 2).count());
    let is_near = count.abs_diff(context.cells()) * 3 <= context.cells();
    if is_near || count <= context.too_short() {
        context
    } else {
        context.sized(nearest_side(count))
    }
}

fn read_sized(text: &str, context: Context<'_>) -> Result<OneLine, ParseError> {
    let line = match jigsaw(text, context) {
        Some(puzzle) => Ok(alone(puzzle)),
        None => grids_in(text, context),
    };
    line.map_err(|cause| ParseError::from(cause).of_side(context.side))
}

/// Givens and a layout, in either order, with or without anything between them.
fn jigsaw(text: &str, context: Context<'_>) -> Option<Puzzle> {
    let cells = context.cells();
    if text.len() < 2 * cells || !text.is_ascii() {
        return None;
    }
    let with_layout = |givens: &str, regions: Vec<u8>| {
        let givens = grids_in(givens, context).ok()?.puzzle;
        Puzzle::new(givens.givens().clone(), vec![regions::rule(&regions)]).ok()
    };
    let runs = tokens(text).filter(|token| token.len() == cells || token.len() == 2 * cells);
    let runs: Vec<&str> = runs.flat_map(|run| [&run[..cells], &run[cells..]]).take(8).collect();
    if !runs.is_empty() {
        let layout = |run: &&str| Some((text.rfind(run)?, regions::of_symbols(run.as_bytes())?));
        let found = runs.iter().find(|run| regions::of_symbols(run.as_bytes()).is_some());
        let (start, regions) = found.and_then(layout)?;
        return with_layout(&format!("{} {}", &text[..start], &text[start + cells..]), regions);
    }
    let words: Vec<&str> = tokens(text).take(2 * cells + 1).collect();
    let (first, second) = words.split_at(words.len() / 2);
    [(first, second), (second, first)].into_iter().find_map(|(givens, layout)| {
        with_layout(&givens.join(" "), regions::in_text(&layout.join(" "))?)
    })
}

fn grids_in(text: &str, context: Context<'_>) -> Result<OneLine, Cause> {
    let mut rounded = Vec::new();
    if has_rounded_run(text, context) {
        rounded.extend(rounded_runs(text, context));
    }
    let is_rounded = |run: &&str| !rounded.is_empty() && run.ends_with(['E', 'e']);
    let runs = tokens(text).filter(|token| is_long_run(token, context) && !is_rounded(token));
    let mut grids: Vec<_> = runs.map(|run| (run, from_run(run, context))).collect();
    if grids.is_empty() {
        let fields = spelled_out_fields(text, context);
        let grids: Vec<_> = fields.iter().map(|it| (&**it, from_cells(it, context))).collect();
        if !grids.is_empty() {
            return choose(grids, context);
        }
    }
    if let Some(number) = rounded.first()
        && grids.iter().all(|(_, grid)| grid.as_ref().is_ok_and(is_full))
    {
        return Err(Cause::Rounded((*number).into()));
    }
    if grids.len() > 1 {
        grids.retain(|(run, _)| !is_rounded_solution(run, context));
    }
    if grids.is_empty() { from_cells(text, context).map(alone) } else { choose(grids, context) }
}

/// Whether the words before any cell say that this is a solution: `Solution: 987…`.
pub fn is_labelled_as_solution(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && tokens(text).next().is_some_and(mentions_solution)
}

pub fn has_unsolved_run(text: &str, context: Context<'_>) -> bool {
    let is_unsolved = |line: OneLine| !is_full(line.puzzle.givens());
    let is_sized = |token: &&str| side_of(token.len()).is_some();
    tokens(text).filter(is_sized).any(|token| read(token, context).is_ok_and(is_unsolved))
}

/// A full grid that a spreadsheet has cut to the digits that a float holds, and padded with zeros.
fn is_rounded_solution(run: &str, context: Context<'_>) -> bool {
    const FLOAT_DIGITS: std::ops::Range<usize> = 9..18;

    let digits = run.trim_end_matches('0');
    run.len() == context.cells()
        && run.len() >= FLOAT_DIGITS.end
        && FLOAT_DIGITS.contains(&digits.len())
        && !digits.contains(['0', '.'])
}

/// The fields of a line like `7,0 4 0 …,6 4 1 …` that each hold a grid with its cells apart.
fn spelled_out_fields(text: &str, context: Context<'_>) -> Vec<String> {
    let has_few = |delimiter: &u8| {
        let outside_quotes = text.split('"').step_by(2);
        let count: usize =
            outside_quotes.map(|part| part.matches(char::from(*delimiter)).count()).sum();
        // More may part the rows of one grid.
        (1..context.side - 1).contains(&count)
    };
    let Some(delimiter) =
        DELIMITERS.into_iter().filter(|_| text.len() > context.cells()).find(has_few)
    else {
        return Vec::new();
    };
    let fields = Fields::split(text, delimiter);
    let grids = fields
        .iter()
        .filter(|field| count_cell_symbols(field, context) >= context.cells() - context.side);
    grids.map(str::to_owned).collect()
}

/// Picks the puzzle from the grids of a line: the others must be solutions.
fn choose(
    grids: Vec<(&str, Result<Board, Cause>)>,
    context: Context<'_>,
) -> Result<OneLine, Cause> {
    let mut puzzles = Vec::new();
    let mut full = Vec::new();
    let mut faults = Vec::new();
    let mut damaged_puzzles = 0;
    for (text, grid) in grids {
        match grid {
            Ok(grid) if is_full(&grid) => full.push(grid),
            Ok(grid) => puzzles.push(grid),
            Err(Cause::LineLength(cells)) if is_several(cells, context) => {
                return Err(Cause::JoinedLines);
            }
            Err(fault) => {
                let has_blanks = text.find(['0', '.']).is_some_and(|at| at < context.cells());
                damaged_puzzles += usize::from(has_blanks && text.len() > context.half());
                faults.push(fault);
            }
        }
    }
    match (&puzzles[..], &full[..]) {
        _ if puzzles.len() + damaged_puzzles > 1 => Err(Cause::JoinedLines),
        ([puzzle], _) => Ok(OneLine { has_solution: !full.is_empty(), ..alone(puzzle.clone()) }),
        _ if !faults.is_empty() => Err(faults.swap_remove(0)),
        (_, [only]) => Ok(alone(only.clone())),
        (_, [puzzle, solution]) if puzzle == solution => {
            Ok(OneLine { has_solution: true, ..alone(puzzle.clone()) })
        }
        _ => Err(Cause::JoinedLines),
    }
}

/// Whether this many cells are puzzles run together, and not a larger grid or pencil marks.
fn is_several(cells: usize, context: Context<'_>) -> bool {
    cells >= 2 * context.cells()
        && other_side(cells).is_none()
        && cells != context.cells() * context.side
}

fn from_run(run: &str, context: Context<'_>) -> Result<Board, Cause> {
    if context.side == CLASSIC_SIDE
        && context.alphabet.is_none()
        && let Some(grid) = run.as_bytes().try_into().ok().and_then(fast::line)
    {
        return Ok(grid.into());
    }
    // Where the blanks are written otherwise, a last `.` or `?` ends a sentence.
    let last = run.chars().next_back().filter(|mark| matches!(mark, '.' | '?'));
    if let Some(mark) = last
        && let cells = &run[..run.len() - 1]
        && !cells.contains(mark)
        && cells.contains(|symbol| is_blank_symbol(symbol, context))
    {
        return match cells.chars().count() {
            count if count == context.cells() - 1 => Err(Cause::FullStop(mark)),
            _ => from_symbols(cells, context),
        };
    }
    from_symbols(run, context)
}

fn is_blank_symbol(symbol: char, context: Context<'_>) -> bool {
    // Above 9×9, a zero may be a digit.
    let may_be_a_digit =
        symbol == '0' && (context.side > CLASSIC_SIDE || context.alphabet.is_some());
    is_cell_symbol(symbol, context)
        && Field::from_char(symbol, context).value() == Ok(0)
        && !may_be_a_digit
}

fn from_symbols(run: &str, context: Context<'_>) -> Result<Board, Cause> {
    let count = run.chars().count();
    if count != context.cells() {
        return Err(Cause::LineLength(count));
    }
    from_fields(&run.chars().map(|it| Field::from_char(it, context)).collect::<Vec<_>>(), context)
}

fn from_fields(fields: &[Field], context: Context<'_>) -> Result<Board, Cause> {
    if fields.len() != context.cells() {
        return Err(Cause::LineLength(fields.len()));
    }
    board_of(|index| &fields[index], context)
}

/// A puzzle whose cells are parted by something.
fn from_cells(line: &str, context: Context<'_>) -> Result<Board, Cause> {
    // Rows that lost their line breaks have this many. Only written blanks show where they ended.
    let joined_rows = context.cells() - (context.side - 1);
    let text = without_trimmings(line, context);
    if text.len() < context.cells() - 1 && count_cell_symbols(text, context) * 2 < text.len() {
        return Err(Cause::NotAPuzzle(line.trim().into()));
    }
    let has_a_field_a_cell = |fields: &Vec<Field>| {
        fields.len() > joined_rows || fields.len() == joined_rows && fields.contains(&Field::Empty)
    };
    let is_flat = !text.trim_start_matches(['[', '{']).contains(['[', '{', '(']);
    let grid = match row::delimited(text, context).filter(has_a_field_a_cell) {
        Some(fields) if is_flat => from_fields(without_labels(&fields, context.cells()), context),
        _ => from_groups(&without_rules(text, context), context),
    }?;
    if is_triples(&grid) { Err(Cause::Triples) } else { Ok(grid) }
}

/// The fields that are cells, if it is clear which.
fn without_labels(mut fields: &[Field], cells: usize) -> &[Field] {
    if fields.len() > cells && fields[0].is_text() {
        fields = &fields[1..];
    }
    // An empty last field is a spare delimiter, unless empty fields are how blanks are written.
    let is_spare = fields.iter().position(|field| *field == Field::Empty) == Some(cells);
    let is_label = |field: &Field| field.is_text() || is_spare && *field == Field::Empty;
    match fields.split_at_checked(cells) {
        Some((cells, rest)) if rest.iter().all(is_label) => cells,
        _ => fields,
    }
}

/// Whether these 81 digits make far more sense as 27 givens: row, column and digit.
fn is_triples(board: &Board) -> bool {
    let Some(grid) = board.to_grid() else { return false };
    let (triples, _) = grid.values().as_chunks::<3>();
    let is_new_cell = |(at, triple): (usize, &[u8; 3])| {
        triple[2] != 0 && triples[..at].iter().all(|earlier| earlier[..2] != triple[..2])
    };
    triples.iter().enumerate().all(is_new_cell) && grid.conflicts().len() >= CLASSIC_SIDE
}

/// Cells in groups: `530 070 000 …`, `530070000/600195000/…`, or rows that lost their line breaks.
fn from_groups(text: &str, context: Context<'_>) -> Result<Board, Cause> {
    let groups = tokens(text).count();
    if groups == context.cells() {
        check_row_marks(text, |row| tokens(row).count(), context)?;
        let fields: Vec<Field> = tokens(text).map(|it| Field::from_token(it, context)).collect();
        return from_fields(&fields, context);
    }
    let symbols: String = tokens(text).collect();
    let cells = count_cell_symbols(&symbols, context);
    if cells <= context.half()
        && cells < symbols.len().max(1)
        && symbols.chars().count() != context.cells()
    {
        return Err(Cause::NotAPuzzle(text.trim().into()));
    }
    if other_side(groups).is_some() && cells > groups && groups != context.side {
        return Err(Cause::LineLength(groups));
    }
    if is_several(cells, context) {
        return Err(Cause::JoinedLines);
    }
    let grid = from_symbols(&symbols, context)?;
    check_row_marks(text, |row| tokens(row).map(str::len).sum(), context)?;

    // The right count is not enough: a short row beside a long one has as many. Cut at the ends of the
    // rows, the groups must be all of one size.
    let mut start = 0;
    let mut size = None;
    for group in tokens(text) {
        let end = start + group.len();
        while start < end {
            let piece = end.min(start / context.side * context.side + context.side) - start;
            if *size.get_or_insert(piece) != piece {
                return Err(Cause::UnevenGroups { row: start / context.side, found: group.into() });
            }
            start += piece;
        }
    }
    Ok(grid)
}

/// Where some mark cuts the line into as many parts as there are rows, each needs a row's cells.
fn check_row_marks(
    text: &str,
    cells: impl Fn(&str) -> usize,
    context: Context<'_>,
) -> Result<(), Cause> {
    for mark in ["/", ";", "|", ",", "]", "}", ")", "\t", "  ", " "] {
        if !text.contains(mark) {
            continue;
        }
        let sizes: Vec<usize> =
            text.split(mark).map(&cells).filter(|&size| size > 0).take(context.side + 1).collect();
        if sizes.len() == context.side
            && let Some(row) = sizes.iter().position(|&size| size != context.side)
        {
            return Err(Cause::RowLength { row, cells: sizes[row] });
        }
    }
    Ok(())
}

/// Drops the rules of a frame that was joined into one line, unless dashes are its blanks.
fn without_rules(text: &str, context: Context<'_>) -> String {
    let has_other_blanks =
        || text.contains(|symbol| symbol != '-' && is_blank_symbol(symbol, context));
    if text.contains("---") && (has_other_blanks() || text.contains("-+-")) {
        text.replace(['-', '+'], "")
    } else {
        text.to_owned()
    }
}
