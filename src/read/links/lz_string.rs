//! lz-string's base 64 format. The crates for it cannot stop at a size, and a 64 KiB payload can
//! inflate to most of a gigabyte.

use std::ops::Range;

const SYMBOLS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const NARROW_LETTER: usize = 0;
const WIDE_LETTER: usize = 1;
const END: usize = 2;
const FIRST_PHRASE: usize = 3;

pub enum Failure {
    Broken,
    TooLarge,
}

pub fn inflate(payload: &str, most: usize) -> Result<String, Failure> {
    let values =
        payload.bytes().map_while(|byte| SYMBOLS.iter().position(|&symbol| symbol == byte));
    let mut bits = values.flat_map(|value| (0..6).rev().map(move |bit| value >> bit & 1));
    let mut read = |width: u32| {
        (0..width)
            .try_fold(0, |number, at| Some(number | bits.next()? << at))
            .ok_or(Failure::Broken)
    };

    let (mut text, mut phrases) = (Vec::<u16>::new(), Vec::<Range<usize>>::new());
    let mut previous: Option<Range<usize>> = None;
    while text.len() <= most {
        let start = text.len();
        // Each phrase is an earlier one with the letter that followed it.
        let extended = previous.map(|phrase| phrase.start..phrase.end + 1);
        match read((FIRST_PHRASE + phrases.len()).ilog2() + 1)? {
            END => return Ok(String::from_utf16_lossy(&text)),
            code @ (NARROW_LETTER | WIDE_LETTER) => {
                text.push(read(if code == NARROW_LETTER { 8 } else { 16 })? as u16);
                phrases.push(start..start + 1);
            }
            code => {
                let newest = extended.as_ref().filter(|_| code - FIRST_PHRASE == phrases.len());
                let phrase = phrases.get(code - FIRST_PHRASE).or(newest).ok_or(Failure::Broken)?;
                phrase.clone().for_each(|at| text.push(text[at]));
            }
        }
        phrases.extend(extended);
        previous = Some(start..text.len());
    }
    Err(Failure::TooLarge)
}
