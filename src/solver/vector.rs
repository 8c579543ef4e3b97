//! The vector back ends, and the choice between them at run time.
//!
//! This is the only module with `unsafe` code. The x86 vector types are private to it, and the
//! rest of the crate meets them only as the type argument of a [`Task`] or a [`WideTask`], which
//! is run after the CPU has been seen to have their instructions.

#![allow(unsafe_code)]

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use wide::u32x4;

use super::path::VectorPath;

/// Some 32-bit words that are all worked on alike.
pub trait Words:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// `word` in every position.
    fn splat(word: u32) -> Self;
}

/// One hardware vector.
pub trait Vector: Words {
    /// How many words it holds.
    const LANES: usize;

    fn words(&self) -> &[u32];
    fn words_mut(&mut self) -> &mut [u32];
    /// A bit for each word that is not zero.
    fn nonzero_lanes(self) -> u32;
}

/// A vector of one or two *groups* of four words.
pub trait Grouped: Vector {
    /// Turns each group `[a, b, c, d]` into `[b, c, a, d]`.
    fn rotate_three(self) -> Self;
    fn swap_groups(self) -> Self;
}

/// Work on one puzzle, written once and compiled for every back end.
pub trait Task {
    type Output;

    /// `N` vectors of type `G` hold nine groups.
    ///
    /// This and all that it calls with a vector must be `#[inline(always)]`: code that is not
    /// inlined into the dispatcher is compiled without the CPU's extensions, and crawls.
    fn run<G: Grouped, const N: usize>(self) -> Self::Output;
}

/// Work that fills the widest vector there is. It must be inlined as a [`Task`] is.
pub trait WideTask {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

/// Runs `task` on `path`, or on the portable path if this CPU lacks that one.
#[inline]
pub fn dispatch<T: Task>(path: VectorPath, task: T) -> T::Output {
    match path {
        // One puzzle waits on latency, and measures slower with AVX-512 at either width.
        #[cfg(target_arch = "x86_64")]
        // SAFETY: the guard has seen every feature that the function enables.
        VectorPath::Avx512 | VectorPath::Avx2 if x86::has_avx2() => unsafe { x86::run_avx2(task) },
        _ => run_portable(task),
    }
}

/// [`dispatch`], for a [`WideTask`].
pub fn dispatch_wide<T: WideTask>(path: VectorPath, task: T) -> T::Output {
    match path {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: the guard has seen every feature that the function enables.
        VectorPath::Avx512 if x86::has_avx512() => unsafe { x86::run_wide_avx512(task) },
        #[cfg(target_arch = "x86_64")]
        // SAFETY: as above.
        VectorPath::Avx2 if x86::has_avx2() => unsafe { x86::run_wide_avx2(task) },
        _ => task.run::<u32x4>(),
    }
}

pub fn is_supported(path: VectorPath) -> bool {
    match path {
        #[cfg(target_arch = "x86_64")]
        VectorPath::Avx512 => x86::has_avx512(),
        #[cfg(target_arch = "x86_64")]
        VectorPath::Avx2 => x86::has_avx2(),
        _ => path == VectorPath::Portable,
    }
}

/// SSE2 on x86-64 and NEON on ARM, which every such CPU has.
#[inline(never)]
fn run_portable<T: Task>(task: T) -> T::Output {
    task.run::<u32x4, 9>()
}

impl Words for u32x4 {
    #[inline(always)]
    fn splat(word: u32) -> Self {
        // `[word; 4]` stays a loop where code is optimised for size.
        Self::from_array([word, word, word, word])
    }
}

impl Vector for u32x4 {
    const LANES: usize = 4;

    #[inline(always)]
    fn words(&self) -> &[u32] {
        self.as_array()
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u32] {
        self.as_mut_array()
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u32 {
        self.simd_eq(Self::ZERO).to_bitmask() ^ 0b1111
    }
}

impl Grouped for u32x4 {
    #[inline(always)]
    fn rotate_three(self) -> Self {
        let [a, b, c, d] = self.to_array();
        Self::from_array([b, c, a, d])
    }

    #[inline(always)]
    fn swap_groups(self) -> Self {
        self
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::*;

    pub fn has_avx2() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
    }

