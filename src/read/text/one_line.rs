//! A whole puzzle on one line, perhaps among ids, ratings and a solution.

use super::saved_games;
use crate::grid::Grid;
use crate::read::csv::fields::{DELIMITERS, Fields};
use crate::read::error::{Cause, ParseError, other_side};
use crate::read::field::{Field, count_cell_symbols, grid_of, is_cell_symbol, tokens};
use crate::read::names::{mentions_solution, rule_in};
use crate::read::text::line::{
    has_rounded_run, is_long_run, rounded_runs, without_comment, without_trimmings,
};
use crate::read::text::row;
use crate::read::{CELLS, HALF, SIDE, fast, is_full};

pub struct OneLine {
    pub puzzle: Grid,
    /// A solution stands beside the puzzle.
    pub has_solution: bool,
}

pub fn read(text: &str) -> Result<OneLine, ParseError> {
    let alone = |puzzle| OneLine { puzzle, has_solution: false };
    let text = without_comment(text);
    if text.len() < SIDE {
        return Err(Cause::NotAPuzzle(text.into()).into());
    }
    if let Some(saved) = saved_games::read(text) {
        return Ok(alone(saved?));
    }
    if let Some(name) = rule_in(text) {
        return Err(Cause::VariantRule(name.into()).into());
    }
    let rounded: Vec<&str> =
        if has_rounded_run(text) { rounded_runs(text).collect() } else { Vec::new() };
    let is_rounded = |run: &&str| !rounded.is_empty() && run.ends_with(['E', 'e']);
    let runs = tokens(text).filter(|token| is_long_run(token) && !is_rounded(token));
    let mut grids: Vec<_> = runs.map(|run| (run, from_run(run))).collect();
    if grids.is_empty() {
        let fields = spelled_out_fields(text);
        let grids = fields.iter().map(|field| (&**field, from_cells(field))).collect::<Vec<_>>();
        if !grids.is_empty() {
            return Ok(choose(grids)?);
        }
    }
    if let Some(number) = rounded.first()
        && grids.iter().all(|(_, grid)| grid.as_ref().is_ok_and(is_full))
    {
        return Err(Cause::Rounded((*number).into()).into());
    }
    if grids.len() > 1 {
        grids.retain(|(run, _)| !is_rounded_solution(run));
    }
    Ok(if grids.is_empty() { alone(from_cells(text)?) } else { choose(grids)? })
}

/// Whether the words before any cell say that this is a solution: `Solution: 987…`.
pub fn is_labelled_as_solution(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && tokens(text).next().is_some_and(mentions_solution)
}

pub fn has_unsolved_run(text: &str) -> bool {
    tokens(text)
        .any(|token| token.len() == CELLS && from_run(token).is_ok_and(|grid| !is_full(&grid)))
}

/// A full grid that a spreadsheet has cut to the digits that a float holds, and padded with zeros.
fn is_rounded_solution(run: &str) -> bool {
    let digits = run.trim_end_matches('0');
    run.len() == CELLS && (SIDE..2 * SIDE).contains(&digits.len()) && !digits.contains(['0', '.'])
}

/// The fields of a line like `7,0 4 0 …,6 4 1 …` that each hold a grid with its cells apart.
fn spelled_out_fields(text: &str) -> Vec<String> {
    let has_few = |delimiter: &u8| {
        let outside_quotes = text.split('"').step_by(2);
        let count: usize =
            outside_quotes.map(|part| part.matches(char::from(*delimiter)).count()).sum();
        // Eight delimiters may part the rows of one grid.
        (1..SIDE - 1).contains(&count)
    };
    let Some(delimiter) = DELIMITERS.into_iter().filter(|_| text.len() > CELLS).find(has_few)
    else {
        return Vec::new();
    };
    let fields = Fields::split(text, delimiter);
    let grids = fields.iter().filter(|field| count_cell_symbols(field) >= CELLS - SIDE);
    grids.map(str::to_owned).collect()
}

