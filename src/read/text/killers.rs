//! The strings in which 9×9 killers are passed round: `3x3::k:`, SumoCue, arrows and SudokuWiki's.

use crate::read::context::{CLASSIC_CELLS as CELLS, CLASSIC_SIDE as SIDE};
use crate::read::field::decode;
use crate::read::record::Record;
use crate::read::regions;
use crate::read::source::{AnySource, LineEnd};
use crate::variant::{Board, Diagonals, Error, Place, Puzzle, Rule, neighbours};

const ARROWS: [char; 8] = ['<', '>', '^', 'v', '`', '\'', ',', '.'];
const SUM_SYMBOLS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";

#[derive(Clone, Copy, PartialEq)]
enum Format {
    PerfectSudoku,
    SumoCue,
    SudokuWiki,
    Arrows,
}

fn format_of(text: &str) -> Option<Format> {
    let text = text.trim_start();
    if text.starts_with("3x3:") {
        Some(Format::PerfectSudoku)
    } else if text.starts_with("SumoCueV1") {
        Some(Format::SumoCue)
    } else if text.len() > 3 * CELLS && wiki_parts(text).is_some() {
        Some(Format::SudokuWiki)
    } else {
        has_arrows(text).then_some(Format::Arrows)
    }
}

/// Whether it is some rows of the picture with arrows, or all of them.
fn has_arrows(text: &str) -> bool {
    if memchr::memchr3(b'<', b'>', b'^', text.as_bytes()).is_none() {
        return false;
    }
    let cells = arrow_cells(text);
    let straight = cells.iter().filter(|cell| cell.starts_with(['<', '>', '^', 'v'])).count();
    let is_cell = |cell: &&str| cell.starts_with(ARROWS) || head_sum(cell).is_some();
    matches!(cells.len(), SIDE | CELLS) && straight * 4 >= cells.len() && cells.iter().all(is_cell)
}

fn arrow_cells(text: &str) -> Vec<&str> {
    let words: Vec<&str> = text.split_whitespace().take(CELLS + 1).collect();
    if words.iter().all(|word| word.len() <= 2) {
        return words;
    }
    words.iter().flat_map(|word| word.split_inclusive(|_| true)).take(CELLS + 1).collect()
}

fn head_sum(cell: &str) -> Option<u32> {
    let by_symbol = || SUM_SYMBOLS.find(cell).filter(|_| cell.len() == 1).map(|sum| sum as u32);
    cell.parse().ok().or_else(by_symbol)
}

/// The colours of the cells, and their sums.
fn wiki_parts(text: &str) -> Option<(&str, &str)> {
    let board = text.rsplit_once("bd=").map_or(text, |(_, board)| board).trim();
    let board = board.split(['&', '#']).next()?;
    let (colours, sums) = board.split_once(',').or_else(|| board.split_once("%2C"))?;
    let is_sized = matches!(colours.len() / CELLS, 1 | 2) && sums.len() == 2 * CELLS;
    is_sized.then_some((colours, sums))
}

pub fn is_killer(text: &str) -> bool {
    let is_whole = |format| format != Format::Arrows || arrow_cells(text).len() == CELLS;
    format_of(text).is_some_and(is_whole)
}

/// Where the string that starts on the current line ends. Forums break these over several lines.
pub fn end_of_string(source: &mut AnySource<'_>, first_line: LineEnd) -> LineEnd {
    let line = &source.buffered()[..first_line.text];
    if !line.starts_with(b"3x3:") && memchr::memchr3(b'<', b'^', b'=', line).is_none() {
        return first_line;
    }
    let Some(format) = format_of(&decode(line)) else { return first_line };
    let mut end = first_line;
    // Each line has a cell at the least.
    for _ in 0..CELLS {
        let text = decode(&source.buffered()[..end.text]);
        let cells = match format {
            Format::PerfectSudoku => text.matches(':').count().saturating_sub(3),
            Format::SumoCue => text.matches(['=', '+']).count(),
            Format::Arrows => arrow_cells(&text).len(),
            Format::SudokuWiki => CELLS,
        };
        let is_cell = |byte: u8| !byte.is_ascii_whitespace() || byte == b' ';
        if cells >= CELLS || !source.peek(end.next).is_some_and(is_cell) {
            break;
        }
        let Some(next) = source.line_end(end.next) else { break };
        let line = &source.buffered()[end.next..next.text];
        if line.starts_with(b"3x3:") || line.starts_with(b"SumoCue") {
            break;
        }
        end = next;
    }
    if is_killer(&decode(&source.buffered()[..end.text])) { end } else { first_line }
}