    pub fn has_avx512() -> bool {
        has_avx2() && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vl")
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn run_avx2<T: Task>(task: T) -> T::Output {
        task.run::<Avx2, 5>()
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn run_wide_avx2<T: WideTask>(task: T) -> T::Output {
        task.run::<Avx2>()
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512vl")]
    pub fn run_wide_avx512<T: WideTask>(task: T) -> T::Output {
        task.run::<Avx512>()
    }

    #[derive(Clone, Copy)]
    struct Avx2(__m256i);

    #[derive(Clone, Copy)]
    struct Avx512(__m512i);

    /// Calls register-only intrinsics from a method of one of the two types above.
    macro_rules! intrinsic {
        ($call:expr) => {
            // SAFETY: these intrinsics touch no memory, so all they need is the instruction set.
            // Methods of `Avx2` and `Avx512` are reached only from the `run_` functions above,
            // whose callers have checked for it.
            unsafe { $call }
        };
    }

    macro_rules! operators {
        ($type:ident: $splat:ident, $($trait:ident $method:ident $binary:ident),*;
         $($shift_trait:ident $shift_method:ident $shift:ident),*) => {
            $(impl $trait for $type {
                type Output = Self;
                #[inline(always)]
                fn $method(self, other: Self) -> Self {
                    Self(intrinsic!($binary(self.0, other.0)))
                }
            })*
            $(impl $shift_trait<u32> for $type {
                type Output = Self;
                #[inline(always)]
                fn $shift_method(self, bits: u32) -> Self {
                    Self(intrinsic!($shift(self.0, _mm_cvtsi32_si128(bits as i32))))
                }
            })*
            impl Not for $type {
                type Output = Self;
                #[inline(always)]
                fn not(self) -> Self {
                    self ^ Self::splat(u32::MAX)
                }
            }
            impl Words for $type {
                #[inline(always)]
                fn splat(word: u32) -> Self {
                    Self(intrinsic!($splat(word as i32)))
                }
            }
        };
    }

    operators!(Avx2: _mm256_set1_epi32,
        Add add _mm256_add_epi32, Sub sub _mm256_sub_epi32, BitAnd bitand _mm256_and_si256,
        BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256;
        Shl shl _mm256_sll_epi32, Shr shr _mm256_srl_epi32);

    operators!(Avx512: _mm512_set1_epi32,
        Add add _mm512_add_epi32, Sub sub _mm512_sub_epi32, BitAnd bitand _mm512_and_si512,
        BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512;
        Shl shl _mm512_sll_epi32, Shr shr _mm512_srl_epi32);

    impl Vector for Avx2 {
        const LANES: usize = 8;

        #[inline(always)]
        fn words(&self) -> &[u32] {
            bytemuck::cast_ref::<_, [u32; 8]>(&self.0)
        }

        #[inline(always)]
        fn words_mut(&mut self) -> &mut [u32] {
            bytemuck::cast_mut::<_, [u32; 8]>(&mut self.0)
        }

        #[inline(always)]
        fn nonzero_lanes(self) -> u32 {
            let zero = intrinsic!(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256()));
            intrinsic!(_mm256_movemask_ps(_mm256_castsi256_ps(zero))) as u32 ^ 0xff
        }
    }

    impl Grouped for Avx2 {
        #[inline(always)]
        fn rotate_three(self) -> Self {
            Self(intrinsic!(_mm256_shuffle_epi32::<0b11_00_10_01>(self.0)))
        }

        #[inline(always)]
        fn swap_groups(self) -> Self {
            Self(intrinsic!(_mm256_permute2x128_si256::<1>(self.0, self.0)))
        }
    }

    impl Vector for Avx512 {
        const LANES: usize = 16;

        #[inline(always)]
        fn words(&self) -> &[u32] {
            bytemuck::cast_ref::<_, [u32; 16]>(&self.0)
        }

        #[inline(always)]
        fn words_mut(&mut self) -> &mut [u32] {
            bytemuck::cast_mut::<_, [u32; 16]>(&mut self.0)
        }

        #[inline(always)]
        fn nonzero_lanes(self) -> u32 {
            intrinsic!(_mm512_test_epi32_mask(self.0, self.0)).into()
        }
    }
}
