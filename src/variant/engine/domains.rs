//! The digits that each cell may still take, and the propagators that have news to look at.

use super::digits::Digits;

/// A cell's number in reading order.
pub type Cell = u16;

/// The constraints cannot all be met.
pub struct Clash;

pub struct Domains {
    pub digits: Vec<Digits>,
    /// The cells that have lost digits, and those that have come down to one.
    pub changed: Stack,
    pub fixed: Stack,
}

/// Cells, which can be pushed without a branch. Whether one has changed cannot be predicted.
pub struct Stack {
    cells: Vec<Cell>,
    len: usize,
}

impl Stack {
    #[inline]
    pub fn push_if(&mut self, cell: Cell, is_wanted: bool) {
        self.cells[self.len] = cell;
        self.len += usize::from(is_wanted);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Cell> {
        self.len = self.len.checked_sub(1)?;
        Some(self.cells[self.len])
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }
}

impl Domains {
    pub fn new(digits: &[Digits]) -> Self {
        // A cell is pushed once at the start, and then at most once for each digit that it loses.
        let stack = || Stack { cells: vec![0; digits.len() * (digits.len().isqrt() + 2)], len: 0 };
        Self { digits: digits.to_vec(), changed: stack(), fixed: stack() }
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Digits {
        self.digits[usize::from(cell)]
    }

    #[inline]
    pub fn keep(&mut self, cell: Cell, allowed: Digits) -> Result<(), Clash> {
        let digits = &mut self.digits[usize::from(cell)];
        if digits.is_within(allowed) {
            return Ok(());
        }
        *digits &= allowed;
        self.changed.push_if(cell, true);
        self.fixed.push_if(cell, !digits.is_open());
        if digits.is_empty() { Err(Clash) } else { Ok(()) }
    }

    /// [`Domains::remove`] for many cells. One that is left with no digit counts as fixed.
    #[inline]
    pub fn remove_from_all(&mut self, cells: &[Cell], digit: Digits) {
        for &cell in cells {
            let digits = &mut self.digits[usize::from(cell)];
            let had_it = digits.meets(digit);
            *digits = *digits - digit;
            self.changed.push_if(cell, had_it);
            self.fixed.push_if(cell, had_it & !digits.is_open());
        }
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell, digits: Digits) -> Result<(), Clash> {
        self.keep(cell, Digits::ANY - digits)
    }
}

/// A set of propagators, by their numbers. The lowest, which are the cheapest, are taken first.
pub struct Agenda(Vec<u64>);

/// Some of the propagators with one word's numbers: the word, and their bits in it.
pub type Watch = (usize, u64);

impl Agenda {
    pub fn new(propagators: usize) -> Self {
        Self(vec![0; propagators.div_ceil(64)])
    }

    #[inline]
    pub fn add(&mut self, watches: &[Watch]) {
        for &(word, bits) in watches.iter() {
            self.0[word] |= bits;
        }
    }

    /// The next from `start` on, going round, among the first `quick` words. Only if there is none,
    /// the first of the rest.
    #[inline]
    pub fn take(&mut self, start: usize, quick: usize) -> Option<usize> {
        let first = start / 64;
        let offset = start % 64;
        let later = if first < quick { self.0[first] >> offset << offset } else { 0 };
        let (word, bits) = match later {
            0 => (first + 1..quick)
                .chain(0..self.0.len())
                .map(|word| (word, self.0[word]))
                .find(|&(_, bits)| bits != 0)?,
            _ => (first, later),
        };
        self.0[word] ^= bits & bits.wrapping_neg();
        Some(word * 64 + bits.trailing_zeros() as usize)
    }

    #[inline]
    pub fn remove(&mut self, number: usize) {
        self.0[number / 64] &= !(1 << (number % 64));
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }
}
