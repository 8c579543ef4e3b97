//! Random numbers that a seed fixes for ever.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// Another seed, unrelated to `seed` and to what any other `text` makes of it.
pub fn mixed(seed: u64, text: &str) -> u64 {
    text.bytes().fold(seed, |seed, byte| mix(seed).next_u64() ^ u64::from(byte))
}

fn mix(number: u64) -> SplitMix64 {
    SplitMix64::from_seed(number.to_le_bytes())
}

/// Ranges and shuffles are written here because `rand`'s change between its versions.
pub struct SeededRng(Xoshiro256PlusPlus);

impl SeededRng {
    pub fn new(seed: u64, index: u64) -> Self {
        let mut words = mix(mix(seed).next_u64() ^ index);
        let state: [[u8; 8]; 4] = std::array::from_fn(|_| words.next_u64().to_le_bytes());
        Self(Xoshiro256PlusPlus::from_seed(bytemuck::cast(state)))
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        (((self.0.next_u64() >> 32) * u64::from(bound)) >> 32) as u32
    }

    pub fn choose<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len() as u32) as usize).copied()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for at in 1..items.len() {
            items.swap(at, self.below(at as u32 + 1) as usize);
        }
    }
}
