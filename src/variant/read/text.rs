//! A board as text: a line or a grid, of symbols or of separated numbers.

use crate::read::normalise;
use crate::variant::alphabet::BLANKS;
use crate::variant::board::SIZES;
use crate::variant::{Alphabet, Board, Error, Place};

type Rows<T> = Vec<Vec<T>>;

/// No board is longer, however it is framed.
const LONGEST: usize = 64 << 10;
/// What stands between cells, or round them.
const SEPARATORS: [char; 13] = [' ', '\t', ',', ';', '|', '!', ':', '[', ']', '(', ')', '"', '\''];

pub fn board(text: &str, alphabet: Option<&Alphabet>) -> Result<Board, Error> {
    if text.len() > LONGEST {
        return Err(Error::malformed("the text is too long to be one puzzle"));
    }
    let is_frame = |line: &str| line.contains(['+', '=']) && !line.contains(char::is_alphanumeric);
    // An alphabet may have letters that would otherwise be taken for ASCII.
    let lines = text
        .split(['\n', '\r'])
        .map(|line| if alphabet.is_some() { line.into() } else { normalise(line) });
    let lines: Vec<_> =
        lines.filter(|line| !is_frame(line) && !line.trim_matches(' ').is_empty()).collect();
    let lines = &lines[lines.iter().take_while(|line| lines.len() > 1 && is_title(line)).count()..];

    let sheet = |delimiter| {
        unpadded(lines.iter().map(|line| line.split(delimiter).map(field).collect()).collect())
    };
    let words =
        lines.iter().map(|line| line.split(SEPARATORS).filter(|word| !word.is_empty()).collect());
    let symbols = lines.iter().map(|line| {
        line.split_inclusive(|_| true).filter(|it| !it.starts_with(SEPARATORS)).collect()
    });
    let is_short =
        |rows: &Rows<&str>| rows.iter().flatten().all(|field| field.chars().count() <= 2);
    let words = Some(without_rules(words.collect())).filter(is_short);
    let mut separated = [sheet(','), sheet(';'), sheet('\t')].into_iter().chain(words);
    match separated.find(|rows| side_of(rows).is_some()) {
        Some(rows) => {
            let cells = rows.concat();
            let (is_symbolic, has) =
                (cells.iter().all(|it| it.chars().count() == 1), |symbol| cells.contains(&symbol));
            let has_other_zero = alphabet.is_some() || has("0") && (has(".") || has("-"));
            match from_symbols(cells.clone(), alphabet) {
                Ok(board) if is_symbolic && has_other_zero => Ok(board),
                _ => from_fields(rows, alphabet),
            }
        }
        None => from_symbols(square(without_rules(symbols.collect()))?, alphabet),
    }
}

/// A title has a word, and no row of a puzzle has one that starts as `Sunday` or `sep=` does.
fn is_title(line: &str) -> bool {
    let is_capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().is_some_and(char::is_uppercase)
            && letters.take(2).filter(|it| it.is_lowercase()).count() == 2
    };
    line.starts_with("sep=") || line.split(SEPARATORS).any(is_capitalised)
}

/// A spreadsheet without the empty last column or rows that it has too many, if it is then square.
fn unpadded(mut rows: Rows<&str>) -> Rows<&str> {
    let (is_blank, width) = (|field: &&str| *field == ".", rows.first().map_or(0, Vec::len));
    if rows.len() + 1 == width && rows.iter().all(|row| row.last().is_some_and(is_blank)) {
        rows.iter_mut().for_each(|row| row.truncate(row.len() - 1));
    } else if rows.get(width..).is_some_and(|rest| rest.iter().flatten().all(is_blank)) {
        rows.truncate(width);
    }
    rows
}

/// In a spreadsheet, an empty field is a blank.
fn field(text: &str) -> &str {
    Some(text.trim().trim_matches('"')).filter(|text| !text.is_empty()).unwrap_or(".")
}

/// A line of dashes is a row of blanks if the grid needs it, and a rule between bands if not.
fn without_rules(mut rows: Rows<&str>) -> Rows<&str> {
    rows.retain(|row| !row.is_empty());
    if side_of(&rows).is_none() {
        rows.retain(|row| row.iter().any(|field| field.contains(|symbol| symbol != '-')));
    }
    rows
}