/// `None` if the text is in none of the formats.
pub fn read(text: &str) -> Option<Record> {
    let format = format_of(text).filter(|_| is_killer(text))?;
    let joined: String = text.split_whitespace().collect();
    let (name, rules) = match format {
        Format::PerfectSudoku => ("the 3x3 killer string", perfect_sudoku(&joined)),
        Format::SumoCue => ("the SumoCue string", sumo_cue(&joined)),
        Format::SudokuWiki => ("the SudokuWiki killer", sudoku_wiki(text)),
        Format::Arrows => ("the killer with arrows", arrows(text)),
    };
    let puzzle = rules.and_then(|(givens, rules)| Puzzle::new(givens, rules));
    Some(puzzle.map_err(|error| error.at(name).into()))
}

type Parts = Result<(Board, Vec<Rule>), Error>;

/// Each cell has its cage's id and sum. One with a sum of 0 is in no cage.
fn cages(cells: &[(usize, u32)]) -> Result<Vec<Rule>, Error> {
    if cells.len() != CELLS {
        return Err(Error::malformed(format!("it has {} cells, expected 81", cells.len())));
    }
    let mut cages = Vec::new();
    for (first, &(id, sum)) in cells.iter().enumerate() {
        let is_member = |cell: &usize| cells[*cell].0 == id && cells[*cell].1 > 0;
        if sum == 0 || (0..first).any(|cell| is_member(&cell)) {
            continue;
        }
        if let Some(odd) = (0..CELLS).filter(is_member).find(|&cell| cells[cell].1 != sum) {
            let place = Place::of(odd, SIDE);
            return Err(Error::malformed(format!("{place} gives its cage a second sum")));
        }
        let places = (0..CELLS).filter(is_member).map(|cell| Place::of(cell, SIDE));
        cages.push(Rule::Cage { cells: places.collect(), sum: Some(sum) });
    }
    Ok(cages)
}

fn blank() -> Board {
    Board::trusted(vec![0; CELLS])
}

fn bad_cell(cell: usize, found: &str) -> Error {
    Error::malformed(format!("cell {} is \"{found:.12}\"", cell + 1))
}

const BOTH_DIAGONALS: Rule = Rule::Diagonal { which: Diagonals::Both };

/// `3x3::k:`, and then for each cell its sum times 256, plus its cage's id.
fn perfect_sudoku(text: &str) -> Parts {
    let mut parts = text.trim_end_matches(':').split(':').skip(1);
    let (Some(diagonals @ ("" | "d")), Some("k")) = (parts.next(), parts.next()) else {
        return Err(Error::unsupported("expected 3x3::k: or 3x3:d:k: at its start"));
    };
    let mut cells = Vec::new();
    for (cell, part) in parts.take(CELLS + 1).enumerate() {
        let number: u32 = part.parse().map_err(|_| bad_cell(cell, part))?;
        cells.push((number as usize % 256, number / 256));
    }
    let mut rules = cages(&cells)?;
    rules.extend((diagonals == "d").then_some(BOTH_DIAGONALS));
    Ok((blank(), rules))
}

