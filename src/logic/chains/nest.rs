//! Searches for chains inside a run, and the memory of what they found.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

use super::Searcher;
use super::inner::InnerSteps;
use super::mode::Search;
use crate::logic::deduction::Deduction;
use crate::logic::position::Position;
use crate::logic::sets::{Candidates, Cells};
use crate::stop::{Stop, Stopped, poll};

/// How much the memo keeps in each of its two generations.
const GENERATION_BYTES: usize = 8 << 20;

/// What a run needs in order to search for chains of its own.
pub struct Nest<'a> {
    /// Made on first use, since most runs never nest.
    pub searcher: &'a mut Option<Box<Searcher>>,
    pub memo: &'a Memo,
    pub stop: Stop<'a>,
    /// Whether each inner step comes with its proof, which only a step that is shown needs.
    pub keeps_proofs: bool,
}

impl Nest<'_> {
    /// Every step of `search` on `position`, and their proofs if those are kept.
    pub fn search(
        &mut self,
        search: Search,
        position: &Position,
    ) -> Result<(Arc<InnerSteps>, Vec<Deduction>), Stopped> {
        poll(self.stop)?;
        let key = (search, position.by_digit, position.empty);
        let mut proofs = Vec::new();
        if let Some(steps) = self.memo.recall(&key).filter(|_| !self.keeps_proofs) {
            return Ok((steps, proofs));
        }
        let wanted = self.keeps_proofs.then_some(&mut proofs);
        let steps = self
            .searcher
            .get_or_insert_default()
            .all(search, position, self.memo, wanted, self.stop)?;
        Ok((self.memo.remember(key, steps), proofs))
    }
}

type Key = (Search, Candidates, Cells);

/// Runs reach the same positions again and again: in one search, in the next stage, and after the
/// next step. What has not been asked for during a whole generation is forgotten.
#[derive(Default)]
pub struct Memo(Mutex<Generations>);

#[derive(Default)]
struct Generations {
    young: HashMap<Key, Arc<InnerSteps>>,
    old: HashMap<Key, Arc<InnerSteps>>,
    young_bytes: usize,
}

impl Memo {
    fn recall(&self, key: &Key) -> Option<Arc<InnerSteps>> {
        let mut memo = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(steps) = memo.young.get(key) {
            return Some(Arc::clone(steps));
        }
        let steps = memo.old.remove(key)?;
        memo.add(*key, Arc::clone(&steps));
        Some(steps)
    }

    fn remember(&self, key: Key, steps: InnerSteps) -> Arc<InnerSteps> {
        let steps = Arc::new(steps);
        self.0.lock().unwrap_or_else(PoisonError::into_inner).add(key, Arc::clone(&steps));
        steps
    }
}

impl Generations {
    fn add(&mut self, key: Key, steps: Arc<InnerSteps>) {
        // A table is on average half empty.
        self.young_bytes += 2 * size_of::<Key>() + size_of::<InnerSteps>() + steps.heap_bytes();
        self.young.insert(key, steps);
        if self.young_bytes > GENERATION_BYTES {
            (self.old, self.young_bytes) = (std::mem::take(&mut self.young), 0);
        }
    }
}
