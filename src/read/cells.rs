//! A board from its fields, in whatever alphabet they turn out to be.

use super::context::{CLASSIC_SIDE, Context};
use super::error::Cause;
use super::field::Field;
use super::regions;
use crate::variant::{Alphabet, Board, Error};

/// This many cells of several digits are no typos.
const PENCIL_MARKS: usize = 4;
/// The one size that has two usual alphabets with digits in them.
const HEXADECIMAL: usize = 16;

/// The board of a grid's fields, in reading order, or the first that is not a cell.
pub fn board_of<'a>(
    field: impl Fn(usize) -> &'a Field,
    context: Context<'_>,
) -> Result<Board, Cause> {
    let fields = || (0..context.cells()).map(&field);
    let digits = alphabet_of(fields(), context).and_then(|alphabet| {
        let digit = |(index, field): (usize, &Field)| {
            let digit = digit_of(field, alphabet.as_ref());
            digit.filter(|&it| usize::from(it) <= context.side).ok_or_else(|| bad(index, fields()))
        };
        fields().enumerate().map(digit).collect::<Result<Vec<u8>, Cause>>()
    });
    let digits = digits.map_err(|cause| {
        regions::of_symbols(&fields().collect::<Vec<_>>()).map_or(cause, Cause::Layout)
    })?;
    if let Some(index) = fields().position(|cell| *cell == Field::MINUS_ONE)
        && fields().any(|cell| cell.value() == Ok(0) && *cell != Field::MINUS_ONE)
    {
        return Err(Cause::BadCell { index, found: "-1".into() });
    }
    Ok(Board::trusted(digits))
}

#[inline]
fn digit_of(field: &Field, alphabet: Option<&Alphabet>) -> Option<u8> {
    match (field, alphabet) {
        (Field::Letter(letter), Some(alphabet)) => {
            alphabet.digit(*letter).or(letter.eq_ignore_ascii_case(&'x').then_some(0))
        }
        (Field::Digit(digit @ 1..=9), Some(alphabet)) => alphabet.digit(char::from(b'0' + digit)),
        (&Field::ZERO, Some(alphabet)) => alphabet.digit('0'),
        (Field::Letter(letter), None) => letter.eq_ignore_ascii_case(&'x').then_some(0),
        _ => field.value().ok(),
    }
}

fn bad<'a>(index: usize, fields: impl Iterator<Item = &'a Field> + Clone) -> Cause {
    let found = match fields.clone().nth(index) {
        Some(Field::Other(text)) => text.as_str().into(),
        Some(Field::Letter(letter)) => letter.to_string().as_str().into(),
        number => number.and_then(|it| it.value().ok()).unwrap_or(0).to_string().as_str().into(),
    };
    let is_marks = |cell: &&Field| {
        cell.is_long_number() || cell.value().is_err_and(|text| text.starts_with('['))
    };
    if fields.filter(is_marks).count() >= PENCIL_MARKS {
        Cause::PencilMarks { index, found }
    } else {
        Cause::BadCell { index, found }
    }
}

/// Which alphabet the whole grid is in. `None` if its cells are numbers.
fn alphabet_of<'a>(
    fields: impl Iterator<Item = &'a Field> + Clone,
    context: Context<'_>,
) -> Result<Option<Alphabet>, Cause> {
    if !context.has_letters && context.alphabet.is_none() {
        return Ok(None);
    }
    let count =
        |is_wanted: &dyn Fn(&Field) -> bool| fields.clone().filter(|it| is_wanted(it)).count();
    let letters = count(&|it| matches!(it, Field::Letter(letter) if !matches!(letter, 'x' | 'X')));
    let digits = count(&|it| matches!(it, Field::Digit(_)));
    if count(&|it| matches!(it, Field::Digit(10..))) > 0 {
        return Ok(None);
    }
    if let Some(alphabet) = context.alphabet {
        let strangers =
            count(&|it| matches!(it, Field::Digit(_)) && digit_of(it, Some(alphabet)).is_none());
        return Ok((strangers == 0 || letters > 0).then(|| alphabet.clone()));
    }
    let side = context.side;
    let zeros = count(&|it| *it == Field::ZERO);
    let marks = count(&|it| it.value() == Ok(0)) - zeros;
    let has_highest = count(&|it| it.value() == Ok(side as u8)) > 0;
    let unclear =
        |why: &str| Err(Cause::Rules(Error::malformed(format!("{why}: name the alphabet"))));
    // A digit cannot stand more than N times, so more zeros than that are blanks.
    let zero_may_be_a_digit = side > CLASSIC_SIDE && zeros <= side;
    if digits == 0 && (zeros == 0 || marks == 0) {
        Ok(Some(Alphabet::letters()))
    } else if zero_may_be_a_digit && zeros > 0 && marks > 0 {
        if has_highest {
            return unclear("0 may be a digit or a blank here");
        }
        Ok(Some(Alphabet::from_zero()))
    } else if side == HEXADECIMAL && zero_may_be_a_digit && letters > 0 && !has_highest {
        unclear("the symbols fit both 123456789ABCDEFG and 0123456789ABCDEF")
    } else {
        Ok(Some(Alphabet::default()))
    }
}
