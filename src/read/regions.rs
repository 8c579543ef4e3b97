//! A jigsaw's layout, known by its shape: N symbols, N times each, in patches.

use super::context::{LARGEST_SIDE, side_of};
use super::error::Cause;
use super::field::tokens;
use super::record::Record;
use crate::variant::{Puzzle, Rule};

/// In a layout, at least one cell in this many has a neighbour like itself. A full grid with a
/// slip in it has only one or two such cells.
const PATCHINESS: usize = 3;

/// The region of each cell, if the symbols are a layout.
pub fn of_symbols<T: Ord>(symbols: &[T]) -> Option<Vec<u8>> {
    let side = side_of(symbols.len())?;
    if symbols.iter().filter(|symbol| **symbol == symbols[0]).count() != side {
        return None;
    }
    let in_rows = symbols.chunks(side).flat_map(|row| row.windows(2));
    let across = in_rows.filter(|pair| pair[0] == pair[1]).count();
    let down = symbols.iter().zip(&symbols[side..]).filter(|(one, other)| one == other).count();
    // Whole rows or columns of one digit are somebody's example of duplicate givens.
    let is_striped = across.max(down) == side * (side - 1);
    if is_striped || (across + down) * PATCHINESS < symbols.len() {
        return None;
    }
    numbered(symbols)
}

/// Numbers the symbols from 1, in their own order, if there are N of them that each stand N times.
pub fn numbered<T: Ord>(symbols: &[T]) -> Option<Vec<u8>> {
    let side = side_of(symbols.len())?;
    let mut sorted: Vec<&T> = symbols.iter().collect();
    sorted.sort_unstable();
    if !sorted.chunk_by(|one, other| one == other).all(|same| same.len() == side) {
        return None;
    }
    let number = |symbol: &T| (sorted.partition_point(|other| *other < symbol) / side + 1) as u8;
    Some(symbols.iter().map(number).collect())
}

/// The symbols of a grid in any form: its tokens if their number is a square, or else their
/// characters. Each has its length in front, so that numbers sort as numbers.
pub fn symbols_in(text: &str) -> Vec<(usize, &str)> {
    const MOST: usize = 2 * LARGEST_SIDE * LARGEST_SIDE + 1;

    let words = || tokens(text).filter(|token| *token != "n" || !text.contains("\\n"));
    let count = words().take(MOST).count();
    if side_of(count).is_some() && words().all(|word| word.len() < count.isqrt()) {
        return words().map(|word| (word.len(), word)).collect();
    }
    let characters = words().flat_map(|word| word.split_inclusive(|_| true));
    characters.take(MOST).map(|symbol| (1, symbol)).collect()
}

/// The layout that is all of this text.
pub fn in_text(text: &str) -> Option<Vec<u8>> {
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return of_symbols(text.as_bytes());
    }
    of_symbols(&symbols_in(text))
}

pub fn rule(regions: &[u8]) -> Rule {
    Rule::Jigsaw { regions: regions.chunks(regions.len().isqrt()).map(<[u8]>::to_vec).collect() }
}

fn of_record(record: &Record) -> Option<Vec<u8>> {
    match record {
        Ok(puzzle) if puzzle.rules().is_empty() => of_symbols(puzzle.givens().digits()),
        Ok(_) => None,
        Err(error) => match error.cause() {
            Cause::Layout(regions) => Some(regions.clone()),
            _ => None,
        },
    }
}

/// The jigsaw of two records, of which either one is the givens and the other the layout.
pub fn jigsaw_of(one: &Record, other: &Record) -> Option<Puzzle> {
    let (givens, regions) = match (of_record(one), of_record(other)) {
        (None, Some(regions)) => (one, regions),
        (Some(regions), None) => (other, regions),
        _ => return None,
    };
    let givens = givens.as_ref().ok().filter(|puzzle| puzzle.rules().is_empty())?;
    Puzzle::new(givens.givens().clone(), vec![rule(&regions)]).ok()
}
