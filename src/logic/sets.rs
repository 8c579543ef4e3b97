//! Sets of cells and of digits, as bits.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::grid::{Candidate, Cell, Digit, Unit, UnitKind};

/// Iterates in ascending order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells(u128);

/// Some of nine things: digits, or positions in a unit. Iterates over their indices, ascending.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Nine(u16);

macro_rules! bit_set {
    ($set:ident, $item:ty, $to_index:expr, $from_index:expr) => {
        impl $set {
            pub const NONE: Self = Self(0);

            #[inline]
            pub fn only(item: $item) -> Self {
                Self(1 << $to_index(item))
            }

            #[inline]
            pub fn is_empty(self) -> bool {
                self.0 == 0
            }

            #[inline]
            pub fn has(self, item: $item) -> bool {
                self.0 >> $to_index(item) & 1 == 1
            }

            #[inline]
            pub fn with(self, item: $item) -> Self {
                self | Self::only(item)
            }

            #[inline]
            pub fn without(self, item: $item) -> Self {
                self - Self::only(item)
            }

            #[inline]
            pub fn is_within(self, other: Self) -> bool {
                (self - other).is_empty()
            }

            #[inline]
            pub fn meets(self, other: Self) -> bool {
                !(self & other).is_empty()
            }

            #[inline]
            pub fn first(self) -> Option<$item> {
                (self.0 != 0).then(|| $from_index(self.0.trailing_zeros() as usize))
            }

            /// The member, if there is exactly one.
            #[inline]
            pub fn single(self) -> Option<$item> {
                if self.0 & self.0.wrapping_sub(1) == 0 { self.first() } else { None }
            }
        }

        impl Iterator for $set {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                let first = self.first()?;
                self.0 &= self.0 - 1;
                Some(first)
            }
        }

        impl FromIterator<$item> for $set {
            #[inline]
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> Self {
                items.into_iter().fold(Self::NONE, Self::with)
            }
        }

        impl BitAnd for $set {
            type Output = Self;
            #[inline]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl BitOr for $set {
            type Output = Self;
            #[inline]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl BitOrAssign for $set {
            #[inline]
            fn bitor_assign(&mut self, other: Self) {
                self.0 |= other.0;
            }
        }

        impl Sub for $set {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }
    };
}

bit_set!(Cells, Cell, Cell::index, Cell::from_index);
bit_set!(Nine, usize, |index: usize| index, |index: usize| index);

impl Nine {
    pub const ALL: Self = Self(0x1ff);

    /// The rows of a box, which are also the parts of a line that lie in each box.
    pub const THIRDS: [Self; 3] = [Self(0o007), Self(0o070), Self(0o700)];
    pub const BOX_COLUMNS: [Self; 3] = [Self(0o111), Self(0o222), Self(0o444)];

    /// The indices below `end`.
    pub fn below(end: usize) -> Self {
        Self((1 << end) - 1)
    }

    /// By table, since baseline x86-64 has no instruction for it.
    #[inline]
    pub fn len(self) -> usize {
        static SIZES: [u8; 512] = {
            let mut sizes = [0; 512];
            let mut bits = 0usize;
            while bits < 512 {
                sizes[bits] = bits.count_ones() as u8;
                bits += 1;
            }
            sizes
        };
        SIZES[usize::from(self.0 & 511)].into()
    }

    #[inline]
    pub fn digits(self) -> impl Iterator<Item = Digit> + Clone {
        self.map(Digit::from_index)
    }

    /// Whether any of `sets` has exactly one member. Without branches, this vectorises.
    #[inline]
    pub fn any_single(sets: &[Self]) -> bool {
        sets.iter().fold(false, |any, &Self(bits)| {
            any | ((bits != 0) & (bits & bits.wrapping_sub(1) == 0))
        })
    }

    /// Which of nine sets have exactly two members.
    #[inline]
    pub fn which_have_two(sets: &[Self; 9]) -> Self {
        let has_two = |Self(bits): Self| {
            let rest = bits & bits.wrapping_sub(1);
            (rest != 0) & (rest & rest.wrapping_sub(1) == 0)
        };
        Self((0..9).fold(0, |which, at| which | u16::from(has_two(sets[at])) << at))
    }

    /// The cells at these positions of `unit`.
    pub fn cells_of(self, unit: Unit) -> Cells {
        self.map(|position| unit.cell(position)).collect()
    }
}

impl Cells {
    pub const ALL: Self = Self((1 << 81) - 1);

    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn of(unit: Unit) -> Self {
        GEOMETRY.units[unit.id()]
    }

    #[inline]
    pub fn seeing(cell: Cell) -> Self {
        GEOMETRY.peers[cell.index()]
    }

    /// The cells that see every one of these.
    pub fn seeing_all(self) -> Self {
        self.fold(Self::ALL, |seeing, cell| seeing & Self::seeing(cell))
    }

    /// The units that hold all of these cells, in the order box, row, column.
    pub fn common_units(self) -> impl Iterator<Item = Unit> + Clone {
        self.first()
            .into_iter()
            .flat_map(units_of)
            .filter(move |&unit| self.is_within(Self::of(unit)))
    }