/// `=sum` starts a cage, `+cell` joins that of an earlier cell, and `J` is followed by a region.
fn sumo_cue(text: &str) -> Parts {
    let text = &text["SumoCueV1".len()..];
    let entries = text.strip_prefix('D').unwrap_or(text);
    let signs = entries.matches(['=', '+']);
    let mut cells: Vec<(usize, u32)> = Vec::new();
    let mut layout = Vec::new();
    for (cell, (sign, entry)) in signs.zip(entries.split(['=', '+']).skip(1)).enumerate() {
        let (number, region) = entry.split_once('J').unzip();
        let number: u32 = number.unwrap_or(entry).parse().map_err(|_| bad_cell(cell, entry))?;
        let cage =
            if sign == "=" { Some((cell, number)) } else { cells.get(number as usize).copied() };
        cells.push(cage.ok_or_else(|| bad_cell(cell, entry))?);
        layout.extend(region);
    }
    let mut rules = cages(&cells)?;
    let mut givens = vec![0; CELLS];
    if !layout.is_empty() {
        let regions = regions::numbered(&layout).filter(|regions| regions.len() == CELLS);
        let regions = regions.ok_or(Error::malformed("its regions do not each have 9 cells"))?;
        // A jigsaw's givens are cages of one cell.
        rules.retain(|rule| match rule {
            Rule::Cage { cells, sum: Some(digit @ 1..=9) } if cells.len() == 1 => {
                givens[cells[0].cell(SIDE)] = *digit as u8;
                false
            }
            _ => true,
        });
        rules.insert(0, regions::rule(&regions));
    }
    rules.extend(text.starts_with('D').then_some(BOTH_DIAGONALS));
    Ok((Board::trusted(givens), rules))
}

/// A cage's first cell has its sum, and the others point towards that cell.
fn arrows(text: &str) -> Parts {
    const MOVES: [(isize, isize); 8] =
        [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];

    let symbols = arrow_cells(text);
    let head_of = |start: usize| {
        let mut cell = start;
        for _ in 0..CELLS {
            let Some(arrow) = ARROWS.iter().position(|&it| symbols[cell].starts_with(it)) else {
                return Some(cell);
            };
            let moved = |line: usize, by| line.checked_add_signed(by).filter(|&it| it < SIDE);
            cell = moved(cell / SIDE, MOVES[arrow].0)? * SIDE + moved(cell % SIDE, MOVES[arrow].1)?;
        }
        None
    };
    let mut members = vec![Vec::new(); CELLS];
    for cell in 0..CELLS {
        let place = Place::of(cell, SIDE);
        let lost = || Error::malformed(format!("the arrow at {place} leads to no sum"));
        members[head_of(cell).ok_or_else(lost)?].push(place);
    }
    let cage = |(cells, head): (Vec<Place>, &str)| {
        let sum = head_sum(head).filter(|&sum| sum > 0);
        (cells.len() > 1 || sum.is_some()).then_some(Rule::Cage { cells, sum })
    };
    Ok((blank(), members.into_iter().zip(symbols).filter_map(cage).collect()))
}

/// A cage is a patch of one colour, with its sum in one of its cells.
fn sudoku_wiki(text: &str) -> Parts {
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let parts =
        wiki_parts(text).filter(|(it, sums)| it.len() == CELLS && is_digits(it) && is_digits(sums));
    let Some((colours, sums)) = parts else {
        return Err(Error::unsupported("only the form with 81 and 162 digits can be read"));
    };
    let colours = colours.as_bytes();
    let mut cells = vec![(0, 0); CELLS];
    for head in 0..CELLS {
        let sum: u32 = sums[2 * head..][..2].parse().unwrap_or(0);
        if sum > 0 && cells[head].1 > 0 {
            return Err(Error::malformed(format!(
                "{} gives its cage a second sum",
                Place::of(head, SIDE)
            )));
        }
        let mut open = vec![head];
        while let Some(cell) = open.pop().filter(|_| sum > 0) {
            cells[cell] = (head, sum);
            let is_new = |next: &usize| colours[*next] == colours[head] && cells[*next].1 == 0;
            open.extend(neighbours(SIDE, cell).filter(is_new));
        }
    }
    if let Some(cell) = cells.iter().position(|&(_, sum)| sum == 0) {
        return Err(Error::malformed(format!("the cage at {} has no sum", Place::of(cell, SIDE))));
    }
    Ok((blank(), cages(&cells)?))
}
