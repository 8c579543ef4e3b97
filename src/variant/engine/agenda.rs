//! The propagators that have news to look at.

/// A set of propagators, by their numbers.
pub struct Agenda(Vec<u64>);

/// Some of the propagators with one word's numbers: the word, and their bits in it.
pub type Watch = (usize, u64);

impl Agenda {
    pub fn new(propagators: usize) -> Self {
        Self(vec![0; propagators / 64 + 1])
    }

    #[inline]
    pub fn add(&mut self, watches: &[Watch]) {
        for &(word, bits) in watches {
            self.0[word] |= bits;
        }
    }

    /// The next from `start` on, going round.
    #[inline]
    pub fn take(&mut self, start: usize) -> Option<usize> {
        let mut word = start / 64;
        let mut bits = self.0[word] & u64::MAX << (start % 64);
        if bits == 0 {
            word = (word + 1..self.0.len()).chain(0..=word).find(|&word| self.0[word] != 0)?;
            bits = self.0[word];
        }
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