    /// The positions of `unit` that these cells take.
    pub fn positions_in(self, unit: Unit) -> Nine {
        (0..9).filter(|&position| self.has(unit.cell(position))).collect()
    }

    /// The positions that these cells take in every unit, by [`Unit::id`].
    pub fn by_unit(self) -> [Nine; 27] {
        let mut units = [0u16; 27];
        for row in 0..9 {
            let bits = (self.0 >> (9 * row)) as u16 & 0x1ff;
            units[row] = bits;
            for column in 0..9 {
                units[9 + column] |= (bits >> column & 1) << row;
            }
            for stack in 0..3 {
                units[18 + row / 3 * 3 + stack] |= (bits >> (3 * stack) & 7) << (row % 3 * 3);
            }
        }
        units.map(Nine)
    }

    /// Orders sets of one size by their lowest cell, then their second lowest, and so on.
    pub fn lexical_rank(self) -> u128 {
        !self.0.reverse_bits()
    }
}

/// A cell's box, row and column.
#[inline]
pub fn units_of(cell: Cell) -> [Unit; 3] {
    GEOMETRY.homes[cell.index()].map(|(unit, _)| unit)
}

/// The same, as a bit for each by [`Unit::id`].
#[inline]
pub fn unit_bits(cell: Cell) -> u32 {
    units_of(cell).iter().fold(0, |bits, unit| bits | 1 << unit.id())
}

/// A cell's box, row and column, each with the cell's position in it.
#[inline]
pub fn homes_of(cell: Cell) -> [(Unit, u8); 3] {
    GEOMETRY.homes[cell.index()]
}

/// Boxes, then columns, then rows: the order in which most techniques scan.
pub fn scanned_units() -> impl Iterator<Item = Unit> {
    GEOMETRY.scanned.iter().copied()
}

struct Geometry {
    units: [Cells; 27],
    peers: [Cells; 81],
    homes: [[(Unit, u8); 3]; 81],
    scanned: [Unit; 27],
}

static GEOMETRY: Geometry = {
    let any = Unit::new(UnitKind::Box, 0);
    let mut table = Geometry {
        units: [Cells::NONE; _],
        peers: [Cells::NONE; _],
        homes: [[(any, 0); 3]; _],
        scanned: [any; _],
    };
    let mut entry = 0;
    while entry < 27 * 81 {
        let kind = entry / 729;
        let index = entry / 81 % 9;
        let position = entry / 9 % 9;
        let other = entry % 9;
        let unit = Unit::new([UnitKind::Box, UnitKind::Row, UnitKind::Column][kind], index);
        let cell = unit.cell(position).index();
        table.units[unit.id()].0 |= 1 << cell;
        table.peers[cell].0 |= ((other != position) as u128) << unit.cell(other).index();
        table.homes[cell][kind] = (unit, position as u8);
        table.scanned[[0, 18, 9][kind] + index] = unit;
        entry += 1;
    }
    table
};

/// A set of candidates: the cells of each digit.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Candidates([Cells; 9]);

impl Candidates {
    pub fn of(digit: Digit, cells: Cells) -> Self {
        let mut set = Self::default();
        set[digit] = cells;
        set
    }

    /// Each of `digits` in each of `cells`.
    pub fn block(digits: Nine, cells: Cells) -> Self {
        Self(std::array::from_fn(|digit| if digits.has(digit) { cells } else { Cells::NONE }))
    }

    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|digit| self.0[digit] | other.0[digit]))
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).any(|(cells, other)| cells.meets(other))
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|cells| cells.is_empty())
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|cells| cells.len()).sum()
    }

    #[inline]
    pub fn has(&self, candidate: Candidate) -> bool {
        self[candidate.digit].has(candidate.cell)
    }

    #[inline]
    pub fn add(&mut self, Candidate { cell, digit }: Candidate) {
        self[digit] = self[digit].with(cell);
    }

    #[inline]
    pub fn keep_only(&mut self, other: &Self) {
        for (cells, other) in self.0.iter_mut().zip(other.0) {
            *cells = *cells & other;
        }
    }

    #[inline]
    pub fn keep_only_cells(&mut self, kept: Cells) {
        for cells in self.0.iter_mut() {
            *cells = *cells & kept;
        }
    }

    #[inline]
    pub fn add_all(&mut self, other: &Self) {
        for (cells, other) in self.0.iter_mut().zip(&other.0) {
            *cells |= *other;
        }
    }

    /// By digit, then by cell.
    pub fn iter(&self) -> impl Iterator<Item = Candidate> + use<> {
        Digit::all().zip(self.0).flat_map(|(digit, cells)| cells.map(move |cell| cell.with(digit)))
    }
}

impl std::ops::Index<Digit> for Candidates {
    type Output = Cells;

    #[inline]
    fn index(&self, digit: Digit) -> &Cells {
        &self.0[digit.index()]
    }
}

impl std::ops::IndexMut<Digit> for Candidates {
    #[inline]
    fn index_mut(&mut self, digit: Digit) -> &mut Cells {
        &mut self.0[digit.index()]
    }
}
