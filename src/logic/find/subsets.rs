//! The one search behind sets, fish, wings and the uniqueness patterns.

use crate::logic::sets::Nine;

/// Choosing `size` of nine items so that, with `seed`, they cover exactly `cover` things.
pub struct Subsets<'a> {
    /// What each item covers.
    pub items: &'a [Nine; 9],
    pub size: usize,
    pub cover: usize,
    pub seed: Nine,
}

impl<'a> Subsets<'a> {
    pub fn new(items: &'a [Nine; 9], size: usize, cover: usize) -> Self {
        Self { items, size, cover, seed: Nine::NONE }
    }

    /// The items that cover at least two things each.
    pub fn open_items(&self) -> Nine {
        (0..9).filter(|&item| (2..=self.cover).contains(&self.items[item].len())).collect()
    }

    /// Shows `visit` each subset of `eligible` with what it covers, in ascending order of their
    /// bit masks, until it returns something.
    pub fn find<T>(
        &self,
        eligible: Nine,
        mut visit: impl FnMut(Nine, Nine) -> Option<T>,
    ) -> Option<T> {
        self.extend(Nine::NONE, self.seed, eligible, &mut visit)
    }

    fn extend<T>(
        &self,
        chosen: Nine,
        covered: Nine,
        eligible: Nine,
        visit: &mut impl FnMut(Nine, Nine) -> Option<T>,
    ) -> Option<T> {
        let missing = self.size - chosen.len();
        if missing == 0 {
            return if covered.len() == self.cover { visit(chosen, covered) } else { None };
        }
        eligible.skip(missing - 1).find_map(|item| {
            let covered =
                Some(covered | self.items[item]).filter(|covered| covered.len() <= self.cover)?;
            self.extend(chosen.with(item), covered, eligible & Nine::below(item), visit)
        })
    }
}
