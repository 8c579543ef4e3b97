//! The 81-character line and the plain 9×9 array, read without allocating.
//!
//! Anything else, errors included, is left to the general reader.

use crate::grid::Grid;

pub fn read(bytes: &[u8]) -> Option<Grid> {
    let bytes = bytes.trim_ascii();
    match bytes.try_into() {
        Ok(cells) => line(cells),
        Err(_) => array(bytes),
    }
}

#[inline]
pub fn line(cells: &[u8; 81]) -> Option<Grid> {
    let mut values = [0; 81];
    let mut highest = 0;
    let mut has_zero = false;
    for (value, &cell) in values.iter_mut().zip(cells) {
        *value = if cell == b'.' { 0 } else { cell.wrapping_sub(b'0') };
        highest = highest.max(*value);
        has_zero |= cell == b'0';
    }
    // Where blanks are zeros, a last dot may be a full stop.
    let is_doubtful = has_zero && cells[80] == b'.';
    (highest <= 9 && !is_doubtful).then(|| Grid::from_values(values))
}

fn array(bytes: &[u8]) -> Option<Grid> {
    if !bytes.starts_with(b"[") {
        return None;
    }
    let mut tokens = bytes.iter().copied().filter(|byte| !byte.is_ascii_whitespace());
    let mut values = [0; 81];
    for (index, value) in values.iter_mut().enumerate() {
        let before: &[u8] = match index {
            0 => b"[[",
            _ if index % 9 == 0 => b"],[",
            _ => b",",
        };
        for &expected in before {
            tokens.next().filter(|&token| token == expected)?;
        }
        *value = tokens.next().filter(u8::is_ascii_digit)? - b'0';
    }
    tokens.eq(*b"]]").then(|| Grid::from_values(values))
}
