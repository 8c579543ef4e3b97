//! How much a run may use.

use super::Shape;
use crate::logic::technique::Technique;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mode {
    /// One digit, with removals adding up.
    Nishio,
    /// All digits, but only cells and units that had two options to begin with.
    Static,
    /// All digits, with removals adding up.
    Dynamic,
    /// As `Dynamic`, and simple patterns too.
    Plus,
    /// As `Plus`, and then whole searches for chains.
    Nested(&'static Stage),
}

/// One of the searches for nested chains.
#[derive(PartialEq, Eq, Hash)]
pub struct Stage {
    /// In tenths.
    pub base: u8,
    /// What a run tries, in turn, when nothing else follows.
    pub inner: &'static [Search],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Search {
    Simple,
    Forcing(Mode),
}

const WITH_SIMPLE: Stage = Stage { base: 95, inner: &[Search::Simple] };
const WITH_STATIC: Stage =
    Stage { base: 100, inner: &[Search::Simple, Search::Forcing(Mode::Static)] };

/// In the order in which they are tried.
pub const STAGES: [&Stage; 6] = [
    &WITH_SIMPLE,
    &WITH_STATIC,
    &Stage { base: 105, inner: &[Search::Forcing(Mode::Dynamic)] },
    &Stage { base: 105, inner: &[Search::Forcing(Mode::Plus)] },
    &Stage { base: 105, inner: &[Search::Forcing(Mode::Nested(&WITH_SIMPLE))] },
    &Stage { base: 105, inner: &[Search::Forcing(Mode::Nested(&WITH_STATIC))] },
];

impl Mode {
    /// The technique of a step of this shape, and its least value in tenths.
    pub fn technique(self, shape: Shape) -> (Technique, u8) {
        match (self, shape) {
            (Self::Nishio, _) => (Technique::Nishio, 75),
            (Self::Static, Shape::Cell(_)) => (Technique::CellForcingChains, 80),
            (Self::Static, _) => (Technique::RegionForcingChains, 80),
            (Self::Dynamic, _) => (Technique::DynamicForcingChains, 85),
            (Self::Plus, _) => (Technique::DynamicForcingChainsPlus, 90),
            (Self::Nested(stage), _) => (Technique::NestedForcingChains, stage.base),
        }
    }
}