fn side_of<T>(rows: &Rows<T>) -> Option<usize> {
    let side = if let [line] = &rows[..] { line.len().isqrt() } else { rows.len() };
    let is_square = rows.iter().all(|row| row.len() * rows.len() == side * side);
    (is_square && SIZES.contains(&side)).then_some(side)
}

/// The cells in reading order.
fn square(rows: Rows<&str>) -> Result<Vec<&str>, Error> {
    if side_of(&rows).is_some() {
        return Ok(rows.concat());
    }
    let count = rows.len();
    Err(Error::malformed(match (&rows[..], rows.iter().position(|row| row.len() != count)) {
        ([], _) => "there is no puzzle".to_owned(),
        ([line], _) => {
            format!("the line has {} cells, which is not the square of 4 to 25", line.len())
        }
        (_, Some(at)) => {
            format!("row {} has {} cells, but there are {count} rows", at + 1, rows[at].len())
        }
        (_, None) => format!("the size is {count}, expected 4 to 25"),
    }))
}

/// Cells that were written apart: numbers, or else symbols.
pub fn from_fields(rows: Rows<&str>, alphabet: Option<&Alphabet>) -> Result<Board, Error> {
    let cells = square(rows)?;
    let is_letter = |cell: &&str| cell.starts_with(char::is_alphabetic);
    let is_symbol = |cell: &&str| cell.chars().count() == 1;
    if cells.iter().all(is_symbol) && cells.iter().any(is_letter) {
        return from_symbols(cells, alphabet);
    }
    let is_blank = |cell: &str| cell.chars().all(|symbol| BLANKS.contains(&symbol));
    filled(
        &cells,
        |cell| if is_blank(cell) { Some(0) } else { cell.trim_end_matches(".0").parse().ok() },
    )
}

fn from_symbols(cells: Vec<&str>, alphabet: Option<&Alphabet>) -> Result<Board, Error> {
    let alphabet = alphabet.cloned().map_or_else(|| alphabet_of(&cells), Ok)?;
    filled(&cells, |cell| alphabet.digit(cell.chars().next()?))
}

fn filled(cells: &[&str], digit_of: impl Fn(&str) -> Option<u8>) -> Result<Board, Error> {
    let size = cells.len().isqrt();
    let digit = |(at, cell): (usize, &&str)| {
        let refusal = || {
            Error::malformed(format!(
                "{} is {cell:.40}, which is no digit of a {size}×{size} grid",
                Place::of(at, size)
            ))
        };
        digit_of(cell).filter(|&digit| usize::from(digit) <= size).ok_or_else(refusal)
    };
    Ok(Board::blank(size)?.with(cells.iter().enumerate().map(digit).collect::<Result<_, _>>()?))
}

/// Which of the usual alphabets the whole grid is in.
fn alphabet_of(cells: &[&str]) -> Result<Alphabet, Error> {
    const HEXADECIMAL: usize = 16;

    let size = cells.len().isqrt();
    let count = |is_wanted: &dyn Fn(char) -> bool| {
        cells.iter().filter(|cell| cell.starts_with(is_wanted)).count()
    };
    let (zeros, marks) = (count(&|it| it == '0'), count(&|it| BLANKS.contains(&it)));
    let has_highest = count(&|it| Alphabet::default().digit(it) == Some(size as u8)) > 0;
    if count(&|it| matches!(it, '1'..='9')) == 0 && (zeros == 0 || marks == 0) {
        return Ok(Alphabet::letters());
    }
    match (size, zeros, marks) {
        (10.., 1.., 1..) if !has_highest => Ok(Alphabet::from_zero()),
        (10.., 1.., 1..) => {
            Err(Error::malformed("0 may be a digit or a blank here: name the alphabet"))
        }
        // A digit cannot stand more than N times, so these zeros are blanks.
        (HEXADECIMAL, _, _) if !has_highest && zeros <= size => Err(Error::malformed(
            "the symbols fit both 123456789ABCDEFG and 0123456789ABCDEF: name the alphabet",
        )),
        _ => Ok(Alphabet::default()),
    }
}