/// Picks the puzzle from the grids of a line: the others must be solutions.
fn choose(grids: Vec<(&str, Result<Grid, Cause>)>) -> Result<OneLine, Cause> {
    let (mut puzzles, mut full, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    let mut damaged_puzzles = 0;
    for (text, grid) in grids {
        match grid {
            Ok(grid) if is_full(&grid) => full.push(grid),
            Ok(grid) => puzzles.push(grid),
            Err(Cause::LineLength(cells)) if is_several(cells) => return Err(Cause::JoinedLines),
            Err(fault) => {
                let has_blanks = text.find(['0', '.']).is_some_and(|at| at < CELLS);
                damaged_puzzles += usize::from(has_blanks && text.len() > HALF);
                faults.push(fault);
            }
        }
    }
    match (&puzzles[..], &full[..]) {
        _ if puzzles.len() + damaged_puzzles > 1 => Err(Cause::JoinedLines),
        ([puzzle], _) => Ok(OneLine { puzzle: *puzzle, has_solution: !full.is_empty() }),
        _ if !faults.is_empty() => Err(faults.swap_remove(0)),
        (_, [only]) => Ok(OneLine { puzzle: *only, has_solution: false }),
        (_, [puzzle, solution]) if puzzle == solution => {
            Ok(OneLine { puzzle: *puzzle, has_solution: true })
        }
        _ => Err(Cause::JoinedLines),
    }
}

/// Whether this many cells are puzzles run together, and not a larger grid or pencil marks.
fn is_several(cells: usize) -> bool {
    cells >= 2 * CELLS && other_side(cells).is_none() && cells != CELLS * SIDE
}

fn from_run(run: &str) -> Result<Grid, Cause> {
    if let Some(grid) = run.as_bytes().try_into().ok().and_then(fast::line) {
        return Ok(grid);
    }
    // Where the blanks are written otherwise, a last `.` or `?` ends a sentence.
    let last = run.chars().next_back().filter(|mark| matches!(mark, '.' | '?'));
    if let Some(mark) = last
        && let cells = &run[..run.len() - 1]
        && !cells.contains(mark)
        && cells.contains(|symbol| is_cell_symbol(symbol) && !matches!(symbol, '1'..='9'))
    {
        return match cells.chars().count() {
            count if count == CELLS - 1 => Err(Cause::FullStop(mark)),
            _ => from_symbols(cells),
        };
    }
    from_symbols(run)
}

fn from_symbols(run: &str) -> Result<Grid, Cause> {
    match run.chars().count() {
        CELLS => from_fields(&run.chars().map(Field::from_char).collect::<Vec<_>>()),
        cells => Err(Cause::LineLength(cells)),
    }
}

fn from_fields(fields: &[Field]) -> Result<Grid, Cause> {
    match fields.len() {
        CELLS => grid_of(|index| &fields[index]),
        cells => Err(Cause::LineLength(cells)),
    }
}

/// A puzzle whose cells are parted by something.
fn from_cells(line: &str) -> Result<Grid, Cause> {
    /// Rows that lost their line breaks have this many. Only written blanks show where they ended.
    const JOINED_ROWS: usize = CELLS - (SIDE - 1);

    let text = without_trimmings(line);
    if text.len() < CELLS - 1 && count_cell_symbols(text) * 2 < text.len() {
        return Err(Cause::NotAPuzzle(line.trim().into()));
    }
    let has_a_field_a_cell = |fields: &Vec<Field>| {
        fields.len() > JOINED_ROWS || fields.len() == JOINED_ROWS && fields.contains(&Field::Empty)
    };
    let is_flat = !text.trim_start_matches(['[', '{']).contains(['[', '{', '(']);
    let grid = match row::delimited(text).filter(has_a_field_a_cell) {
        Some(fields) if is_flat => from_fields(without_labels(&fields)),
        _ => from_groups(&without_rules(text)),
    }?;
    if is_triples(&grid) { Err(Cause::Triples) } else { Ok(grid) }
}

/// The 81 fields that are cells, if it is clear which.
fn without_labels(mut fields: &[Field]) -> &[Field] {
    if fields.len() > CELLS && fields[0].is_text() {
        fields = &fields[1..];
    }
    // An empty last field is a stray delimiter, unless empty fields are how blanks are written.
    let stray = fields.iter().position(|field| *field == Field::Empty) == Some(CELLS);
    let is_label = |field: &Field| field.is_text() || stray && *field == Field::Empty;
    match fields.split_at_checked(CELLS) {
        Some((cells, rest)) if rest.iter().all(is_label) => cells,
        _ => fields,
    }
}

/// Whether these 81 digits make far more sense as 27 givens: row, column and digit.
fn is_triples(grid: &Grid) -> bool {
    let (triples, _) = grid.values().as_chunks::<3>();
    let is_new_cell = |(at, triple): (usize, &[u8; 3])| {
        triple[2] != 0 && triples[..at].iter().all(|earlier| earlier[..2] != triple[..2])
    };
    triples.iter().enumerate().all(is_new_cell) && grid.conflicts().len() >= SIDE
}

/// Cells in groups: `530 070 000 …`, `530070000/600195000/…`, or rows that lost their line breaks.
fn from_groups(text: &str) -> Result<Grid, Cause> {
    let groups = tokens(text).count();
    if groups == CELLS {
        check_row_marks(text, |row| tokens(row).count())?;
        return from_fields(&tokens(text).map(Field::from_token).collect::<Vec<_>>());
    }
    let symbols: String = tokens(text).collect();
    let cells = count_cell_symbols(&symbols);
    if cells <= HALF && cells < symbols.len().max(1) && symbols.chars().count() != CELLS {
        return Err(Cause::NotAPuzzle(text.trim().into()));
    }
    if other_side(groups).is_some() && cells > groups {
        return Err(Cause::LineLength(groups));
    }
    if is_several(cells) {
        return Err(Cause::JoinedLines);
    }
    let grid = from_symbols(&symbols)?;
    check_row_marks(text, |row| tokens(row).map(str::len).sum())?;

    // 81 cells are not enough: a short row beside a long one has as many. Cut at the ends of the
    // rows, the groups must be all of one size.
    let (mut start, mut size) = (0, None);
    for group in tokens(text) {
        let end = start + group.len();
        while start < end {
            let piece = end.min(start / SIDE * SIDE + SIDE) - start;
            if *size.get_or_insert(piece) != piece {
                return Err(Cause::UnevenGroups { row: start / SIDE, found: group.into() });
            }
            start += piece;
        }
    }
    Ok(grid)
}

/// Where some mark cuts the line into nine parts, they are the rows, and each needs nine cells.
fn check_row_marks(text: &str, cells: impl Fn(&str) -> usize) -> Result<(), Cause> {
    for mark in ["/", ";", "|", ",", "]", "}", ")", "\t", "  ", " "] {
        if !text.contains(mark) {
            continue;
        }
        let sizes: Vec<usize> =
            text.split(mark).map(&cells).filter(|&size| size > 0).take(SIDE + 1).collect();
        if let (SIDE, Some(row)) = (sizes.len(), sizes.iter().position(|&size| size != SIDE)) {
            return Err(Cause::RowLength { row, cells: sizes[row] });
        }
    }
    Ok(())
}

/// Drops the rules of a frame that was joined into one line, unless dashes are its blanks.
fn without_rules(text: &str) -> String {
    let has_other_blanks =
        || text.contains(|symbol| is_cell_symbol(symbol) && !matches!(symbol, '1'..='9' | '-'));
    if text.contains("---") && (has_other_blanks() || text.contains("-+-")) {
        text.replace(['-', '+'], "")
    } else {
        text.to_owned()
    }
}
