//! One digit's places in one *band* (three rows), as a 32-bit word.
//!
//! ```text
//! bit    29 28 ..... 20   19 18 ..... 10    9  8 ...... 0
//!         G  third row     G  second row    G  first row      bit = 10 × row + column
//! ```
//!
//! The guard bits `G` stay 0, so that one addition can carry out of all three rows at once.
//! A *stack* is three columns side by side, and a *triad* is the three cells of a row in a box.

use super::vector::Words;

/// The first cell of each row.
pub const LOW: u32 = 1 | 1 << 10 | 1 << 20;
pub const FIRST_ROW: u32 = 0x1ff;
/// Every cell.
pub const CELLS: u32 = FIRST_ROW * LOW;
/// The bit above each row.
pub const GUARDS: u32 = LOW << 9;
/// The first cell of each triad.
pub const TRIADS: u32 = 0o111 * LOW;

/// Spreads 27 bits, one a cell, into the layout above.
#[inline(always)]
pub fn open_guards<W: Words>(x: W) -> W {
    x & W::splat(0x1ff) | x << 1 & W::splat(0x1ff << 10) | x << 2 & W::splat(0x1ff << 20)
}

/// The reverse of [`open_guards`].
#[inline(always)]
pub fn close_guards<W: Words>(x: W) -> W {
    x & W::splat(0x1ff) | x >> 1 & W::splat(0x1ff << 9) | x >> 2 & W::splat(0x1ff << 18)
}

/// Subtracts 1 from each row. A row's guard comes out set if the row had a bit.
#[inline(always)]
pub fn decrement_rows<W: Words>(x: W) -> W {
    x + W::splat(CELLS)
}

/// Each row without its first bit: not zero where the row has two or more.
#[inline(always)]
pub fn drop_first_in_rows<W: Words>(x: W) -> W {
    x & decrement_rows(x)
}

/// Every row in which `x` has a bit, filled.
#[inline(always)]
pub fn fill_rows<W: Words>(x: W) -> W {
    let guards = decrement_rows(x) & W::splat(GUARDS);
    guards - (guards >> 9)
}

/// Every box in which `x` has a bit, filled.
#[inline(always)]
pub fn fill_boxes<W: Words>(x: W) -> W {
    fill_columns(fill_triads(triads(columns(x)) & W::splat(0o111)))
}

/// The columns that have a bit, in the first row. The other rows are left with debris.
#[inline(always)]
pub fn columns<W: Words>(x: W) -> W {
    x | x >> 10 | x >> 20
}

/// Copies a clean first row into the other two.
#[inline(always)]
pub fn fill_columns<W: Words>(first_row: W) -> W {
    first_row | first_row << 10 | first_row << 20
}

/// The triads that have a bit, each marked at its first cell.
#[inline(always)]
pub fn triads<W: Words>(x: W) -> W {
    (x | x >> 1 | x >> 2) & W::splat(TRIADS)
}

/// Fills each triad whose first cell is marked. Other bits are ignored.
#[inline(always)]
pub fn fill_triads<W: Words>(marks: W) -> W {
    let marks = marks & W::splat(TRIADS);
    (marks << 3) - marks
}

/// Gives each row the bits of the row below it, wrapping round. The top two bits get debris.
#[inline(always)]
pub fn next_row<W: Words>(marks: W) -> W {
    marks >> 10 | marks << 20
}
