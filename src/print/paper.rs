//! The size of a page, and how many puzzles share one.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

const MICRONS_PER_INCH: f32 = 25_400.0;
const MICRONS_PER_MM: f32 = 1000.0;
const POINTS_PER_INCH: f32 = 72.0;
/// The length of a side, in inches.
const SIDES: RangeInclusive<f32> = 2.0..=50.0;

/// A common size of page. [`PageSize`] has any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 × 297 mm.
    #[default]
    A4,
    /// 8.5 × 11 inches.
    Letter,
    /// 148 × 210 mm.
    A5,
}

impl Paper {
    /// Every size.
    pub const ALL: &[Self] = &[Self::A4, Self::Letter, Self::A5];

    /// `a4`, `letter` or `a5`.
    pub fn name(self) -> &'static str {
        ["a4", "letter", "a5"][self as usize]
    }
}

/// A page of any size. It parses from a [`Paper`]'s name, or from `6x9in` or `148x210mm`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PageSize {
    /// The width and the height.
    microns: [u32; 2],
}

impl PageSize {
    pub(super) fn of_inches(sides: [f32; 2]) -> Self {
        Self { microns: sides.map(|side| (side * MICRONS_PER_INCH).round() as u32) }
    }

    pub(super) fn in_points(self) -> [f32; 2] {
        self.microns
            .map(|side| (side as f32 / MICRONS_PER_INCH * POINTS_PER_INCH * 100.0).round() / 100.0)
    }
}

impl Default for PageSize {
    fn default() -> Self {
        Paper::default().into()
    }
}

impl From<Paper> for PageSize {
    fn from(paper: Paper) -> Self {
        match paper {
            Paper::A4 => Self { microns: [210_000, 297_000] },
            Paper::A5 => Self { microns: [148_000, 210_000] },
            Paper::Letter => Self::of_inches([8.5, 11.0]),
        }
    }
}

impl FromStr for PageSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase().replace(' ', "");
        if let Some(&paper) = Paper::ALL.iter().find(|paper| paper.name() == text) {
            return Ok(paper.into());
        }
        let in_inches = |unit: &str, scale: f32| {
            let (width, height) = text.strip_suffix(unit)?.split_once(['x', '×'])?;
            let side = |side: &str| {
                Some(side.parse::<f32>().ok()? * scale).filter(|it| SIDES.contains(it))
            };
            Some(Self::of_inches([side(width)?, side(height)?]))
        };
        let size =
            in_inches("in", 1.0).or_else(|| in_inches("mm", MICRONS_PER_MM / MICRONS_PER_INCH));
        size.ok_or_else(|| "expected a4, a5, letter, or a size such as 6x9in or 148x210mm, with sides from 2 to 50 inches".into())
    }
}

impl fmt::Display for PageSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(paper) = Paper::ALL.iter().find(|&&paper| *self == paper.into()) {
            return f.write_str(paper.name());
        }
        let is_metric = self.microns.iter().all(|side| side.is_multiple_of(MICRONS_PER_MM as u32));
        let (unit, microns) =
            if is_metric { ("mm", MICRONS_PER_MM) } else { ("in", MICRONS_PER_INCH) };
        let [width, height] = self.microns.map(|side| side as f32 / microns);
        write!(f, "{width}x{height}{unit}")
    }
}

/// How many puzzles share a page: 1, 2, 4, 6, 9 or 12.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PerPage(pub(super) u8);

impl PerPage {
    const COUNTS: [u8; 6] = [1, 2, 4, 6, 9, 12];

    /// `None` unless `count` is 1, 2, 4, 6, 9 or 12.
    pub fn new(count: u8) -> Option<Self> {
        Self::COUNTS.contains(&count).then_some(Self(count))
    }

    pub(super) fn fewer(self) -> Option<Self> {
        Self::COUNTS.into_iter().rfind(|&count| count < self.0).map(Self)
    }
}
