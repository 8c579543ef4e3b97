//! lz-string's base 64 format, in which setters' programs write their links. The crates for it
//! cannot stop at a size, and a 64 KiB payload can inflate to most of a gigabyte.

use std::collections::HashMap;
use std::ops::Range;

use crate::stop::Stop;

const SYMBOLS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const NARROW_LETTER: usize = 0;
const WIDE_LETTER: usize = 1;
const END: usize = 2;
const FIRST_PHRASE: usize = 3;
const PHRASES_PER_POLL: usize = 4096;

pub enum Failure {
    Broken,
    TooLarge,
    Stopped,
}

/// The bits of the next code, when there are so many phrases.
fn code_width(phrases: usize) -> u32 {
    (FIRST_PHRASE + phrases).ilog2() + 1
}

pub fn inflate(payload: &str, most: usize, stop: Stop<'_>) -> Result<String, Failure> {
    // SudokuMaker writes the last symbol as a dash.
    let value = |byte| SYMBOLS.iter().position(|&it| it == if byte == b'-' { b'/' } else { byte });
    let values = payload.bytes().map_while(value);
    let mut bits = values.flat_map(|value| (0..6).rev().map(move |bit| value >> bit & 1));
    let mut read = |width: u32| {
        (0..width)
            .try_fold(0, |number, at| Some(number | bits.next()? << at))
            .ok_or(Failure::Broken)
    };

    let mut text: Vec<u16> = Vec::new();
    let mut phrases: Vec<Range<u32>> = Vec::new();
    let mut previous: Option<Range<u32>> = None;
    for count in 1_usize.. {
        if text.len() > most {
            break;
        }
        if count.is_multiple_of(PHRASES_PER_POLL) && stop() {
            return Err(Failure::Stopped);
        }
        let start = text.len() as u32;
        // Each phrase is an earlier one with the letter that followed it.
        let extended = previous.map(|phrase| phrase.start..phrase.end + 1);
        match read(code_width(phrases.len()))? {
            END => return Ok(String::from_utf16_lossy(&text)),
            code @ (NARROW_LETTER | WIDE_LETTER) => {
                text.push(read(if code == NARROW_LETTER { 8 } else { 16 })? as u16);
                phrases.push(start..start + 1);
            }
            code => {
                let newest = extended.as_ref().filter(|_| code - FIRST_PHRASE == phrases.len());
                let phrase = phrases.get(code - FIRST_PHRASE).or(newest).ok_or(Failure::Broken)?;
                for at in phrase.clone() {
                    text.push(text[at as usize]);
                }
            }
        }
        phrases.extend(extended);
        previous = Some(start..text.len() as u32);
    }
    Err(Failure::TooLarge)
}

pub fn deflate(text: &str) -> String {
    let text: Vec<u16> = text.encode_utf16().collect();
    let mut bits = Vec::new();
    let mut write = |number: usize, width: u32| bits.extend((0..width).map(|at| number >> at & 1));
    // As `inflate` numbers them. It learns of each longer phrase one code late.
    let mut codes: HashMap<&[u16], usize> = HashMap::new();
    let mut phrases = 0;
    let mut previous = None;
    let mut start = 0;
    while start < text.len() {
        let is_new = !codes.contains_key(&text[start..=start]);
        let width = code_width(phrases);
        if is_new {
            let is_narrow = text[start] < 256;
            write(if is_narrow { NARROW_LETTER } else { WIDE_LETTER }, width);
            write(text[start].into(), if is_narrow { 8 } else { 16 });
            codes.insert(&text[start..=start], FIRST_PHRASE + phrases);
            phrases += 1;
        }
        if let Some(previous) = previous {
            codes.insert(&text[previous..=start], FIRST_PHRASE + phrases);
            phrases += 1;
        }
        let mut end = start + 1;
        if !is_new {
            while end < text.len() && codes.contains_key(&text[start..=end]) {
                end += 1;
            }
            write(codes[&text[start..end]], width);
        }
        previous = Some(start);
        start = end;
    }
    write(END, code_width(phrases));
    // The original always ends with a symbol that is not full.
    bits.resize(bits.len() / 6 * 6 + 6, 0);
    let symbol =
        |six: &[usize]| char::from(SYMBOLS[six.iter().fold(0, |value, bit| value << 1 | bit)]);
    bits.chunks(6).map(symbol).collect()
}
