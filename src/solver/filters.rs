//! Pointing and claiming, for three vectors at once.
//!
//! Either filter needs only nine bits of a band: its columns, or its triads. So those of three
//! vectors are packed into one, and the reasoning is done once for all of them.

use super::band::{FIRST_ROW, LOW, TRIADS, columns, fill_columns, fill_triads, next_row, triads};
use super::vector::Words;

/// A digit takes three different columns of a stack, one in each band. So it keeps a column only if
/// the other two bands can share out the other two columns.
///
/// The columns of each vector go into one row of a word. `next_band` gives each of those rows the
/// columns of the band below.
#[inline(always)]
pub fn filter_stacks<W: Words>([a, b, c]: [W; 3], next_band: impl Fn(W) -> W) -> [W; 3] {
    let rows = [W::splat(FIRST_ROW), W::splat(FIRST_ROW << 10), W::splat(FIRST_ROW << 20)];
    let used = (columns(a) & rows[0]) | (spread_middle(b) & rows[1]) | (fill_columns(c) & rows[2]);
    let one_over = (used >> 1 & W::splat(0o333 * LOW)) | (used << 2 & W::splat(0o444 * LOW));
    let two_over = (used >> 2 & W::splat(0o111 * LOW)) | (used << 1 & W::splat(0o666 * LOW));
    let kept = next_band((one_over & next_band(two_over)) | (next_band(one_over) & two_over));
    [
        a & fill_columns(kept & rows[0]),
        b & spread_middle(kept & rows[1]),
        c & columns(kept & rows[2]),
    ]
}

/// Gathers the three rows in the middle one, or copies that one to the others.
#[inline(always)]
fn spread_middle<W: Words>(x: W) -> W {
    x | x >> 10 | x << 10
}

/// A digit takes three different boxes of a band, one in each row. So it keeps a triad only if the
/// other two rows can share out the other two boxes.
///
/// The three vectors mark their triads at the first, the second and the third cell.
#[inline(always)]
pub fn filter_bands<W: Words>([a, b, c]: [W; 3]) -> [W; 3] {
    let second = (b | b >> 1 | b << 1) & W::splat(TRIADS << 1);
    let third = (c | c << 1 | c << 2) & W::splat(TRIADS << 2);
    let used = triads(a) | second | third;
    let one_over = (used >> 3 & W::splat(0o077 * LOW)) | (used << 6 & W::splat(0o700 * LOW));
    let two_over = (used >> 6 & W::splat(0o007 * LOW)) | (used << 3 & W::splat(0o770 * LOW));
    let kept = next_row((one_over & next_row(two_over)) | (next_row(one_over) & two_over));
    [a & fill_triads(kept), b & fill_triads(kept >> 1), c & fill_triads(kept >> 2)]
}
