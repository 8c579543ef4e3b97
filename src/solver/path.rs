//! Which vector instructions the solver uses.

use std::sync::OnceLock;

use super::vector;

static ACTIVE: OnceLock<VectorPath> = OnceLock::new();

/// A set of vector instructions that the solver can run on. All give the same answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VectorPath {
    /// 512-bit vectors on x86-64 for many puzzles at once, and AVX2 for one.
    Avx512,
    /// 256-bit vectors on x86-64.
    Avx2,
    /// 128-bit vectors on any CPU: SSE2 on x86-64, NEON on ARM.
    Portable,
}

impl VectorPath {
    /// The paths that this CPU can run, fastest first.
    pub fn supported() -> impl Iterator<Item = Self> {
        [Self::Avx512, Self::Avx2, Self::Portable].into_iter().filter(|&p| vector::is_supported(p))
    }

    /// The path that this process uses: the fastest one, unless another was [forced](Self::force).
    #[inline]
    pub fn active() -> Self {
        *ACTIVE.get_or_init(|| Self::supported().next().unwrap_or(Self::Portable))
    }

    /// Makes this the process's path. Returns `false`, and changes nothing, if the CPU lacks it
    /// or another path is already in use.
    #[must_use]
    pub fn force(self) -> bool {
        vector::is_supported(self) && *ACTIVE.get_or_init(|| self) == self
    }

    /// `avx512`, `avx2` or `portable`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Portable => "portable",
        }
    }
}
