//! The candidates of one puzzle, and the way from and to a [`Grid`].

use wide::{u8x16, u32x4};

use super::band::{CELLS, close_guards, columns, fill_boxes, fill_rows, open_guards};
use crate::grid::{Candidate, Cell, Digit, Grid};

/// A cell's bit in a digit's group of words: `32 × band + 10 × row + column`.
#[derive(Clone, Copy)]
pub struct Spot(u8);

impl Spot {
    /// The spot of the lowest bit of `cells`, which must have one.
    #[inline(always)]
    pub fn first_of(cells: u128) -> Self {
        Self(cells.trailing_zeros() as u8)
    }

    #[inline(always)]
    pub const fn from_bit(bit: u32) -> Self {
        Self(bit as u8)
    }

    pub const fn of(cell: Cell) -> Self {
        let (row, column) = (cell.row() - 1, cell.column() - 1);
        Self(row / 3 * 32 + row % 3 * 10 + column)
    }

    #[inline(always)]
    pub const fn bit(self) -> u32 {
        self.0 as u32
    }

    /// The cells that see this one.
    #[inline(always)]
    pub fn peers(self) -> u128 {
        MASKS[usize::from(self.0 & 127)].peers
    }

    #[inline(always)]
    fn mask(self) -> u32x4 {
        bytemuck::cast(MASKS[usize::from(self.0 & 127)].own)
    }
}

#[derive(Clone, Copy)]
struct Masks {
    own: u128,
    peers: u128,
}

static MASKS: [Masks; 128] = {
    let mut masks = [Masks { own: 0, peers: 0 }; 128];
    let mut pair = 0;
    while pair < 81 * 81 {
        let cell = Cell::from_index(pair / 81);
        let other = Cell::from_index(pair % 81);
        let bit = Spot::of(cell).bit() as usize;
        masks[bit].own = 1 << bit;
        masks[bit].peers |= (cell.sees(other) as u128) << Spot::of(other).bit();
        pair += 1;
    }
    masks
};

// Spots index words and a `u128` alike, which holds only in this byte order.
const _: () = assert!(cfg!(target_endian = "little"), "the solver needs a little-endian CPU");

/// For each digit a group of four words: its three bands and a zero. A tenth group of zeros
/// rounds the board up to a whole number of 256-bit vectors.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Board(pub [u32x4; 10]);

impl Board {
    pub const ZERO: Self = Self([u32x4::ZERO; 10]);

    #[inline(always)]
    pub fn new(grid: &Grid) -> Self {
        let bits = [value_bit(grid, 0), value_bit(grid, 1), value_bit(grid, 2), value_bit(grid, 3)];
        let blanks =
            u32x4::from_array([CELLS, CELLS, CELLS, 0]) & !(bits[0] | bits[1] | bits[2] | bits[3]);
        let mut board = Self::ZERO;
        for value in 1..=9 {
            let mut givens = u32x4::MAX;
            for (place, &bit) in bits.iter().enumerate() {
                givens &= if value >> place & 1 == 1 { bit } else { !bit };
            }
            board.0[value - 1] = givens | (blanks & !(fill_rows(givens) | fill_boxes(givens)));
        }
        board
    }

    /// The grid of a board that has one candidate in every cell.
    pub fn to_grid(self) -> Grid {
        let mut octets = [0u64; 11];
        for place in 0..4 {
            let values = (1..=9).filter(|value| value >> place & 1 == 1);
            let cells = values.fold(u32x4::ZERO, |cells, value| cells | self.0[value - 1]);
            let [top, middle, bottom, _] = close_guards(cells).to_array().map(u128::from);
            for (octet, bits) in
                octets.iter_mut().zip((top | middle << 27 | bottom << 54).to_le_bytes())
            {
                *octet |= BITS_TO_BYTES[usize::from(bits)] << place;
            }
        }
        let mut values = [0; 81];
        values.copy_from_slice(&bytemuck::bytes_of(&octets)[..81]);
        Grid::from_values(values)
    }

    #[inline(always)]
    pub fn digits(&self) -> &[u32x4] {
        &self.0[..9]
    }

    /// Bit `i` is set if the digit with index `i` may go at `spot`.
    #[inline(always)]
    pub fn candidates(&self, spot: Spot) -> u32 {
        let band = spot.bit() as usize / 32 % 4;
        let bit = spot.bit() % 32;
        let mut candidates = 0;
        for (index, digit) in self.digits().iter().enumerate() {
            candidates |= (digit.as_array()[band] >> bit & 1) << index;
        }
        candidates
    }

    pub fn allows(&self, candidate: Candidate) -> bool {
        let places: u128 = bytemuck::cast(self.0[candidate.digit.index()]);
        places >> Spot::of(candidate.cell).bit() & 1 == 1
    }

    /// Fills `spot` with one of its candidates.
    #[inline(always)]
    pub fn place(&mut self, spot: Spot, digit: Digit) {
        let places = self.0[digit.index()] & !bytemuck::cast::<_, u32x4>(spot.peers());
        for other in &mut self.0[..9] {
            *other &= !spot.mask();
        }
        self.0[digit.index()] = places;
    }

    #[inline(always)]
    pub fn remove(&mut self, spot: Spot, digit: Digit) {
        self.0[digit.index()] &= !spot.mask();
    }

    /// A round ends with the band filter, which vouches for rows and boxes only. A full board
    /// is a solution once its columns have passed too.
    #[inline(always)]
    pub fn has_full_columns(&self) -> bool {
        let mut everywhere = 0x1ff;
        for digit in self.digits() {
            let [top, middle, bottom, _] = columns(*digit).to_array();
            everywhere &= top | middle | bottom;
        }
        everywhere == 0x1ff
    }
}

/// The cells whose value has the binary digit `place` set.
#[inline(always)]
fn value_bit(grid: &Grid, place: u32) -> u32x4 {
    let mut bands = [0; 4];
    for (band, values) in grid.values().as_chunks::<27>().0.iter().enumerate() {
        for start in [0, 11] {
            let bytes: u32x4 = bytemuck::pod_read_unaligned(&values[start..start + 16]);
            bands[band] |= bytemuck::cast::<_, u8x16>(bytes << (7 - place)).to_bitmask() << start;
        }
    }
    open_guards(u32x4::from_array(bands))
}

/// Bit `i` of the index, in byte `i` of the entry.
static BITS_TO_BYTES: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits >> 1] << 8 | (bits & 1) as u64;
        bits += 1;
    }
    table
};
